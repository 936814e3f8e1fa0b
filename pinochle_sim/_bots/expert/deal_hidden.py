"""Dealing the loose cards to the hidden hands, so that every layout has just its due chance.

The layouts are counted from the last card back, by the room that is left in two of the hands.
A deal then gives each card to a hand in proportion to the layouts that this leaves open, so it
never meets a dead end. The counts are floats, but IEEE 754 fixes every sum and product of them.
"""

from typing import Annotated

from pinochle_sim._bots.expert.constraints import HIDDEN, Clues, sure_in
from pinochle_sim._engine.lanes import LANES, Row, SeatCards, cards_at, set_cards_at
from pinochle_sim._jit.bits import bit, has_bit, narrow, only_if
from pinochle_sim._jit.compile import Index, Word, inline, kernel
from pinochle_sim._jit.random import low_word, scramble
from pinochle_sim._jit.records import Floats, Ints, Record
from pinochle_sim._rules.cards import FACES, PACK_SIZE, with_one

# Both rooms make one number: the first hand's times this, and the second's.
_FIRST = 16
_ROOMS = _FIRST * _FIRST
_DRAW_BITS = 15
_CERTAIN = 1 << _DRAW_BITS


class Weights(Record):
    of: Annotated[Floats, (HIDDEN, FACES)]
    """A layout is as likely as the product of these, over the loose cards."""


class Layouts(Record):
    ways: Annotated[Floats, (PACK_SIZE + 1, _ROOMS)]
    """The weight of all the ways to deal from each card on, given the rooms."""
    odds: Annotated[Ints, (PACK_SIZE, _ROOMS)]
    """The chance that the card goes to the first hand, and above it that it goes to either."""
    rooms: Row
    chances: Row
    hands: SeatCards
    """The latest deal, by the hidden hands' numbers."""


@inline
def _weight(clues: Clues, weights: Weights, hand: int, face: int) -> float:
    if has_bit(clues.barred[hand], face):
        return 0.0
    return weights.of[hand, face] / (2 if has_bit(clues.twins[hand], face) else 1)


@kernel
def count_layouts(clues: Clues, weights: Weights, layouts: Layouts) -> bool:
    """Work out the odds for `deal_layouts`. Return whether there is any layout."""
    cards, ways = clues.loose_count, layouts.ways
    if min(clues.room[0], clues.room[1], clues.room[2]) < 0:
        return False
    ways[cards, 0] = 1.0
    for card in range(cards - 1, -1, -1):
        face, to_deal = clues.loose[card], cards - card
        in_first = _weight(clues, weights, 0, face)
        in_second = _weight(clues, weights, 1, face)
        in_third = _weight(clues, weights, 2, face)
        for first in range(min(clues.room[0], to_deal) + 1):
            rest = to_deal - first
            for second in range(max(rest - clues.room[2], 0), min(clues.room[1], rest) + 1):
                rooms = first * _FIRST + second
                one = in_first * ways[card + 1, rooms - _FIRST] if first else 0.0
                two = one + (in_second * ways[card + 1, rooms - 1] if second else 0.0)
                every = two + (in_third * ways[card + 1, rooms] if rest > second else 0.0)
                ways[card, rooms] = every
                if every:
                    odds = int(one / every * _CERTAIN), int(two / every * _CERTAIN)
                    layouts.odds[card, rooms] = odds[0] | odds[1] << 16
    fills = clues.room[0] + clues.room[1] + clues.room[2] == cards
    return fills and ways[0, clues.room[0] * _FIRST + clues.room[1]] > 0


@kernel
def deal_layouts(clues: Clues, layouts: Layouts, luck: Word) -> None:
    """Deal a layout in every lane, each on top of the cards that are sure."""
    hands = layouts.hands
    for hand in range(HIDDEN):
        sure = sure_in(clues, hand)
        for lane in range(LANES):
            set_cards_at(hands, hand, lane, sure)
    for lane in range(LANES):
        layouts.rooms[lane] = clues.room[0] * _FIRST + clues.room[1]
    for card in range(clues.loose_count):
        face, key = bit(clues.loose[card]), scramble(low_word(luck + card))
        for lane in range(LANES):  # Apart, because this lookup does not vectorise.
            layouts.chances[lane] = _odds_at(layouts, card, layouts.rooms[lane])
        for lane in range(LANES):
            draw = narrow(scramble(low_word(key + lane)) >> 32 - _DRAW_BITS)
            to_first = draw < narrow(layouts.chances[lane] & 0xFFFF)
            to_third = draw >= narrow(layouts.chances[lane] >> 16 & 0xFFFF)
            to_second = (not to_first) & (not to_third)
            layouts.rooms[lane] -= only_if(to_first, _FIRST) + only_if(to_second, 1)
            _give(hands, 0, lane, only_if(to_first, face))
            _give(hands, 1, lane, only_if(to_second, face))
            _give(hands, 2, lane, only_if(to_third, face))


@inline
def _odds_at(layouts: Layouts, card: Index, rooms: Index) -> int:
    return layouts.odds[card, rooms]


@inline
def _give(hands: SeatCards, hand: int, lane: Index, face: int) -> None:
    set_cards_at(hands, hand, lane, with_one(cards_at(hands, hand, lane), face))
