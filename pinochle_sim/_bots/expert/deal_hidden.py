"""Dealing the loose cards to the hidden hands, so that every deal has just its due chance.

The deals are counted from the last card back, by the room that is left in two of the hands.
Each card then goes to a hand in proportion to the deals that this leaves open, so it
never meets a dead end. The counts are floats, but IEEE 754 fixes every sum and product of them.
"""

from typing import Annotated

from pinochle_sim._bots.expert.constraints import HIDDEN, Constraints, sure_in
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


class FaceWeights(Record):
    of: Annotated[Floats, (HIDDEN, FACES)]
    """A deal is as likely as the product of these, over the loose cards."""


class HiddenDeals(Record):
    ways: Annotated[Floats, (PACK_SIZE + 1, _ROOMS)]
    """The weight of all the ways to deal from each card on, given the rooms."""
    odds: Annotated[Ints, (PACK_SIZE, _ROOMS)]
    """The chance that the card goes to the first hand, and above it that it goes to either."""
    rooms: Row
    chances: Row
    hands: SeatCards
    """The latest deal, by the hidden hands' numbers."""


@inline
def _weight(constraints: Constraints, weights: FaceWeights, hand: int, face: int) -> float:
    if has_bit(constraints.barred[hand], face):
        return 0.0
    return weights.of[hand, face] / (2 if has_bit(constraints.twins[hand], face) else 1)


@kernel
def count_hidden_deals(
    constraints: Constraints, weights: FaceWeights, hidden_deals: HiddenDeals
) -> bool:
    """Work out the odds for `deal_hidden_hands`. Return whether there is any deal."""
    cards, ways = constraints.loose_count, hidden_deals.ways
    if min(constraints.room[0], constraints.room[1], constraints.room[2]) < 0:
        return False
    ways[cards, 0] = 1.0
    for card in range(cards - 1, -1, -1):
        face, to_deal = constraints.loose[card], cards - card
        in_first = _weight(constraints, weights, 0, face)
        in_second = _weight(constraints, weights, 1, face)
        in_third = _weight(constraints, weights, 2, face)
        for first in range(min(constraints.room[0], to_deal) + 1):
            rest = to_deal - first
            for second in range(
                max(rest - constraints.room[2], 0), min(constraints.room[1], rest) + 1
            ):
                rooms = first * _FIRST + second
                one = in_first * ways[card + 1, rooms - _FIRST] if first else 0.0
                two = one + (in_second * ways[card + 1, rooms - 1] if second else 0.0)
                every = two + (in_third * ways[card + 1, rooms] if rest > second else 0.0)
                ways[card, rooms] = every
                if every:
                    odds = int(one / every * _CERTAIN), int(two / every * _CERTAIN)
                    hidden_deals.odds[card, rooms] = odds[0] | odds[1] << 16
    fills = constraints.room[0] + constraints.room[1] + constraints.room[2] == cards
    return fills and ways[0, constraints.room[0] * _FIRST + constraints.room[1]] > 0


@kernel
def deal_hidden_hands(constraints: Constraints, hidden_deals: HiddenDeals, luck: Word) -> None:
    """Deal a deal in every lane, each on top of the cards that are sure."""
    hands = hidden_deals.hands
    for hand in range(HIDDEN):
        sure = sure_in(constraints, hand)
        for lane in range(LANES):
            set_cards_at(hands, hand, lane, sure)
    for lane in range(LANES):
        hidden_deals.rooms[lane] = constraints.room[0] * _FIRST + constraints.room[1]
    for card in range(constraints.loose_count):
        face, key = bit(constraints.loose[card]), scramble(low_word(luck + card))
        for lane in range(LANES):  # Apart, because this lookup does not vectorise.
            hidden_deals.chances[lane] = _odds_at(hidden_deals, card, hidden_deals.rooms[lane])
        for lane in range(LANES):
            draw = narrow(scramble(low_word(key + lane)) >> 32 - _DRAW_BITS)
            to_first = draw < narrow(hidden_deals.chances[lane] & 0xFFFF)
            to_third = draw >= narrow(hidden_deals.chances[lane] >> 16 & 0xFFFF)
            to_second = (not to_first) & (not to_third)
            hidden_deals.rooms[lane] -= only_if(to_first, _FIRST) + only_if(to_second, 1)
            _give(hands, 0, lane, only_if(to_first, face))
            _give(hands, 1, lane, only_if(to_second, face))
            _give(hands, 2, lane, only_if(to_third, face))


@inline
def _odds_at(hidden_deals: HiddenDeals, card: Index, rooms: Index) -> int:
    return hidden_deals.odds[card, rooms]


@inline
def _give(hands: SeatCards, hand: int, lane: Index, face: int) -> None:
    set_cards_at(hands, hand, lane, with_one(cards_at(hands, hand, lane), face))
