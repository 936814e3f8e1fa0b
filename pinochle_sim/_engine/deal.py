"""From a seed to four hands. Stored seeds depend on every detail here, so it can never change."""

from pinochle_sim._engine.lanes import LANES, Lane, SeatCards, cards_at, set_cards_at
from pinochle_sim._engine.table import Dealing, Table
from pinochle_sim._engine.view import BY_PLACE_WITH_LUCK
from pinochle_sim._jit.bits import as_index, bit, narrow, only_if, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import Index, inline, interleaved, kernel
from pinochle_sim._jit.random import BOTS, DEAL, below, hand_words
from pinochle_sim._rules.cards import (
    FACES,
    MOST_COPIES,
    Cards,
    Face,
    Faces,
    copies,
    no_cards,
    plus,
    size,
    with_one,
)
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEATS, dealer_of

_WORDS_IN_GROUP = 4
_NOWHERE = -1
_LOW_BITS, _TOP_BITS = 0x010101, 0x808080
_ENDS_IN_HANDS = 0x030201
_PAIR = 2


@inline
@interleaved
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
def _copy_of(card: int, rules: Rules) -> Index:
    """Which of its face's copies a card of the pack is, from 0. It must start a pair."""
    return card & rules.copies - 1 if FOUR_COPIES else 0


@inline
def _deal_pair(table: Table, rules: Rules, card: int, word: int) -> None:
    """Deal a card and its twin, from a row of words and the next."""
    dealing, places, face = table.dealing, narrow(rules.pack_size - card), rules.pack[card]
    copy, eight, shift = _copy_of(card, rules), as_index(face >> 3), narrow(~face & 7)
    for lane in range(LANES):
        ends, first = _take_place(dealing.ends[lane], below(dealing.words[word, lane], places))
        dealing.ends[lane], second = _take_place(
            ends, below(dealing.words[word + 1, lane], places - 1)
        )
        dealing.landed[copy, eight, lane] |= first >> shift
        dealing.landed[as_index(copy + 1), eight, lane] |= second >> shift


@inline
def _landed_before(dealing: Dealing, copy: int, end: int, lane: Lane) -> Faces:
    """The faces whose first, or second, or other copy went to a seat up to this one."""
    landed = dealing.landed
    low, middle, high = landed[copy, 0, lane], landed[copy, 1, lane], landed[copy, 2, lane]
    return _byte(low, end) | _byte(middle, end) << 8 | _byte(high, end) << 16


@inline
def _byte(word: int, number: int) -> int:
    return word >> 8 * number & 0xFF


@inline
def _with_copy(
    hand: Cards, dealing: Dealing, copy: int, faces: Faces, seat: int, lane: Lane
) -> Cards:
    """A hand, with those of one copy of `faces` that landed in its seat."""
    up_to = _landed_before(dealing, copy, seat, lane) if seat < SEATS - 1 else faces
    return with_one(hand, up_to & ~_landed_before(dealing, copy, seat - 1, lane) if seat else up_to)


@inline
def _pick_up_hand(table: Table, rules: Rules, seat: int, lane: Lane) -> None:
    hand = _with_copy(no_cards(), table.dealing, 0, rules.faces, seat, lane)
    hand = _with_copy(hand, table.dealing, 1, rules.faces, seat, lane)
    if FOUR_COPIES:
        hand = _with_copy(hand, table.dealing, 2, rules.faces_thrice, seat, lane)
        hand = _with_copy(hand, table.dealing, 3, rules.faces_thrice, seat, lane)
    set_cards_at(table.hands, seat, lane, hand)


@kernel
def deal(table: Table, rules: Rules) -> None:
    """Deal each lane the hand that its numbers name.

    Each card in turn takes one of the free places in the four hands, all equally likely. That is
    a fair shuffle with no swaps, so it vectorises.
    """
    for lane in range(LANES):
        table.dealing.ends[lane] = rules.hand_size * _ENDS_IN_HANDS
        for copy in range(MOST_COPIES if FOUR_COPIES else _PAIR):
            for eight in range(FACES // 8):
                table.dealing.landed[copy, eight, lane] = 0
    for group in range(rules.pack_size // _WORDS_IN_GROUP):
        _draw_words(table, DEAL, group)
        _deal_pair(table, rules, group * _WORDS_IN_GROUP, 0)
        _deal_pair(table, rules, group * _WORDS_IN_GROUP + _PAIR, _PAIR)
    for lane in range(LANES):
        for seat in range(SEATS):
            _pick_up_hand(table, rules, seat, lane)
    _take_seats(table)


@kernel
def deal_around(table: Table, fixed: SeatCards, rules: Rules) -> None:
    """Like `deal`, but each seat is sure of its fixed cards. With none, the deal is the same."""
    for seat in range(SEATS):
        for lane in range(LANES):
            set_cards_at(table.hands, seat, lane, cards_at(fixed, seat, lane))
            table.dealing.room[seat, lane] = rules.hand_size - size(cards_at(fixed, seat, lane))
    for group in range(rules.pack_size // _WORDS_IN_GROUP):
        _draw_words(table, DEAL, group)
        _deal_free_pair(table, fixed, rules, group * _WORDS_IN_GROUP, 0)
        _deal_free_pair(table, fixed, rules, group * _WORDS_IN_GROUP + _PAIR, _PAIR)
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
        hand = with_one(cards_at(table.hands, seat, lane), only_if(gets_first, face))
        set_cards_at(table.hands, seat, lane, with_one(hand, only_if(gets_second, face)))
        first, second = narrow(first - room), narrow(second - left)


@inline
def _deal_free_pair(table: Table, fixed: SeatCards, rules: Rules, card: int, word: int) -> None:
    """A face's last copies stand for those that are fixed."""
    face, to_deal = bit(rules.pack[card]), narrow(rules.copies - narrow(_copy_of(card, rules)))
    for lane in range(LANES):
        places, placed = narrow(0), no_cards()
        for seat in range(SEATS):
            places = narrow(places + table.dealing.room[seat, lane])
            placed = plus(placed, cards_at(fixed, seat, lane))
        free = narrow(to_deal - copies(placed, face))
        first = pick(free > 0, below(table.dealing.words[word, lane], places), _NOWHERE)
        second = pick(free > 1, below(table.dealing.words[word + 1, lane], places - 1), _NOWHERE)
        _deal_face(table, lane, face, first, second)


@inline
def _take_seats(table: Table) -> None:
    if table.extent <= BY_PLACE_WITH_LUCK:
        _draw_words(table, BOTS, 0)
        for seat in range(SEATS):
            for lane in range(LANES):
                table.luck[seat, lane] = table.dealing.words[seat, lane]
    for lane in range(LANES):
        table.views.dealer[lane] = dealer_of(table.match[lane], table.hand[lane])
