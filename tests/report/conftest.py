import json
from pathlib import Path

import pytest

import pinochle_sim as ps
from pinochle_sim._calibration import calibrate, fitting


@pytest.fixture
def report(pinsim):
    """Make a report, and give what it prints as JSON."""

    def make(folder, *options):
        result = pinsim("report", str(folder), *options, "--json")
        assert result.code == 0, result.err
        return json.loads(result.out)

    return make


@pytest.fixture
def run():
    ps.simulate(20_000, seed=1, detail="summary", out="run")
    return Path("run")


@pytest.fixture(scope="session")
def calibration(tmp_path_factory):
    """A fit too small to bid by, which is quick and has every table."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(calibrate, "FEWEST_TO_FIT", 0)
        patch.setattr(fitting, "_FEWEST_CASES", 100_000)
        return ps.calibrate(hands=40_000, seed=1, out=tmp_path_factory.mktemp("calibration")).out
