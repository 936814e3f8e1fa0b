"""From scoresheets to the rows of the `hands` and `matches` tables."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from pinochle_sim._engine.traits import WITHOUT_TRUMP, Traits, find_traits
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.scoring import UNDECIDED
from pinochle_sim._rules.seats import SEAT_NAMES, SIDE_NAMES
from pinochle_sim._rules.text.notation import SUIT_LETTERS
from pinochle_sim._runs.tables import transcript
from pinochle_sim._runs.tables.column_buffer import NUMBER, ColumnBuffer, Columns
from pinochle_sim._runs.tables.reused_memory import ReusedMemory

_SEAT, _SIDE, _SUIT = pl.Enum(SEAT_NAMES), pl.Enum(SIDE_NAMES), pl.Enum(list(SUIT_LETTERS))
_MELD = ("meld_n", "meld_e", "meld_s", "meld_w")
_RESULT = pl.Schema(
    {"hand": NUMBER, "dealer": _SEAT, "bidder": _SEAT, "bid": NUMBER}
    | {"stuck": pl.Boolean(), "trump": _SUIT}
    | dict.fromkeys(_MELD, NUMBER)
    | dict.fromkeys(["counters_ns", "counters_ew", "tricks_ns"], NUMBER)
    | {"made": pl.Boolean(), "score_ns": NUMBER, "score_ew": NUMBER}
)
_TRAITS = pl.Schema(
    (name, pl.Boolean() if name.endswith("_bid") else NUMBER) for name in Traits.__annotations__
)
_IN_MATCH = pl.Schema(dict.fromkeys(["match_score_ns", "match_score_ew"], NUMBER))
_PLAYED = dict.fromkeys(["played", "has_trump"], pl.Boolean())
_OF_PLAY = ("counters_ns", "counters_ew", "tricks_ns", "plays")
_OF_CONTRACT = ("bidder", "bid", "stuck", "made", *WITHOUT_TRUMP)
_OF_TRUMP = ("trump", *_MELD, *(t for t in _TRAITS if t not in _OF_CONTRACT), "sent", "returned")
MATCHES = pl.Schema(
    {"match": NUMBER, "winner": _SIDE} | dict.fromkeys(["hands", "score_ns", "score_ew"], NUMBER)
)


def hands_schema(*, matches: bool, full: bool = False) -> pl.Schema:
    text = dict.fromkeys(transcript.COLUMNS if full else (), pl.String())
    if matches:
        return pl.Schema({"match": NUMBER, **_RESULT, **_TRAITS, **_IN_MATCH, **text})
    return pl.Schema({**_RESULT, **_TRAITS, **text})


def codes_of(name: str) -> pl.Expr:
    """A seat, a side or a suit as its number, even if another reader has stored it otherwise."""
    return pl.col(name).cast({**_RESULT, **MATCHES}[name]).cat.physical()


def _results(sheets: Array) -> Columns:
    fields = {
        name: sheets[name] for name in ("match", *_PLAYED, *_RESULT) if name in sheets.dtype.names
    }
    for field, owners in (("meld", SEAT_NAMES), ("counters", SIDE_NAMES), ("score", SIDE_NAMES)):
        fields |= {f"{field}_{who.lower()}": sheets[field][:, i] for i, who in enumerate(owners)}
    return fields


def result_columns(sheets: Array) -> Columns:
    """How the hands that count came out, copied so that the sheets can be filled again."""
    return {name: rows.flatten() for name, rows in _live(sheets, _results(sheets)).items()}


def _live(sheets: Array, fields: Columns) -> Columns:
    live = sheets["live"] != 0
    return fields if live.all() else {name: rows[live] for name, rows in fields.items()}


class HandRows:
    """The `hands` table of one chunk."""

    def __init__(
        self, rules: Rules, expected: int, *, matches: bool, memory: ReusedMemory | None = None
    ) -> None:
        self._rules, self._matches = rules, matches
        self._filling = ColumnBuffer({**hands_schema(matches=matches), **_PLAYED}, expected, memory)

    def add(self, sheets: Array) -> None:
        traits = Traits.array(len(sheets))
        find_traits(sheets, self._rules, traits)
        fields = {**_results(sheets), **{name: traits[name] for name in _TRAITS}}
        for side, name in enumerate(_IN_MATCH if self._matches else ()):
            fields[name] = sheets["totals"][:, side] - sheets["score"][:, side]
        self._filling.add(_live(sheets, fields))

    def table(self, text: pl.DataFrame | None) -> pl.DataFrame:
        table = self._filling.table()
        table = _blanked_where_unplayed(table if text is None else table.hstack(text))
        return _in_match_order(table) if self._matches else table


def _in_match_order(table: pl.DataFrame) -> pl.DataFrame:
    """Lanes take up new matches as they come free, so their hands are interleaved."""
    matches = (table["match"] - table["match"].min()).to_numpy()
    lengths = np.bincount(matches)
    order = np.empty_like(matches)
    order[(lengths.cumsum() - lengths)[matches] + table["hand"].to_numpy()] = np.arange(len(order))
    return table[order]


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


def results_table(batches: Sequence[Columns]) -> pl.DataFrame:
    return _blanked_where_unplayed(_joined(batches, {**_RESULT, **_PLAYED}))


def _blanked_where_unplayed(table: pl.DataFrame) -> pl.DataFrame:
    if not table["played"].all():
        table = _blanked(table, _OF_PLAY, table["played"])
        table = _blanked(table, _OF_TRUMP, table["has_trump"])
        table = _blanked(table, _OF_CONTRACT, table["bid"] != 0)
    return table.drop(*_PLAYED)


def _blanked(table: pl.DataFrame, columns: Sequence[str], kept: pl.Series) -> pl.DataFrame:
    return table.with_columns(pl.when(kept).then(name) for name in columns if name in table)


def matches_table(batches: Sequence[Columns]) -> pl.DataFrame:
    return _joined(batches, MATCHES).sort("match")


def _joined(batches: Sequence[Columns], schema: Mapping[str, pl.DataType]) -> pl.DataFrame:
    rows = ColumnBuffer(schema, sum(len(batch["match"]) for batch in batches))
    for batch in batches:
        rows.add(batch)
    return rows.table()
