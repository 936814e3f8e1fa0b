"""The text columns of `--detail full`, written by a kernel as lines of CSV for polars to split."""

from typing import Annotated

import numpy as np
import polars as pl

from pinochle_sim._engine.lanes import LANES, Lane, cards_at, cards_in
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import MAX_CALLS
from pinochle_sim._jit.bits import count, lowest_bit
from pinochle_sim._jit.compile import Word, inline, kernel
from pinochle_sim._jit.records import Ints, Record, Records, as_array
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.cards import (
    DIAMONDS,
    FACES,
    HEARTS,
    PACK_SIZE,
    SPADES,
    Cards,
    Face,
    Faces,
    cards_of,
    size,
    without_one,
)
from pinochle_sim._rules.options import MAX_BID_EVER, PASS_CARDS
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.notation import FACE_NAMES

COLUMNS = ("dealt_n", "dealt_e", "dealt_s", "dealt_w", "auction", "sent", "returned", "plays")

_NAMES = np.array([list(FACE_NAMES[1 << position].encode()) for position in range(FACES)])
_SPACE, _COMMA, _NEWLINE, _ZERO, _PASS = b" ,\n0P"
_CARDS_IN_LINE = 2 * PACK_SIZE + 2 * max(PASS_CARDS)
_LONGEST_LINE = _CARDS_IN_LINE * len("AS ") + MAX_CALLS * len(f"{MAX_BID_EVER} ") + len(COLUMNS)


class LineBuffer(Record):
    """Room for a block's lines."""

    text: Annotated[Ints, LANES * _LONGEST_LINE, "uint8"]


# Each writer takes the place to start at, and returns the place after the space that it ends with.


@inline
def _write_card(page: LineBuffer, at: Word, face: Face) -> Word:
    position = count(face - 1)
    page.text[at], page.text[at + 1] = _NAMES[position, 0], _NAMES[position, 1]
    page.text[at + 2] = _SPACE
    return at + 3


@inline
def _suits_reversed(faces: Faces) -> Faces:
    return (faces & SPADES) << 18 | (faces & HEARTS) << 6 | (faces & DIAMONDS) >> 6 | faces >> 18


@inline
def _write_cards(page: LineBuffer, at: Word, cards: Cards) -> Word:
    """From the last card back. Only the number of cards decides a branch, and that never varies."""
    left, end = (
        cards_of(_suits_reversed(cards.once), _suits_reversed(cards.twice)),
        at + 3 * size(cards),
    )
    for place in range(end - 3, at - 3, -3):
        face = lowest_bit(left.once)
        _write_card(page, place, _suits_reversed(face))
        left = without_one(left, face)
    return end


@inline
def _write_call(page: LineBuffer, at: Word, call: int) -> Word:
    end = at + 1
    if call == PASS:
        page.text[at] = _PASS
    else:
        place = 10
        while place <= call:
            end, place = end + 1, place * 10
        for digit in range(end - 1, at - 1, -1):
            page.text[digit], call = _ZERO + call % 10, call // 10
    page.text[end] = _SPACE
    return end + 1


@inline
def _end_field(page: LineBuffer, at: Word, separator: int) -> Word:
    """Put the separator over the last space, or after the last separator if the field is empty."""
    end = at - 1 if page.text[at - 1] == _SPACE else at
    page.text[end] = separator
    return end + 1


@inline
def _write_line(page: LineBuffer, at: Word, table: Table, lane: Lane) -> Word:
    view = table.views
    for seat in range(SEATS):
        at = _end_field(page, _write_cards(page, at, cards_at(table.dealt, seat, lane)), _COMMA)
    for turn in range(view.call_count[lane]):
        at = _write_call(page, at, view.calls[turn, lane])
    at = _end_field(page, at, _COMMA)
    for gift in (table.sent, table.returned):
        if view.bid[lane]:
            at = _write_cards(page, at, cards_in(gift, lane))
        at = _end_field(page, at, _COMMA)
    for turn in range(PACK_SIZE if table.deciding[lane] else 0):
        at = _write_card(page, at, view.plays[turn, lane])
    return _end_field(page, at, _NEWLINE)


@kernel
def write_lines(tables: Records[Table], sheets: Records[Scoresheet], page: LineBuffer) -> Word:
    """Write a line for each hand that has just been played at the table. Return their length."""
    table, sheet, at = tables[0], sheets[0], 0
    for lane in range(LANES):
        if sheet.live[lane]:
            at = _write_line(page, at, table, lane)
    return at


class Transcript:
    def __init__(self) -> None:
        self._page = LineBuffer.new()
        self._lines: list[bytes] = []

    def add(self, table: Table, sheet: Scoresheet) -> None:
        length = write_lines(as_array(table), as_array(sheet), self._page)
        self._lines.append(np.asarray(self._page.text)[:length].tobytes())

    def columns(self) -> pl.DataFrame:
        schema = dict.fromkeys(COLUMNS, pl.String)
        return pl.read_csv(b"".join(self._lines), has_header=False, schema=schema).fill_null("")
