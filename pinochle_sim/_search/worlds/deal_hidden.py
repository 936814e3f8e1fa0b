"""Dealing the loose cards to the hidden hands, so that every deal has just its due chance.

The deals are counted from the last card back, by the room that is left in two of the hands.
Each card then goes to a hand in proportion to the deals that this leaves open, so it
never meets a dead end. The counts are floats, but IEEE 754 fixes every sum and product of them.
"""

from typing import Annotated

from pinochle_sim._engine.lanes import LANES, Row, SeatCards, cards_at, cards_in, set_cards_at
from pinochle_sim._jit.bits import bit, has_bit, narrow, only_if, pick
from pinochle_sim._jit.compile import Index, Word, inline, kernel
from pinochle_sim._jit.random import low_word, scramble
from pinochle_sim._jit.structs import Floats, Ints, Struct
from pinochle_sim._rules.cards import FACES, copies, with_one
from pinochle_sim._rules.decks import MOST_CARDS, MOST_TRICKS
from pinochle_sim._search.worlds.constraints import HIDDEN, Constraints, sure_in

# Both rooms make one number: the first hand's times this, and the second's.
_FIRST = MOST_TRICKS + 1
_ROOMS = _FIRST * _FIRST
# Where a hand is sure of a face, each copy that joins it changes the odds of the next. So those
# are counted too, in base 3, while that face is being dealt. Four copies allow no higher count.
_JOINED_BASE, _JOINED = 3, 4
_DRAW_BITS = 15
_CERTAIN = 1 << _DRAW_BITS


class FaceWeights(Struct):
    of: Annotated[Floats, (HIDDEN, FACES)]
    """A deal is as likely as the product of these, over the loose cards."""


class HiddenDeals(Struct):
    ways: Annotated[Floats, (MOST_CARDS + 1, _JOINED * _ROOMS)]
    """The weight of all the ways to deal from each card on, given the rooms and what joined."""
    odds: Annotated[Ints, (MOST_CARDS, _JOINED * _ROOMS)]
    """The chance that the card goes to the first hand, and above it that it goes to either."""
    rooms: Row
    joined: Row
    """This is in steps of `_ROOMS`, so that the two add up to a place in `odds`."""
    chances: Row
    hands: SeatCards
    """The latest deal, by the hidden hands' numbers."""


@inline
def _sure_copies(constraints: Constraints, hand: int, face: int) -> int:
    return copies(cards_in(constraints.dealt, hand), bit(face))


@inline
def _digit(constraints: Constraints, hand: int, face: int) -> int:
    """What a copy adds to the count of those that joined, if it goes to this hand."""
    if not _sure_copies(constraints, hand, face):
        return 0
    is_second = (hand > 0 and _sure_copies(constraints, 0, face) > 0) or (
        hand > 1 and _sure_copies(constraints, 1, face) > 0
    )
    return _JOINED_BASE if is_second else 1


@inline
def _step(constraints: Constraints, hand: int, card: int) -> int:
    """The same in steps of `_ROOMS`. After a face's last card, the count starts again."""
    face = constraints.loose[card]
    return only_if(_is_followed(constraints, card), _digit(constraints, hand, face) * _ROOMS)


@inline
def _is_followed(constraints: Constraints, card: int) -> bool:
    """Whether the next card is another copy."""
    has_next = 0 <= card < constraints.loose_count - 1
    return has_next and constraints.loose[card + 1] == constraints.loose[card]


@inline
def _weight(
    constraints: Constraints, weights: FaceWeights, hand: int, face: int, joined: int
) -> float:
    if has_bit(constraints.barred[hand], face):
        return 0.0
    digit = _digit(constraints, hand, face)
    if not digit:
        return weights.of[hand, face]
    loose = joined // digit % _JOINED_BASE + 1
    return weights.of[hand, face] * loose / (_sure_copies(constraints, hand, face) + loose)


