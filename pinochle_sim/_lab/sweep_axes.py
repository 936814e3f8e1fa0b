"""Reading the values that a sweep is to try."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.values import choose, exact_number, several

MAX_POINTS = 1000
_NUMBER = r"([+-]?(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30}))"
_RANGE = re.compile(rf"{_NUMBER}(?::|\.\.){_NUMBER}(?::{_NUMBER})?")
_USUAL_STEPS = (Fraction(10), Fraction(1), Fraction(1, 10), Fraction(1, 100))


def read_axes(axes: Sequence[object], names: Sequence[str]) -> dict[str, Sequence[object]]:
    """Each is text such as `feed=king,ten`, or a mapping from names to their values."""
    grid: dict[str, Sequence[object]] = {}
    for typed, values in _pairs(axes):
        name = choose("setting or rule", typed, names)
        if name in grid:
            raise InputError(f"{name} is swept twice. Give all its values in one list.")
        grid[name] = _read_values(name, values)
    if not grid:
        raise InputError("Name a setting or a rule to sweep, like boldness=-40:40:20.")
    if math.prod(map(len, grid.values())) > MAX_POINTS:
        raise InputError(f"A sweep has at most {MAX_POINTS:,} points. Take larger steps.")
    return grid


def _pairs(axes: Sequence[object]) -> Iterator[tuple[object, object]]:
    for axis in axes:
        if isinstance(axis, Mapping):
            yield from axis.items()
        else:
            yield from (str(text).partition("=")[::2] for text in several(axis))


def _read_values(name: str, typed: object) -> Sequence[object]:
    if isinstance(typed, range):
        values: Sequence[object] = typed[: MAX_POINTS + 1]
    elif not isinstance(typed, str):
        values = several(typed)
    elif found := _RANGE.fullmatch(typed.strip()):
        values = _stepped(name, *found.groups())
    elif re.search(r"\d,0\d\d\b", typed):
        raise InputError(
            f"In {quoted(typed)}, each comma starts another value of {name}. Write a thousand as "
            "1000."
        )
    else:
        values = [value for value in typed.split(",") if value.strip()]
    if not values:
        raise InputError(
            f"Give {name} a list, as in {name}=A,B,C, or a range, as in {name}=FIRST:LAST:STEP, "
            f"not {quoted(typed)}."
        )
    return values


def _stepped(name: str, start: str, end: str, by: str | None) -> list[int | float]:
    first, last = (exact_number(each) or Fraction() for each in (start, end))
    usual = next((step for step in _USUAL_STEPS if not (last - first) % step), abs(last - first))
    if by is None and last - first == usual == 1 and "." in start + end:  # As in 0.0:1.0.
        usual /= 10
    if not (step := abs(Fraction(by)) if by else usual):
        return []
    if (last - first) % step:
        raise InputError(f"Steps of {_plain(step)} from {start} miss {end}, in {name}'s range.")
    count, step = min(abs(last - first) // step, MAX_POINTS), step if first <= last else -step
    return [_plain(first + step * index) for index in range(count + 1)]


def _plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)
