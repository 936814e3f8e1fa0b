"""A run's tallies, counted again from its rows. Meld of each kind is in no row."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from pinochle_sim._base.intervals import ByMatch
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.plan import HANDS, MATCHES
from pinochle_sim._runs.stats.columns import formula
from pinochle_sim._runs.tables.ratios import Ratio
from pinochle_sim._runs.tables.tallies import CUTS, NO_LEVEL, OUTCOMES

Counts = Iterator[tuple[str, int]]

FROM_HANDS = r"contracts/|sets/|sum/|squares/(?!match_hands)|passed_out|thrown_in|swap/change/lead/"
BY_MATCH = "by_match/"
FROM_MATCHES = r"matches/|squares/match_hands"
"""Patterns for the start of every key that each table's rows can tell."""

_MEASURES = {
    "score/NS": "score_ns",
    "score/EW": "score_ew",
    "meld/bidders": "side_meld",
    "meld/defenders": "defenders_meld",
    "counters/bidders": "counters",
}


def of_hands(rows: pl.DataFrame, options: Options) -> Counts:
    names = {*CUTS, *_MEASURES.values(), "set", "passed_out", "thrown_in"} - {"all"}
    hands = rows.lazy().select(
        *(formula(name, HANDS, options) for name in names),
        all=pl.lit("all"),
        margin=pl.col("score_ns") - pl.col("score_ew"),
    )
    contracts = hands.filter(~pl.col("passed_out")).collect()
    for by in CUTS:
        for level, count, sets in contracts.group_by(by).agg(pl.len(), pl.sum("set")).iter_rows():
            text = str(level).lower() if isinstance(level, bool) else level
            text = NO_LEVEL if level is None else text
            yield from ((f"contracts/{by}/{text}", count), (f"sets/{by}/{text}", sets))
    for key, name in (_MEASURES | {"margin": "margin"}).items():
        yield f"sum/{key}", int(contracts[name].sum())
        yield f"squares/{key}", int((contracts[name] * contracts[name]).sum())
    yield "passed_out", rows.height - contracts.height
    yield "thrown_in", int(contracts["thrown_in"].sum())
    if "gain" in rows.columns:
        gains = rows["gain"].to_numpy()
        yield from Ratio.of(gains, np.ones_like(gains)).as_tallies("swap/change/lead")
    if "match" in rows.columns:
        yield from _by_match(hands.collect().with_columns(rows["match"]))


def _by_match(hands: pl.DataFrame) -> Counts:
    """A null is a hand in which a measure does not apply."""
    has_bid, has_trump = ~pl.col("passed_out"), pl.col("trump").is_not_null()
    means = {key: pl.col(name) for key, name in _MEASURES.items()} | {
        "margin": pl.col("margin"),
        "bid": pl.col("bid"),
        "stuck": pl.col("stuck").fill_null(value=False),
        "passed_out": ~has_bid,
        "thrown_in": pl.when(has_bid).then(pl.col("thrown_in") & has_trump),
        "no_trump": pl.when(has_bid).then(~has_trump),
    }
    for key, value in means.items():
        yield from _sums(hands.select("match", key=pl.lit(key), x=value))
    for by in CUTS:
        level = pl.col(by).cast(pl.String)
        yield from _sums(hands.select("match", key=f"sets/{by}/" + level, x=pl.col("set")))


def _sums(values: pl.DataFrame) -> Counts:
    x, y = pl.col("x").cast(pl.Int64), pl.col("y").cast(pl.Int64)
    matches = values.drop_nulls().group_by("key", "match").agg(x.sum(), y=pl.len())
    sums = matches.group_by("key").agg(
        matches=pl.len(), xx=(x * x).sum(), xy=(x * y).sum(), yy=(y * y).sum()
    )
    for row in sums.iter_rows(named=True):
        yield from ((f"{BY_MATCH}{row['key']}/{field}", row[field]) for field in ByMatch._fields)


def of_matches(rows: pl.DataFrame, options: Options) -> Counts:
    winners = rows.select(formula("winner", MATCHES, options)).to_series()
    yield from ((f"matches/{outcome}", int((winners == outcome).sum())) for outcome in OUTCOMES)
    yield "squares/match_hands", int((rows["hands"] * rows["hands"]).sum())
