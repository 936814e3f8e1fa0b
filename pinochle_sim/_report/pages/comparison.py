"""A comparison's page."""

from collections.abc import Iterator

from pinochle_sim._data.formats import percent, plural, stated
from pinochle_sim._lab.comparison import Comparison, bands, headline, lead, ratio
from pinochle_sim._lab.facts import FACTS
from pinochle_sim._present.document import Chart, Measure, Page, Point
from pinochle_sim._report.words import comparison as words
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.reader import Folder

_LEAD = Measure("A's lead, in points a hand", even=0)
_RATES = {"contracts": "Auctions won", "sets": "Contracts set"}


def page(manifest: Manifest, folder: Folder) -> Page:
    verdict = f"{Comparison(manifest, folder).verdict} {words.finding(manifest)}"
    charts = [_sources(manifest), _contracts(manifest), *(_by(manifest, fact) for fact in FACTS)]
    if manifest.unit == MATCHES:
        charts.insert(0, _wins(manifest))
    tables = {"The main figures": [words.points(manifest), words.contracts(manifest)]}
    if manifest.standouts:
        tables["Where the bots differ most"] = [words.standouts(manifest)]
    return Page(words.heading(manifest), [verdict, *_findings(manifest)], charts, tables)


def _findings(manifest: Manifest) -> Iterator[str]:
    bidding, defending = (lead(manifest, name) for name in ("bidding", "defending"))
    if bidding.nonzero or defending.nonzero:
        yield (
            f"A's lead is {_LEAD.stated(bidding.mean(), 'points a hand')} from bidding, and "
            f"{_LEAD.stated(defending.mean())} from defending."
        )
    for bot in "AB":
        sets = ratio(manifest, f"{bot}/sets")
        share = stated(*percent(sets.rate()), f"of its {plural(sets.y, 'contract')}")
        yield f"{bot} was set in {share}." if sets.y else f"{bot} never held a contract."


def _wins(manifest: Manifest) -> Chart:
    return Chart(
        "win-rate",
        "Matches won",
        "Each match is played from both sides, and one with no winner counts half.",
        "Bot",
        Measure("Matches won", rate=True, even=0.5),
        [Point("A", headline(manifest), {"Pairs of matches": manifest.done})],
    )


def _sources(manifest: Manifest) -> Chart:
    points = []
    for source, title in words.SOURCES.items():
        found = lead(manifest, source)
        points.append(Point(title.strip().capitalize(), found.mean(), {"Hands": found.y}))
    note = "The whole is split twice: into bidding and defending, and into meld, counters and sets."
    return Chart("lead", "Where the lead comes from", note, "Source", _LEAD, points)


def _contracts(manifest: Manifest) -> Chart:
    points = []
    for bot in "AB":
        for name, title in _RATES.items():
            found = ratio(manifest, f"{bot}/{name}")
            counts = {"Count": found.x, "Out of": found.y}
            points.append(Point(title, found.rate(), counts, series=bot))
    return Chart(
        "contracts",
        "Auctions won and contracts set",
        "Auctions are a share of all the hands, and sets a share of the bot's own contracts.",
        "Measure",
        Measure("Share", rate=True),
        points,
        series="Bot",
        scale="from zero",
    )


def _by(manifest: Manifest, fact: str) -> Chart:
    return Chart(
        f"lead-by-{fact.replace('_', '-')}",
        f"The lead by {fact.replace('_', ' ')}",
        f"{FACTS[fact].meaning}. It is fixed before either bot decides anything.",
        fact.replace("_", " ").capitalize(),
        _LEAD,
        [Point(at, band.mean(), {"Deals": band.pairs}) for at, band in bands(manifest, fact)],
    )
