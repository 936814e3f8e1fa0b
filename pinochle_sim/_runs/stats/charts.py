"""The tables of `stats` as charts. One that has too many rows to read is left out."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from pinochle_sim._base.errors import listed
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._present.document import FEWEST_TO_TELL, Chart, Measure, Point
from pinochle_sim._runs.document.side_by_side import MOST_SERIES
from pinochle_sim._runs.stats.answers import Answer, Figure
from pinochle_sim._runs.stats.topics import MAIN_TABLES

MOST_ROWS, _MOST_PLACES = 80, 500
"""For levels that are words, and for those that are numbers."""
_MEASURES = {"bid_success": "Made", "set_rates": "Set", "meld_frequency": "Frequency"}


def of_answer(found: Answer, name: str, note: str) -> Iterator[Chart]:
    """One for each measure. The last cut runs along the axis."""
    query, groups = found.query, found.groups
    several = len({group.run for group in groups}) > 1
    note = f"{note.strip()} Groups of fewer than {FEWEST_TO_TELL} {query.rows} are not drawn."
    if not (query.by or several):
        yield from _of_one_group(found, name, note.strip())
        return
    by = query.by[-1].term.name if query.by else "run"
    is_numeric = bool(query.by) and found.levels[by].is_numeric()
    note += " A band is drawn at its lowest value." * (is_numeric and query.by[-1].width > 1)
    labels = []
    for group in groups:
        cuts = list(zip(query.by, group.levels, strict=True))
        series = [f"{cut.term.name}={cut.label(level)}" for cut, level in cuts[:-1]]
        series += [group.run] * (several and bool(cuts))
        level = query.by[-1].label(group.levels[-1]) if cuts else group.run
        labels.append((level, ", ".join(series)))
    for at, (title, first) in enumerate(groups[0].figures.items()):
        points = [
            _point(level, group.figures[title], query.rows)._replace(
                series=series, x=float(group.levels[-1]) if is_numeric else None
            )
            for group, (level, series) in zip(groups, labels, strict=True)
        ]
        measure = Measure(title, rate=first.true is not None)
        heading = f"{title} by {listed([cut.term.name for cut in query.by] or [by], 'and')}"
        yield from _fitted(Chart(f"{name}-{at}", heading, note.strip(), by, measure, points))


def _of_one_group(found: Answer, name: str, note: str) -> Iterator[Chart]:
    figures = found.groups[0].figures
    for title, is_rate in (("Rate", True), ("Mean", False)):
        own = [each for each in figures if (figures[each].true is not None) == is_rate]
        points = [_point(each, figures[each], found.query.rows) for each in own]
        measure, heading = Measure(title, rate=is_rate), listed(own, "and") if own else ""
        yield from _fitted(
            Chart(
                f"{name}-{title.lower()}",
                heading,
                note,
                "Measure",
                measure,
                points,
                scale="from zero" if is_rate else "fitted",
            )
        )


def _point(level: str, figure: Figure, rows: str) -> Point:
    return Point(
        level, figure.estimate, {rows.capitalize(): figure.of}, drawn=figure.of >= FEWEST_TO_TELL
    )


def of_main_table(name: str, title: str, data: pl.DataFrame) -> Iterator[Chart]:
    several, keys = data["run"].n_unique() > 1, MAIN_TABLES[name][1]
    along = keys[:1] if name == "meld_frequency" else keys
    if name == "meld_frequency":
        data, title = data.filter(stage="shown", role="bidder"), f"{title}, as shown by the bidder"
    trials = "hands" if "hands" in data.columns else "contracts"
    points = [
        Point(
            " ".join(str(row[key]) for key in along),
            Estimate(*[*row.values()][-len(Estimate._fields) :]),
            {trials.capitalize(): row[trials]},
            x=row.get("bid"),
            series=row["run"] * several,
            drawn=row[trials] >= FEWEST_TO_TELL,
        )
        for row in data.iter_rows(named=True)
    ]
    note = f"Groups of fewer than {FEWEST_TO_TELL} {trials} are not drawn."
    measure = Measure(_MEASURES[name], rate=True)
    return _fitted(
        Chart(name.replace("_", "-"), title, note, along[0], measure, points, scale="from zero")
    )


def _fitted(chart: Chart) -> Iterator[Chart]:
    """With more series than there are colours, each dot gets a row of its own."""
    series = {point.series for point in chart.points}
    if len(series) > MOST_SERIES:
        rows = [
            p._replace(level=f"{p.series}, {chart.by}={p.level}", series="", x=None)
            for p in chart.points
        ]
        chart = replace(chart, points=rows)
    elif len(series) > 1:
        chart = replace(chart, series="With")
    if drawn := chart.drawn:
        most = MOST_ROWS if drawn[0].x is None else _MOST_PLACES
        yield from [chart] * (len({point.level for point in drawn}) <= most)
