"""Every stored sample opens, and the bots that may improve are not needed for that.

`1/a066e90` was written by that commit, and `1/0.2.0` by that release.
"""

import shutil
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps

SAMPLES = Path(__file__).parent / "1"
FOLDERS = sorted(path.parent for path in SAMPLES.rglob("manifest.json"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda path: str(path.relative_to(SAMPLES)))
def test_a_folder_is_sound_and_gives_every_row(folder):
    assert ps.verify(shutil.copytree(folder, "run")).ok
    if (folder / "hands").exists() and folder.name != "killed":
        stored = pl.read_parquet(folder / "hands")
        assert ps.load_run("run").hands.select(stored.columns).collect().equals(stored)


def test_a_run_with_moves_is_told_from_them():
    folder = SAMPLES / "0.2.0" / "moves"
    told = ps.replay(folder, hand=2).to_dict()
    assert told["as_stored"]
    assert told["plays"] == pl.read_parquet(folder / "moves")["plays"][2]


def test_a_record_gives_the_hand_of_its_run():
    (hand,) = ps.replay(SAMPLES / "a066e90" / "hand.txt").to_dict()["hands"]
    stored = ps.load_run(SAMPLES / "a066e90" / "strong").hands.collect().row(2, named=True)
    assert all(hand[name] == stored[name] for name in ("bid", "meld_s", "score_ns", "score_ew"))


def test_a_sweep_gives_its_main_tables():
    folder = SAMPLES / "0.2.0" / "sweep"
    stored = pl.read_parquet(folder / "set_rates.parquet").sort(pl.all())
    assert ps.stats(folder).tables["set_rates"].drop("run").sort(pl.all()).equals(stored)
