"""The rows that a question is about, a few parts at a time so that memory stays flat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.deals.of_rows import facts_of_rows
from pinochle_sim._runs.expressions.select import selected
from pinochle_sim._runs.expressions.terms import cannot_work_out
from pinochle_sim._runs.plan import FULL, HANDS, MATCHES, SUMMARY
from pinochle_sim._runs.result import Stored
from pinochle_sim._runs.stats.columns import IN_MATCH, OF_DEAL, OF_SWAP, TEXT, formula
from pinochle_sim._runs.stats.pooling import has_detail
from pinochle_sim._runs.stats.query import Query, read_term
from pinochle_sim._runs.store.manifest import Part
from pinochle_sim._runs.store.storage import scan_parts
from pinochle_sim._runs.tables import swaps
from pinochle_sim._runs.tables.rows import MATCHES as MATCHES_SCHEMA
from pinochle_sim._runs.tables.rows import hands_schema

_PARTS_IN_BATCH = 8
_FROM_MATCHES = {"winner": "winner", "hands": "match_hands"}


class RowBatch(NamedTuple):
    rows: pl.LazyFrame
    """Those that pass the filter, with a column named for each term of the question."""
    read: int
    """How many there were before it."""


def least_detail(query: Query) -> str:
    if query.rows == MATCHES:
        return SUMMARY
    return FULL if any(name in TEXT for name in query.columns) else HANDS


def types_of(query: Query) -> pl.Schema:
    """Try each term on a row of nulls, so that a fault is found at once and can be named."""
    facts = {name: OF_DEAL[name].dtype for name in query.columns if name in OF_DEAL}
    every = {**hands_schema(matches=True, full=True), **swaps.SCHEMA, **facts}, MATCHES_SCHEMA
    hands, matches = (
        pl.DataFrame(schema=each).clear(1).with_columns(pl.col("match").fill_null(0)).lazy()
        for each in every
    )
    stored = matches if query.rows == MATCHES else _with_results(hands, matches)
    blank, types = _with_formulas(stored, query, Options()), pl.Schema()
    for term in query.terms:
        try:
            types[term.name] = selected(blank, [term]).collect().dtypes[0]
        except pl.exceptions.PolarsError as error:
            raise cannot_work_out(term.name, term.advice, error) from None
    for term in query.where:
        if types[term.name] != pl.Boolean:
            raise InputError(f"The filter {quoted(term.name)} is not true or false. {term.advice}")
    return types


def row_batches(run: Stored, query: Query, keep: Sequence[str] = ()) -> Iterator[RowBatch]:
    """`keep` is stored columns to give as well."""
    _check_detail(run, query)
    options = run.options
    parts, results = (run.manifest.parts_of(table) for table in (query.rows, MATCHES))
    for start in range(0, len(parts), _PARTS_IN_BATCH):
        some = slice(start, start + _PARTS_IN_BATCH)
        rows = _scanned(run, parts[some], results[some], query)
        rows = _with_facts(rows, query, run)
        if not start:
            _check_stored(run, query, options, rows.collect_schema())
        rows = _with_formulas(rows, query, options)
        terms = *(read_term(name, query.rows) for name in keep), *query.terms[len(query.where) :]
        wanted = selected(rows, terms, query.where)
        yield RowBatch(wanted, sum(part.rows for part in parts[some]))


def _scanned(
    run: Stored, parts: Sequence[Part], results: Sequence[Part], query: Query
) -> pl.LazyFrame:
    """A chunk holds whole matches, so its hands need only its own part of the matches."""
    rows = scan_parts(run.source, parts)
    return _with_results(rows, scan_parts(run.source, results)) if query.uses_match else rows


def _with_results(hands: pl.LazyFrame, matches: pl.LazyFrame) -> pl.LazyFrame:
    results = matches.select("match", *_FROM_MATCHES).rename(_FROM_MATCHES)
    return hands.join(results, on="match", maintain_order="left")


def _with_facts(rows: pl.LazyFrame, query: Query, run: Stored) -> pl.LazyFrame:
    stored = rows.collect_schema()
    facts = {
        name: OF_DEAL[name] for name in query.columns if name in OF_DEAL and name not in stored
    }
    return (
        rows.with_columns(facts=facts_of_rows(facts, run.manifest)).unnest("facts")
        if facts
        else rows
    )


def _with_formulas(rows: pl.LazyFrame, query: Query, options: Options) -> pl.LazyFrame:
    return rows.with_columns(formula(name, query.rows, options) for name in query.columns)


def _check_detail(run: Stored, query: Query) -> None:
    manifest, needed = run.manifest, least_detail(query)
    if run.swept:
        raise InputError(
            "A sweep keeps each row's main tables, and can give the make rate by one column, like "
            "--by stuck. For any other question, play that row with pinsim simulate --seed "
            f"{manifest.seed}."
        )
    for name in (
        name for name in query.columns if name in OF_SWAP and "swap" not in manifest.setup
    ):
        raise InputError(f"'{run.name}' swapped no cards, and {name} needs simulate --swap.")
    if manifest.unit != MATCHES and (query.rows == MATCHES or query.uses_match):
        what = next((name for name in query.columns if name in IN_MATCH), "this question")
        raise InputError(
            f"'{run.name}' played separate hands, and {what} needs matches. "
            "Play some with: pinsim simulate --matches 100k"
        )
    if not has_detail(run, needed):
        kept = "only its summary" if manifest.detail == SUMMARY else "no cards or calls"
        raise InputError(
            f"'{run.name}' kept {kept}, which is too little for this question. "
            f"Play it again with the same options, and --seed {manifest.seed} --detail {needed}."
            + " A summary can still give the make rate by one column, like --by stuck."
            * (needed == HANDS)
        )


def _check_stored(run: Stored, query: Query, options: Options, stored: pl.Schema) -> None:
    for name in query.columns:
        if not set(formula(name, query.rows, options).meta.root_names()) <= set(stored):
            raise InputError(
                f"'{run.name}' is from a release that did not keep what {name} needs. "
                f"Play it again with --seed {run.manifest.seed}."
            )
