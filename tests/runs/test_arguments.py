import numpy as np
import pytest

import pinochle_sim as ps
from pinochle_sim._base.counts import read_count


@pytest.mark.parametrize(
    "typed",
    ["2000000", "2_000_000", "2,000,000", "2e6", "2E+6", "2M", " 2m ", "2000k", 2e6, np.int64(2e6)],
)
def test_counts(typed):
    assert read_count(typed, "hands") == 2_000_000


def test_counts_are_exact():
    assert read_count("1.1M", "hands") == 1_100_000
    assert read_count("99.999999999B", "hands") == 99_999_999_999


@pytest.mark.parametrize(
    "typed", ["", "many", "1.5", "2,00", "1,5M", "nan", 1.5, float("inf"), True]
)
def test_what_is_not_a_count(typed):
    with pytest.raises(ValueError, match="must be a whole number"):
        read_count(typed, "hands")


@pytest.mark.parametrize("typed", ["0", "-5", "1e12", "1e999", "9" * 5000, 0, -1, 1e300])
def test_counts_out_of_range(typed):
    with pytest.raises(ValueError, match="from 1 to 100,000,000,000"):
        read_count(typed, "hands")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hands": 1, "matches": 1}, "not both"),
        ({"hands": 10**9}, "memory holds 50,000,000 hands"),
        ({"seed": -1}, "seed must be from 0"),
        ({"seed": 2**64}, "seed must be from 0"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"workers": 0}, "workers must be from 1"),
        ({"detail": "ful"}, "Did you mean 'full'"),
        ({"min_bid": 255}, "multiple of 10 from 100 to 500"),
        ({"pass_cards": 5}, "4, 3, 2, 1 or 0"),
        ({"target": 150}, "You probably mean 1500"),
        ({"out": ""}, "not the name of a folder"),
        ({"out": 3}, "not the name of a folder"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ps.PinsimError, match=message) as caught:
        ps.simulate(**arguments)
    assert isinstance(caught.value, ValueError)


def test_a_bid_on_the_small_scale_is_read_and_announced(caplog):
    run = ps.simulate(200, seed=1, ns="random", ew="random", min_bid=20)
    assert run.bid_success["bid"].min() == 200
    assert "20 as 200" in caplog.text
