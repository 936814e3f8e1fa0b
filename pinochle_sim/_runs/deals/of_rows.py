"""Facts of the deal for a run's stored hands. Its seed gives their cards again."""

from collections.abc import Mapping
from functools import partial

import polars as pl

from pinochle_sim._hands.deal_setup import read_setup
from pinochle_sim._runs.deals.facts import DealColumn, described
from pinochle_sim._runs.deals.measure import Deals
from pinochle_sim._runs.deals.search import DealSearch
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.tables.rows import codes_of

_AT_ONCE = 2**15


def facts_of_rows(columns: Mapping[str, DealColumn], run: Manifest) -> pl.Expr:
    """A struct of them, so that each hand is dealt only once."""
    needed = {name for column in columns.values() for name in column.needs}
    numbers = pl.struct(
        "hand",
        *["match"] * (run.unit == MATCHES),
        *(codes_of(name) for name in needed),
    )
    schema = pl.Schema({name: column.dtype for name, column in columns.items()})
    search = DealSearch(read_setup(run.options, **run.setup), run.options, run.seed)
    return numbers.map_batches(
        partial(_find, columns, schema, search), pl.Struct(schema), is_elementwise=True
    )


def _find(
    columns: Mapping[str, DealColumn], schema: pl.Schema, run: DealSearch, numbers: pl.Series
) -> pl.Series:
    rows, pieces = numbers.struct.unnest(), [pl.DataFrame(schema=schema)]
    for some in rows.iter_slices(_AT_ONCE):
        each = {column.name: column.fill_null(0).to_numpy() for column in some}
        if run.setup.chooses_deals:
            each["match"] = run.matches_for(each["hand"])
        pieces.append(
            described(Deals(run.options.rules(), run.seed, run.setup.preset(), **each), columns)
        )
    found = pl.concat(pieces)
    for name, column in columns.items():
        for unknown in (rows[each] for each in column.needs if rows[each].has_nulls()):
            found = found.with_columns(pl.when(unknown.is_not_null()).then(name))
    return found.to_struct()
