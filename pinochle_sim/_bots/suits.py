"""Choosing a suit to lead or discard from."""

from pinochle_sim._jit.bits import narrow, overlap, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import (
    PACK_SIZE,
    RANKS,
    SPADES,
    SUITS,
    Cards,
    Faces,
    nth_suit,
    suit_lengths,
)


@inline
def from_shortest_suit(options: Faces, hand: Cards) -> Faces:
    """Those of the options whose suit is the shortest in the hand."""
    best, fewest, lengths = narrow(0), narrow(PACK_SIZE), suit_lengths(hand)
    for number in range(len(SUITS)):
        suit, length = nth_suit(number), narrow(lengths >> len(RANKS) * number & SPADES)
        shorter = overlap(options, suit) & (length < fewest)
        best, fewest = pick(shorter, suit, best), pick(shorter, length, fewest)
    return options & best
