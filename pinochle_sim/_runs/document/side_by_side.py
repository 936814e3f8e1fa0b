"""Figures for several runs, or for the rows of a sweep, in one table and on the same charts.

A row has its values of what varies, and each figure with its `_low` and its `_high`.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from pinochle_sim._base.errors import listed
from pinochle_sim._base.intervals import Estimate, apart, rate, widened
from pinochle_sim._present.document import INTERVAL, Chart, Grid, Measure, Point
from pinochle_sim._present.formats import allowing_for_looks, scaled
from pinochle_sim._rules.text.write_rules import written
from pinochle_sim._runs.sweep_rows import AGAINST, BOT, label_of
from pinochle_sim._runs.tables import summaries
from pinochle_sim._runs.tables.tallies import Tallies

Row = dict[str, Any]


class Quantity(NamedTuple):
    measure: Measure
    title: str
    unit: str = ""
    in_points: bool = False


QUANTITIES = {
    "win_rate": Quantity(Measure("Matches won", rate=True, even=0.5), "Win rate", "of matches"),
    "margin": Quantity(Measure("Lead a hand", even=0), "Lead", "points a hand", in_points=True),
    "set_rate": Quantity(Measure("Set", rate=True), "Set rate"),
    "mean_bid": Quantity(Measure("Bid"), "Winning bid", in_points=True),
    "match_hands": Quantity(Measure("Hands a match"), "Length of a match", "hands"),
    "ns_wins": Quantity(Measure("NS win", rate=True), "Share of matches won by NS"),
    "stuck_rate": Quantity(Measure("Stuck", rate=True), "Share of hands with the dealer stuck"),
    "side_meld": Quantity(Measure("Meld"), "Bidding side's meld", in_points=True),
    "side_counters": Quantity(
        Measure("Counters"), "Bidding side's take of counters", in_points=True
    ),
    "run_rate": Quantity(Measure("Runs", rate=True), "Share of bidders who show a run"),
}
_COUNTS = {
    "set_rate": {"Count": "sets", "Contracts": "contracts"},
    "mean_bid": {"Contracts": "contracts"},
}
MOST_SERIES, _MOST_WORDS = 5, 20


def figures_of(tallies: Tallies) -> dict[str, Estimate]:
    hands, stuck = summaries.hands_played(tallies), tallies["contracts/stuck/true"]
    found = {
        "set_rate": summaries.set_rate(tallies),
        "mean_bid": summaries.mean_bid(tallies),
        "stuck_rate": summaries.share(tallies, "stuck", stuck, hands),
        "side_meld": summaries.per_hand(tallies, "meld/bidders"),
        "side_counters": summaries.per_hand(tallies, "counters/bidders"),
        "run_rate": rate(tallies["melds/run/shown/bidder"], summaries.with_trump(tallies)),
    }
    if matches := summaries.matches_played(tallies):
        found["match_hands"] = summaries.match_length(tallies)
        found["ns_wins"] = rate(tallies["matches/NS"], matches)
    return found


def as_cells(figures: Mapping[str, Estimate]) -> Row:
    return {
        name + end: float(number)
        for name, estimate in figures.items()
        for end, number in zip(("", "_low", "_high"), estimate, strict=True)
    }


def row_of(name: str, tallies: Tallies) -> Row:
    counts = {
        "hands": summaries.hands_played(tallies),
        "contracts": summaries.contracts(tallies),
        "sets": tallies["sets/all/all"],
    }
    return {"run": name, **counts, **as_cells(figures_of(tallies))}


def estimate_in(row: Row, name: str) -> Estimate:
    estimate = Estimate(*(row.get(name + end, math.nan) for end in ("", "_low", "_high")))
    return scaled(estimate) if QUANTITIES[name].in_points else estimate


def label(row: Row, swept: Sequence[str]) -> str:
    """A whole run is known by its name alone."""
    is_run = isinstance(row.get("run"), str) and "run" in swept
    return row["run"] if is_run else label_of({name: row[name] for name in swept})


def stated_at(row: Row, swept: Sequence[str], name: str) -> str:
    measure, _, unit, _ = QUANTITIES[name]
    return f"{measure.stated(estimate_in(row, name), unit)} at {label(row, swept)}"


def grid(
    rows: Sequence[Row], swept: Sequence[str], names: Sequence[str], *, counted: str = ""
) -> Grid:
    """`counted` is a column that says how much each row played, if they may differ in that."""
    cells = [
        [written(name, row[name]) for name in swept]
        + ([f"{row[counted]:,}"] if counted else [])
        + [
            cell
            for name in names
            for cell in QUANTITIES[name].measure.words(estimate_in(row, name))
        ]
        for row in rows
    ]
    keys = [*swept, *[counted] * bool(counted)]
    titles = [title for name in names for title in (QUANTITIES[name].measure.title, INTERVAL)]
    words = [at for at, name in enumerate(swept) if name in ("run", BOT, AGAINST)]
    return Grid((*keys, *titles), cells, words, breaks=range(len(keys), len(keys) + len(titles), 2))


def spread(rows: Sequence[Row], swept: Sequence[str], name: str, whole: str) -> Iterator[str]:
    """A sentence on the least and the greatest. `whole` is what to call all the rows together."""
    known = sorted(
        (row for row in rows if not math.isnan(row.get(name, math.nan))), key=lambda row: row[name]
    )
    if not known or QUANTITIES[name].measure.even is not None:
        return
    least, most, title = known[0], known[-1], QUANTITIES[name].title
    what = f"The {title[0].lower()}{title[1:]}"
    if least is most:
        yield f"{what} is {stated_at(least, swept, name)}."
        return
    said = f"{what} runs from {stated_at(least, swept, name)} to {stated_at(most, swept, name)}."
    # The two ends may be the least certain rows, so any two rows may show a difference.
    _, lows, highs = zip(
        *(widened(estimate_in(row, name), len(known)) for row in known), strict=True
    )
    if max(lows) <= min(highs):
        said += f" This {whole} cannot tell whether the rows really differ."
        said += allowing_for_looks(
            seems_clear=apart(estimate_in(least, name), estimate_in(most, name))
        )
    yield said


@dataclass(frozen=True)
class Layout:
    """Some names run along the axis, and each combination of the others is a series."""

    axis: list[str]
    others: list[str]
    numeric: bool
    levels: list[str]
    series: list[str]
    """The levels and the series that there is room to draw."""

    @classmethod
    def of(cls, swept: Mapping[str, Sequence[Any]], ranked: Sequence[Row]) -> Self:
        """Each bot is a series, if the bots vary. The first of the `ranked` rows are drawn."""

        def is_numeric(name: str) -> bool:
            return type(swept[name][0]) in (int, float) and len(swept[name]) > 2

        axis = [name for name in swept if name != BOT]
        if len(axis) in (0, len(swept)):
            axis = [max(swept, key=lambda name: (len(swept[name]), is_numeric(name)))]
        others = [name for name in swept if name not in axis]
        numeric = len(axis) == 1 and is_numeric(axis[0])
        levels = list(dict.fromkeys(_level(row, axis) for row in ranked))
        series = list(dict.fromkeys(label(row, others) for row in ranked))[:MOST_SERIES]
        return cls(axis, others, numeric, levels if numeric else levels[:_MOST_WORDS], series)

    def chart(self, rows: Sequence[Row], name: str, unit: str, note: str) -> Chart:
        counted = _COUNTS.get(name, {unit.capitalize(): unit})
        points = [
            Point(
                (level := _level(row, self.axis)),
                estimate_in(row, name),
                {title: row[column] for title, column in counted.items()},
                x=float(level) if self.numeric else None,
                series=label(row, self.others),
                drawn=level in self.levels and label(row, self.others) in self.series,
            )
            for row in rows
        ]
        if (drawn := sum(point.drawn for point in points)) < len(points):
            note += (
                f" There is room for {drawn:,} of the {len(points):,} rows, with any "
                "better leads chosen first."
            )
        measure, title, *_ = QUANTITIES[name]
        by, series = listed(self.axis, "and"), "With" if self.others else ""
        return Chart(name.replace("_", "-"), f"{title} by {by}", note, by, measure, points, series)


def _level(row: Row, axis: Sequence[str]) -> str:
    return label(row, axis) if len(axis) > 1 else written(axis[0], row[axis[0]])
