"""The text columns of `--detail full`.

A hand, a gift or a whole play has the same number of cards every time. So a kernel writes each as a
row of a matrix of letters, which polars takes as text without copying it.
"""

from typing import Any

import numpy as np
import polars as pl

from pinochle_sim._engine.lanes import LANES, Lane, cards_at, cards_in
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import MAX_CALLS, View
from pinochle_sim._jit.bits import count, lowest_bit, narrow
from pinochle_sim._jit.compile import Index, Long, Word, inline, kernel
from pinochle_sim._jit.random import low_word
from pinochle_sim._jit.structs import Array, Bytes, Structs
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.cards import (
    ALL_FACES,
    DIAMONDS,
    FACES,
    HEARTS,
    MOST_COPIES,
    SPADES,
    Cards,
    Face,
    Faces,
    cards_of,
    without_one,
)
from pinochle_sim._rules.options import MAX_BID_EVER, Rules
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.notation import FACE_NAMES
from pinochle_sim._runs.tables.reused_memory import ReusedMemory

COLUMNS = ("dealt_n", "dealt_e", "dealt_s", "dealt_w", "auction", "sent", "returned", "plays")
_SPACE, _NEWLINE, _ZERO = b" \n0"
_CARD, _GIFTS = len("AS "), 2
_SHORT_CALL = len("250 ")
_SHORT_CALLS = np.array([list(f"{call or 'P':<4}".encode()) for call in range(1000)], np.uint8)
_LONGEST_AUCTION = MAX_CALLS * len(f"{MAX_BID_EVER} ") + 1


@inline
def _suits_reversed(faces: Faces) -> Faces:
    """Hands are written from the ace of spades down, so this makes the last card the lowest bit."""
    return (faces & SPADES) << 18 | (faces & HEARTS) << 6 | (faces & DIAMONDS) >> 6 | faces >> 18


def _letters(faces: list[Face]) -> Any:
    """A lane that was never played holds no card, and has the last row."""
    return np.array([list(FACE_NAMES.get(face, "--").encode()) for face in (*faces, 0)], np.uint8)


_NAMES = _letters([1 << position for position in range(FACES)])
_NAMES_REVERSED = _letters([_suits_reversed(1 << position) for position in range(FACES)])


@inline
def _position_of(face: Face) -> Index:
    return count(face - 1 & ALL_FACES)


@inline
def _at(start: Index, offset: int) -> Index:
    """Numba would make the sum of a signed and an unsigned number a signed one, or a float."""
    return start + np.uint64(offset)  # type: ignore[return-value]


@inline
def _write_card(text: Bytes, at: Index, rank: int, suit: int) -> None:
    text[at], text[_at(at, 1)], text[_at(at, 2)] = rank, suit, _SPACE


@inline
def width_of(cards: int) -> int:
    """A row ends in no space. Its last card's falls on the next row, before that is written."""
    return max(_CARD * cards - 1, 0)


@inline
def write_cards(text: Bytes, row: int, cards: Cards, how_many: int) -> None:
    left = cards_of(
        _suits_reversed(cards.once),
        _suits_reversed(cards.twice),
        _suits_reversed(cards.thrice),
        _suits_reversed(cards.fourfold),
    )
    for place in range(how_many - 1, -1, -1):
        last, at = _position_of(lowest_bit(left.once)), row * width_of(how_many) + _CARD * place
        _write_card(text, at, _NAMES_REVERSED[last, 0], _NAMES_REVERSED[last, 1])
        left = without_one(left, lowest_bit(left.once))


@inline
def _write_plays(text: Bytes, row: int, view: View, lane: Lane) -> None:
    cards = view.rules.pack_size
    for turn in range(cards):
        card, at = _position_of(view.plays[turn, lane]), row * width_of(cards) + _CARD * turn
        _write_card(text, at, _NAMES[card, 0], _NAMES[card, 1])


