"""A sweep's page."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from pinochle_sim._data.formats import plural
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._present.document import Chart, Page, Point, apart
from pinochle_sim._report.stored import read_table, swept_values
from pinochle_sim._report.words.sweep import MEASURES, as_typed, heading
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.reader import Folder

Row = dict[str, Any]

_TITLES = {
    "win_rate": "Win rate",
    "margin": "Lead",
    "set_rate": "Set rate",
    "mean_bid": "Winning bid",
    "match_hands": "Length of a match",
}
_UNITS = {"win_rate": "of matches", "margin": "points a hand", "match_hands": "hands"}
_COUNTS = {
    "set_rate": {"Count": "sets", "Contracts": "contracts"},
    "mean_bid": {"Contracts": "contracts"},
}
_MOST_SERIES, _MOST_WORDS = 5, 20


def page(manifest: Manifest, folder: Folder) -> Page:
    table = read_table(manifest, folder, "sweep")
    swept, rows = swept_values(manifest, table), table.unique(maintain_order=True).to_dicts()
    names = [name for name in MEASURES if name in table.columns]
    if not all(map(_is_level, rows)):
        findings = list(_leads(rows, list(swept), names[0]))
        # If a chart cannot hold every row, it keeps the best.
        ranked = sorted(rows, key=lambda row: -row[names[0]])
    else:
        findings, ranked = ["Every pair came out level, as it does for a bot against itself."], rows
        names = [name for name in names if MEASURES[name].even is None]
    for name in names:
        if MEASURES[name].even is None:
            findings += _spread(rows, list(swept), name)
    layout = _Layout.of(swept, ranked)
    charts = [layout.chart(rows, name, manifest.unit) for name in names]
    return Page(heading(manifest, swept), findings, charts, {})


def _estimate(row: Row, name: str) -> Estimate:
    return Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"])


def _is_level(row: Row) -> bool:
    return not any(_estimate(row, "margin"))


def _label(row: Row, swept: Sequence[str]) -> str:
    return ", ".join(f"{name}={as_typed(row[name])}" for name in swept)


def _said(row: Row, swept: Sequence[str], name: str) -> str:
    figure = MEASURES[name].stated(_estimate(row, name), _UNITS.get(name, ""))
    return f"{figure} at {_label(row, swept)}"


def _leads(rows: Sequence[Row], swept: Sequence[str], name: str) -> Iterator[str]:
    best, even = max(rows, key=lambda row: row[name]), MEASURES[name].even or 0
    estimates = [_estimate(row, name) for row in rows]
    said = f"The highest {_TITLES[name].lower()} is {_said(best, swept, name)}."
    if _is_level(best):
        said = f"No row is above {_label(best, swept)}, where every pair came out level."
    if rivals := sum(not apart(each, _estimate(best, name)) for each in estimates) - 1:
        said += f" Its interval overlaps that of {plural(rivals, 'other row')}."
    yield said
    ahead, behind = sum(e.low > even for e in estimates), sum(e.high < even for e in estimates)
    yield (
        f"Of {plural(len(rows), 'row')}, the varied bot is clearly ahead in {ahead:,} and clearly "
        f"behind in {behind:,}. Among twenty with no real difference, expect one to seem to have "
        "one."
    )


def _spread(rows: Sequence[Row], swept: Sequence[str], name: str) -> Iterator[str]:
    known = sorted((row for row in rows if not math.isnan(row[name])), key=lambda row: row[name])
    if not known:
        return
    least, most, what = known[0], known[-1], f"The {_TITLES[name].lower()}"
    if least is most:
        yield f"{what} is {_said(least, swept, name)}."
    elif apart(_estimate(least, name), _estimate(most, name)):
        yield f"{what} runs from {_said(least, swept, name)} to {_said(most, swept, name)}."
    else:
        yield f"{what} does not clearly differ from row to row."


@dataclass(frozen=True)
class _Layout:
    """One name runs along the axis, and each combination of the others is a series."""

    axis: str
    others: list[str]
    numeric: bool
    levels: list[Any]
    series: list[str]
    """The levels and the series that there is room to draw."""

    @classmethod
    def of(cls, swept: dict[str, list[Any]], ranked: Sequence[Row]) -> Self:
        def is_numeric(name: str) -> bool:
            return type(swept[name][0]) is int and len(swept[name]) > 2

        axis = max(swept, key=lambda name: (len(swept[name]), is_numeric(name)))
        others, numeric = [name for name in swept if name != axis], is_numeric(axis)
        levels = list(dict.fromkeys(row[axis] for row in ranked))
        series = list(dict.fromkeys(_label(row, others) for row in ranked))[:_MOST_SERIES]
        return cls(axis, others, numeric, levels if numeric else levels[:_MOST_WORDS], series)

    def chart(self, rows: Sequence[Row], name: str, unit: str) -> Chart:
        counted = _COUNTS.get(name, {unit.capitalize(): unit})
        points = [
            Point(
                as_typed(row[self.axis]),
                _estimate(row, name),
                {title: row[column] for title, column in counted.items()},
                x=row[self.axis] if self.numeric else None,
                series=_label(row, self.others),
                drawn=row[self.axis] in self.levels and _label(row, self.others) in self.series,
            )
            for row in rows
        ]
        note = "Every row plays the same deals."
        note += " The figure is the varied bot's." * (name != "match_hands")
        if (drawn := sum(point.drawn for point in points)) < len(points):
            note += (
                f" There is room for {drawn:,} of the {len(points):,} rows, with any "
                "better leads chosen first."
            )
        title, series = f"{_TITLES[name]} by {self.axis}", "With" if self.others else ""
        return Chart(name.replace("_", "-"), title, note, self.axis, MEASURES[name], points, series)
