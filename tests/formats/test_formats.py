"""Files of each format version, which every later release must open whole.

Never write these again. A new version gets a new folder beside them.
"""

import html
import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import pinochle_sim as ps
from pinochle_sim._bots import parse
from pinochle_sim._hands.records import read
from pinochle_sim._runs.store import manifest
from pinochle_sim._search.bid_model import model_file
from tests.runs.replay.diagrams import compasses

VERSIONS = sorted(path for path in Path(__file__).parent.iterdir() if path.name.isdigit())
RUNS = [path.parent for version in VERSIONS for path in sorted(version.glob("*/manifest.json"))]
each_version = pytest.mark.parametrize("folder", VERSIONS, ids=lambda path: path.name)


def test_every_version_so_far_has_its_files():
    newest = max(each.FORMAT_VERSION for each in (manifest, model_file, parse, read))
    assert [int(path.name) for path in VERSIONS] == list(range(1, newest + 1))
    assert len(RUNS) >= 4 * len(VERSIONS)


@pytest.mark.parametrize("run", RUNS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_every_part_of_a_folder_is_checked(pinsim, run):
    assert pinsim("verify", str(shutil.copytree(run, "run"))).code == 0
    parts = list(Path("run").rglob("*.parquet"))
    for part in parts:
        part.write_bytes(part.read_bytes()[::-1])
    faults = json.loads(pinsim("verify", "run", "--json").out)["faults"]
    assert {Path("run", each["path"]) for each in faults} == {*parts} != set()


@pytest.mark.parametrize(
    ("run", "finding"),
    [
        ("1/simulation", "Bidders made 100.0% of 8 contracts"),
        ("1/extended", "Bidders made 70.0% of 20 contracts"),
        ("1/comparison", "by 289.8 points a hand"),
        ("1/sweep", "No row is above boldness=0"),
        ("1/e0c88c6/calibration", "its lead is +7.5 points a hand"),
    ],
)
def test_a_report_gives_the_stored_figures(pinsim, run, finding):
    out = pinsim("report", str(Path(__file__).parent / run), "--out", "page.html", "--json").out
    assert finding in " ".join(json.loads(out)["findings"])
    assert finding in html.unescape(Path("page.html").read_text(encoding="utf-8"))


@each_version
@pytest.mark.parametrize("name", ["simulation", "extended"])
def test_a_run_gives_all_that_it_stored(pinsim, folder, name):
    run = ps.load_run(folder / name)
    stored = {
        path.stem: pl.read_parquet(path) for path in run.out.iterdir() if path.suffix != ".json"
    }
    assert len(stored) >= 4
    for table, rows in stored.items():
        assert_frame_equal(getattr(run, table).lazy().select(rows.columns).collect(), rows)
    rows = json.loads(pinsim("stats", str(run.out), "--by", "side", "--json").out)["rows"]
    assert sum(row["made_count"] for row in rows) == stored["hands"]["made"].sum()


@each_version
def test_a_stored_hand_is_told_as_it_was_played(pinsim, folder):
    told = pinsim("replay", str(folder / "simulation"), "--match", "0", "--hand", "0").out
    first = ps.load_run(folder / "simulation").hands.collect().row(0, named=True)
    assert compasses(told)[0]["N"] == first["dealt_n"]
    assert f"sends {first['sent']}" in told


@each_version
def test_a_comparison_gives_all_that_it_stored(folder):
    comparison = ps.load_comparison(folder / "comparison")
    assert comparison.margin == pytest.approx(comparison.pairs.collect()["margin"].mean())
    assert (comparison.top.height, comparison.by["deals"].sum()) == (2, 20)


@each_version
def test_a_model_rules_and_a_bot_still_mean_the_same(folder):
    advice = ps.suggest_bid("A9.AATKQ.KQ9.AJ", model=folder / "model.json")
    assert (advice.trump, advice.make_chance("H", 400)) == ("H", pytest.approx(0.716, abs=1e-3))
    assert ps.count_meld(".AATTKKQQJJ99..", "H", rules=folder / "rules.toml").total == 1020
    ps.simulate(1, ns=folder / "bot.toml", out="run")
    settings = json.loads(Path("run/manifest.json").read_text())["bots"]["N"]["settings"]
    assert (settings["boldness"], settings["feed"]) == (10, "ten")
    assert Path(settings["estimator"]) == folder / "model.json"


@each_version
def test_a_game_record_gives_its_hands(folder):
    hands = ps.replay(folder / "game.txt").to_dict()["hands"]
    run = ps.simulate(matches=1, seed=1, ew="easy", detail="full", rules={"target": 500})
    rows = run.hands.collect().to_dicts()
    assert len(hands) == len(rows) > 1
    assert all(hand.items() <= row.items() for hand, row in zip(hands, rows, strict=True))
    assert ps.Game.load(folder / "game.txt").result()["plays"] == rows[-1]["plays"]
