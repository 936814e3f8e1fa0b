"""How often each meld came, beside the exact odds where the two ought to agree."""

from collections.abc import Iterator
from fractions import Fraction

from pinochle_sim._base.errors import listed
from pinochle_sim._base.intervals import Estimate, apart, rate
from pinochle_sim._hands.odds.chances import decimal
from pinochle_sim._hands.odds.melds import depends_on_trump, meld_chances
from pinochle_sim._present.document import FEWEST_TO_TELL, INTERVAL, Chart, Grid, Measure, Point
from pinochle_sim._present.formats import percent, stated
from pinochle_sim._rules.decks import Deck
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.notation import meld_title
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.tables import summaries
from pinochle_sim._runs.tables.tallies import ROLES, STAGES, Tallies

_FREQUENCY = Measure("Frequency", rate=True)
_FAMOUS_MELDS = ("run", "aces", "pinochle", "double_pinochle", "double_aces", "double_run")


def dealt(manifest: Manifest) -> Chart:
    """Only these can be held to the odds: the bidder is a picked hand, and picks its trump."""
    tallies, bias = manifest.tallies, _bias(manifest)
    seats, points = SEATS * summaries.with_trump(tallies), []
    for meld, chance in meld_chances(manifest.options).items():
        if chance and not depends_on_trump(meld):
            count, frequency = _in_all_seats(tallies, meld, "dealt")
            point = Point(meld_title(meld), frequency, {"Count": count, "Seats": seats})
            points.append(point if bias else _beside(point, chance))
    note = "These are the melds that do not depend on trump, in all four hands as dealt. A double "
    note += "also counts as a single. A meld that never came has a line but no dot."
    if bias:
        note += f" The exact odds are left out, since they are for fair deals and {bias}."
    title = "Meld as dealt" if bias else "Meld as dealt, beside the exact odds"
    return Chart("meld-dealt", title, note, "Meld", _FREQUENCY, points, scale="log")


def _in_all_seats(tallies: Tallies, meld: str, stage: str) -> tuple[int, Estimate]:
    count = sum(tallies[f"melds/{meld}/{stage}/{role}"] for role in ROLES)
    # Seats compete for the same cards, so an interval for separate seats errs on the wide side.
    return count, rate(count, SEATS * summaries.with_trump(tallies))


def commonest(manifest: Manifest) -> Iterator[str]:
    """The meld that was shown most, with any that luck could have put behind it."""
    tallies, deals = manifest.tallies, summaries.with_trump(manifest.tallies)
    melds = manifest.options.deck.meld_values
    found = {meld: _in_all_seats(tallies, meld, "shown")[1] for meld in melds}
    first, *others = sorted(found, key=lambda meld: -found[meld].value)
    if deals < FEWEST_TO_TELL or not found[first].value:
        return
    share = stated(*percent(found[first]), f"of {SEATS * deals:,} seats")
    said = f"The commonest meld was the {meld_title(first).lower()}, shown by {share}."
    if rivals := [meld_title(m).lower() for m in others if not apart(found[m], found[first])]:
        said += f" This run cannot tell it from the {listed(rivals)}."
    yield said


def _bias(manifest: Manifest) -> str:
    if "fix" in manifest.setup:
        return "some of these cards were fixed"
    if manifest.setup.keys() & {"given", "swap"}:
        return "these were chosen to fit a description"
    if summaries.with_trump(manifest.tallies) < summaries.contracts(manifest.tallies):
        return "the hands with no trump are not counted"
    return "the hands passed out are not counted" if manifest.tallies["passed_out"] else ""


def _beside(point: Point, chance: Fraction) -> Point:
    percentage = 100 * float(chance)
    odds = {"Exact": f"{percentage:.3g}%", "One in": decimal(1 / chance, 1)}
    return point._replace(counts={**odds, **point.counts}, exact=float(chance))


def findings(chart: Chart) -> Iterator[str]:
    held = [
        point.estimate.low <= point.exact <= point.estimate.high
        for point in chart.points
        if point.exact is not None and int(point.counts["Seats"]) >= SEATS * FEWEST_TO_TELL
    ]
    if held:
        yield (
            f"The exact odds lie within the interval for {sum(held)} of the {len(held)} melds that "
            "do not depend on trump. By luck, about one interval in twenty misses."
        )


def bidders(tallies: Tallies, deck: Deck) -> Chart:
    contracts = summaries.with_trump(tallies)
    points = []
    for stage in STAGES:
        for meld in deck.meld_values:
            count = tallies[f"melds/{meld}/{stage}/bidder"]
            counts = {"Count": count, "Contracts": contracts}
            series = f"As {stage}"
            points.append(Point(meld_title(meld), rate(count, contracts), counts, series=series))
    return Chart(
        "bidders-meld",
        "The bidder's meld",
        "Meld is counted under the trump that was named, before and after any exchange. A bidder's "
        "hand is better than most, so these are not the odds of the deal.",
        "Meld",
        _FREQUENCY,
        points,
        series="Stage",
        scale="from zero",
        brief=_famous(tallies),
    )


def _famous(tallies: Tallies) -> Grid:
    def cells(meld: str, stage: str) -> tuple[str, str]:
        return percent(rate(tallies[f"melds/{meld}/{stage}/bidder"], summaries.with_trump(tallies)))

    rows = [(meld_title(m), *cells(m, "dealt"), *cells(m, "shown")) for m in _FAMOUS_MELDS]
    return Grid(("Meld", "Dealt", INTERVAL, "Shown", INTERVAL), rows, title="The bidder's meld")
