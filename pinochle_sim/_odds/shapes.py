"""How a hand divides among the suits."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from math import comb, prod

from pinochle_sim._odds.counting import Chance, Distribution
from pinochle_sim._rules.cards import HAND_SIZE, PACK_SIZE, SUITS

Lengths = tuple[int, ...]
_SUIT_SIZE = PACK_SIZE // len(SUITS)


def shape_chances() -> dict[Lengths, Chance]:
    """Each shape, whichever suits have the lengths: longest suit first, and likeliest first."""
    hands: Counter[Lengths] = Counter()
    for lengths, ways in _divisions():
        hands[tuple(sorted(lengths, reverse=True))] += ways
    return {shape: Chance(count) for shape, count in hands.most_common()}


def suit_lengths() -> dict[str, Distribution]:
    return {
        "named_suit": _length_of(lambda lengths: lengths[0]),
        "longest_suit": _length_of(max),
        "shortest_suit": _length_of(min),
    }


def _length_of(suit: Callable[[Lengths], int]) -> Distribution:
    hands: Counter[int] = Counter()
    for lengths, ways in _divisions():
        hands[suit(lengths)] += ways
    return Distribution(hands)


def _divisions() -> Iterator[tuple[Lengths, int]]:
    for lengths in product(range(_SUIT_SIZE + 1), repeat=len(SUITS)):
        if sum(lengths) == HAND_SIZE:
            yield lengths, prod(comb(_SUIT_SIZE, length) for length in lengths)
