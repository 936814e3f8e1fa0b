"""Advice on a file of hands."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from pinochle_sim._auctions.bidders import figures_of
from pinochle_sim._auctions.parse import Auction, read_score
from pinochle_sim._bid_model.bid_state import BidState, hand_of
from pinochle_sim._bidding.document import share
from pinochle_sim._bidding.ladder import at_confidence, chances_of, read_confidence
from pinochle_sim._bidding.suggest import read_adviser
from pinochle_sim._bots.catalog import Bot
from pinochle_sim._data.formats import plural
from pinochle_sim._data.hand_files.sheets import Line, read_sheet
from pinochle_sim._data.table_files import encoded, new_table_file
from pinochle_sim._errors import InputError, each_note_once, listed, note, quoted
from pinochle_sim._files import read_path, write_new
from pinochle_sim._present.document import Document, TextTable
from pinochle_sim._present.result import Result
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.text.calls import format_calls, read_calls
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import SUIT_LETTERS, format_cards
from pinochle_sim._rules.text.parsing import MAX_TEXT, read_hand
from pinochle_sim._rules.text.scale import points
from pinochle_sim._values import Whole

_SIDES = ("our_score", "their_score")
_READ = ("hand", "auction")
_USED = (*_READ, "score", *_SIDES)
_MOST_NAMED = 8
_FIRST_CALL = r"(?!(?:10|9)+\b)\d{2,}|p(?:ass)?"  # Tens and nines, as in 109, are cards.
_HAND_AND_CALLS = re.compile(rf'(.+?)[\s,;|:"]+((?:{_FIRST_CALL})\b.*)', re.IGNORECASE)
_NEEDS_HEADER = (
    "With no header, what follows the hand must be its calls alone, with spaces between. "
    "For more columns, start the file with a line such as: hand,auction,our_score,their_score"
)
_NUMBERS = ("limit", "safe_bid", "meld_in_hand", "total")
_OURS = ("line", *_READ, "trump", *_NUMBERS, "make_chance", "error")
_LONGEST_CELL = 50


def suggest_bids(
    file: str | os.PathLike[str],
    auction: str | Iterable[str | int] = "",
    *,
    score: tuple[int, int] | str | None = None,
    confidence: float | str | None = None,
    table: object = None,
    model: object = None,
    out: str | os.PathLike[str] | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "BidTable":
    """Advise on every hand in a file. A row that cannot be read gets an `error` and no advice.

    Args:
        file: A hand on each line, or a table with the columns hand and auction.
        auction, score: For the rows that give none of their own.
        out: A new .csv or .parquet file in which to save the table.

    The rest are as for `suggest_bid`.
    """
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    chance, bidder = read_confidence(confidence), read_adviser(model, table, options)
    source, path = read_path(file, "file of hands"), None if out is None else new_table_file(out)
    rows, unit = _advise_file(source, bidder, auction, score, chance)
    if path is not None:
        write_new(path, encoded(rows, path.suffix.lower()))
    return BidTable(rows, unit, path, _is_small=options.small_scale)


class BidTable(Result):
    """The results of `suggest_bids`."""

    def __init__(
        self, table: pl.DataFrame, unit: str, out: Path | None, *, _is_small: bool = False
    ) -> None:
        self._table, self._unit, self._out, self._is_small = table, unit, out, _is_small

    def __repr__(self) -> str:
        return f"<Advice for {plural(self._table.height, 'hand')}>"

    @property
    def table(self) -> pl.DataFrame:
        """A row for every row of the file."""
        return self._table

    @property
    def faults(self) -> list[str]:
        """What is wrong with each row that could not be read."""
        bad = self._table.select("line", "error").drop_nulls().iter_rows()
        return [f"{self._unit} {number}: {error}" for number, error in bad]

    def _json(self) -> dict[str, Any]:
        rows = {"out": self._out} if self._out else {"rows": self._table.to_dicts()}
        return {"hands": self._table.height, "bad_rows": len(self.faults), **rows}

    @property
    def _is_small_scale(self) -> bool:
        return self._is_small

    def _document(self) -> Document:
        if self._out:
            return [f"Saved {plural(self._table.height, 'row')} in {self._out}"]
        columns = self._unit, "Hand", "Auction", "Trump", "Limit", "Chance", "Safe"
        return [TextTable(columns, [*map(_cells, self._table.iter_rows(named=True))], (1, 2, 3))]


def _cells(row: dict[str, Any]) -> list[str]:
    advice = [None, "error", None, None]
    if row["error"] is None:
        chance = None if row["make_chance"] is None else share(row["make_chance"])
        limit, safe = (row[name] and points(row[name]) for name in ("limit", "safe_bid"))
        advice = [row["trump"], limit or "pass", chance, safe]
        calls = [PASS if call == "P" else int(call) for call in row["auction"].split()]
        row = row | {"auction": format_calls(calls)}
    typed = (row[name][:_LONGEST_CELL] + "..." * (len(row[name]) > _LONGEST_CELL) for name in _READ)
    return [str(row["line"]), *typed, *("-" if each is None else str(each) for each in advice)]


def _advise_file(
    path: Path, bidder: Bot, auction: object, score: object, confidence: float | None
) -> tuple[pl.DataFrame, str]:
    """The table, and the file's word for one of its rows."""
    sheet, options = read_sheet(path, _USED), bidder.options
    if not sheet.lines:
        raise InputError(f"'{path}' holds no hands. Put one on each line.")
    usual = read_calls(auction, options), read_score(score, options, auction)
    Auction(usual[0], options)
    if others := [typed for plain, typed in sheet.columns.items() if typed and plain not in _USED]:
        note(
            f"The advice uses only the columns {listed(_USED, 'and')}. "
            f"It does not use {listed(map(quoted, others[:_MOST_NAMED]))}."
        )
    rows: list[tuple[int, str, str, str | None]] = []
    states = []
    with each_note_once():
        for line in sheet.lines:
            line = line if sheet.columns else _without_header(line)
            cells = line.cells
            try:
                state, calls = _read_row(line, bidder, *usual)
            except InputError as error:
                rows.append((line.number, cells["hand"], cells.get("auction", ""), str(error)))
                continue
            states.append(state)
            rows.append((line.number, format_cards(hand_of(state)), format_calls(calls), None))
    schema = {"line": pl.Int64, "hand": pl.String, "auction": pl.String, "error": pl.String}
    table = pl.DataFrame(rows, schema, orient="row")
    advice = _advice(bidder, states, confidence).with_columns(
        table.filter(pl.col("error").is_null())["line"]
    )
    table = table.join(advice, on="line", how="left", maintain_order="left").select(_OURS)
    for plain, typed in sheet.columns.items():
        values = [line.cells[plain] for line in sheet.lines]
        if plain not in _READ and (typed or any(values)):
            name = typed or plain
            while name.lower() in map(str.lower, table.columns):
                name = f"your_{name}"
            table = table.with_columns(pl.Series(name, values, pl.String))
    return table, sheet.unit


