"""From scoresheets to the rows of the `hands` and `matches` tables."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from pinochle_sim._rules.notation import SUIT_LETTERS
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.scoring import NO_WINNER, UNDECIDED
from pinochle_sim._rules.seats import SEAT_NAMES, SIDE_NAMES
from pinochle_sim._runs import transcript
from pinochle_sim._runs.traits import Traits, find_traits

Array = np.ndarray[Any, Any]
Columns = Mapping[str, Array]

_SEAT, _SIDE, _SUIT = pl.Enum(SEAT_NAMES), pl.Enum(SIDE_NAMES), pl.Enum(list(SUIT_LETTERS))
# Numbers are 64 bits wide because polars lets narrower arithmetic wrap without a word.
# Parquet packs them just as small.
_NUMBER = pl.Int64()
_MELD = ("meld_n", "meld_e", "meld_s", "meld_w")
_RESULT = pl.Schema(
    {"hand": _NUMBER, "dealer": _SEAT, "bidder": _SEAT, "bid": _NUMBER}
    | {"stuck": pl.Boolean(), "trump": _SUIT}
    | dict.fromkeys(_MELD, _NUMBER)
    | dict.fromkeys(["counters_ns", "counters_ew", "tricks_ns"], _NUMBER)
    | {"made": pl.Boolean(), "score_ns": _NUMBER, "score_ew": _NUMBER}
)
_TRAITS = pl.Schema(
    (name, pl.Boolean() if name.endswith("_bid") else _NUMBER) for name in Traits.__annotations__
)
_IN_MATCH = pl.Schema(dict.fromkeys(["match_score_ns", "match_score_ew"], _NUMBER))
_OF_PLAY = ("counters_ns", "counters_ew", "tricks_ns", "plays")
_OF_CONTRACT = ("bidder", "bid", "stuck", "trump", *_MELD, "made", *_TRAITS, "sent", "returned")
MATCHES = pl.Schema(
    {"match": _NUMBER, "winner": _SIDE} | dict.fromkeys(["hands", "score_ns", "score_ew"], _NUMBER)
)


def hands_schema(*, matches: bool, full: bool = False) -> pl.Schema:
    text = dict.fromkeys(transcript.COLUMNS if full else (), pl.String())
    if matches:
        return pl.Schema({"match": _NUMBER, **_RESULT, **_TRAITS, **_IN_MATCH, **text})
    return pl.Schema({**_RESULT, **_TRAITS, **text})


def result_columns(sheets: Array) -> Columns:
    """How the hands that count came out, copied so that the sheets can be filled again."""
    fields = {
        name: sheets[name] for name in ("match", "played", *_RESULT) if name in sheets.dtype.names
    }
    for field, owners in (("meld", SEAT_NAMES), ("counters", SIDE_NAMES), ("score", SIDE_NAMES)):
        fields |= {f"{field}_{who.lower()}": sheets[field][:, i] for i, who in enumerate(owners)}
    return _of_live_lanes(sheets, fields)


def hand_columns(sheets: Array, rules: Rules) -> Columns:
    """The results, and all else in the `hands` table but its text."""
    traits, before = Traits.array(len(sheets)), sheets["totals"] - sheets["score"]
    find_traits(sheets, rules, traits)
    fields = {name: traits[name] for name in _TRAITS}
    fields |= {name: before[:, side] for side, name in enumerate(_IN_MATCH)}
    return {**result_columns(sheets), **_of_live_lanes(sheets, fields)}


def _of_live_lanes(sheets: Array, fields: Columns) -> Columns:
    live = sheets["live"] != 0
    if live.all():  # Several times as fast as a mask.
        return {name: rows.flatten() for name, rows in fields.items()}
    return {name: rows[live] for name, rows in fields.items()}


def match_columns(sheets: Array) -> Columns:
    """The matches that end on these sheets."""
    ends = np.nonzero((sheets["live"] != 0) & (sheets["outcome"] != UNDECIDED))
    return {
        "match": sheets["match"][ends],
        "winner": sheets["outcome"][ends],
        "hands": sheets["hand"][ends] + 1,
        "score_ns": sheets["totals"][:, 0][ends],
        "score_ew": sheets["totals"][:, 1][ends],
    }


def hands_table(
    batches: Sequence[Columns], text: pl.DataFrame | None, *, matches: bool
) -> pl.DataFrame:
    """From batches of `hand_columns`, or with fewer columns from those of `result_columns`."""
    schema = hands_schema(matches=matches)
    table = _join(batches, {name: schema[name] for name in schema if name in batches[0]})
    if text is not None:
        table = table.hstack(text)
    played = np.concatenate([batch["played"] for batch in batches]) != 0
    if not played.all():
        table = _blanked(table, _OF_PLAY, pl.Series(played))
        table = _blanked(table, _OF_CONTRACT, table["bid"] != 0)
    # Lanes take up new matches as they come free, so their hands are interleaved.
    return table.sort("match", "hand") if matches else table


def _blanked(table: pl.DataFrame, columns: Sequence[str], kept: pl.Series) -> pl.DataFrame:
    return table.with_columns(pl.when(kept).then(name) for name in columns if name in table)


def matches_table(batches: Sequence[Columns]) -> pl.DataFrame:
    return _join(batches, MATCHES).sort("match")


def _join(batches: Sequence[Columns], schema: Mapping[str, pl.DataType]) -> pl.DataFrame:
    return pl.DataFrame(
        [_column(name, [batch[name] for batch in batches], dtype) for name, dtype in schema.items()]
    )


def _column(name: str, pieces: Sequence[Array], dtype: pl.DataType) -> pl.Series:
    if isinstance(dtype, pl.Enum):
        codes = pl.Series(name, np.concatenate(pieces).astype(np.uint8))
        return (codes.replace(NO_WINNER, None) if name == "winner" else codes).cat.to(dtype)
    width = np.bool_ if dtype == pl.Boolean else np.int64
    return pl.Series(name, np.concatenate(pieces, dtype=width, casting="unsafe"))
