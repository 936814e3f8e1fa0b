"""What a swap of cards was worth."""

from pinochle_sim._base.intervals import Estimate, rate
from pinochle_sim._hands.card_swap import read_swap
from pinochle_sim._present.document import INTERVAL, Chart, Document, Findings, Grid, Measure, Point
from pinochle_sim._present.formats import in_points, percent, plural, scaled, stated
from pinochle_sim._rules.seats import WHO
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.tables.ratios import Ratio
from pinochle_sim._runs.tables.swaps import OPPONENT, PARTNER, swap_ratio

_IN_POINTS = {
    "lead": "Its lead",
    "ours": "Its score",
    "theirs": "The other side's score",
    "meld": "Its meld",
    "counters": "Its counters",
}
_RATES = {"contracts": "Hands in which it holds the contract", "sets": "Hands in which it is set"}
_SOURCES = {PARTNER: "Partner", OPPONENT: "An opponent"}
_GAIN = Measure("Gain, in points a hand", even=0)


def blocks(manifest: Manifest) -> Document:
    swap, tallies = read_swap(manifest.setup["swap"]), manifest.tallies
    gain, side = swap_ratio(tallies), f"{WHO[swap.seat]}'s side"
    if not gain.nonzero:
        yield Findings([f"When {swap.in_words}, no hand's result changes. The gain is exactly 0."])
        return
    worth = stated(*in_points(gain.mean(), "+"), "points a hand")
    yield Findings(
        [
            f"When {swap.in_words}, {side} gains {worth}. That is the change in its score less "
            f"the other side's, over {plural(gain.pairs, 'deal')} played both ways."
        ]
    )

    def both(name: str) -> tuple[Ratio, Estimate]:
        return swap_ratio(tallies, f"as_dealt/{name}"), swap_ratio(tallies, f"change/{name}").mean()

    rows = [
        (title, *in_points(before.mean()), *in_points(change, "+"))
        for title, (before, change) in zip(_IN_POINTS.values(), map(both, _IN_POINTS), strict=True)
    ] + [
        (
            title,
            *percent(rate(before.x, before.y)),
            *percent(change, "+"),
        )
        for title, (before, change) in zip(_RATES.values(), map(both, _RATES), strict=True)
    ]
    yield Grid((side, "As dealt", INTERVAL, "Change", INTERVAL), rows)
    found = {title: swap_ratio(tallies, f"with/{source}") for source, title in _SOURCES.items()}
    dots = [
        Point(title, scaled(each.mean()), {"Deals": each.pairs})
        for title, each in found.items()
        if each.pairs
    ]
    note = "A swap with partner only moves cards within the side."
    yield Chart("gain", "The gain, by who held the other card", note, "Swapped with", _GAIN, dots)
