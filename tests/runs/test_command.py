import json
import re
from pathlib import Path

import pytest

import pinochle_sim as ps


def test_json_is_the_run(pinsim):
    code, out, _ = pinsim("simulate", "--hands", "2k", "--seed", "3", "--out", "a", "--json")
    result, run = json.loads(out), ps.load_run("a")
    assert (code, result["hands"], result["seed"], result["out"]) == (0, 2000, 3, "a")
    assert (result["set_rate"], result["mean_bid"]) == (run.set_rate, run.mean_bid)
    assert result["ci_low"] < result["sets"] / 2000 < result["ci_high"]


def test_the_summary_is_the_run(pinsim):
    out = pinsim("simulate", "--matches", "500", "--ew", "easy", "--out", "[bold]a").out
    run = ps.load_run("[bold]a")
    won = (run.matches.collect()["winner"] == "NS").sum()
    assert f"500 matches ({run.hand_count:,} hands): standard (NS) against easy" in out
    assert f"seed {run.seed}" in out
    assert re.search(rf"Matches won by NS +{won / 5:.1f}% .* {won}\n", out)
    assert re.search(rf"Contracts set +{run.set_rate:.1%}", out)
    assert out.endswith("Saved in [bold]a\n")
    assert "\x1b" not in out


def test_runs_with_no_folder_named_each_get_their_own(pinsim):
    folders = {json.loads(pinsim("simulate", "--hands", "1", "--json").out)["out"] for _ in "abc"}
    assert len(folders) == 3
    assert all(ps.load_run(folder).finished for folder in folders)


@pytest.mark.parametrize("unit", ["--hands", "--matches"])
def test_the_smallest_run_has_a_summary(pinsim, unit):
    code, out, _ = pinsim("simulate", unit, "1")
    assert code == 0
    assert "too few to say" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--ns standrad", "Did you mean 'standard'"),
        ("--hands 0", "from 1 to"),
        ("--hands -5", "from 1 to"),
        ("--matches 1e30", "from 1 to"),
        ("--hands lots", "whole number"),
        ("--hands 5 --matches 5", "not both"),
        ("--pass-cards 5", "4, 3, 2, 1 or 0"),
        ("--seed x", "seed must be a whole number"),
        ("--hnads 5", "--hands"),
        ("--out file", "is a file"),
        ("--out file/run", "Cannot write to the folder"),
        ("--out .", "not empty"),
    ],
)
def test_bad_input_writes_nothing(pinsim, arguments, message):
    Path("file").touch()
    code, out, err = pinsim("simulate", *arguments.split())
    assert (code, out) == (2, "")
    assert message in re.sub(r"\x1b\[[\d;]*m", "", err)
    assert list(Path().iterdir()) == [Path("file")]
