"""Dealing numbered hands again, and counting things in their cards while those are in the cache."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from pinochle_sim._engine.lanes import (
    LANES,
    CardsRow,
    LongRow,
    Row,
    cards_in,
    cards_of_seat,
    set_cards_in,
)
from pinochle_sim._engine.preset import Preset, deal_hands
from pinochle_sim._engine.table import Table, new_table
from pinochle_sim._engine.view import BY_PLACE
from pinochle_sim._jit.bits import as_index, count, only_if, pick
from pinochle_sim._jit.compile import Index, Long, inline, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct, Structs
from pinochle_sim._rules.cards import ALL_FACES, SUITS, Cards, Faces, by_copies, length, nth_suit
from pinochle_sim._rules.meld import meld_total, whole_sets
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SIDES, seat_after

CARDS, EXACTLY, DIFFERENT_CARDS, SETS, MELD_POINTS, FACES_HELD = range(6)
"""What is counted among some faces. `EXACTLY` is 1 for a `number` of cards, and `FACES_HELD` gives
the faces that are held more than that number of times."""
IN_HAND, IN_TRUMP, IN_EACH_SUIT = range(3)
SUM, MOST, FEWEST, _FIRST = range(4)
"""How the counts of several suits, or of two seats, become one."""
_OF_SEATS, _OF_SUITS, _OF_ONE = range(3)


class Holders(NamedTuple):
    steps: int
    """To the left, from North or from the bidder."""
    from_bidder: int = 0
    with_partner: int = 0


class Counted(NamedTuple):
    what: int
    faces: Faces = ALL_FACES
    where: int = IN_HAND
    of_suits: int = MOST
    of_seats: int = SUM
    number: int = 0


class Question(Struct):
    steps: int
    from_bidder: int
    with_partner: int
    what: int
    faces: int
    where: int
    of_suits: int
    of_seats: int
    number: int


class Numbered(Struct):
    """A block of hands. The trump is a suit's number."""

    match: LongRow
    hand: LongRow
    bidder: Row
    trump: Row


class Counting(Struct):
    hand: CardsRow
    suit: Row
    """The cards that are being looked at."""
    counts: Annotated[Ints, (_OF_ONE + 1, LANES)]


@kernel
def _pick_up(table: Table, block: Numbered, steps: int, from_bidder: int, at: Counting) -> None:
    for lane in range(LANES):
        seat = seat_after(only_if(from_bidder != 0, block.bidder[lane]), steps)
        set_cards_in(at.hand, lane, cards_of_seat(table.hands, seat, lane))


@kernel
def _choose_suit(block: Numbered, where: int, number: int, at: Counting) -> None:
    for lane in range(LANES):
        suit = nth_suit(pick(where == IN_TRUMP, block.trump[lane], number))
        at.suit[lane] = pick(where == IN_HAND, ALL_FACES, suit)


@inline
def _copy(cards: Cards, number: int) -> Faces:
    first_two = pick(number == 0, cards.once, cards.twice)
    return pick(number < 2, first_two, pick(number == 2, cards.thrice, cards.fourfold))


@kernel
def _count_in_suit(asked: Question, rules: Rules, at: Counting) -> None:
    counts, hand, suit, faces, number = at.counts, at.hand, at.suit, asked.faces, asked.number
    if asked.what in (CARDS, EXACTLY):
        for lane in range(LANES):
            cards = length(cards_in(hand, lane), faces & suit[lane])
            counts[_OF_ONE, lane] = pick(asked.what == CARDS, cards, only_if(cards == number, 1))
    elif asked.what == DIFFERENT_CARDS:
        for lane in range(LANES):
            counts[_OF_ONE, lane] = count(hand.once[lane] & faces & suit[lane])
    elif asked.what == SETS:
        for lane in range(LANES):
            sets = whole_sets(cards_in(hand, lane), faces & suit[lane])
            counts[_OF_ONE, lane] = by_copies(sets, 1, 1, 1, 1)
    elif asked.what == MELD_POINTS:
        for lane in range(LANES):
            counts[_OF_ONE, lane] = meld_total(cards_in(hand, lane), suit[lane], rules)
    else:
        for lane in range(LANES):
            counts[_OF_ONE, lane] = _copy(cards_in(hand, lane), number)


@inline
def _combine(at: Counting, row: Index, how: int) -> None:
    """Take the next row into this one."""
    for lane in range(LANES):
        old, new = at.counts[row, lane], at.counts[as_index(row + 1), lane]
        extreme = pick(how == MOST, max(old, new), min(old, new))
        at.counts[row, lane] = pick(how == _FIRST, new, pick(how == SUM, old + new, extreme))


@kernel
def _answer(table: Table, block: Numbered, asked: Question, at: Counting) -> None:
    for seat in range(1 + asked.with_partner):
        _pick_up(table, block, asked.steps + SIDES * seat, asked.from_bidder, at)
        for suit in range(len(SUITS) if asked.where == IN_EACH_SUIT else 1):
            _choose_suit(block, asked.where, suit, at)
            _count_in_suit(asked, table.views.rules, at)
            _combine(at, _OF_SUITS, asked.of_suits if suit else _FIRST)
        _combine(at, _OF_SEATS, asked.of_seats if seat else _FIRST)


@kernel
def _deal_block(block: Numbered, preset: Preset, table: Table) -> None:
    for lane in range(LANES):
        table.match[lane], table.hand[lane] = block.match[lane], block.hand[lane]
    deal_hands(table, preset)


@kernel
def _copy_answers(at: Counting, start: Index, answers: Structs[Long]) -> None:
    for lane in range(LANES):
        answers[as_index(start + lane)] = at.counts[_OF_SEATS, lane]


@kernel
def _answer_all(
    table: Table,
    preset: Preset,
    blocks: Structs[Numbered],
    questions: Structs[Question],
    at: Counting,
    answers: Structs[Long],
) -> None:
    for block in range(len(blocks)):
        _deal_block(blocks[block], preset, table)
        for each in range(len(questions)):
            _answer(table, blocks[block], questions[each], at)
            _copy_answers(at, (each * len(blocks) + block) * LANES, answers)


class Deals:
    """Some numbered deals. It holds no cards, and deals them each time that it is asked."""

    def __init__(self, rules: Rules, seed: int, preset: Preset, **numbers: Array) -> None:
        """The `numbers` are fields of `Numbered`. Any that is left out is 0."""
        self.rules, self._seed, self._preset = rules, seed, preset
        self._size = len(numbers["hand"])
        self._blocks = Numbered.array(-(-self._size // LANES))
        whole, rest = divmod(self._size, LANES)
        for name, values in numbers.items():
            self._blocks[name][:whole] = values[: whole * LANES].reshape(whole, LANES)
            self._blocks[name][whole:, :rest] = values[whole * LANES :]

    def count(self, asked: Sequence[tuple[Holders, Counted]]) -> Array:
        """A row for each question, and a column for each deal."""
        table, questions = new_table(self.rules, self._seed), Question.array(len(asked))
        table.extent = BY_PLACE
        questions[:] = [(*holders, *counted) for holders, counted in asked]
        answers = np.empty((len(asked), len(self._blocks) * LANES), np.int64)
        _answer_all(
            table, self._preset, self._blocks, questions, Counting.new(), answers.reshape(-1)
        )
        return answers[:, : self._size]
