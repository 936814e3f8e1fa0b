import math

import numpy as np
import pytest

from pinochle_sim._base import intervals


@pytest.mark.parametrize(
    ("count", "trials", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (29, 29, 0.883, 1)],
)
def test_wilson(count, trials, low, high):
    assert intervals.rate(count, trials) == pytest.approx((count / trials, low, high), abs=5e-5)


def test_seats_that_always_agree_count_as_one():
    assert intervals.rate_in_pairs(60, 30, 100) == pytest.approx(intervals.rate(30, 100))


def test_unrelated_seats_count_as_two():
    assert intervals.rate_in_pairs(60, 9, 100) == pytest.approx(intervals.rate(60, 200))


@pytest.mark.parametrize("freedom", [*range(1, 13), 30, 1000])
def test_student_t_cuts_off_a_fortieth(freedom):
    t = np.linspace(0, intervals.student_t(freedom), 100_001)
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    density = scale / math.sqrt(freedom * math.pi) * (1 + t**2 / freedom) ** (-(freedom + 1) / 2)
    assert np.trapezoid(density, t) == pytest.approx(0.475, abs=2e-5)


def test_mean():
    values = [2, 4, 4, 4, 5, 5, 7, 9]
    found = intervals.mean(sum(values), sum(v * v for v in values), len(values))
    assert found == pytest.approx((5, 3.2125, 6.7875), abs=1e-4)
    assert intervals.mean(5, 25, 1) == (5, -math.inf, math.inf)
