"""Columns of exact fractions.

Polars' own arithmetic wraps round when a whole number outgrows its type, and makes 330 / 100 a
little more than 3.3. Here every step is in whole numbers that are first made wide enough.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import polars as pl

MOST_DIGITS = 38


@dataclass(frozen=True)
class Exact:
    """Either series may have one entry, which then stands for every row."""

    numerator: pl.Series
    """It is null where there is no value."""
    denominator: pl.Series | None = None
    """Above zero. None for a number that is whole by its nature, such as a sum of columns."""

    @classmethod
    def of(cls, typed: str) -> Self:
        top, bottom = Fraction(typed).as_integer_ratio()
        return cls(_constant(top), _constant(bottom) if "." in typed else None)

    def __neg__(self) -> "Exact":
        return Exact(_constant(0) - self.numerator, self.denominator)

    def __abs__(self) -> "Exact":
        return Exact(self.numerator.abs(), self.denominator)

    def __add__(self, other: "Exact") -> "Exact":
        (a, b), denominator = over_one_denominator([self, other])
        return Exact(_plus(a, b), denominator)

    def __sub__(self, other: "Exact") -> "Exact":
        return self + -other

    def __mul__(self, other: "Exact") -> "Exact":
        numerator = _times(self.numerator, other.numerator)
        if self.denominator is None:
            return Exact(numerator, other.denominator)
        return Exact(numerator, _times(self.denominator, other.denominator))

    def __truediv__(self, other: "Exact") -> "Exact":
        sign = other.numerator.sign().replace(0, None)
        size = other.numerator.abs().clip(1).fill_null(1)
        return self * Exact(_times(sign, other.denominator), size)

    def __floordiv__(self, other: "Exact") -> "Exact":
        """Towards zero, as in SQL."""
        quotient = self / other
        return Exact(abs(quotient).floor().numerator * quotient.numerator.sign())

    def __mod__(self, other: "Exact") -> "Exact":
        return self - self // other * other

    def floor(self) -> "Exact":
        return self if self.denominator is None else Exact(self.numerator // self.denominator)

    def ceil(self) -> "Exact":
        return -(-self).floor()

    def round(self, places: int = 0) -> "Exact":
        """A half goes to the even neighbour, so that rounding does not move a mean."""
        if self.denominator is None:
            return self
        if places:
            scale = Exact(_constant(10**places))
            return (self * scale).round() / scale
        raised = self + Exact.of("0.5")
        above = raised.floor()
        is_half = (raised - above).numerator == 0
        return Exact(above.numerator - above.numerator % _constant(2) * is_half.cast(pl.Int64))

    def values(self, height: int) -> pl.Series:
        """Whole numbers if they are whole and fit in 64 bits, and else the nearest floats."""
        numerator = spread(self.numerator, height)
        if self.denominator is None:
            return numerator.cast(pl.Int64 if _reach(numerator) < 2**63 else pl.Float64)
        # Given a single divisor, polars would multiply by its reciprocal, which is less exact.
        return numerator.cast(pl.Float64) / spread(self.denominator, height).cast(pl.Float64)


def over_one_denominator(numbers: Sequence[Exact]) -> tuple[list[pl.Series], pl.Series | None]:
    """Numerators that can be added and compared just as the numbers would be."""
    denominators = [each.denominator for each in numbers if each.denominator is not None]
    if not denominators:
        return [each.numerator for each in numbers], None
    common = _constant(math.lcm(*(each.item() for each in denominators if len(each) == 1)))
    for denominator in denominators:
        if len(denominator) != 1 and not denominator.equals(common):
            common = _times(common, denominator)
    factors = (common if n.denominator is None else common // n.denominator for n in numbers)
    return [_times(n.numerator, by) for n, by in zip(numbers, factors, strict=True)], common


def spread(values: pl.Series, height: int) -> pl.Series:
    return values if len(values) == height else values.new_from_index(0, height)


def _constant(number: int) -> pl.Series:
    return pl.Series([number], dtype=_type_for(abs(number)))


def _plus(a: pl.Series, b: pl.Series) -> pl.Series:
    wide = _type_for(_reach(a) + _reach(b))
    return a.cast(wide) + b.cast(wide)


def _times(a: pl.Series, b: pl.Series | None) -> pl.Series:
    if b is None or (len(b) == 1 and b.item() == 1):
        return a
    wide = _type_for(_reach(a) * _reach(b))
    return a.cast(wide) * b.cast(wide)


def _reach(values: pl.Series) -> int:
    """How far from zero they go, and at least 1, so that a product's type holds both factors."""
    return max(abs(end) for end in (values.min(), values.max(), 1) if isinstance(end, int))


def _type_for(reach: int) -> pl.DataType:
    if reach >= 10**MOST_DIGITS:
        raise OverflowError(f"a step of it needs more than {MOST_DIGITS} digits")
    return pl.Int64() if reach < 2**63 else pl.Int128()
