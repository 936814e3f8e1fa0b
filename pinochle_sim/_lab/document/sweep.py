"""A sweep's document."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import polars as pl

from pinochle_sim._base.intervals import Estimate, apart, direction, widened
from pinochle_sim._present.document import (
    INTERVAL,
    Chart,
    Document,
    Findings,
    Grid,
    Heading,
    Measure,
    OnPage,
    Point,
)
from pinochle_sim._present.formats import allowing_for_looks, plural, scaled
from pinochle_sim._rules.text.write_rules import rules_line, written
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest, swept_values

Row = dict[str, Any]

_MEASURES = {
    "win_rate": Measure("Matches won", rate=True, even=0.5),
    "margin": Measure("Lead a hand", even=0),
    "set_rate": Measure("Set", rate=True),
    "mean_bid": Measure("Bid"),
    "match_hands": Measure("Hands a match"),
}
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


def blocks(manifest: Manifest, table: pl.DataFrame) -> Document:
    swept, rows = swept_values(manifest, table), table.unique(maintain_order=True).to_dicts()
    names = [name for name in _MEASURES if name in table.columns]
    if not all(map(_is_level, rows)):
        findings = list(_leads(manifest, rows, list(swept), names[0]))
        shown = [names[0], "set_rate"]
        # If a chart cannot hold every row, it keeps the best.
        ranked = sorted(rows, key=lambda row: -row[names[0]])
    else:
        findings, ranked = ["Every pair came out level, as it does for a bot against itself."], rows
        names = [name for name in names if _MEASURES[name].even is None]
        shown = [names[0], names[-1]]
    spreads = [said for name in names for said in _spread(rows, list(swept), name)]
    layout = _Layout.of(swept, ranked)
    yield _heading(manifest, list(swept))
    yield Findings(findings)
    yield _table(table.to_dicts(), list(swept), shown)
    yield OnPage(
        lambda: [Findings(spreads), *(layout.chart(rows, n, manifest.unit) for n in names)]
    )


def _heading(manifest: Manifest, swept: Sequence[str]) -> Heading:
    a, b = (manifest.bots[each]["name"] for each in "AB")
    return Heading(
        f"{a} against {b}: {manifest.chunk_size:,} {manifest.unit} from both sides for each row",
        [rules_line(manifest.rules, manifest.seed, matches=manifest.unit == MATCHES, but=swept)],
    )


def _table(rows: Sequence[Row], swept: Sequence[str], names: Sequence[str]) -> Grid:
    cells = [
        [written(name, row[name]) for name in swept]
        + [cell for name in names for cell in _MEASURES[name].words(_estimate(row, name))]
        for row in rows
    ]
    titles = (title for name in names for title in (_MEASURES[name].title, INTERVAL))
    return Grid((*swept, *titles), cells, left=())


def _estimate(row: Row, name: str) -> Estimate:
    estimate = Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"])
    return scaled(estimate) if name in ("margin", "mean_bid") else estimate


def _is_level(row: Row) -> bool:
    return not any(_estimate(row, "margin"))


def _label(row: Row, swept: Sequence[str]) -> str:
    return ", ".join(f"{name}={written(name, row[name])}" for name in swept)


def _said(row: Row, swept: Sequence[str], name: str) -> str:
    figure = _MEASURES[name].stated(_estimate(row, name), _UNITS.get(name, ""))
    return f"{figure} at {_label(row, swept)}"


def _leads(
    manifest: Manifest, rows: Sequence[Row], swept: Sequence[str], name: str
) -> Iterator[str]:
    best, even = max(rows, key=lambda row: row[name]), _MEASURES[name].even or 0
    estimates = [_estimate(row, name) for row in rows]
    said = f"The best row has a {_TITLES[name].lower()} of {_said(best, swept, name)}."
    if _is_level(best):
        said = (
            f"No row is above {_label(best, swept)}, which scores exactly what its opponent does."
        )
    elif best[name] > even and not direction(_estimate(best, name), len(rows), even):
        said += " That could well be luck."
    if rivals := sum(not apart(each, _estimate(best, name)) for each in estimates) - 1:
        said += f" Its interval overlaps that of {plural(rivals, 'other row')}."
    yield said
    signs = [direction(each, len(rows), even) for each in estimates]
    a, b = (manifest.bots[each]["name"] for each in "AB")
    yield (
        f"Of {plural(len(rows), 'row')} against {b}, the varied {a} is clearly ahead in "
        f"{signs.count(1):,} and clearly behind in {signs.count(-1):,}."
        + " That allows for the luck of having tried so many."
        * (len(rows) > 1)
    )


def _spread(rows: Sequence[Row], swept: Sequence[str], name: str) -> Iterator[str]:
    known = sorted((row for row in rows if not math.isnan(row[name])), key=lambda row: row[name])
    if not known or _MEASURES[name].even is not None:
        return
    least, most, what = known[0], known[-1], f"The {_TITLES[name].lower()}"
    if least is most:
        yield f"{what} is {_said(least, swept, name)}."
        return
    said = f"{what} runs from {_said(least, swept, name)} to {_said(most, swept, name)}."
    # The two ends may be the least certain rows, so any two rows may show a difference.
    _, lows, highs = zip(*(widened(_estimate(row, name), len(known)) for row in known), strict=True)
    if max(lows) <= min(highs):
        said += " This sweep cannot tell whether the rows really differ."
        said += allowing_for_looks(seems_clear=apart(_estimate(least, name), _estimate(most, name)))
    yield said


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
            return type(swept[name][0]) in (int, float) and len(swept[name]) > 2

        axis = max(swept, key=lambda name: (len(swept[name]), is_numeric(name)))
        others, numeric = [name for name in swept if name != axis], is_numeric(axis)
        levels = list(dict.fromkeys(row[axis] for row in ranked))
        series = list(dict.fromkeys(_label(row, others) for row in ranked))[:_MOST_SERIES]
        return cls(axis, others, numeric, levels if numeric else levels[:_MOST_WORDS], series)

    def chart(self, rows: Sequence[Row], name: str, unit: str) -> Chart:
        counted = _COUNTS.get(name, {unit.capitalize(): unit})
        points = [
            Point(
                written(self.axis, row[self.axis]),
                _estimate(row, name),
                {title: row[column] for title, column in counted.items()},
                x=float(written(self.axis, row[self.axis])) if self.numeric else None,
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
        return Chart(
            name.replace("_", "-"), title, note, self.axis, _MEASURES[name], points, series
        )
