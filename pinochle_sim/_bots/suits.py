"""Choosing a suit to lead or discard from."""

from pinochle_sim._jit.bits import narrow, overlap, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import (
    FACES,
    PACK_SIZE,
    RANKS,
    SPADES,
    SUITS,
    Cards,
    Faces,
    nth_suit,
    suit_lengths,
)

_NO_SUIT = PACK_SIZE << FACES


@inline
def from_shortest_suit(options: Faces, hand: Cards) -> Faces:
    """Those of the options whose suit is the shortest in the hand."""
    lengths, best = suit_lengths(hand), narrow(_NO_SUIT)
    for number in range(len(SUITS)):
        # The length goes above the suit, so that the least is the first of the shortest.
        length = narrow(lengths >> len(RANKS) * number & SPADES)
        ranked = narrow(length << FACES | nth_suit(number))
        best = min(best, pick(overlap(options, nth_suit(number)), ranked, _NO_SUIT))
    return options & best
