"""How a hand divides among the suits."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from math import comb, prod

from pinochle_sim._hands.odds.counting import Chance, Distribution, hands_in
from pinochle_sim._rules.cards import SUITS
from pinochle_sim._rules.decks import Deck

Lengths = tuple[int, ...]


def shape_chances(deck: Deck) -> dict[Lengths, Chance]:
    """Each shape, whichever suits have the lengths: longest suit first, and likeliest first."""
    hands: Counter[Lengths] = Counter()
    for lengths, ways in _divisions(deck):
        hands[tuple(sorted(lengths, reverse=True))] += ways
    return {shape: Chance(count, hands_in(deck)) for shape, count in hands.most_common()}


def suit_lengths(deck: Deck) -> dict[str, Distribution]:
    return {
        "named_suit": _length_of(lambda lengths: lengths[0], deck),
        "longest_suit": _length_of(max, deck),
        "shortest_suit": _length_of(min, deck),
    }


def _length_of(suit: Callable[[Lengths], int], deck: Deck) -> Distribution:
    hands: Counter[int] = Counter()
    for lengths, ways in _divisions(deck):
        hands[suit(lengths)] += ways
    return Distribution(hands)


def _divisions(deck: Deck) -> Iterator[tuple[Lengths, int]]:
    in_suit = deck.pack_size // len(SUITS)
    for lengths in product(range(in_suit + 1), repeat=len(SUITS) - 1):
        if (last := deck.hand_size - sum(lengths)) >= 0:
            yield (*lengths, last), prod(comb(in_suit, length) for length in (*lengths, last))
