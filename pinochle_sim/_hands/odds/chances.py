"""Exact chances as text and as JSON."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from pinochle_sim._hands.odds.counting import Chance, Distribution
from pinochle_sim._present.document import Grid

_USUAL_DECIMALS, _LEAST_DIGITS = 4, 3


def decimal(number: Fraction, places: int) -> str:
    """Rounded once, and exactly. A float has too few digits for double deck's counts."""
    return f"{Decimal(f'{round(number * 10**places)}e-{places}'):,f}"


def percentage(chance: Chance) -> str:
    """With enough decimals that no chance is rounded to 0% or 100%."""
    to_an_end = 100 * min(chance.share, chance.opposite.share)
    if not to_an_end:
        return f"{100 * chance.share}%"
    decimals = max(_USUAL_DECIMALS, _LEAST_DIGITS - 1 - math.floor(math.log10(to_an_end)))
    return f"{decimal(100 * chance.share, decimals)}%"


def one_in(chance: Chance) -> str:
    if chance.count in (0, chance.total):
        return "always" if chance.count else "never"
    hands = 1 / chance.share
    return f"1 in {decimal(hands, max(0, _LEAST_DIGITS - len(str(int(hands)))))}"


def figures(chance: Chance) -> tuple[str, str]:
    return percentage(chance), one_in(chance)


def chance_table(
    columns: Sequence[str], rows: Iterable[tuple[Sequence[str], Chance]], left: Sequence[int]
) -> Grid:
    """Each row's own cells, and then its chance."""
    cells = [(*labels, *figures(chance)) for labels, chance in rows]
    return Grid((*columns, "Chance", "Odds"), cells, left)


def distribution_table(
    what: str, spread: Distribution, title: str = "", write: Callable[[int], str] = str
) -> Grid:
    rows = [
        (write(value), *figures(spread.exactly(value)), *figures(spread.at_least(value)))
        for value in spread.values
    ]
    return Grid((what, "Exactly", "Odds", "At least", "Odds"), rows, left=(), title=title)


def chance_json(chance: Chance) -> dict[str, Any]:
    return {
        "count": chance.count,
        "total": chance.total,
        "probability": float(chance.share),
        "one_in": chance.total / chance.count if chance.count else None,
    }


def value_json(what: str, value: int, spread: Distribution) -> dict[str, Any]:
    return {
        what: value,
        "exactly": chance_json(spread.exactly(value)),
        "at_least": chance_json(spread.at_least(value)),
    }


def distribution_json(what: str, spread: Distribution) -> dict[str, Any]:
    rows = [value_json(what, value, spread) for value in spread.values]
    return {"mean": float(spread.mean), "median": spread.median, "rows": rows}
