"""What `pinsim stats` found, as data and as tables for the terminal."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import polars as pl
from rich.console import RenderableType

from pinochle_sim._cli.display import bar, console, heading, table
from pinochle_sim._data.formats import number, percent, rules_line
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._present.document import INTERVAL
from pinochle_sim._report.words import run as words
from pinochle_sim._runs.deal_setup import setup_words
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.tables import summaries
from pinochle_sim._stats.answers import Answer, Figure
from pinochle_sim._stats.listing import Listing
from pinochle_sim._stats.pooling import Pool, tallies_of
from pinochle_sim._stats.query import SHARE, SHARES, Query, level_text
from pinochle_sim._stats.topics import MAIN_TABLES, TopicTable

_GAP = 2
_OWN_QUESTION = "rows"


class Shown(NamedTuple):
    name: str
    data: pl.DataFrame
    sections: Callable[[], Iterator[RenderableType]]


class _Column(NamedTuple):
    title: str
    cells: Sequence[str]
    left: bool = False


def _grid(columns: Sequence[_Column]) -> RenderableType:
    rows = zip(*(column.cells for column in columns), strict=True)
    left = [at for at, column in enumerate(columns) if column.left]
    return table([column.title for column in columns], rows, left)


def _width(columns: Sequence[_Column]) -> int:
    return sum(max(map(len, (column.title, *column.cells))) + _GAP for column in columns) - _GAP


def _text_columns(data: pl.DataFrame) -> list[_Column]:
    def cells(column: pl.Series) -> list[str]:
        is_count = column.name in ("contracts", "made", "sets", "hands", "count")
        return [f"{x:,}" if is_count and type(x) is int else level_text(x) for x in column]

    return [_Column(each.name, cells(each), left=not each.dtype.is_numeric()) for each in data]


def _with_interval(title: str, said: Sequence[tuple[str, str]]) -> list[_Column]:
    return [_Column(title, [s[0] for s in said]), _Column(INTERVAL, [s[1] for s in said])]


def about(pool: Pool) -> RenderableType:
    manifest, in_matches = pool.manifest, pool.manifest.unit == MATCHES
    seeds = ", ".join(str(run.manifest.seed) for run in pool.runs)
    return heading(
        f"{pool.name}: {words.played(manifest.unit, pool.tallies)}, {words.sides(manifest)}",
        f"{rules_line(manifest.rules, None, matches=in_matches)}, "
        f"{'seeds' if len(pool.runs) > 1 else 'seed'} {seeds}",
        *setup_words(manifest.setup),
    )


def main_table(name: str, pools: Sequence[Pool]) -> Shown:
    """Runs are interleaved, so that like rows stand together."""
    title, keys = MAIN_TABLES[name]
    each = (
        summaries.TABLES[name](pool.tallies).select(pl.lit(pool.name).alias("run"), pl.all())
        for pool in pools
    )
    together = tallies_of(run for pool in pools for run in pool.runs)  # Only for its keys.
    order = summaries.TABLES[name](together).select(keys)
    data = order.join(pl.concat(each), on=keys, maintain_order="left_right")
    data = data.select("run", pl.exclude("run"))

    def sections() -> Iterator[RenderableType]:
        *plain, rate, _, _ = data.columns[len(pools) == 1 :]
        rates = [percent(Estimate(*row[-len(Estimate._fields) :])) for row in data.iter_rows()]
        yield heading(title)
        yield _grid([*_text_columns(data.select(plain)), *_with_interval(rate, rates)])

    return Shown(name, data, sections)


def answered(found: Answer, topic: TopicTable | None, *, several: bool) -> Shown:
    def sections() -> Iterator[RenderableType]:
        if lines := [line for line in (topic and topic.title, _scope(found.query)) if line]:
            yield heading(*lines)
        yield from (_by_group if found.query.by else _by_measure)(found, several=several)

    return Shown(topic.name if topic else _OWN_QUESTION, found.table(), sections)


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


def _by_measure(found: Answer, *, several: bool) -> Iterator[RenderableType]:
    names = [term.name for term in found.query.measures]
    rows = [
        (name, *[group.run] * several, *_said(group.figures[name]), _count(group.figures[name]))
        for name in names
        for group in found.groups
    ]
    titles = "", *["run"] * several, "", INTERVAL, found.query.rows
    yield table(titles, rows, left=range(1 + several))


def _by_group(found: Answer, *, several: bool) -> Iterator[RenderableType]:
    """Measures that do not fit the terminal go into another table."""
    query, groups = found.query, found.groups
    front = [
        _Column(cut.term.name, [cut.label(group.levels[at]) for group in groups], left=True)
        for at, cut in enumerate(query.by)
    ]
    front += [_Column("run", [group.run for group in groups], left=True)] * several
    front.append(_Column(query.rows, [f"{group.rows:,}" for group in groups]))
    room, packed = console().width - _width(front) - _GAP, list[_Column]()
    for name in groups[0].figures:
        figures = [group.figures[name] for group in groups]
        columns = _with_interval(name, [_said(figure) for figure in figures])
        counts = [_count(group.figures[name], group.rows) for group in groups]
        is_news = name not in SHARES and counts != front[-1].cells
        columns += [_Column("count", counts)] * is_news
        if packed and _width([*packed, *columns]) > room:
            yield _grid([*front, *packed])
            packed = []
        packed += columns
    if SHARE in query.shares and not query.measures:
        shares = [group.figures[SHARE].estimate.value for group in groups]
        width = max(min(room - _width(packed) - _GAP, 20), 0)
        packed.append(_Column("", [bar(s / max(shares), width) for s in shares], left=True))
    yield _grid([*front, *packed])


def listed_rows(found: Listing, query: Query, pools: Sequence[Pool]) -> Shown:
    def sections() -> Iterator[RenderableType]:
        data, first = found.table, found.table.row(0, named=True)
        several = sum(len(pool.runs) for pool in pools) > 1
        extent = f"the first {data.height:,} of " * (data.height < found.found)
        yield heading(f"{_scope(query) or query.rows.capitalize()}: {extent}{found.found:,}")
        yield _grid(_text_columns(data if several else data.drop("run")))
        match = ["--match", str(first["match"])] if first.get("match") is not None else []
        command = ["pinsim", "replay", first["run"], *match, "--hand", str(first.get("hand", 0))]
        yield f"To see the first: {shlex.join(command)}"

    return Shown(_OWN_QUESTION, found.table, sections)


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
