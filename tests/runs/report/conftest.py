import json
from pathlib import Path

import pytest

import pinochle_sim as ps
from tests.fits import small_fit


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
    return small_fit(out=tmp_path_factory.mktemp("calibration")).out
