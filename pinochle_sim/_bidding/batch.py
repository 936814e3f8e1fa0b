"""Advice on a file of hands."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from pinochle_sim._bid_model.bid_state import BidState, hand_of
from pinochle_sim._bid_model.predict import chances
from pinochle_sim._bidding.bidders import figures_of
from pinochle_sim._bidding.parse import Auction, read_score
from pinochle_sim._bidding.suggest import CHANCE_DIGITS
from pinochle_sim._bots.catalog import Bot
from pinochle_sim._data.hand_files.sheets import Line, read_sheet
from pinochle_sim._errors import InputError, each_note_once, listed, note, quoted
from pinochle_sim._rules.text.calls import format_calls, read_calls
from pinochle_sim._rules.text.notation import SUIT_LETTERS, format_cards
from pinochle_sim._rules.text.parsing import MAX_TEXT, read_hand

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


class Advised(NamedTuple):
    table: pl.DataFrame
    """A row for every row of the file."""
    faults: list[str]


def advise_file(path: Path, bidder: Bot, auction: object, score: object) -> Advised:
    """`auction` and `score` are for rows that have none."""
    sheet, options = read_sheet(path, _USED), bidder.options
    if not sheet.lines:
        raise InputError(f"'{path}' holds no hands. Put one on each line.")
    usual = read_calls(auction), read_score(score, options, auction)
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
    advice = _advice(bidder, states).with_columns(table.filter(pl.col("error").is_null())["line"])
    table = table.join(advice, on="line", how="left", maintain_order="left").select(_OURS)
    for plain, typed in sheet.columns.items():
        values = [line.cells[plain] for line in sheet.lines]
        if plain not in _READ and (typed or any(values)):
            name = typed or plain
            while name.lower() in map(str.lower, table.columns):
                name = f"your_{name}"
            table = table.with_columns(pl.Series(name, values, pl.String))
    faults = [f"{sheet.unit} {number}: {error}" for number, _, _, error in rows if error]
    return Advised(table, faults)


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
    hand = read_hand(cells["hand"])
    calls = read_calls(cells["auction"]) if "auction" in cells else calls
    sides = [cells.get(side, "") for side in _SIDES]
    if typed := sides if any(sides) else cells.get("score"):
        score = read_score(typed, options, cells.get("auction"))
    return Auction(calls, options).state(hand, score), calls


def _advice(bidder: Bot, states: list[BidState]) -> pl.DataFrame:
    schema: dict[str, Any] = {
        "trump": pl.Enum(list(SUIT_LETTERS)),
        **dict.fromkeys(_NUMBERS, pl.Int64),
    }
    parts = [pl.DataFrame(schema={**schema, "make_chance": pl.Float64})]
    model = bidder.estimator.model
    for _, said in figures_of(bidder, np.array(states, np.int32).T) if states else ():
        best = np.arange(len(said["trump"])), said["trump"]
        columns = {name: said[name][best].astype(np.int64) for name in _NUMBERS if name in said}
        if model is not None:
            over_meld = columns["limit"] - columns["meld_in_hand"]
            columns["make_chance"] = chances(model.knots, said["odds"], said["trump"], over_meld)
        trumps = pl.Series("trump", said["trump"], pl.UInt8).cat.to(schema["trump"])
        parts.append(pl.DataFrame({"trump": trumps, **columns}))
    return pl.concat(parts, how="diagonal").with_columns(
        pl.when(pl.col("limit") > 0).then(pl.col("make_chance").round(CHANCE_DIGITS)),
        pl.col("limit", "safe_bid").replace(0, None),
    )
