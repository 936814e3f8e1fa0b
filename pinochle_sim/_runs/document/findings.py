"""The sentences that sum up a run. None claims a difference that luck could explain."""

from collections.abc import Iterator

from pinochle_sim._base.intervals import apart, direction, rate
from pinochle_sim._bots.fingerprints import play_alike
from pinochle_sim._present.document import FEWEST_TO_TELL, Chart, Point
from pinochle_sim._present.formats import (
    allowing_for_looks,
    in_points,
    lead_in_words,
    percent,
    plural,
    stated,
)
from pinochle_sim._rules.seats import SIDE_NAMES
from pinochle_sim._rules.text.scale import points
from pinochle_sim._runs.document.titles import side_name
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
    if "score" in manifest.setup:
        ns, ew = map(points, manifest.setup["score"].values())
        won = percent(rate(tallies["matches/NS"], manifest.done))
        played = f"of {plural(manifest.done, 'match', 'matches')}"
        who = f"{side_name(manifest, 'NS')} (NS)"
        yield f"From {ns} against {ew}, {who} won {stated(*won, played)}."
    made = summaries.make_rate(tallies)
    said = f"Bidders made {stated(*percent(made), 'of ' + plural(contracts, 'contract'))}."
    if "bid" not in manifest.setup:
        said += f" The winning bid averaged {stated(*in_points(summaries.mean_bid(tallies)))}."
    yield said
    if tallies["passed_out"]:
        hands = summaries.hands_played(tallies)
        passed_out = summaries.share(tallies, "passed_out", tallies["passed_out"], hands)
        share = stated(*percent(passed_out), f"of {hands:,} hands")
        yield f"Nobody bid on {share}. The rates of contracts leave those out."
    if "score" not in manifest.setup:
        yield _sides(manifest)


def _sides(manifest: Manifest) -> str:
    tallies, bots = manifest.tallies, manifest.bots
    if not manifest.setup and all(play_alike(bots[ns], bots[ew]) for ns, ew in ("NE", "SW")):
        return "The two sides play alike, so any lead is the luck of the cards."
    ns, ew = (f"{side_name(manifest, side)} ({side})" for side in SIDE_NAMES)
    lead = summaries.per_hand(tallies, "margin")
    said = lead_in_words(ns, ew, lead)
    if summaries.hands_played(tallies) < FEWEST_TO_TELL:
        said += " There are too few hands to tell which side is better."
    elif not direction(lead, _LOOKS):
        said += " This run cannot tell which side is better."
        said += allowing_for_looks(seems_clear=direction(lead, 1) != 0)
    if manifest.unit == MATCHES:
        wins, name = max((tallies["matches/NS"], ns), (tallies["matches/EW"], ew))
        played = f"of {plural(manifest.done, 'match', 'matches')}"
        said += f" {name} won {stated(*percent(rate(wins, manifest.done)), played)}."
    return said


def contrasts(by_bid: Chart, by_length: Chart, by_aces: Chart, *, is_forced: bool) -> Iterator[str]:
    yield from _contrast(by_bid, "at a bid of {}")
    for chart, cards in ((by_length, "trump"), (by_aces, "ace")):
        remark = f" This understates what {cards}s are worth, since better hands are bid higher."
        for said in _contrast(chart, f"with {{}} {cards}s", remark * (not is_forced)):
            yield said.replace(f"with 1 {cards}s", f"with 1 {cards}")


def _contrast(chart: Chart, phrase: str, remark: str = "") -> Iterator[str]:
    """A sentence on the lowest and the highest of the common levels."""
    sizes = [int(point.counts["Contracts"]) for point in chart.points]
    enough = max(FEWEST_TO_TELL, sum(sizes) // _ONE_IN_COMMON)
    common = [point for point, size in zip(chart.points, sizes, strict=True) if size >= enough]
    if len(common) < 2:
        return
    less, more = sorted((common[0], common[-1]), key=lambda point: point.estimate.value)
    high, low = phrase.format(more.level), phrase.format(less.level)
    figures = f"{_made(more)} against {_made(less)}."
    if apart(less.estimate, more.estimate, _LOOKS):
        yield f"Contracts were made more often {high} than {low}: {figures}{remark}"
    else:
        yield (
            f"This run cannot tell whether contracts are made more often {high} or {low}: {figures}"
            + allowing_for_looks(seems_clear=apart(less.estimate, more.estimate))
        )


def _made(point: Point) -> str:
    return stated(*percent(point.estimate), f"of {point.counts['Contracts']:,}")
