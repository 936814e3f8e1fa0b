"""A calibration too small to bid by, which is quick and has every table."""

import pytest

import pinochle_sim as ps
from pinochle_sim._learning.calibrate import calibrate, fit_model


def small_fit(**options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(calibrate, "FEWEST_TO_FIT", 0)
        patch.setattr(fit_model, "_FEWEST_CASES", 100_000)
        return ps.calibrate(hands=40_000, seed=1, **options)
