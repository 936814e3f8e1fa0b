"""Choosing a suit to lead or discard from."""

from pinochle_sim._jit.bits import narrow, overlap, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import (
    PACK_SIZE,
    SUITS,
    Cards,
    Faces,
    length,
    nth_suit,
)


@inline
def from_shortest_suit(options: Faces, hand: Cards) -> Faces:
    """Those of the options whose suit is the shortest in the hand."""
    best, fewest = narrow(0), narrow(PACK_SIZE)
    for number in range(len(SUITS)):
        suit = nth_suit(number)
        shorter = overlap(options, suit) & (length(hand, suit) < fewest)
        best, fewest = pick(shorter, suit, best), pick(shorter, length(hand, suit), fewest)
    return options & best
