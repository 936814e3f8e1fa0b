"""What the first release stored replays, resumes, mends and pools with what this one plays.

The folder `1/e0c88c6` was written by that commit. `killed` is a copy taken in the middle of a
write, and it and `own-summary` have chunks of about 16 hands.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import pinochle_sim as ps
from pinochle_sim._runs.store import manifest

SAMPLES = Path(__file__).parent / "1" / "e0c88c6"
PLANS = {
    "hands": {
        "ns": "standard:feed=ten,partner=easy",
        "ew": "random",
        "rules": {"throw_in": True, "aces": 90, "pass_cards": 3},
    },
    "killed": {"ew": "easy"},
    "own": {"ns": "bots/mine.py", "ew": "bots/mixed.toml"},
    "own-summary": {"ns": "bots/mine.py", "detail": "summary"},
    "own-by-name": {"ns": "bots/by_name.py"},
}
# Nothing in these runs tells which module it imported by name, so it is run only if it is named.
NAMED = {"own-by-name": ["--ns", "bots/by_name.py"]}
each_run = pytest.mark.parametrize("name", PLANS)


@pytest.fixture(autouse=True)
def _in_a_copy_for_a_later_release(monkeypatch):
    shutil.copytree(SAMPLES, ".", dirs_exist_ok=True)
    monkeypatch.setattr(manifest, "__version__", "9.0.0")


def unit_of(name):
    return "matches" if name == "killed" else "hands"


def of_hands(run):
    """That release kept no sums by match."""
    return {key: n for key, n in run._manifest.tallies.items() if not key.startswith("by_match/")}


def answer(pinsim, *arguments):
    code, out, err = pinsim(*arguments, "--json")
    assert code == 0, err
    return json.loads(out)


@pytest.mark.parametrize("name", [*PLANS, "comparison", "calibration"])
def test_it_is_sound(pinsim, name):
    assert answer(pinsim, "verify", name)["ok"]


@each_run
def test_a_hand_replays_as_stored(pinsim, name):
    trusted = ["--bot", NAMED[name][1]] if name in NAMED else []
    told = answer(pinsim, "replay", name, "--match", "0", "--hand", "2", *trusted)
    assert (told["as_stored"], told["bots_changed"]) == (True, [])


@each_run
def test_it_resumes_to_the_run_that_was_never_stopped(pinsim, name):
    size = unit_of(name)
    answer(pinsim, "simulate", "--out", name, "--resume", f"--{size}", "50", *NAMED.get(name, ()))
    whole, resumed = ps.simulate(**{size: 50}, seed=1, **PLANS[name]), ps.load_run(name)
    assert of_hands(resumed) == of_hands(whole)
    if name != "own-summary":
        assert_frame_equal(resumed.hands, whole.hands)
    assert answer(pinsim, "verify", name)["ok"]


@pytest.mark.parametrize("name", ["hands", "killed", "own"])
def test_a_lost_part_is_made_again_even_if_it_is_packed_otherwise(pinsim, monkeypatch, name):
    def pack(table, file, usual=pl.DataFrame.write_parquet, **_):
        usual(table, file, compression="lz4")

    monkeypatch.setattr(pl.DataFrame, "write_parquet", pack)
    part = min(Path(name).glob("*/part-*.parquet"))
    rows = pl.read_parquet(part)
    part.unlink()
    answer(pinsim, "simulate", "--out", name, "--resume")
    assert_frame_equal(pl.read_parquet(part), rows)
    assert answer(pinsim, "verify", name)["ok"]


@each_run
def test_it_pools_with_a_new_run(pinsim, name):
    new = ps.simulate(**{unit_of(name): 9}, seed=2, out="new", **PLANS[name])
    (row,) = answer(pinsim, "stats", name, "new", "--show", "made")["rows"]
    assert row["hands"] == ps.load_run(name).hand_count + new.hand_count


def test_a_comparison_of_an_older_expert_opens_and_says_which_release_can_go_on(pinsim):
    stored = pl.read_parquet("comparison/pairs")
    assert_frame_equal(ps.load_comparison("comparison").pairs.collect(), stored)
    for command in ("replay comparison --hand 4", "compare --out comparison --resume --deals 10"):
        said = " ".join("".join(pinsim(*command.split())[1:]).split())
        assert "played by pinsim 0.1.0. To use its bots, install that release" in said


def test_its_model_and_refitted_formula_still_bid():
    assert ps.suggest_bid("A9.AATKQ.KQ9.AJ", model="calibration").trump == "H"
    run = ps.simulate(20, ns="calibration/simple.toml", seed=1)
    fitted = Path("calibration/simple.toml").read_text()
    assert f"\nside_ace = {run._manifest.bots['N']['settings']['side_ace']}\n" in fitted


def test_changed_weights_are_noticed_though_the_run_lists_no_data(pinsim):
    np.save("bots/w.npy", np.arange(6))
    before = Path("own/manifest.json").read_bytes()
    code, _, err = pinsim("simulate", "--out", "own", "--resume", "--hands", "50")
    assert (code, "hands 0 to 19 came out differently" in err) == (2, True)
    assert Path("own/manifest.json").read_bytes() == before
    assert not answer(pinsim, "replay", "own", "--hand", "0")["as_stored"]


def test_a_summary_that_cannot_be_checked_says_so(caplog):
    assert ps.simulate(50, out="own-summary", resume=True).hand_count == 50
    assert "cannot check that they play as they did" in caplog.text


def test_weights_play_as_they_did(monkeypatch):
    monkeypatch.chdir(SAMPLES.with_name("a066e90"))
    run = ps.simulate(4, seed=1, ns="trained/bot.toml")
    assert run.hands.collect().equals(ps.load_run("by-weights").hands.collect())


def test_weights_of_version_2_play_as_they_did(monkeypatch):
    monkeypatch.chdir(SAMPLES.parents[1] / "weights-2")
    run = ps.simulate(matches=2, seed=1, ns="trained/bot.toml")
    assert run.hands.collect().equals(ps.load_run("by-weights").hands.collect())
