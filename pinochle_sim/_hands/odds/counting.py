"""Chances as counts of equally likely cases, in which the copies of a face are distinct."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from math import comb

import numpy as np

from pinochle_sim._rules.decks import Deck


def hands_in(deck: Deck) -> int:
    return comb(deck.pack_size, deck.hand_size)


@dataclass(frozen=True)
class Chance:
    count: int
    total: int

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

    @cached_property
    def total(self) -> int:
        return sum(self.hands.values())

    @property
    def values(self) -> list[int]:
        return sorted(self.hands)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(value * count for value, count in self.hands.items()), self.total)

    @property
    def median(self) -> int:
        return max(value for value in self.hands if 2 * self.at_least(value).count >= self.total)

    def exactly(self, value: int) -> Chance:
        return Chance(self.hands.get(value, 0), self.total)

    def at_least(self, least: int) -> Chance:
        enough = (count for value, count in self.hands.items() if value >= least)
        return Chance(sum(enough), self.total)


def ways_to_draw(cards: int, piles: Iterable[Sequence[int]]) -> int:
    """The ways to draw so many cards in all, if `pile[n]` is the ways to draw n from a pile."""
    return int(reduce(np.convolve, piles, np.ones(1, np.int64))[cards])
