"""What `stats` found, each table as data and as part of a document."""

import shlex
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import polars as pl

from pinochle_sim._base.intervals import Estimate
from pinochle_sim._hands.deal_setup import setup_words
from pinochle_sim._present.document import (
    FEWEST_TO_TELL,
    INTERVAL,
    Bar,
    Cell,
    Chart,
    Document,
    Grid,
    Heading,
    Measure,
    OnPage,
    Point,
    Verbatim,
)
from pinochle_sim._present.formats import number, percent
from pinochle_sim._rules.text.calls import SCALE
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.document import titles
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.stats.answers import Answer, Figure
from pinochle_sim._runs.stats.listing import Listing
from pinochle_sim._runs.stats.pooling import Pool, tallies_of
from pinochle_sim._runs.stats.query import SHARE, SHARES, Query, level_text
from pinochle_sim._runs.stats.topics import MAIN_TABLES, TopicQuery
from pinochle_sim._runs.tables import summaries

_OWN_QUESTION = "rows"
_MOST_RUNS_DRAWN, _MOST_LEVELS_DRAWN = 5, 60


class Shown(NamedTuple):
    name: str
    data: pl.DataFrame
    document: Callable[[], Document]


class _Column(NamedTuple):
    title: str
    cells: Sequence[Cell]
    left: bool = False


def _grid(columns: Sequence[_Column], title: str = "", breaks: Sequence[int] = ()) -> Grid:
    rows = list(zip(*(column.cells for column in columns), strict=True))
    left = [at for at, column in enumerate(columns) if column.left]
    return Grid([column.title for column in columns], rows, left, title, breaks)


def _text_columns(data: pl.DataFrame) -> list[_Column]:
    def cells(column: pl.Series) -> list[str]:
        is_count = column.name in ("contracts", "made", "sets", "hands", "count")
        return [f"{x:,}" if is_count and type(x) is int else level_text(x) for x in column]

    return [_Column(each.name, cells(each), left=not each.dtype.is_numeric()) for each in data]


def _with_interval(title: str, said: Sequence[tuple[str, str]]) -> list[_Column]:
    return [_Column(title, [s[0] for s in said]), _Column(INTERVAL, [s[1] for s in said])]


def about(pool: Pool) -> Heading:
    manifest, in_matches = pool.manifest, pool.manifest.unit == MATCHES
    seeds = ", ".join(str(run.manifest.seed) for run in pool.runs)
    rules = rules_line(manifest.rules, None, matches=in_matches)
    return Heading(
        f"{pool.name}: {titles.played(manifest.unit, pool.tallies)}, {titles.sides(manifest)}",
        [
            f"{rules}, {'seeds' if len(pool.runs) > 1 else 'seed'} {seeds}",
            *setup_words(manifest.setup),
            f"Questions and answers go by the stored rows, so {SCALE}."
            * manifest.options.small_scale,
        ],
    )


def main_table(name: str, pools: Sequence[Pool]) -> Shown:
    """Runs are interleaved, so that like rows stand together."""
    title, keys = MAIN_TABLES[name]
    decks = [pool.manifest.options.deck for pool in pools]
    each = (
        summaries.main_table(name, pool.tallies, deck).select(
            pl.lit(pool.name).alias("run"), pl.all()
        )
        for pool, deck in zip(pools, decks, strict=True)
    )
    together = tallies_of(run for pool in pools for run in pool.runs)  # Only for its keys.
    every = (summaries.main_table(name, together, deck) for deck in dict.fromkeys(decks))
    order = pl.concat(every).select(keys).unique(maintain_order=True)
    data = order.join(pl.concat(each), on=keys, maintain_order="left_right")
    data = data.select("run", pl.exclude("run"))

    def document() -> Document:
        *plain, rate, _, _ = data.columns[len(pools) == 1 :]
        rates = [percent(Estimate(*row[-len(Estimate._fields) :])) for row in data.iter_rows()]
        yield _grid([*_text_columns(data.select(plain)), *_with_interval(rate, rates)], title)

    return Shown(name, data, document)


def answered(found: Answer, topic: TopicQuery | None, *, several: bool) -> Shown:
    def document() -> Document:
        title = "\n".join(line for line in (topic and topic.title, _scope(found.query)) if line)
        yield (_by_group if found.query.by else _by_measure)(found, title, several=several)
        yield OnPage(lambda: _charts(found, name, several=several))

    name = topic.name if topic else _OWN_QUESTION
    return Shown(name, found.table(), document)


def _scope(query: Query) -> str:
    filters = " and ".join(term.name for term in query.where)
    return f"{query.rows.capitalize()} where {filters}" if filters else ""


