"""A sweep's title, and the names of what it measures."""

from collections.abc import Container

from pinochle_sim._data.formats import rules_line
from pinochle_sim._present.document import Measure
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest

MEASURES = {
    "win_rate": Measure("Matches won", rate=True, even=0.5),
    "margin": Measure("Lead a hand", even=0),
    "set_rate": Measure("Set", rate=True),
    "mean_bid": Measure("Bid"),
    "match_hands": Measure("Hands a match"),
}


def heading(manifest: Manifest, swept: Container[str]) -> list[str]:
    a, b = (manifest.bots[each]["name"] for each in "AB")
    return [
        f"{a} against {b}: {manifest.chunk_size:,} {manifest.unit} from both sides for each row",
        rules_line(manifest.rules, manifest.seed, matches=manifest.unit == MATCHES, but=swept),
    ]


def as_typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
