"""What a network is told: planes of 24 bits, with the suits sorted so that trump comes first.

A plane holds a set of faces, or something about each suit in that suit's six bits, or a number
as one bit of a range. Stored weights depend on every detail of the planes.
"""

from typing import Annotated

from pinochle_sim._engine.lanes import LANES, Lane, Row, of_side
from pinochle_sim._engine.view import View
from pinochle_sim._jit.bits import bit, clip, narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    FACES,
    HEARTS,
    NINES,
    RANKS,
    SPADES,
    Cards,
    Faces,
    Suit,
    in_suit,
    outranked_by,
    suit_lengths,
)
from pinochle_sim._rules.decks import TENTHS
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import in_tenths
from pinochle_sim._rules.seats import side_of
from pinochle_sim._search.match_table import is_in_match

INPUT_PLANES, PLANES = 37, 44
"""The last few are only for the layer that looks at each move."""
INPUTS = INPUT_PLANES * FACES
HAND, HIGHEST, LOWEST, EMPTY = 2, INPUT_PLANES, INPUT_PLANES + 1, PLANES - 1
LEGAL, USUAL = range(2)
"""The planes that hold the moves that are open, and the one that `standard` would make."""
_SUIT_BITS = len(RANKS)


class Inputs(Struct):
    planes: Annotated[Ints, (PLANES, LANES)]
    order: Row
    """For each suit in a byte, the bit at which it starts once the suits are sorted."""


@inline
def _suit_key(hand: Cards, suit: Suit, trump: Suit, led: Suit) -> int:
    role = only_if(overlap(suit, trump), 2) + only_if(overlap(suit, led), 1)
    held = in_suit(suit_lengths(hand), suit) << 2 * _SUIT_BITS
    return role << 20 | held | in_suit(hand.once, suit) << _SUIT_BITS | in_suit(hand.twice, suit)


@inline
def order_of_suits(hand: Cards, trump: Suit, led: Suit) -> int:
    """Trump, the suit that was led, and then the longest and highest."""
    s, h = _suit_key(hand, SPADES, trump, led), _suit_key(hand, HEARTS, trump, led)
    d, c = _suit_key(hand, DIAMONDS, trump, led), _suit_key(hand, CLUBS, trump, led)
    spades = only_if(h > s, 1) + only_if(d > s, 1) + only_if(c > s, 1)
    hearts = only_if(s >= h, 1) + only_if(d > h, 1) + only_if(c > h, 1)
    diamonds = only_if(s >= d, 1) + only_if(h >= d, 1) + only_if(c > d, 1)
    clubs = only_if(s >= c, 1) + only_if(h >= c, 1) + only_if(d >= c, 1)
    return (spades | hearts << 8 | diamonds << 16 | clubs << 24) * _SUIT_BITS


@inline
def _moved(faces: Faces, start: int, to: int) -> Faces:
    return narrow(narrow(faces >> (start & 31)) & SPADES) << (to & 31)


@inline
def in_order(faces: Faces, order: int) -> Faces:
    majors = _moved(faces, 0, order) | _moved(faces, 6, order >> 8)
    return majors | _moved(faces, 12, order >> 16) | _moved(faces, 18, order >> 24)


@inline
def from_order(faces: Faces, order: int) -> Faces:
    majors = _moved(faces, order, 0) | _moved(faces, order >> 8, 6)
    return majors | _moved(faces, order >> 16, 12) | _moved(faces, order >> 24, 18)


@inline
def sort_planes(inputs: Inputs, start: int, stop: int) -> None:
    for plane in range(start, stop):
        for lane in range(LANES):
            inputs.planes[plane, lane] = in_order(inputs.planes[plane, lane], inputs.order[lane])


@inline
def clear_planes(inputs: Inputs, start: int) -> None:
    for plane in range(start, INPUT_PLANES):
        for lane in range(LANES):
            inputs.planes[plane, lane] = 0


@inline
def level(number: int, start: int, levels: int) -> int:
    """A number as one of so many bits. One that is out of range takes the nearest."""
    return bit(start + clip(number, 0, levels - 1))


@inline
def in_counters(points: int, rules: Rules) -> int:
    """Rounded up. Only a constant divisor keeps a loop in vectors."""
    return narrow(clip(in_tenths(points, rules), -TENTHS, 2**15) + 2 * TENTHS - 1) // TENTHS - 1


@inline
def _length_in(lengths: int, suit: int, fewest: int) -> int:
    beyond = narrow(narrow(lengths >> suit * _SUIT_BITS & SPADES) - fewest)
    return only_if(beyond >= 0, level(beyond, suit * _SUIT_BITS, _SUIT_BITS))


@inline
def lengths_from(cards: Cards, fewest: int) -> int:
    """Each suit's length, from `fewest` up, in its own bits. A shorter suit has none."""
    lengths = suit_lengths(cards)
    majors = _length_in(lengths, 0, fewest) | _length_in(lengths, 1, fewest)
    return majors | _length_in(lengths, 2, fewest) | _length_in(lengths, 3, fewest)


@inline
def write_hand(inputs: Inputs, lane: Lane, start: int, cards: Cards) -> None:
    """In five planes."""
    planes = inputs.planes
    planes[start, lane], planes[start + 1, lane] = cards.once, cards.twice
    planes[start + 2, lane] = cards.thrice
    planes[start + 3, lane] = lengths_from(cards, 0)
    planes[start + 4, lane] = lengths_from(cards, _SUIT_BITS)


@inline
def rules_plane(rules: Rules) -> int:
    return level(in_counters(rules.min_bid, rules) // 5, 0, 16) | level(rules.pass_cards, 16, 5)


@inline
def _distance(points: int, rules: Rules) -> int:
    """One of 24 levels. They are a counter apart at first, then 4, and then 16."""
    counters = in_counters(points, rules)
    beyond = narrow(counters - 6) >> only_if(rules.copies > 2, 2)
    far = min(narrow(7 + (beyond >> 2)), narrow(13 + (beyond >> 4)))
    return level(pick(counters > 6, far, counters), 0, 24)


@inline
def write_needs(view: View, lane: Lane, ours: int, theirs: int, inputs: Inputs, start: int) -> None:
    """In two planes, how far each side is from the target once it has so many more points."""
    rules, us, matters = view.rules, side_of(view.seat[lane]), is_in_match(view, lane)
    our_need = narrow(rules.target - of_side(view.score, us, lane) - ours)
    their_need = narrow(rules.target - of_side(view.score, 1 - us, lane) - theirs)
    inputs.planes[start, lane] = only_if(matters, _distance(our_need, rules))
    inputs.planes[start + 1, lane] = only_if(matters, _distance(their_need, rules))


@inline
def write_extremes(inputs: Inputs) -> None:
    """The highest and the lowest card of each suit in the hand, once that is sorted."""
    for lane in range(LANES):
        hand = inputs.planes[HAND, lane]
        inputs.planes[HIGHEST, lane] = hand & ~outranked_by(hand)
        inputs.planes[LOWEST, lane] = hand & ~narrow((hand | ACES) - NINES)
