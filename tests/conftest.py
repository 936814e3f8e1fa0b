import gc
import shutil
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

import pinochle_sim as ps
from pinochle_sim._cli.main import main
from pinochle_sim._present import chart_process

# As in the command line. The collector would walk all of Numba's objects again and again.
gc.set_threshold(200_000)

# The same examples every time, and no deadline, since a first call may compile.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

pytest.register_assert_rewrite(
    "tests.browser", "tests.cli.play.matches", "tests.reference", "tests.tables"
)


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _charts_in_this_process(monkeypatch):
    """A new one takes a second to start. The tests that run Python afresh still use that."""
    monkeypatch.setattr(chart_process, "_drawn_apart", chart_process._drawn_here)


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def pinsim(monkeypatch, capsys):
    """Run a command in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["pinsim", *arguments])
        with pytest.raises(SystemExit) as leaving:
            main()
        return Result(leaving.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def contracts():
    """An ordinary run, as a log has it."""
    rows = ps.simulate(4000, seed=8, detail="full").hands.collect().to_dicts()
    return [
        {
            "hand": row[f"dealt_{row['bidder'].lower()}"],
            "calls": row["auction"],
            "trump": row["trump"],
            "bid": row["bid"],
            "made": row["made"],
        }
        for row in rows
    ]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