def _without_header(line: Line) -> Line:
    """A hand, and perhaps its calls, which start at the first bid or pass that follows a break."""
    text = line.cells["text"]
    found = _HAND_AND_CALLS.fullmatch(text) if len(text) <= MAX_TEXT else None
    if not found:
        return line._replace(cells={"hand": text})
    calls = found[2].rstrip(",;|\t ")
    fault = "" if re.fullmatch(r'[^,;|\t]*|[^"]*"', calls) else _NEEDS_HEADER
    return Line(line.number, {"hand": found[1], "auction": calls}, fault)


def _read_row(
    line: Line, bidder: Bot, calls: list[int], score: tuple[int, int]
) -> tuple[BidState, list[int]]:
    cells, options = line.cells, bidder.options
    if line.fault:
        raise InputError(line.fault)
    hand = read_hand(cells["hand"], options.deck)
    calls = read_calls(cells["auction"], options) if "auction" in cells else calls
    sides = [cells.get(side, "") for side in _SIDES]
    if typed := sides if any(sides) else cells.get("score"):
        score = read_score(typed, options, cells.get("auction"))
    return Auction(calls, options).state(hand, score), calls


def _advice(bidder: Bot, states: list[BidState], confidence: float | None) -> pl.DataFrame:
    schema: dict[str, Any] = {
        "trump": pl.Enum(list(SUIT_LETTERS)),
        **dict.fromkeys(_NUMBERS, pl.Int64),
    }
    parts = [pl.DataFrame(schema={**schema, "make_chance": pl.Float64})]
    model = bidder.estimator.model
    matrix = np.array(states, np.int32).T
    for cases, on_average in figures_of(bidder, matrix) if states else ():
        said = at_confidence(bidder, on_average, matrix[:, cases], confidence)
        best = np.arange(len(said["trump"])), said["trump"]
        columns = {name: said[name][best].astype(np.int64) for name in _NUMBERS if name in said}
        if model is not None:
            columns["make_chance"] = chances_of(bidder, said, said["trump"], columns["limit"])
        trumps = pl.Series("trump", said["trump"], pl.UInt8).cat.to(schema["trump"])
        parts.append(pl.DataFrame({"trump": trumps, **columns}))
    return pl.concat(parts, how="diagonal").with_columns(
        pl.when(pl.col("limit") > 0).then("make_chance"),
        pl.col("limit", "safe_bid").replace(0, None),
    )
