"""A simulation's page."""

import itertools
from collections.abc import Callable, Iterator

from pinochle_sim._data.formats import number, percent, plural, stated
from pinochle_sim._data.intervals import rate
from pinochle_sim._present.document import FEWEST_TO_TELL, Chart, Measure, Page, Point, apart
from pinochle_sim._report.pages import melds
from pinochle_sim._report.words import run as words
from pinochle_sim._rules.options import BID_STEP
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.reader import Folder
from pinochle_sim._runs.tables import summaries
from pinochle_sim._runs.tables.tallies import Tallies

_MADE, _SET = Measure("Made", rate=True), Measure("Set", rate=True)
_MOST_BANDS = 30
_ONE_IN_RARE = 1000
"""The highest bid in so many is left off the chart, or one double run would stretch its axis."""
_ONE_IN_COMMON = 100
"""A sentence compares only levels that have one contract in so many."""


def page(manifest: Manifest, _: Folder) -> Page:
    tallies, figures = manifest.tallies, {"The main figures": [words.headlines(manifest)]}
    if not summaries.contracts(tallies):
        findings = ["Every hand was passed out, so there is no contract to chart."]
        return Page(words.heading(manifest), findings, [], figures)
    by_bid, dealt = make_rate(tallies), melds.dealt(manifest)
    by_length = _set_rate(tallies, "trump_length", "trumps")
    by_aces = _set_rate(tallies, "aces", "aces")
    findings = [
        *_contracts(manifest),
        *_sides(manifest),
        *_contrast(by_bid, lambda bid: f"at a bid of {bid}"),
        *_contrast(by_length, lambda length: f"with {plural(int(length), 'trump')}"),
        *_contrast(by_aces, lambda aces: f"with {plural(int(aces), 'ace')}"),
        *melds.findings(dealt),
    ]
    charts = [by_bid, by_length, by_aces, dealt, melds.bidders(tallies)]
    return Page(words.heading(manifest), findings, charts, figures)


def _contracts(manifest: Manifest) -> Iterator[str]:
    tallies, contracts = manifest.tallies, summaries.contracts(manifest.tallies)
    made = rate(contracts - tallies["sets/all/all"], contracts)
    said = f"Bidders made {_MADE.stated(made, 'of ' + plural(contracts, 'contract'))}."
    if "bid" not in manifest.setup:
        said += f" The winning bid averaged {stated(*number(summaries.mean_bid(tallies)))}."
    yield said
    if tallies["passed_out"]:
        hands = summaries.hands_played(tallies)
        share = stated(*percent(rate(tallies["passed_out"], hands)), f"of {hands:,} hands")
        yield f"Nobody bid on {share}, and the charts leave those out."


def _sides(manifest: Manifest) -> Iterator[str]:
    tallies = manifest.tallies
    if manifest.unit == MATCHES:
        ns, ew = (rate(tallies[f"matches/{side}"], manifest.done) for side in ("NS", "EW"))
        played = f"of {plural(manifest.done, 'match', 'matches')}"
        yield f"NS won {stated(*percent(ns), played)}, and EW {stated(*percent(ew))}."
    lead = summaries.per_hand(tallies, "margin")
    verdict = "NS outscored EW" if lead.low > 0 else "EW outscored NS"
    if lead.low <= 0 <= lead.high or summaries.hands_played(tallies) < FEWEST_TO_TELL:
        verdict = "Neither side is clearly ahead"
    yield f"{verdict}: NS's lead is {stated(*number(lead, '+'), 'points a hand')}."


def _contrast(chart: Chart, phrase: Callable[[str], str]) -> Iterator[str]:
    """A sentence on the lowest and the highest of the common levels."""
    sizes = [int(point.counts["Contracts"]) for point in chart.points]
    enough = max(FEWEST_TO_TELL, sum(sizes) // _ONE_IN_COMMON)
    common = [point for point, size in zip(chart.points, sizes, strict=True) if size >= enough]
    if len(common) < 2:
        return
    less, more = sorted((common[0], common[-1]), key=lambda point: point.estimate.value)
    high, low, outcome = phrase(more.level), phrase(less.level), chart.measure.title.lower()
    claim = f"Contracts were {outcome} more often {high} than {low}"
    if not apart(less.estimate, more.estimate):
        claim = f"Contracts were {outcome} about as often {high} as {low}, so far as this run tells"
    yield f"{claim}: {stated(*percent(more.estimate))} against {stated(*percent(less.estimate))}."


def make_rate(tallies: Tallies) -> Chart:
    bids = {int(bid): counts for bid, counts in summaries.levels(tallies, "bid").items()}
    lowest, highest = min(bids), _highest_drawn(bids)
    step = next(step for step in _round_steps() if highest - lowest < step * _MOST_BANDS)
    bands = itertools.groupby((bid for bid in bids if bid <= highest), lambda bid: bid // step)
    points = [_bid_band({bid: bids[bid] for bid in band}) for _, band in bands]
    note = "Each dot is the hands that won at that bid, not one hand bid higher."
    if step > BID_STEP:
        note += f" Bids are in bands of {step}, each drawn at its mean."
    if rare := {bid: counts for bid, counts in bids.items() if bid > highest}:
        points.append(_bid_band(rare)._replace(drawn=False))
        note += f" The rare bids over {highest} are not drawn."
    return Chart(
        "make-rate", "Make rate by bid", note, "Winning bid", _MADE, points, scale="from zero"
    )


def _highest_drawn(bids: dict[int, tuple[int, int]]) -> int:
    so_far = list(itertools.accumulate(contracts for contracts, _ in bids.values()))
    enough = so_far[-1] - so_far[-1] // _ONE_IN_RARE
    return next(bid for bid, count in zip(bids, so_far, strict=True) if count >= enough)


def _round_steps() -> Iterator[int]:
    return (BID_STEP * step * 10**power for power in itertools.count() for step in (1, 2, 5))


def _bid_band(bids: dict[int, tuple[int, int]]) -> Point:
    contracts, sets = map(sum, zip(*bids.values(), strict=True))
    return Point(
        " to ".join(map(str, sorted({min(bids), max(bids)}))),
        rate(contracts - sets, contracts),
        {"Count": contracts - sets, "Contracts": contracts},
        x=sum(bid * won for bid, (won, _) in bids.items()) / contracts,
    )


def _set_rate(tallies: Tallies, by: str, noun: str) -> Chart:
    points = [
        Point(level, rate(sets, contracts), {"Count": sets, "Contracts": contracts}, int(level))
        for level, (contracts, sets) in summaries.levels(tallies, by).items()
    ]
    return Chart(
        f"set-rate-by-{by.replace('_', '-')}",
        f"Set rate by {by.replace('_', ' ')}",
        f"The bidder's {noun} are counted as dealt, before any exchange.",
        f"Bidder's {noun}",
        _SET,
        points,
        scale="from zero",
    )
