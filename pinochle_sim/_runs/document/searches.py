"""How often a bot's search had to fall back, for a run in which any bot searched."""

from pinochle_sim._base.intervals import rate
from pinochle_sim._present.formats import percent, plural, stated
from pinochle_sim._runs.tables.tallies import Tallies


def as_json(tallies: Tallies) -> dict[str, int]:
    return {key: tallies[key] for key in ("searches", "fallbacks") if tallies["searches"]}


def sentence(tallies: Tallies) -> str:
    searches, fallbacks = tallies["searches"], tallies["fallbacks"]
    if not searches:
        return ""
    return (
        f"Of {plural(searches, 'search', 'searches')}, {fallbacks:,} fell back to standard, having "
        f"found no deal that fits: {stated(*percent(rate(fallbacks, searches)))}."
    )
