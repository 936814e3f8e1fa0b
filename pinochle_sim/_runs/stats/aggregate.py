"""From rows to the sums of each group, which add across batches and runs.

For each measure, `x` is its sum and `y` the number of rows that have it, as in a `Ratio`. They are
floats, which cannot wrap and which add whole numbers exactly in any order. `xx` is the sum of its
squares, and the hands of matches also have the fields of a `ByMatch`, named like `match_xx`.
"""

from collections.abc import Callable, Iterator

import polars as pl

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.intervals import ByMatch
from pinochle_sim._runs.plan import HANDS, MATCHES, SUMMARY
from pinochle_sim._runs.result import Stored
from pinochle_sim._runs.stats.pooling import Pool
from pinochle_sim._runs.stats.query import Cut, Query
from pinochle_sim._runs.stats.scan import row_batches
from pinochle_sim._runs.tables import summaries
from pinochle_sim._runs.tables.tallies import CUTS, NO_LEVEL, Tallies

MOST_GROUPS = 10_000
ROWS = "rows"
TALLIED_MEASURES = ("made", "set")
"""A run with only its summary still has these, in all or by any one of its `CUTS`."""

Watcher = Callable[[int], None]
"""It is told how many more rows have been read."""


def keys_of(query: Query) -> list[str]:
    return [f"level{at}" for at in range(len(query.by))]


def is_tallied(run: Stored, query: Query) -> bool:
    """Whether the run kept no rows, but its tallies can answer."""
    names = [cut.term.name for cut in query.by]
    simple = query.rows == HANDS and not query.where and len(names) < 2 and {*names} <= {*CUTS}
    measured = query.is_default or all(term.name in TALLIED_MEASURES for term in query.measures)
    return run.manifest.detail == SUMMARY and simple and measured


def sums_of(pool: Pool, query: Query, types: pl.Schema, watch: Watcher) -> pl.DataFrame:
    """A row for each group. Rows that lack a value to be cut by are in none."""
    total = pl.DataFrame()
    for sums in _pieces(pool, query, types, watch):
        joined = pl.concat([total, sums], how="diagonal_relaxed").drop_nulls(keys_of(query))
        total = joined.group_by(keys_of(query)).sum() if query.by else joined.sum()
        if total.height > MOST_GROUPS:
            raise InputError(
                f"That makes over {MOST_GROUPS:,} groups, which is the limit. Cut by fewer "
                "columns, or put numbers in bands like bid:50. To see single rows, use --list."
            )
    return total


def _pieces(pool: Pool, query: Query, types: pl.Schema, watch: Watcher) -> Iterator[pl.DataFrame]:
    by_match = pool.manifest.unit == MATCHES and query.rows == HANDS
    for run in pool.runs:
        if is_tallied(run, query):
            yield _from_tallies(run.manifest.tallies, query, types)
            continue
        for rows, read in row_batches(run, query, ["match"] if by_match else []):
            _check_levels(rows, query, types)
            yield _from_rows(rows, query, types, by_match=by_match).collect()
            watch(read)


def _check_levels(rows: pl.LazyFrame, query: Query, types: pl.Schema) -> None:
    """A whole level or a band is held in 64 bits. Only a float can be too large for that."""
    found = rows.collect_schema()
    for cut in query.by:
        name = cut.term.name
        at_risk = found[name].is_float() and (cut.width or types[name].is_integer())
        if at_risk and rows.select((pl.col(name).abs() >= 2.0**62).any()).collect().item():
            raise InputError(f"{quoted(name)} is too large to cut by. Divide it down first.")


def _level(cut: Cut, values: pl.Expr) -> pl.Expr:
    if not cut.width:
        return values
    whole = values.floor().cast(pl.Int64)
    return (whole // cut.width * cut.width).clip(cut.first, cut.last)


def _from_rows(
    rows: pl.LazyFrame, query: Query, types: pl.Schema, *, by_match: bool
) -> pl.LazyFrame:
    keys, numbers = keys_of(query), range(len(query.measures))
    rows = rows.with_columns(
        **{
            key: _level(cut, pl.col(cut.term.name)) for key, cut in zip(keys, query.by, strict=True)
        },
        **{f"x{at}": pl.col(term.name).cast(pl.Float64) for at, term in enumerate(query.measures)},
    )
    xs, ys = ([pl.col(f"{letter}{at}") for at in numbers] for letter in "xy")
    sums = {
        ROWS: pl.len().cast(pl.Float64),
        **{f"x{at}": xs[at].sum() for at in numbers},
        **{f"y{at}": xs[at].count().cast(pl.Float64) for at in numbers},
    }
    squares = {f"xx{at}": (xs[at] * xs[at]).sum() for at in numbers}
    # A yes or a no is its own square, and each sum that is spared saves a tenth of the time.
    rates = {f"xx{at}": xs[at] for at in numbers if types[query.measures[at].name] == pl.Boolean}
    sums |= {name: square for name, square in squares.items() if name not in rates}
    if not (by_match and query.measures):
        return _grouped(rows, keys, sums).with_columns(**rates)
    over_matches = {
        f"match_{name}{at}": each.cast(pl.Float64).sum()
        for at, x, y in zip(numbers, xs, ys, strict=True)
        for name, each in zip(ByMatch._fields, (y > 0, x * x, x * y, y * y), strict=True)
    }
    totals = {name: pl.sum(name) for name in sums}
    matches = _grouped(rows, [*keys, "match"], sums)
    return _grouped(matches, keys, totals | over_matches).with_columns(**rates)


def _grouped(rows: pl.LazyFrame, keys: list[str], sums: dict[str, pl.Expr]) -> pl.LazyFrame:
    return rows.group_by(keys).agg(**sums) if keys else rows.select(**sums)


def _by_match(tallies: Tallies, by: str, level: str, measure: str) -> ByMatch:
    """Where a run has no sums by match, each contract counts as a match of its own."""
    sets, won = tallies[f"sets/{by}/{level}"], tallies[f"contracts/{by}/{level}"]
    matches, xx, xy, yy = summaries.by_match(tallies, f"sets/{by}/{level}") or (
        won,
        sets,
        sets,
        won,
    )
    is_made = measure == "made"
    return ByMatch(matches, yy - 2 * xy + xx if is_made else xx, yy - xy if is_made else xy, yy)


def _from_tallies(tallies: Tallies, query: Query, types: pl.Schema) -> pl.DataFrame:
    by = query.by[0].term.name if query.by else "all"
    found = summaries.levels(tallies, by)
    found.pop(NO_LEVEL, None)  # As with rows, a contract with no value is in no group.
    contracts, sets = (
        pl.Series([n[at] for n in found.values()], dtype=pl.Float64) for at in (0, 1)
    )
    sums: dict[str, pl.Series] = {ROWS: contracts}
    for at, term in enumerate(query.measures):
        counts = sets if term.name == "set" else contracts - sets
        sums |= {f"x{at}": counts, f"y{at}": contracts, f"xx{at}": counts}
        if summaries.matches_played(tallies):
            each = (_by_match(tallies, by, level, term.name) for level in found)
            table = pl.DataFrame(
                list(each), dict.fromkeys(ByMatch._fields, pl.Float64), orient="row"
            )
            sums |= {f"match_{column.name}{at}": column for column in table}
    if not query.by:
        return pl.DataFrame(sums)
    levels = pl.Series(list(found), dtype=pl.String)
    values = levels == "true" if types[by] == pl.Boolean else levels.cast(types[by])
    return pl.DataFrame(sums).with_columns(level0=_level(query.by[0], pl.lit(values)))