@inline
def _count_from(
    card: int,
    joined: int,
    constraints: Constraints,
    weights: FaceWeights,
    hidden_deals: HiddenDeals,
) -> None:
    face, to_deal, ways = constraints.loose[card], constraints.loose_count - card, hidden_deals.ways
    in_first = _weight(constraints, weights, 0, face, joined)
    in_second = _weight(constraints, weights, 1, face, joined)
    in_third = _weight(constraints, weights, 2, face, joined)
    now, kept = joined * _ROOMS, only_if(_is_followed(constraints, card), joined * _ROOMS)
    if_first = kept + _step(constraints, 0, card) - _FIRST
    if_second = kept + _step(constraints, 1, card) - 1
    if_third = kept + _step(constraints, 2, card)
    for first in range(min(constraints.room[0], to_deal) + 1):
        rest = to_deal - first
        for second in range(max(rest - constraints.room[2], 0), min(constraints.room[1], rest) + 1):
            rooms = first * _FIRST + second
            one = in_first * ways[card + 1, rooms + if_first] if first else 0.0
            two = one + (in_second * ways[card + 1, rooms + if_second] if second else 0.0)
            every = two + (in_third * ways[card + 1, rooms + if_third] if rest > second else 0.0)
            ways[card, now + rooms] = every
            if every:
                odds = int(one / every * _CERTAIN), int(two / every * _CERTAIN)
                hidden_deals.odds[card, now + rooms] = odds[0] | odds[1] << 16


@inline
def _counts_before(constraints: Constraints, card: int) -> int:
    """A bit for each count of joined copies that the face's earlier cards may leave."""
    counts, earlier, face = narrow(1), narrow(card - 1), constraints.loose[card]
    while _is_followed(constraints, earlier):
        first, second = _digit(constraints, 0, face), _digit(constraints, 1, face)
        third = _digit(constraints, 2, face)
        counts = narrow(counts << first | counts << second | counts << third)
        earlier = narrow(earlier - 1)
    return counts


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
        counts = _counts_before(constraints, card)
        for joined in range(_JOINED):
            if has_bit(counts, joined):
                _count_from(card, joined, constraints, weights, hidden_deals)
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
        hidden_deals.joined[lane] = 0
    for card in range(constraints.loose_count):
        kept = only_if(_is_followed(constraints, card), -1)
        if_first, if_second = _step(constraints, 0, card), _step(constraints, 1, card)
        if_third = _step(constraints, 2, card)
        face, key = bit(constraints.loose[card]), scramble(low_word(luck + card))
        for lane in range(LANES):  # Apart, because this lookup does not vectorise.
            place = hidden_deals.joined[lane] + hidden_deals.rooms[lane]
            hidden_deals.chances[lane] = _odds_at(hidden_deals, card, place)
        for lane in range(LANES):
            draw = narrow(scramble(low_word(key + lane)) >> 32 - _DRAW_BITS)
            to_first = draw < narrow(hidden_deals.chances[lane] & 0xFFFF)
            to_third = draw >= narrow(hidden_deals.chances[lane] >> 16 & 0xFFFF)
            to_second = (not to_first) & (not to_third)
            hidden_deals.rooms[lane] -= only_if(to_first, _FIRST) + only_if(to_second, 1)
            step = pick(to_first, if_first, pick(to_second, if_second, if_third))
            hidden_deals.joined[lane] = (hidden_deals.joined[lane] & kept) + step
            _give(hands, 0, lane, only_if(to_first, face))
            _give(hands, 1, lane, only_if(to_second, face))
            _give(hands, 2, lane, only_if(to_third, face))


@inline
def _odds_at(hidden_deals: HiddenDeals, card: Index, place: Index) -> int:
    return hidden_deals.odds[card, place]


@inline
def _give(hands: SeatCards, hand: int, lane: Index, face: int) -> None:
    set_cards_at(hands, hand, lane, with_one(cards_at(hands, hand, lane), face))
