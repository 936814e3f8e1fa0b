"""From each group's sums to its rates and means, each with its count and interval."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

import polars as pl

from pinochle_sim._base import intervals
from pinochle_sim._base.errors import InputError, listed, quoted
from pinochle_sim._base.intervals import ByMatch, Estimate
from pinochle_sim._runs.stats.aggregate import (
    ROWS,
    TALLIED_MEASURES,
    Watcher,
    is_tallied,
    keys_of,
    sums_of,
)
from pinochle_sim._runs.stats.pooling import Pool
from pinochle_sim._runs.stats.query import AT_LEAST, SHARE, Query
from pinochle_sim._runs.stats.scan import types_of
from pinochle_sim._runs.tables import summaries
from pinochle_sim._runs.tables.ratios import Ratio


class Figure(NamedTuple):
    estimate: Estimate
    of: int
    """How many rows have the measure at all."""
    true: int | None = None
    """For a rate, in how many of them it holds. A mean has no such count."""


class Group(NamedTuple):
    run: str
    levels: tuple[Any, ...]
    rows: int
    figures: dict[str, Figure]


@dataclass(frozen=True)
class Answer:
    query: Query
    levels: pl.Schema
    groups: list[Group]
    """In the order of their levels, so that different runs' figures stand together."""

    def table(self) -> pl.DataFrame:
        rows = [
            {"run": group.run, self.query.rows: group.rows, **dict(_cells(group.figures))}
            for group in self.groups
        ]
        figures = pl.DataFrame(rows, infer_schema_length=None).fill_nan(None)
        levels = _levels_of(self.groups, self.levels).get_columns()
        return pl.DataFrame([figures["run"], *levels, *figures.drop("run")])


def _cells(figures: Mapping[str, Figure]) -> Iterator[tuple[str, float]]:
    for name, ((value, low, high), of, true) in figures.items():
        yield f"{name}_{'mean' if true is None else 'rate'}", float(value)
        yield from ((f"{name}_ci_low", float(low)), (f"{name}_ci_high", float(high)))
        if true is not None:
            yield f"{name}_count", true
        yield f"{name}_of", of


def answer(pools: Sequence[Pool], query: Query, watch: Watcher = lambda _: None) -> Answer:
    if any(is_tallied(run, query) for pool in pools for run in pool.runs):
        tallied = (term for term in query.measures if term.name in TALLIED_MEASURES)
        query = replace(query, measures=tuple(tallied))
    types = types_of(query)
    _check_types(query, types)
    groups = [
        group
        for pool in pools
        for group in _groups(pool, sums_of(pool, query, types, watch), query, types)
    ]
    if not groups:
        raise nothing_found(pools, query)
    levels = pl.Schema(
        {cut.term.name: pl.Int64() if cut.width else types[cut.term.name] for cut in query.by}
    )
    if levels:  # Polars sorts seats and suits in the game's order.
        order = _levels_of(groups, levels).select(pl.arg_sort_by(list(levels), maintain_order=True))
        groups = [groups[at] for at in order.to_series()]
    return Answer(query, levels, groups)


def _levels_of(groups: Sequence[Group], levels: pl.Schema) -> pl.DataFrame:
    return pl.DataFrame(
        pl.Series(name, [group.levels[at] for group in groups], kind)
        for at, (name, kind) in enumerate(levels.items())
    )


def nothing_found(pools: Sequence[Pool], query: Query) -> InputError:
    names = listed(f"'{run.name}'" for pool in pools for run in pool.runs)
    if not query.where:
        return InputError(f"There are no {query.rows} in {names} that this question applies to.")
    filters = " and ".join(term.name for term in query.where)
    return InputError(
        f"The filter {quoted(filters)} matches none of the {query.rows} in {names}. Loosen it, or "
        "play more. To see the values that a column takes, give it to --by."
    )


def _check_types(query: Query, types: pl.Schema) -> None:
    for name in (term.name for term in query.measures):
        if not (types[name] == pl.Boolean or types[name].is_numeric()):
            raise InputError(f"{quoted(name)} is not a number, nor true or false. Give it to --by.")
    for cut in query.by:
        ordered = cut.width or (AT_LEAST in query.shares and cut is query.by[-1])
        if ordered and not types[cut.term.name].is_numeric():
            what = "bands" if cut.width else AT_LEAST
            raise InputError(f"{quoted(cut.term.name)} is not a number, so it cannot have {what}.")


def _groups(pool: Pool, sums: pl.DataFrame, query: Query, types: pl.Schema) -> Iterator[Group]:
    keys = keys_of(query)
    found = (sums.sort(keys) if keys and sums.height else sums).to_dicts()
    spans_hands = query.spans_hands(pool.manifest.unit)
    worth = _hands_worth_one(pool) if spans_hands else 1.0
    # A share is of the rows that are alike in all cuts but the last.
    for _, alike in groupby(found, lambda row: [row[key] for key in keys[:-1]]):
        rows = [row for row in alike if row[ROWS]]
        everything = at_least = sum(int(row[ROWS]) for row in rows)
        for row in rows:
            counts = {SHARE: int(row[ROWS]), AT_LEAST: at_least}
            figures = {
                name: Figure(
                    intervals.rate(counts[name], everything, worth), everything, counts[name]
                )
                for name in query.shares
            }
            for at, term in enumerate(query.measures):
                is_rate = types[term.name] == pl.Boolean
                figures[term.name] = _figure(row, at, is_rate=is_rate, spans_hands=spans_hands)
            yield Group(pool.name, tuple(row[key] for key in keys), counts[SHARE], figures)
            at_least -= counts[SHARE]


def _hands_worth_one(pool: Pool) -> float:
    """How many hands tell as much as one independent trial, if those of a match all agree."""
    tallies = pool.tallies
    return tallies["squares/match_hands"] / max(summaries.hands_played(tallies), 1)


def _figure(sums: Mapping[str, Any], at: int, *, is_rate: bool, spans_hands: bool) -> Figure:
    def exact(name: str) -> Any:
        return Fraction(sums[f"{name}{at}"])

    x, y, xx, by_match = exact("x"), int(exact("y")), exact("xx"), None
    if f"match_matches{at}" in sums:
        matches, *products = (exact(f"match_{name}") for name in ByMatch._fields)
        by_match = ByMatch(int(matches), *products)
    if by_match and spans_hands:
        ratio = Ratio(by_match.matches, by_match.matches, x, y, *by_match[1:])
        estimate = ratio.rate() if is_rate else ratio.mean()
    else:
        effect = intervals.match_effect(x, xx, y, by_match)
        estimate = intervals.rate(x, y, effect) if is_rate else intervals.mean(x, xx, y, effect)
    return Figure(Estimate(*map(float, estimate)), y, int(x) if is_rate else None)
