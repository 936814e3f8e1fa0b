"""What `stats` found, each table as data and as part of a document."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import polars as pl

from pinochle_sim._base.errors import listed
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._hands.deal_setup import setup_words
from pinochle_sim._present.document import (
    INTERVAL,
    Bar,
    Cell,
    Document,
    Findings,
    Grid,
    Heading,
    OnPage,
    Verbatim,
)
from pinochle_sim._present.formats import number, percent, plural
from pinochle_sim._rules.text.calls import SCALE
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.document import side_by_side, titles
from pinochle_sim._runs.plan import HANDS, MATCHES
from pinochle_sim._runs.result import Stored
from pinochle_sim._runs.stats import charts
from pinochle_sim._runs.stats.answers import Answer, Figure
from pinochle_sim._runs.stats.columns import CARDS, MELD, OF_DEAL, follows_auction
from pinochle_sim._runs.stats.listing import Listing
from pinochle_sim._runs.stats.pooling import Pool, tallies_of
from pinochle_sim._runs.stats.query import SHARE, SHARES, Query, level_text
from pinochle_sim._runs.stats.topics import MAIN_TABLES, OVERVIEW, TopicQuery
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.sweep_rows import with_swept
from pinochle_sim._runs.tables import summaries

_OWN_QUESTION = "rows"
_AMONG_WINNERS = {
    "bid_success": ", by the hands that won the auction at it",
    "set_rates": ", among the hands that won the auction",
}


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


def headings(pools: Sequence[Pool]) -> Iterator[Heading]:
    """One for each pool, but just one for all the rows of a sweep."""
    for _, alike in groupby(pools, lambda pool: id(pool.sweep or pool)):
        rows = list(alike)
        yield _about_sweep(sweep, rows) if (sweep := rows[0].sweep) else _about(rows[0])


def _about_sweep(sweep: Stored, rows: Sequence[Pool]) -> Heading:
    manifest, swept = sweep.manifest, rows[0].swept
    played = f"{plural(len(rows), 'row')} of {manifest.chunk_size:,} {manifest.unit}"
    sides = [{pool.manifest.bots[seat]["name"] for pool in rows} for seat in "NE"]
    names = (each.pop() if len(each) == 1 else "each row's bot" for each in sides)
    rules = rules_line(manifest.rules, manifest.seed, matches=manifest.unit == MATCHES, but=swept)
    counted = "Each row counts both sides' contracts, in the play that had its bot as NS."
    return Heading(
        f"{sweep.name}: {played}, {titles.against(names)}",
        [rules, *setup_words(manifest.setup), counted, _scale(manifest)],
    )


def _scale(manifest: Manifest) -> str:
    return (
        f"Questions and answers go by the stored rows, so {SCALE}." * manifest.options.small_scale
    )


def _about(pool: Pool) -> Heading:
    manifest, in_matches = pool.manifest, pool.manifest.unit == MATCHES
    seeds = ", ".join(str(run.manifest.seed) for run in pool.runs)
    rules = rules_line(manifest.rules, None, matches=in_matches)
    return Heading(
        f"{pool.name}: {titles.played(manifest.unit, pool.tallies)}, {titles.sides(manifest)}",
        [
            f"{rules}, {'seeds' if len(pool.runs) > 1 else 'seed'} {seeds}",
            *setup_words(manifest.setup),
            _scale(manifest),
        ],
    )


def main_table(name: str, pools: Sequence[Pool]) -> Shown:
    """Runs are interleaved, so that like rows stand together."""
    title, keys = MAIN_TABLES[name]
    title += _AMONG_WINNERS.get(name, "") * _has_auction(pools)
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
        yield OnPage(lambda: charts.of_main_table(name, title, data))

    return Shown(name, _with_swept(data, pools), document)


def overview(pools: Sequence[Pool], closing: str = "") -> Shown:
    rows = [side_by_side.row_of(pool.name, pool.tallies) for pool in pools]
    names = [name for name in side_by_side.QUANTITIES if any(name in row for row in rows)]
    swept = {"run": [pool.name for pool in pools]}
    if is_one_sweep := all(pool.sweep and pool.sweep is pools[0].sweep for pool in pools):
        swept = {
            name: [*dict.fromkeys(pool.swept[name] for pool in pools)] for name in pools[0].swept
        }
    shown = [
        {**row, **(pool.swept if is_one_sweep else {})}
        for row, pool in zip(rows, pools, strict=True)
    ]

    def document() -> Document:
        layout = side_by_side.Layout.of(swept, shown)
        spreads = [
            said for name in names for said in side_by_side.spread(shown, [*swept], name, "table")
        ]
        yield OnPage(lambda: [Findings(spreads)] * (len(pools) > 1))
        yield side_by_side.grid(shown, [*swept], names, counted="hands")
        yield OnPage(
            lambda: (layout.chart(shown, name, "hands", "Each dot is one run.") for name in names)
        )
        yield closing

    data = pl.DataFrame(rows, infer_schema_length=None).fill_nan(None)
    return Shown(OVERVIEW, _with_swept(data, pools), document)


def _with_swept(data: pl.DataFrame, pools: Sequence[Pool]) -> pl.DataFrame:
    swept = {pool.name: pool.swept for pool in pools}
    if not any(swept.values()):
        return data
    return with_swept(data, [swept[name] for name in data["run"]]).select("run", pl.exclude("run"))


def _has_auction(pools: Sequence[Pool]) -> bool:
    return any("bid" not in pool.manifest.setup for pool in pools)


def answered(found: Answer, topic: TopicQuery | None, pools: Sequence[Pool]) -> Shown:
    query, name, several = found.query, topic.name if topic else _OWN_QUESTION, len(pools) > 1
    rows_are, caution, advice = _selection(query) if _has_auction(pools) else ("", "", "")

    def document() -> Document:
        scope = _scope(query)
        title = "\n".join(line for line in (topic and topic.title, scope, rows_are) if line)
        yield (_by_group if query.by else _by_measure)(found, title, several=several)
        yield f"{caution} {advice}".strip()
        yield OnPage(lambda: charts.of_answer(found, name, f"{scope}. " * bool(scope) + caution))

    return Shown(name, _with_swept(found.table(), pools), document)


def _selection(query: Query) -> tuple[str, str, str]:
    """A heading, a caution and some advice, if the auction decided which hands are in which row."""
    cuts = [cut for cut in query.by if any(map(follows_auction, cut.term.columns))]
    if not cuts or query.rows != HANDS:
        return "", "", ""
    names = listed((cut.term.name for cut in cuts), "and")
    heading = f"Contracts that won the auction, by {names}"
    if not query.measures:
        return heading, "", ""
    caution = (
        "The auction chose these contracts and their bids, so a gap between the groups is not the "
        f"effect of {names}."
    )
    is_of_cards = any(
        name in (*CARDS, *MELD, *OF_DEAL) for cut in cuts for name in cut.term.columns
    )
    return (
        heading,
        caution,
        "To measure what a card is worth, use pinsim simulate --swap." * is_of_cards,
    )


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
