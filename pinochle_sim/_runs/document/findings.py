"""The sentences that sum up a run. None claims a difference that luck could explain."""

from collections.abc import Iterator

from pinochle_sim._bots.fingerprints import play_alike
from pinochle_sim._data.formats import in_points, percent, plural, stated
from pinochle_sim._data.intervals import apart, direction, rate
from pinochle_sim._present.document import FEWEST_TO_TELL, Chart
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.tables import summaries

_LOOKS = 4
"""How many differences are tested: between the sides, and by bid, trumps and aces."""
_ONE_IN_COMMON = 100
"""A sentence compares only levels that have one contract in so many."""


def overall(manifest: Manifest) -> Iterator[str]:
    tallies, contracts = manifest.tallies, summaries.contracts(manifest.tallies)
    if not contracts:
        yield "Every hand was passed out, so there is no contract to chart."
        return
    made = rate(contracts - tallies["sets/all/all"], contracts)
    said = f"Bidders made {stated(*percent(made), 'of ' + plural(contracts, 'contract'))}."
    if "bid" not in manifest.setup:
        said += f" The winning bid averaged {stated(*in_points(summaries.mean_bid(tallies)))}."
    yield said
    if tallies["passed_out"]:
        hands = summaries.hands_played(tallies)
        share = stated(*percent(rate(tallies["passed_out"], hands)), f"of {hands:,} hands")
        yield f"Nobody bid on {share}. The rates of contracts leave those out."
    yield _sides(manifest)


def _sides(manifest: Manifest) -> str:
    tallies, bots = manifest.tallies, manifest.bots
    if not manifest.setup and all(play_alike(bots[ns], bots[ew]) for ns, ew in ("NE", "SW")):
        return (
            "Neither side is clearly ahead. They play alike, so any lead is the luck of the cards."
        )
    lead = summaries.per_hand(tallies, "margin")
    sign = direction(lead, _LOOKS) * (summaries.hands_played(tallies) >= FEWEST_TO_TELL)
    verdict = ("Neither side is clearly ahead", "NS outscored EW", "EW outscored NS")[sign]
    said = f"{verdict}: NS's lead is {stated(*in_points(lead, '+'), 'points a hand')}."
    if manifest.unit == MATCHES:
        played = f"of {plural(manifest.done, 'match', 'matches')}"
        said += f" NS won {stated(*percent(rate(tallies['matches/NS'], manifest.done)), played)}."
    return said


def contrasts(by_bid: Chart, by_length: Chart, by_aces: Chart, *, is_forced: bool) -> Iterator[str]:
    yield from _contrast(by_bid, "at a bid of {}")
    for chart, cards in ((by_length, "trump"), (by_aces, "ace")):
        remark = f" This understates what {cards}s are worth, since better hands are bid higher."
        for said in _contrast(chart, f"with {{}} {cards}s"):
            yield said.replace(f" 1 {cards}s", f" 1 {cards}") + remark * (not is_forced)


def _contrast(chart: Chart, phrase: str) -> Iterator[str]:
    """A sentence on the lowest and the highest of the common levels."""
    sizes = [int(point.counts["Contracts"]) for point in chart.points]
    enough = max(FEWEST_TO_TELL, sum(sizes) // _ONE_IN_COMMON)
    common = [point for point, size in zip(chart.points, sizes, strict=True) if size >= enough]
    if len(common) < 2:
        return
    less, more = sorted((common[0], common[-1]), key=lambda point: point.estimate.value)
    high, low, outcome = (
        phrase.format(more.level),
        phrase.format(less.level),
        chart.measure.title.lower(),
    )
    claim = f"Contracts were {outcome} more often {high} than {low}"
    if not apart(less.estimate, more.estimate, _LOOKS):
        claim = f"Contracts were {outcome} about as often {high} as {low}, so far as this run tells"
    yield f"{claim}: {stated(*percent(more.estimate))} against {stated(*percent(less.estimate))}."