@inline
def _write_call(text: Bytes, at: Index, call: Word) -> Index:
    """Return the place after the space that it ends with."""
    if call < len(_SHORT_CALLS):
        for letter in range(_SHORT_CALL):
            text[_at(at, letter)] = _SHORT_CALLS[call, letter]
        return _at(at, 2 + (call != PASS) + (call >= 100))
    digits = 4 + (call >= 10_000)
    text[_at(at, digits)] = _SPACE
    for digit in range(digits, 0, -1):
        text[_at(at, digit - 1)], call = _ZERO + call % low_word(10), low_word(call // low_word(10))
    return _at(at, digits + 1)


@inline
def _write_auction(text: Bytes, at: Index, view: View, lane: Lane) -> Index:
    for turn in range(view.call_count[lane]):
        at = _write_call(text, at, view.calls[turn, lane])
    end = _at(at, -1 if view.call_count[lane] else 0)  # Over the last space, if there is one.
    text[end] = _NEWLINE
    return _at(end, 1)


@kernel
def write_hands(
    table: Table,
    sheet: Scoresheet,
    row: int,
    room: int,
    dealt: Bytes,
    gifts: Bytes,
    plays: Bytes,
    auctions: Bytes,
) -> tuple[int, int]:
    """Write the table's hands from a row on. Return the next row, and their auctions' length.

    Each seat's hands, and each way of the exchange, have `room` rows to themselves.
    """
    at = _at(0, 0)
    view, passed, held = table.views, table.views.rules.pass_cards, table.views.rules.hand_size
    for lane in range(LANES):
        if sheet.live[lane]:
            for seat in range(SEATS):
                write_cards(dealt, seat * room + row, cards_at(table.dealt, seat, lane), held)
            write_cards(gifts, row, cards_in(table.sent, lane), passed)
            write_cards(gifts, room + row, cards_in(table.returned, lane), passed)
            _write_plays(plays, row, view, lane)
            row, at = narrow(row + 1), _write_auction(auctions, at, view, lane)
    return row, at


class Transcript:
    def __init__(self, rules: Rules, expected: int, memory: ReusedMemory | None = None) -> None:
        memory, self._room, self._height = memory or ReusedMemory(), expected + LANES + 1, 0
        held, passed = int(rules.hand_size), int(rules.pass_cards)
        self._cards = held, passed, SEATS * held
        self._letters = [
            memory.empty(f"rows of {cards}", (columns, self._room * width_of(cards)), np.uint8)
            for columns, cards in zip((SEATS, _GIFTS, 1), self._cards, strict=True)
        ]
        self._of_block = np.empty(LANES * _LONGEST_AUCTION, np.uint8)
        self._auctions: list[bytes] = []

    def add(self, table: Table, sheet: Scoresheet) -> None:
        """The table must have just been scored on that sheet."""
        if self._height + LANES >= self._room:
            self._room *= 2
            self._letters = [np.hstack([each, each]) for each in self._letters]
        dealt, gifts, plays = (each.ravel() for each in self._letters)
        self._height, length = write_hands(
            table, sheet, self._height, self._room, dealt, gifts, plays, self._of_block
        )
        self._auctions.append(self._of_block[:length].tobytes())

    def columns(self) -> pl.DataFrame:
        """Those of a hand that was not played hold nonsense, for the caller to blank."""
        dealt, gifts, plays = (
            [as_text(letters, self._height, cards) for letters in columns]
            for columns, cards in zip(self._letters, self._cards, strict=True)
        )
        lines = b"".join([b"auction\n", *self._auctions])
        auctions = pl.read_csv(lines, quote_char=None, infer_schema=False)["auction"].fill_null("")
        return pl.DataFrame(dict(zip(COLUMNS, (*dealt, auctions, *gifts, *plays), strict=True)))


@kernel
def _write_column(copies: Structs[Long], rules: Rules, text: Bytes) -> None:
    rows = len(copies) // MOST_COPIES
    for row in range(rows):
        once, twice = copies[row], copies[rows + row]
        hand = cards_of(once, twice, copies[2 * rows + row], copies[3 * rows + row])
        write_cards(text, row, hand, rules.hand_size)


def hands_as_text(hands: Array, rules: Rules) -> pl.Series:
    """From a row for each field of `Cards`."""
    rows, cards = hands.shape[1], int(rules.hand_size)
    letters = np.empty((rows + 1) * width_of(cards), np.uint8)
    _write_column(hands.ravel(), rules, letters)
    return as_text(letters, rows, cards)


def as_text(letters: Array, rows: int, cards: int) -> pl.Series:
    if not cards:
        return pl.repeat("", rows, eager=True)
    matrix = letters[: rows * width_of(cards)].reshape(rows, -1)
    return pl.Series(matrix).cast(pl.List(pl.UInt8)).cast(pl.Binary).cast(pl.String)
