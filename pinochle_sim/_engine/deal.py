"""From a seed to four hands. Stored seeds depend on every detail here, so it can never change."""

from pinochle_sim._engine.lanes import LANES, Lane, SeatCards, cards_at, set_cards_at
from pinochle_sim._engine.table import Dealing, Table
from pinochle_sim._engine.view import BY_PLACE_WITH_LUCK
from pinochle_sim._jit.bits import as_index, bit, narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.random import BOTS, DEAL, below, hand_words
from pinochle_sim._rules.cards import (
    ALL_FACES,
    COPIES,
    FACES,
    HAND_SIZE,
    PACK_SIZE,
    Face,
    Faces,
    cards_of,
    plus,
    size,
    with_one,
)
from pinochle_sim._rules.seats import SEATS, dealer_of

_WORDS_IN_GROUP = 4
_NOWHERE = -1
_LOW_BITS, _TOP_BITS = 0x010101, 0x808080
_FIRST_ENDS = HAND_SIZE * 0x030201


@inline
def _draw_words(table: Table, purpose: int, group: int) -> None:
    rows = table.dealing.words
    for lane in range(LANES):
        words = hand_words(table.seed, table.match[lane], table.hand[lane], purpose, group)
        rows[0, lane], rows[1, lane], rows[2, lane], rows[3, lane] = words


@inline
def _take_place(ends: int, place: int) -> tuple[int, int]:
    """What is left of the ends, and the top bit of each one that lay beyond the place.

    All three are compared at once: a byte keeps its top bit unless the subtraction borrows it.
    """
    beyond = narrow((ends | _TOP_BITS) - (place + 1) * _LOW_BITS & _TOP_BITS)
    return narrow(ends - (beyond >> 7)), beyond


@inline
def _deal_from_words(table: Table, card: int, word: int) -> None:
    """Deal a card and its twin, from a row of words and the next."""
    dealing, places, eight = table.dealing, narrow(PACK_SIZE - card), as_index(card // COPIES // 8)
    for lane in range(LANES):
        ends, first = _take_place(dealing.ends[lane], below(dealing.words[word, lane], places))
        dealing.ends[lane], second = _take_place(
            ends, below(dealing.words[word + 1, lane], places - 1)
        )
        dealing.landed[0, eight, lane] = dealing.landed[0, eight, lane] >> 1 | first
        dealing.landed[1, eight, lane] = dealing.landed[1, eight, lane] >> 1 | second


@inline
def _landed_before(dealing: Dealing, copy: int, end: int, lane: Lane) -> Faces:
    """The faces whose first or second copy went to a seat up to this one."""
    low, middle, high = (
        dealing.landed[copy, 0, lane],
        dealing.landed[copy, 1, lane],
        dealing.landed[copy, 2, lane],
    )
    return _byte(low, end) | _byte(middle, end) << 8 | _byte(high, end) << 16


@inline
def _byte(word: int, number: int) -> int:
    return word >> 8 * number & 0xFF


@inline
def _pick_up_hands(table: Table, lane: Lane) -> None:
    first_before = second_before = narrow(0)
    for seat in range(SEATS):
        first = pick(seat < SEATS - 1, _landed_before(table.dealing, 0, seat, lane), ALL_FACES)
        second = pick(seat < SEATS - 1, _landed_before(table.dealing, 1, seat, lane), ALL_FACES)
        hand = with_one(cards_of(first & ~first_before, 0), second & ~second_before)
        set_cards_at(table.hands, seat, lane, hand)
        first_before, second_before = first, second


@kernel
def deal(table: Table) -> None:
    """Deal each lane the hand that its numbers name.

    Each card in turn takes one of the free places in the four hands, all equally likely. That is
    a fair shuffle with no swaps, so it vectorises.
    """
    for lane in range(LANES):
        table.dealing.ends[lane] = _FIRST_ENDS
        for eight in range(FACES // 8):
            table.dealing.landed[0, eight, lane] = table.dealing.landed[1, eight, lane] = 0
    for group in range(PACK_SIZE // _WORDS_IN_GROUP):
        _draw_words(table, DEAL, group)
        _deal_from_words(table, group * _WORDS_IN_GROUP, 0)
        _deal_from_words(table, group * _WORDS_IN_GROUP + COPIES, COPIES)
    for lane in range(LANES):
        _pick_up_hands(table, lane)
    _take_seats(table)


@kernel
def deal_around(table: Table, fixed: SeatCards) -> None:
    """Like `deal`, but each seat is sure of its fixed cards. With none, the deal is the same."""
    for seat in range(SEATS):
        for lane in range(LANES):
            set_cards_at(table.hands, seat, lane, cards_of(0, 0))
            table.dealing.room[seat, lane] = HAND_SIZE - size(cards_at(fixed, seat, lane))
    for group in range(PACK_SIZE // _WORDS_IN_GROUP):
        _draw_words(table, DEAL, group)
        _deal_free_copies(table, fixed, group * _WORDS_IN_GROUP, 0)
        _deal_free_copies(table, fixed, group * _WORDS_IN_GROUP + COPIES, COPIES)
    for seat in range(SEATS):
        for lane in range(LANES):
            hand = plus(cards_at(table.hands, seat, lane), cards_at(fixed, seat, lane))
            set_cards_at(table.hands, seat, lane, hand)
    _take_seats(table)


@inline
def _deal_face(table: Table, lane: Lane, face: Face, first: int, second: int) -> None:
    """Give each copy to the seat that owns the free place drawn for it, counting from North's."""
    for seat in range(SEATS):
        room = table.dealing.room[seat, lane]
        gets_first = (first >= 0) & (first < room)
        left = narrow(room - only_if(gets_first, 1))
        gets_second = (second >= 0) & (second < left)
        table.dealing.room[seat, lane] = left - only_if(gets_second, 1)
        table.hands.once[seat, lane] |= only_if(gets_first | gets_second, face)
        table.hands.twice[seat, lane] |= only_if(gets_first & gets_second, face)
        first, second = narrow(first - room), narrow(second - left)


@inline
def _deal_free_copies(table: Table, fixed: SeatCards, card: int, word: int) -> None:
    face = bit(card // COPIES)
    for lane in range(LANES):
        places, placed = narrow(0), cards_of(0, 0)
        for seat in range(SEATS):
            places = narrow(places + table.dealing.room[seat, lane])
            placed = plus(placed, cards_at(fixed, seat, lane))
        first = pick(
            overlap(placed.twice, face), _NOWHERE, below(table.dealing.words[word, lane], places)
        )
        second = below(table.dealing.words[word + 1, lane], places - 1)
        _deal_face(table, lane, face, first, pick(overlap(placed.once, face), _NOWHERE, second))


@inline
def _take_seats(table: Table) -> None:
    if table.extent <= BY_PLACE_WITH_LUCK:
        _draw_words(table, BOTS, 0)
        for seat in range(SEATS):
            for lane in range(LANES):
                table.luck[seat, lane] = table.dealing.words[seat, lane]
    for lane in range(LANES):
        table.views.dealer[lane] = dealer_of(table.match[lane], table.hand[lane])
