"""The rows that pass a filter, by their numbers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from pinochle_sim._runs.plan import HANDS, MATCHES
from pinochle_sim._runs.stats.aggregate import Watcher
from pinochle_sim._runs.stats.answers import nothing_found
from pinochle_sim._runs.stats.pooling import Pool
from pinochle_sim._runs.stats.query import Query, read_term
from pinochle_sim._runs.stats.scan import row_batches, types_of

MOST_LISTED = 1_000_000
_USUAL = {HANDS: ("bidder", "bid", "trump", "made"), MATCHES: ("winner", "hands")}


class Listing(NamedTuple):
    table: pl.DataFrame
    found: int
    """How many rows pass the filter, listed or not."""


def listing(pools: Sequence[Pool], query: Query, limit: int, watch: Watcher) -> Listing:
    """The first rows. Unless others are asked for, they show what the filter looked at."""
    if query.is_default:
        names = *_USUAL[query.rows], *(name for term in query.where for name in term.columns)
        query = replace(query, measures=tuple(read_term(name, query.rows) for name in names))
    types_of(query)
    pieces, found = [], 0
    for pool in pools:
        numbers = ["match"] * (pool.manifest.unit == MATCHES) + ["hand"] * (query.rows == HANDS)
        for run in pool.runs:
            for rows, read in row_batches(run, query, numbers):
                if found < limit:
                    passed = rows.select(pl.lit(run.name).alias("run"), pl.all()).collect()
                    pieces.append(passed.head(limit - found))
                    found += passed.height
                else:
                    found += rows.select(pl.len()).collect().item()
                watch(read)
    if not found:
        raise nothing_found(pools, query)
    return Listing(pl.concat(pieces, how="diagonal_relaxed"), found)
