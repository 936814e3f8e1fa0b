"""The rows of a comparison, each a deal or a match that was played from both sides."""

from typing import Any

import polars as pl

SEATINGS = ("a_ns", "a_ew")

WIN, PAIR_OF_WINS = 2, 4
"""Matches are counted in halves, so that one with no winner is a whole number."""


def most_lopsided(pairs: pl.DataFrame, count: int) -> list[dict[str, Any]]:
    differing = pairs.filter(pl.col("margin") != 0)
    return differing.sort(-pl.col("margin").abs(), maintain_order=True).head(count).to_dicts()


def widest(pairs: list[dict[str, Any]], count: int) -> list[dict[str, Any]]:
    """The most lopsided of several chunks' most lopsided."""
    return sorted(pairs, key=lambda pair: -abs(pair["margin"]))[:count]
