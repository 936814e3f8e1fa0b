"""Chances as counts of equally likely cases, in which the two copies of a face are distinct."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import comb

import numpy as np

from pinochle_sim._rules.cards import HAND_SIZE, PACK_SIZE

HANDS = comb(PACK_SIZE, HAND_SIZE)


@dataclass(frozen=True)
class Chance:
    count: int
    total: int = HANDS

    @property
    def share(self) -> Fraction:
        return Fraction(self.count, self.total)

    @property
    def opposite(self) -> "Chance":
        return Chance(self.total - self.count, self.total)


@dataclass(frozen=True)
class Distribution:
    """How many of all the hands have each value of something."""

    hands: Mapping[int, int]

    @property
    def values(self) -> list[int]:
        return sorted(self.hands)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(value * count for value, count in self.hands.items()), HANDS)

    @property
    def median(self) -> int:
        return max(value for value in self.hands if 2 * self.at_least(value).count >= HANDS)

    def exactly(self, value: int) -> Chance:
        return Chance(self.hands.get(value, 0))

    def at_least(self, least: int) -> Chance:
        return Chance(sum(count for value, count in self.hands.items() if value >= least))


def ways_to_draw(cards: int, piles: Iterable[Sequence[int]]) -> int:
    """The ways to draw so many cards in all, if `pile[n]` is the ways to draw n from a pile."""
    return int(reduce(np.convolve, piles, np.ones(1, np.int64))[cards])
