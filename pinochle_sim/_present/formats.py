"""Numbers as pinsim writes them, at the terminal and on a page."""

import math

from pinochle_sim._base.intervals import Estimate
from pinochle_sim._rules.text.scale import on_scale

_UNBOUNDED = "too few to say"


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def percent(estimate: Estimate, sign: str = "") -> tuple[str, str]:
    """A rate and its interval, with the digits that the interval can bear."""
    if math.isnan(estimate.value):
        return "-", ""
    if math.isinf(estimate.high):
        return f"{estimate.value:{sign}.1%}", _UNBOUNDED
    value, low, high = (100 * share for share in estimate)
    digits = _digits(high - low)
    return f"{value:{sign}z.{digits}f}%", f"{low:{sign}z.{digits}f} to {high:{sign}z.{digits}f}%"


def number(estimate: Estimate, sign: str = "") -> tuple[str, str]:
    if math.isnan(estimate.value):
        return "-", ""
    if math.isinf(estimate.high):
        return f"{estimate.value:{sign}.1f}", _UNBOUNDED
    value, low, high = (f"{x:{sign}z.{_digits(estimate.high - estimate.low)}f}" for x in estimate)
    return value, f"{low} to {high}"


def scaled(estimate: Estimate) -> Estimate:
    """An estimate of points, as the table in force would count them."""
    return Estimate(*map(on_scale, estimate))


def in_points(estimate: Estimate, sign: str = "") -> tuple[str, str]:
    return number(scaled(estimate), sign)


def _digits(width: float) -> int:
    return min(max(1, -math.floor(math.log10(width))), 6) if width > 0 else 1


def edge(estimate: Estimate, *, matches: bool) -> tuple[str, str]:
    """A win rate, or a margin in points."""
    return percent(estimate) if matches else in_points(estimate, "+")


def lead_in_words(one: str, other: str, lead: Estimate) -> str:
    """From `one`'s lead in points a hand. The leader comes first, so no sign needs reading."""
    if lead.value < 0:
        one, other, lead = other, one, Estimate(-lead.value, -lead.high, -lead.low)
    return f"{one} outscored {other} by {stated(*in_points(lead), 'points a hand')}."


def allowing_for_looks(*, seems_clear: bool) -> str:
    """What to add where a sentence is in doubt, though its plain 95% intervals are not."""
    return " Among several figures, luck alone could give one such gap." * seems_clear


def stated(value: str, interval: str, unit: str = "") -> str:
    """A figure and its interval, as part of a sentence."""
    doubt = "too few for an interval" if interval == _UNBOUNDED else f"95% interval {interval}"
    return " ".join(filter(None, (value, unit, f"({doubt})")))
