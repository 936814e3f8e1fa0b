"""Every figure of a comparison is a ratio of two sums over pairs, such as sets to contracts.

Pairs are independent, though the hands within one are not, so the intervals are over pairs.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np

from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import UNKNOWN, Estimate
from pinochle_sim._jit.structs import Array
from pinochle_sim._runs.tables.tallies import Tallies


class Ratio(NamedTuple):
    """Sums over pairs of each one's numerator x and denominator y. They add across chunks."""

    pairs: int
    nonzero: int
    x: int
    y: int
    xx: int
    xy: int
    yy: int

    @classmethod
    def of(cls, x: Array, y: Array) -> Self:
        sums: tuple[Any, ...] = len(x), np.count_nonzero(x), x.sum(), y.sum(), x @ x, x @ y, y @ y
        return cls(*map(int, sums))

    @classmethod
    def from_tallies(cls, tallies: Tallies, name: str) -> Self:
        return cls(*(tallies[f"{name}/{field}"] for field in cls._fields))

    def per(self, other: "Ratio") -> "Ratio":
        """This numerator over the other's, when the sum of their products was not kept.

        It takes the product that scatters most, so its interval errs on the wide side.
        """
        n, x, y = self.pairs, self.x, other.x
        reach = math.isqrt((n * self.xx - x * x) * (n * other.xx - y * y)) + 1
        xy = (x * y - reach) // max(n, 1) if x >= 0 else (x * y + reach) // n + 1
        return Ratio(n, self.nonzero, x, y, self.xx, xy, other.xx)

    def as_tallies(self, name: str) -> Iterator[tuple[str, int]]:
        return ((f"{name}/{field}", n) for field, n in zip(self._fields, self, strict=True) if n)

    def variance(self) -> float:
        """Of the ratio, by the delta method. It is exact in integers until the last division."""
        scatter = self.xx * self.y**2 - 2 * self.xy * self.x * self.y + self.yy * self.x**2
        return max(scatter, 0) * self.pairs / ((self.pairs - 1) * self.y**4)

    def mean(self) -> Estimate:
        """Student's interval. Only pairs that are not zero tell how widely the rest may vary."""
        if not self.y:
            return UNKNOWN
        value = self.x / self.y
        if not self.nonzero:
            return Estimate(0.0, 0.0, 0.0)
        if self.nonzero == 1:
            return Estimate(value, -math.inf, math.inf)
        reach = intervals.student_t(self.nonzero - 1) * math.sqrt(self.variance())
        return Estimate(value, value - reach, value + reach)

    def rate(self) -> Estimate:
        """Wilson's interval, for as many independent trials as the pairs are worth."""
        if self.x in (0, self.y) or self.pairs == 1:
            return intervals.rate(self.x, self.y, max(1, self.y / max(self.pairs, 1)))
        share, variance = self.x / self.y, self.variance()
        if not variance:
            return Estimate(share, share, share)
        return intervals.rate(self.x, self.y, variance * self.y / (share * (1 - share)))
