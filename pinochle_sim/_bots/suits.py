"""Choosing among the four suits."""

from pinochle_sim._jit.bits import narrow, overlap, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    PACK_SIZE,
    SPADES,
    SUITS,
    Cards,
    Faces,
    Suit,
    length,
    nth_suit,
)


@inline
def best_suit(spades: int, hearts: int, diamonds: int, clubs: int) -> tuple[Suit, int]:
    """The suit with the highest value, the first among equals, and that value."""
    major, minor = max(spades, hearts), max(diamonds, clubs)
    major_suit = pick(spades >= hearts, SPADES, HEARTS)
    minor_suit = pick(diamonds >= clubs, DIAMONDS, CLUBS)
    return pick(major >= minor, major_suit, minor_suit), max(major, minor)


@inline
def from_shortest_suit(options: Faces, hand: Cards) -> Faces:
    """Those of the options whose suit is the shortest in the hand."""
    best, fewest = narrow(0), narrow(PACK_SIZE)
    for number in range(len(SUITS)):
        suit = nth_suit(number)
        shorter = overlap(options, suit) & (length(hand, suit) < fewest)
        best, fewest = pick(shorter, suit, best), pick(shorter, length(hand, suit), fewest)
    return options & best
