"""Advice on a file of hands."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from pinochle_sim._advice.adviser import QUICK, Adviser, read_adviser
from pinochle_sim._advice.bid.document import share
from pinochle_sim._advice.bid.ladder import at_confidence, chances_of, read_confidence
from pinochle_sim._advice.bid.suggest import BidAdvice, advice_for
from pinochle_sim._base.counts import usable_cores
from pinochle_sim._base.errors import InputError, each_note_once, listed, note, quoted
from pinochle_sim._base.files import read_path, write_new
from pinochle_sim._base.threads import Threads
from pinochle_sim._base.values import Whole
from pinochle_sim._bots.bidders import figures_of
from pinochle_sim._hands.auction import Auction, read_score
from pinochle_sim._hands.bid_state import BidState, hand_of
from pinochle_sim._hands.files.sheets import Line, read_sheet
from pinochle_sim._present.document import Document, Grid
from pinochle_sim._present.formats import plural
from pinochle_sim._present.result import Result
from pinochle_sim._present.table_files import encoded, new_table_file
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.calls import format_calls, read_calls
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import SUIT_LETTERS, format_cards
from pinochle_sim._rules.text.parsing import MAX_TEXT, read_hand
from pinochle_sim._rules.text.scale import points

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
    you: object = None,
    effort: str | None = None,
    model: object = None,
    out: str | os.PathLike[str] | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "BidList":
    """Advise on every hand in a file. A row that cannot be read gets an `error` and no advice.

    Args:
        file: A hand on each line, or a table with the columns hand and auction.
        auction, score: For the rows that give none of their own.
        effort: The default is "quick", since each row takes most of a second at "normal".
        out: A new .csv or .parquet file in which to save the table.

    The rest are as for `suggest_bid`.
    """
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    chance = read_confidence(confidence)
    adviser = read_adviser(options, table, you=you, effort=effort or QUICK, model=model)
    source, path = read_path(file, "file of hands"), None if out is None else new_table_file(out)
    rows, unit = _advise_file(source, adviser, auction, score, chance)
    if path is not None:
        write_new(path, encoded(rows, path.suffix.lower()))
    return BidList(rows, unit, path, _is_small=options.small_scale)


class BidList(Result):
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
        return [Grid(columns, [*map(_cells, self._table.iter_rows(named=True))], (1, 2, 3))]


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
    path: Path, adviser: Adviser, auction: object, score: object, confidence: float | None
) -> tuple[pl.DataFrame, str]:
    """The table, and the file's word for one of its rows."""
    sheet, options = read_sheet(path, _USED), adviser.options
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
    states, auctions = [], []
    with each_note_once():
        for line in sheet.lines:
            line = line if sheet.columns else _without_header(line)
            cells = line.cells
            try:
                state, calls = _read_row(line, options, *usual)
            except InputError as error:
                rows.append((line.number, cells["hand"], cells.get("auction", ""), str(error)))
                continue
            states.append(state)
            auctions.append(calls)
            rows.append((line.number, format_cards(hand_of(state)), format_calls(calls), None))
    schema = {"line": pl.Int64, "hand": pl.String, "auction": pl.String, "error": pl.String}
    table = pl.DataFrame(rows, schema, orient="row")
    advice = _advice(adviser, states, auctions, confidence).with_columns(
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
    line: Line, options: Options, calls: list[int], score: tuple[int, int]
) -> tuple[BidState, list[int]]:
    cells = line.cells
    if line.fault:
        raise InputError(line.fault)
    hand = read_hand(cells["hand"], options.deck)
    calls = read_calls(cells["auction"], options) if "auction" in cells else calls
    sides = [cells.get(side, "") for side in _SIDES]
    if typed := sides if any(sides) else cells.get("score"):
        score = read_score(typed, options, cells.get("auction"))
    return Auction(calls, options).state(hand, score), calls


def _advice(
    adviser: Adviser, states: list[BidState], auctions: list[list[int]], confidence: float | None
) -> pl.DataFrame:
    schema: dict[str, Any] = {
        "trump": pl.Enum(list(SUIT_LETTERS)),
        **dict.fromkeys(_NUMBERS, pl.Int64),
    }
    parts = [pl.DataFrame(schema={**schema, "make_chance": pl.Float64})]
    if adviser.effort != QUICK:
        with Threads(usable_cores()) as workers:
            asked = workers.map(
                lambda row: advice_for(adviser, *row, confidence),
                zip(states, auctions, strict=True),
            )
            return pl.DataFrame(list(map(_as_row, asked)), parts[0].schema, orient="row")
    bidder = adviser.bidder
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


def _as_row(advice: BidAdvice) -> tuple[object, ...]:
    figures = (getattr(advice.suits[advice.trump], name) for name in _NUMBERS)
    return advice.trump, *figures, advice.limit and advice.make_chance(advice.trump, advice.limit)