def _said(figure: Figure) -> tuple[str, str]:
    return (number if figure.true is None else percent)(figure.estimate)


def _count(figure: Figure, rows: int | None = None) -> str:
    """`rows` is a number that is shown already."""
    if figure.true is None:
        return f"{figure.of:,}"
    return f"{figure.true:,}" + ("" if figure.of == rows else f" of {figure.of:,}")


def _by_measure(found: Answer, title: str, *, several: bool) -> Grid:
    names = [term.name for term in found.query.measures]
    rows = [
        (name, *[group.run] * several, *_said(group.figures[name]), _count(group.figures[name]))
        for name in names
        for group in found.groups
    ]
    columns = "", *["run"] * several, "", INTERVAL, found.query.rows
    return Grid(columns, rows, range(1 + several), title)


def _by_group(found: Answer, title: str, *, several: bool) -> Grid:
    query, groups = found.query, found.groups
    columns = [
        _Column(cut.term.name, [cut.label(group.levels[at]) for group in groups], left=True)
        for at, cut in enumerate(query.by)
    ]
    columns += [_Column("run", [group.run for group in groups], left=True)] * several
    sizes, breaks = [f"{group.rows:,}" for group in groups], []
    columns.append(_Column(query.rows, sizes))
    for name in groups[0].figures:
        breaks.append(len(columns))
        columns += _with_interval(name, [_said(group.figures[name]) for group in groups])
        counts = [_count(group.figures[name], group.rows) for group in groups]
        columns += [_Column("count", counts)] * (name not in SHARES and counts != sizes)
    if SHARE in query.shares and not query.measures:
        shares = [group.figures[SHARE].estimate.value for group in groups]
        most = max(shares)
        columns.append(_Column("", [Bar(share / most) for share in shares], left=True))
    return _grid(columns, title, breaks)


def _charts(found: Answer, name: str, *, several: bool) -> Document:
    """One for each measure, if there is just one cut."""
    query, groups = found.query, found.groups
    runs, levels = {group.run for group in groups}, {group.levels for group in groups}
    if len(query.by) != 1 or len(runs) > _MOST_RUNS_DRAWN or len(levels) > _MOST_LEVELS_DRAWN:
        return
    (cut,), (kind,) = query.by, found.levels.dtypes()
    note = f"Groups of fewer than {FEWEST_TO_TELL} {query.rows} are not drawn."
    note += " A band is drawn at its lowest value." * (cut.width > 1)
    for at, (title, first) in enumerate(groups[0].figures.items()):
        points = [
            Point(
                cut.label(group.levels[0]),
                group.figures[title].estimate,
                {query.rows.capitalize(): group.figures[title].of},
                x=float(group.levels[0]) if kind.is_numeric() else None,
                series=group.run,
                drawn=group.figures[title].of >= FEWEST_TO_TELL,
            )
            for group in groups
        ]
        measure, by = Measure(title, rate=first.true is not None), cut.term.name
        chart = Chart(
            f"{name}-{at}", f"{title} by {by}", note, by, measure, points, "Run" * several
        )
        yield chart if chart.drawn else ""


def listed_rows(found: Listing, query: Query, pools: Sequence[Pool], most: int) -> Shown:
    """The document shows at most `most` of them."""
    runs = [run for pool in pools for run in pool.runs]

    def document() -> Document:
        data, first = found.table.head(most), found.table.row(0, named=True)
        extent = f"the first {data.height:,} of " * (data.height < found.found)
        title = f"{_scope(query) or query.rows.capitalize()}: {extent}{found.found:,}"
        yield _grid(_text_columns(data if len(runs) > 1 else data.drop("run")), title)
        match = ["--match", str(first["match"])] if first.get("match") is not None else []
        command = ["pinsim", "replay", first["run"], *match, "--hand", str(first.get("hand", 0))]
        if all(run.source.path for run in runs):
            yield Verbatim(f"To see the first: {shlex.join(command)}")

    return Shown(_OWN_QUESTION, found.table, document)


def describe(pool: Pool) -> dict[str, Any]:
    manifest = pool.manifest
    return {
        "run": pool.name,
        "folders": [run.name for run in pool.runs],
        "seeds": [run.manifest.seed for run in pool.runs],
        "finished": all(run.manifest.finished for run in pool.runs),
        "hands": summaries.hands_played(pool.tallies),
        "bots": {seat: bot["name"] for seat, bot in manifest.bots.items()},
        "rules": manifest.rules,
        "setup": manifest.setup,
    }
