"""Reading the values that a sweep is to try."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.values import choose, exact_number, plain_name, several
from pinochle_sim._runs.sweep_rows import AGAINST, BOT

MAX_POINTS = 1000
_NUMBER = r"([+-]?(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30}))"
_RANGE = re.compile(rf"{_NUMBER}(?::|\.\.){_NUMBER}(?::{_NUMBER})?")
_USUAL_STEPS = (Fraction(10), Fraction(1), Fraction(1, 10), Fraction(1, 100))


Pairs = Sequence[tuple[object, object]]
"""Each axis's name and its values, as they were typed."""


def read_axes(pairs: Pairs, names: Sequence[str]) -> dict[str, Sequence[object]]:
    """A bot stands as its number among `bots_in`."""
    grid: dict[str, Sequence[object]] = {}
    for typed, values in pairs:
        name = choose("setting or rule", typed, [*names, BOT, AGAINST])
        if name in grid:
            raise InputError(f"{name} is swept twice. Give all its values in one list.")
        is_bots = name in (BOT, AGAINST)
        grid[name] = range(len(_read_bots(name, values))) if is_bots else _read_values(name, values)
    if not grid:
        raise InputError("Name a setting or a rule to sweep, like boldness=-40:40:20.")
    if math.prod(map(len, grid.values())) > MAX_POINTS:
        raise InputError(f"A sweep has at most {MAX_POINTS:,} points. Take larger steps.")
    return grid


def read_pairs(axes: Sequence[object]) -> Pairs:
    """Each axis is text such as `feed=king,ten`, or a mapping from names to their values."""
    pairs: list[tuple[object, object]] = []
    for axis in axes:
        if isinstance(axis, Mapping):
            pairs += axis.items()
        else:
            pairs += (str(text).partition("=")[::2] for text in several(axis))
    return [
        (name, values if isinstance(values, str | range) else several(values))
        for name, values in pairs
    ]


def bots_in(pairs: Pairs, role: str, named: object) -> list[object]:
    """Those of the axis for that role, or else the one that was named for it."""
    for values in (values for name, values in pairs if plain_name(name) == role):
        if named is not None:
            raise InputError(f"Give either --{role} or the axis {role}=..., not both.")
        return _read_bots(role, values)
    return [named]


def _read_bots(role: str, typed: object) -> list[object]:
    """A comma also parts one bot's settings, as in `club:skill=1,jumps=no,standard`."""
    bots = re.split(r",(?!\s*\w+\s*=)", typed) if isinstance(typed, str) else several(typed)
    if not (bots := [each for each in bots if str(each).strip()]):
        raise InputError(f"Give {role} a list of bots, as in {role}=club,standard,learned.")
    return [each.strip() if isinstance(each, str) else each for each in bots]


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
