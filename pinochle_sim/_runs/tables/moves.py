"""The `moves` table: every decision of a hand, so that it can be told again without its bots.

The deal is left out, since the seed gives it.
"""

import polars as pl

MOVES = "moves"
_WHICH_HAND = ("match", "hand", "match_score_ns", "match_score_ew")
_DECISIONS = ("auction", "trump", "sent", "returned", "plays")


def moves_in(full_rows: pl.DataFrame) -> pl.DataFrame:
    return full_rows.select(*(name for name in _WHICH_HAND if name in full_rows), *_DECISIONS)
