import errno
import hashlib
import json
import os
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import pinochle_sim as ps
from pinochle_sim._runs.store.manifest import Manifest

TABLES = ["bid_success", "meld_frequency", "set_rates"]


def files(folder):
    return sorted(p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file())


def manifest_of(folder):
    return json.loads(Path(folder, "manifest.json").read_text())


@pytest.mark.parametrize("unit", ["hands", "matches"])
@pytest.mark.parametrize("detail", ["summary", "hands", "full"])
def test_the_manifest_lists_every_file(unit, detail):
    run = ps.simulate(**{unit: 50}, seed=4, out="a", detail=detail, ew="easy", min_bid=200)
    parts = ["hands"] * (detail != "summary") + ["matches"] * (unit == "matches")
    expected = [f"{name}.parquet" for name in TABLES] + [
        f"{p}/part-000000000.parquet" for p in parts
    ]
    assert files("a") == sorted([*expected, "manifest.json"])

    manifest = manifest_of("a")
    assert (manifest["format_version"], manifest["release"]) == (1, ps.__version__)
    assert (manifest["seed"], manifest["chunks_done"], manifest["finished"]) == (4, 1, True)
    assert (manifest["rules"]["min_bid"], manifest["bots"]["W"]["name"]) == (200, "easy")
    assert sorted(part["path"] for part in manifest["parts"]) == sorted(expected)
    for part in manifest["parts"]:
        data = Path("a", part["path"]).read_bytes()
        assert part["sha256"] == hashlib.sha256(data).hexdigest()
        assert part["rows"] == pl.read_parquet(data).height
    for name in TABLES:
        assert_frame_equal(pl.read_parquet(f"a/{name}.parquet"), getattr(run, name))


@pytest.mark.parametrize("out", ["a/b/c", "née [1] *", "seed=3"])
def test_a_run_loads_as_it_was_played(out, monkeypatch):
    played, loaded = ps.simulate(matches=50, seed=4, out=out), ps.load_run(Path(out))
    assert (loaded.seed, loaded.out, loaded.set_rate) == (4, Path(out), played.set_rate)
    monkeypatch.chdir("..")
    in_memory = ps.simulate(matches=50, seed=4)
    assert_frame_equal(loaded.hands, in_memory.hands)
    assert_frame_equal(loaded.matches, in_memory.matches)


def test_a_run_with_no_folder_writes_nothing():
    assert ps.simulate(10).out is None
    assert not list(Path().iterdir())


def test_a_table_that_was_not_kept_is_explained():
    run = ps.simulate(10, seed=1, detail="summary")
    with pytest.raises(ValueError, match="seed 1 and the detail 'hands'"):
        _ = run.hands
    with pytest.raises(ValueError, match="separate hands"):
        _ = run.matches


@pytest.mark.parametrize("name", ["notes.txt", ".hidden", "manifest.json"])
def test_a_folder_that_holds_anything_is_left_alone(name):
    Path("a").mkdir()
    Path("a", name).write_text("mine")
    with pytest.raises(ValueError, match="not empty"):
        ps.simulate(10, out="a")
    assert (files("a"), Path("a", name).read_text()) == ([name], "mine")


def test_an_empty_folder_is_used():
    Path("a").mkdir()
    assert ps.simulate(10, out="a").finished


def fill_disk_at(monkeypatch, name):
    replace = Path.replace

    def failing(path, target):
        if target.name == name:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", failing)


def test_a_full_disk_leaves_whole_parts_and_their_tallies(monkeypatch, caplog):
    fill_disk_at(monkeypatch, "part-000000001.parquet")
    with pytest.raises(ps.PinsimError, match=r"part-000000001\.parquet': No space left"):
        ps.simulate(600_000, seed=1, out="a")
    assert files("a") == ["hands/part-000000000.parquet", "manifest.json"]

    stopped = ps.load_run("a")
    assert "unfinished: it holds 262,144 of 600,000 hands" in caplog.text
    assert repr(stopped) == "<Unfinished run of 262,144 of 600,000 hands with seed 1>"
    whole = ps.simulate(262_144, seed=1)
    assert_frame_equal(stopped.hands, whole.hands)
    assert_frame_equal(stopped.set_rates, whole.set_rates)


def test_a_run_that_kept_nothing_frees_its_folder(monkeypatch):
    fill_disk_at(monkeypatch, "part-000000000.parquet")
    with pytest.raises(ps.PinsimError):
        ps.simulate(10, out="a")
    assert not Path("a").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [(Path.unlink, "is missing"), (lambda p: p.write_text(""), "is empty")],
)
def test_a_damaged_part_is_never_skipped(damage, message):
    ps.simulate(10, out="a")
    damage(Path("a/hands/part-000000000.parquet"))
    with pytest.raises(ValueError, match=rf"part-000000000\.parquet .*{message}"):
        _ = ps.load_run("a").hands


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text[:100], "is damaged"),
        (lambda text: "[]", "is damaged"),
        (lambda text: text.replace('"seed"', '"weed"'), "is damaged"),
        (lambda text: text.replace('"count": 10', '"count": "ten"'), "is damaged"),
        (lambda text: text.replace('"hands/part', '"../part'), "is damaged"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 9'), "version 9"),
    ],
)
def test_a_bad_manifest_is_refused(edit, message):
    ps.simulate(10, out="a")
    Path("a/manifest.json").write_text(edit(Path("a/manifest.json").read_text()))
    with pytest.raises(ValueError, match=message):
        ps.load_run("a")


def test_a_folder_that_is_no_run_is_refused():
    with pytest.raises(ValueError, match=r"it has no manifest\.json"):
        ps.load_run(".")
    with pytest.raises(ValueError, match="no such folder"):
        ps.load_run("nowhere")


def test_long_matches_and_long_auctions_make_small_chunks():
    reckless = "standard:boldness=3000"
    run = ps.simulate(matches=12, seed=1, ns=reckless, ew=reckless, detail="full")
    assert max(part.rows for part in run._manifest.parts) < 6000 < run.hand_count


def test_more_rows_than_polars_can_count_are_refused_with_the_remedy(monkeypatch):
    run = ps.simulate(matches=2, seed=1)
    (part,) = run._manifest.parts_of("hands")
    monkeypatch.setattr(pl, "get_index_type", lambda: pl.UInt32)
    monkeypatch.setattr(Manifest, "parts_of", lambda *_: [part._replace(rows=2**31)] * 2)
    for table in ("hands", "matches"):
        with pytest.raises(ps.PinsimError, match=rf"4,294,967,296 {table}.*polars\[rt64\]"):
            getattr(run, table)
    monkeypatch.setattr(pl, "get_index_type", lambda: pl.UInt64)
    assert isinstance(run.hands, pl.LazyFrame)
