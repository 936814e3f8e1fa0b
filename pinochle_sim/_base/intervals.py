"""95% intervals, from exact integer tallies."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

Z = NormalDist().inv_cdf(0.975)
_FIRST_T = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


UNKNOWN = Estimate(math.nan, math.nan, math.nan)
"""What no trials tell."""


def rate(count: int, trials: int, design_effect: float = 1.0) -> Estimate:
    """A proportion with Wilson's interval, which stays honest near 0 and 1."""
    if not trials:
        return UNKNOWN
    p, n = count / trials, trials / design_effect
    centre, scale = p + Z**2 / (2 * n), 1 + Z**2 / n
    reach = Z * math.sqrt(p * (1 - p) / n + Z**2 / (4 * n**2))
    low = (centre - reach) / scale if count > 0 else 0.0
    high = (centre + reach) / scale if count < trials else 1.0
    return Estimate(p, low, high)


def rate_in_pairs(count: int, both: int, pairs: int) -> Estimate:
    """A proportion among seats that come two to a deal; in `both` deals, the two both counted.

    The interval widens if the two tend to agree, and is never narrower than for separate seats.
    """
    trials = 2 * pairs
    spread = count * (trials - count)
    correlation = (2 * both * trials - count**2) / spread if spread else 0.0
    return rate(count, trials, 1 + max(correlation, 0.0))


class ByMatch(NamedTuple):
    """Sums over the matches that have a measure, of each one's total x in its y hands."""

    matches: int
    xx: int
    xy: int
    yy: int


def match_effect(total: int, squares: int, n: int, by_match: ByMatch | None) -> float:
    """How many of `n` hands are worth one independent trial, given how their matches differ.

    Bots see the score, so one hand of a match may lead to more like it. The effect is never
    under 1, and never over what it would be if all the hands of each match agreed.
    """
    if by_match is None or not (if_separate := n * (n * squares - total**2)) > 0:
        return 1.0
    matches, xx, xy, yy = by_match
    if matches < 2:
        return float(n)
    scatter = xx * n**2 - 2 * xy * total * n + yy * total**2
    doubt = matches / (matches - 1) * (student_t(matches - 1) / Z) ** 2
    return max(1.0, min(float(scatter / if_separate) * doubt, float(yy / n)))


def mean(total: int, squares: int, n: int, design_effect: float = 1.0) -> Estimate:
    """A mean with Student's interval, which is unbounded for a single value."""
    if n < 2:
        return Estimate(total, -math.inf, math.inf) if n else UNKNOWN
    reach = student_t(n - 1) * math.sqrt(max(n * squares - total**2, 0) / (n * n * (n - 1)))
    reach *= math.sqrt(design_effect)
    return Estimate(total / n, total / n - reach, total / n + reach)


def mean_of(values: Any, groups: Any = None) -> Estimate:
    """`mean`, of an array of integers. Those with the same number in `groups` may be alike."""
    wide = values.astype("int64")
    return mean(int(wide.sum()), int(wide @ wide), len(wide), _effect_of(wide, groups))


def rate_of(events: Any, groups: Any) -> Estimate:
    return rate(int(events.sum()), len(events), _effect_of(events.astype("int64"), groups))


def _effect_of(values: Any, groups: Any) -> float:
    if groups is None:
        return 1.0
    import numpy as np  # Commands that play nothing start sooner without it.

    _, group = np.unique(groups, return_inverse=True)
    x, y = np.bincount(group, values).astype("int64"), np.bincount(group)
    sums = ByMatch(len(y), int(x @ x), int(x @ y), int(y @ y))
    return match_effect(int(values.sum()), int(values @ values), len(values), sums)


def student_t(freedom: int) -> float:
    """The 97.5% point of Student's t, by Fisher's series once that is within 1 in 10,000."""
    if freedom <= len(_FIRST_T):
        return _FIRST_T[freedom - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


def widened(estimate: Estimate, looks: int) -> Estimate:
    """For one of so many figures, by Bonferroni's rule: all of them hold together 95% of the time.

    Among twenty figures, luck alone would put one outside its usual interval.
    """
    value, low, high = estimate
    scale = NormalDist().inv_cdf(1 - 0.025 / max(looks, 1)) / Z
    return Estimate(value, value - scale * (value - low), value + scale * (high - value))


def direction(estimate: Estimate, looks: int, even: float = 0) -> int:
    """1 if it is above `even` by more than luck, -1 if it is below, and otherwise 0."""
    _, low, high = widened(estimate, looks)
    return (low > even) - (high < even)


def apart(one: Estimate, other: Estimate, looks: int = 1) -> bool:
    """Whether the two differ by more than luck, as a sentence needs to rank them."""
    one, other = widened(one, looks), widened(other, looks)
    return one.low > other.high or other.low > one.high


def reach_of(estimate: Estimate) -> float:
    """How far the interval goes on its longer side."""
    return max(estimate.value - estimate.low, estimate.high - estimate.value)


def interval_keys(name: str, estimate: Estimate) -> dict[str, float]:
    return dict(zip((name, "ci_low", "ci_high"), estimate, strict=True))
