"""From a seed to four hands. Stored seeds depend on every detail here, so it can never change."""

from pinochle_sim._engine.lanes import LANES, Lane, SeatCards, cards_at, set_cards_at
from pinochle_sim._engine.table import Table
from pinochle_sim._jit.bits import bit, narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.random import BOTS, DEAL, below, hand_words
from pinochle_sim._rules.cards import COPIES, HAND_SIZE, PACK_SIZE, Face, cards_of, plus, size
from pinochle_sim._rules.seats import SEATS, dealer_of

_WORDS_IN_GROUP = 4
_NOWHERE = -1


@inline
def _deal_face(table: Table, lane: Lane, face: Face, first: int, second: int) -> None:
    """Give each copy to the seat that owns the free place drawn for it, counting from North's."""
    for seat in range(SEATS):
        room = table.room[seat, lane]
        gets_first = (first >= 0) & (first < room)
        left = narrow(room - only_if(gets_first, 1))
        gets_second = (second >= 0) & (second < left)
        table.room[seat, lane] = left - only_if(gets_second, 1)
        table.hands.once[seat, lane] |= only_if(gets_first | gets_second, face)
        table.hands.twice[seat, lane] |= only_if(gets_first & gets_second, face)
        first, second = narrow(first - room), narrow(second - left)


@inline
def _draw_words(table: Table, purpose: int, group: int) -> None:
    rows = table.words
    for lane in range(LANES):
        words = hand_words(table.seed, table.match[lane], table.hand[lane], purpose, group)
        rows[0, lane], rows[1, lane], rows[2, lane], rows[3, lane] = words


@inline
def _deal_from_words(table: Table, card: int, word: int) -> None:
    """Deal a card and its twin, from a row of words and the next."""
    face, places = bit(card // COPIES), narrow(PACK_SIZE - card)
    for lane in range(LANES):
        first = below(table.words[word, lane], places)
        _deal_face(table, lane, face, first, below(table.words[word + 1, lane], places - 1))


@kernel
def deal(table: Table) -> None:
    """Deal each lane the hand that its numbers name.

    Each card in turn takes one of the free places in the four hands, all equally likely. That is
    a fair shuffle with no swaps, so it vectorises.
    """
    for seat in range(SEATS):
        for lane in range(LANES):
            table.hands.once[seat, lane] = table.hands.twice[seat, lane] = 0
            table.room[seat, lane] = HAND_SIZE
    for group in range(PACK_SIZE // _WORDS_IN_GROUP):
        _draw_words(table, DEAL, group)
        _deal_from_words(table, group * _WORDS_IN_GROUP, 0)
        _deal_from_words(table, group * _WORDS_IN_GROUP + COPIES, COPIES)
    _take_seats(table)


@kernel
def deal_around(table: Table, fixed: SeatCards) -> None:
    """Like `deal`, but each seat is sure of its fixed cards. With none, the deal is the same."""
    for seat in range(SEATS):
        for lane in range(LANES):
            set_cards_at(table.hands, seat, lane, cards_of(0, 0))
            table.room[seat, lane] = HAND_SIZE - size(cards_at(fixed, seat, lane))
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
def _deal_free_copies(table: Table, fixed: SeatCards, card: int, word: int) -> None:
    face = bit(card // COPIES)
    for lane in range(LANES):
        places, placed = narrow(0), cards_of(0, 0)
        for seat in range(SEATS):
            places = narrow(places + table.room[seat, lane])
            placed = plus(placed, cards_at(fixed, seat, lane))
        first = pick(overlap(placed.twice, face), _NOWHERE, below(table.words[word, lane], places))
        second = below(table.words[word + 1, lane], places - 1)
        _deal_face(table, lane, face, first, pick(overlap(placed.once, face), _NOWHERE, second))


@inline
def _take_seats(table: Table) -> None:
    _draw_words(table, BOTS, 0)
    for seat in range(SEATS):
        for lane in range(LANES):
            table.luck[seat, lane] = table.words[seat, lane]
    for lane in range(LANES):
        table.views.dealer[lane] = dealer_of(table.match[lane], table.hand[lane])
