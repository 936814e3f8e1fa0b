"""Choosing a suit to lead or discard from."""

from pinochle_sim._jit.bits import narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import (
    FACES,
    RANKS,
    SPADES,
    SUITS,
    Cards,
    Faces,
    nth_suit,
    suit_lengths,
)
from pinochle_sim._rules.decks import MOST_CARDS

_NO_SUIT = MOST_CARDS << FACES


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


@inline
def from_longest_suit(options: Faces, hand: Cards) -> Faces:
    lengths, best = suit_lengths(hand), narrow(0)
    for number in range(len(SUITS)):
        length = narrow(lengths >> len(RANKS) * number & SPADES)
        ranked = narrow(length << FACES | nth_suit(number))
        best = max(best, only_if(overlap(options, nth_suit(number)), ranked))
    return options & best
