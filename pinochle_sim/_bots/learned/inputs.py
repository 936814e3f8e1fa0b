"""What a network is told: planes of 24 bits, with the suits sorted so that trump comes first.

A plane holds a set of faces, or something about each suit in that suit's six bits, or a number
as one bit of a range. Stored weights depend on every detail of the planes.
"""

from typing import Annotated

from pinochle_sim._engine.lanes import LANES, Lane, Row
from pinochle_sim._jit.bits import bit, clip, narrow, only_if, overlap
from pinochle_sim._jit.compile import inline
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import (
    CLUBS,
    DIAMONDS,
    FACES,
    HEARTS,
    RANKS,
    SPADES,
    Cards,
    Faces,
    Suit,
    in_suit,
    suit_lengths,
)
from pinochle_sim._rules.decks import TENTHS
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import in_tenths

PLANES = 32
INPUTS = PLANES * FACES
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
    for plane in range(start, PLANES):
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
