"""Stopping a run at any moment, damaging it, and taking it up again."""

import errno
import json
import os
import shutil
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import pinochle_sim as ps
from pinochle_sim._lab import paired_play
from pinochle_sim._runs import simulate
from pinochle_sim._runs.store import writer

PLAN = {"seed": 1, "ew": "easy", "min_bid": 200}


@pytest.fixture(autouse=True)
def _small_chunks(monkeypatch):
    monkeypatch.setattr(simulate, "_HANDS_IN_CHUNK", 128)
    monkeypatch.setattr(simulate, "_HANDS_IN_FULL_CHUNK", 128)
    monkeypatch.setattr(paired_play, "_HANDS_IN_CHUNK", 256)
    monkeypatch.setattr(writer, "_SAVING_SHARE", 1e-9)  # As in a long run, the journal is used.


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def assert_same_tables(folder, whole):
    """As a reader with no pinsim finds them."""
    assert {path.name for path in Path(folder).iterdir()} == {p.name for p in Path(whole).iterdir()}
    for path in Path(whole).iterdir():
        if path.name != "manifest.json":
            assert_frame_equal(pl.read_parquet(Path(folder, path.name)), pl.read_parquet(path))
    one, two = (json.loads(Path(each, "manifest.json").read_text()) for each in (folder, whole))
    assert all(one[key] == two[key] for key in ("count", "finished", "tallies", "standouts"))


def crashes(play):
    """Copies of the folder `run`, as a kill just before each change to it would leave it."""
    copies = []

    def copying(method):
        def call(path, *arguments, **options):
            if path.is_relative_to(Path("run").absolute()) and "rb" not in arguments:
                copies.append(shutil.copytree("run", f"crash{len(copies)}"))
            return method(path, *arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in ("open", "replace", "unlink"):
            patch.setattr(Path, name, copying(getattr(Path, name)))
        play()
    return copies


def stop_at(chunk, play):
    def replace(path, target, usual=Path.replace):
        if target.name == f"part-{chunk:09}.parquet":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return usual(path, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        with pytest.raises(ps.PinsimError, match=r"No space left.*--resume"):
            play()


@pytest.mark.parametrize(
    "size",
    [pytest.param({"hands": 450}, marks=pytest.mark.slow), {"matches": 30, "detail": "full"}],
)
def test_a_run_killed_at_any_moment_resumes_to_the_same_bytes(size):
    for crash in crashes(lambda: ps.simulate(out="run", **size, **PLAN)):
        if Path(crash, "manifest.json").exists():
            kept = json.loads(Path(crash, "manifest.json").read_text())["chunks_done"]
            stopped, parts = ps.load_run(crash), len(list(Path(crash).glob("hands/*.parquet")))
            assert max(kept, parts - 1) <= stopped._manifest.chunks_done  # Only one was in flight.
            assert stopped.hands.collect().height == stopped.hand_count
        ps.simulate(out=crash, resume=True, **size, **PLAN)
        assert contents(crash) == contents("run")


def test_so_does_an_extension():
    ps.simulate(200, out="run", **PLAN)
    ps.simulate(500, out="whole", **PLAN)
    for crash in [*crashes(lambda: ps.simulate(500, out="run", resume=True)), "run"]:
        ps.simulate(500, out=crash, resume=True)
        assert_same_tables(crash, "whole")


@pytest.mark.parametrize("tail", [b'{"chunks_done": 4, "tal', b"\0\0\0\n"])
def test_a_torn_journal_costs_only_its_last_line(tail):
    copies = crashes(lambda: ps.simulate(600, out="run", **PLAN))
    crash = next(c for c in copies if Path(c, ".journal").exists())
    before = ps.load_run(crash).hand_count
    with Path(crash, ".journal").open("ab") as journal:
        journal.write(tail)
    assert ps.load_run(crash).hand_count == before == 256
    ps.simulate(out=crash, resume=True)
    assert contents(crash) == contents("run")


@pytest.mark.parametrize(
    "plan",
    [
        {"hands": 600, "detail": "full", "rules": {"throw_in": True}, "ns": "easy:partner=random"},
        {"hands": 600, "fix": {"S": "AS AS"}, "bid": 300, "west": "standard:boldness=10"},
    ],
)
def test_after_a_full_disk_it_needs_only_its_folder(plan):
    stop_at(2, lambda: ps.simulate(out="run", **plan))
    run = ps.simulate(out="run", resume=True)
    ps.simulate(out="whole", seed=run.seed, **plan)
    assert contents("run") == contents("whole")


@pytest.mark.parametrize(("unit", "detail"), [("hands", "summary"), ("matches", "hands")])
def test_a_finished_run_can_be_extended_again_and_again(pinsim, unit, detail):
    for count in (1, 130, 131, 300):
        ps.simulate(**{unit: count}, detail=detail, out="run", resume=True, **PLAN)
    ps.simulate(**{unit: 300}, detail=detail, out="whole", **PLAN)
    assert_same_tables("run", "whole")
    for number in ("0", "129", "130", "299"):
        where = ["--match", number, "--hand", "0"] if unit == "matches" else ["--hand", number]
        assert pinsim("replay", "run", *where) == pinsim("replay", "whole", *where)


def test_a_stopped_extension_has_no_outdated_tables():
    ps.simulate(200, out="run", **PLAN)
    stop_at(2, lambda: ps.simulate(900, out="run", resume=True))
    assert repr(ps.load_run("run")) == "<Unfinished run of 200 of 900 hands with seed 1>"
    stop_at(3, lambda: ps.simulate(out="run", resume=True))
    assert not Path("run/set_rates.parquet").exists()
    assert repr(ps.load_run("run")) == "<Unfinished run of 328 of 900 hands with seed 1>"


def test_an_unfinished_run_can_be_finished_early():
    stop_at(2, lambda: ps.simulate(900, out="run", **PLAN))
    ps.simulate(256, out="run", resume=True)
    ps.simulate(256, out="whole", **PLAN)
    assert contents("run") == contents("whole")


@pytest.mark.parametrize(
    "plan", [{"deals": 700, "by": "aces", "top": 3}, {"matches": 90}, {"precision": 30}]
)
def test_a_comparison_resumes(plan):
    ps.compare("standard", "easy", seed=2, out="whole", **plan)
    stop_at(2, lambda: ps.compare("standard", "easy", seed=2, out="run", **plan))
    assert not ps.load_comparison("run").finished
    ps.compare("standard", "easy", out="run", resume=True)
    assert contents("run") == contents("whole")


def test_a_comparison_can_be_made_more_precise_or_longer():
    def compare(out, **plan):
        return ps.compare("standard", "easy", seed=2, out=out, resume=True, **plan)

    loose = compare("run", precision=60).deals
    assert compare("run").deals == compare("run", precision=60).deals == loose
    assert compare("run", precision=30).deals == compare("tight", precision=30).deals > loose
    assert compare("run", deals=4000).margin == compare("long", deals=4000).margin
    assert_same_tables("run", "long")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 2}, "its seed is 1, not 2"),
        (
            {"min_bid": 250, "detail": "full"},
            "its detail is hands, not full; its rule min_bid is 200",
        ),
        ({"rules": {"min_bid": 200, "aces": 90}}, "its rule aces is 100, not 90. Give"),
        ({"ew": "random"}, "its bot for E and W is easy, not random"),
        ({"south": "standard:feed=ten"}, "its bot for S is standard, not standard:feed=ten"),
        ({"matches": 500}, "its unit is hands, not matches"),
        ({"dealer": "N"}, "its --dealer is unset, not N"),
        ({"hands": 100}, "already holds 200 hands"),
    ],
)
def test_another_run_is_refused_with_what_differs(change, cause):
    ps.simulate(200, out="run", **PLAN)
    before = contents("run")
    with pytest.raises(ValueError, match=cause):
        ps.simulate(out="run", resume=True, **change)
    assert contents("run") == before


def test_an_edited_bot_is_refused():
    Path("mine.py").write_text("def play(view):\n    return view.legal[0]\n")
    ps.simulate(3, ns="mine.py", out="run")
    Path("mine.py").write_text("def play(view):\n    return view.legal[-1]\n")
    with pytest.raises(ValueError, match=r"the bot mine\.py has changed"):
        ps.simulate(6, out="run", resume=True)


def test_there_must_be_something_to_resume():
    ps.compare("easy", "easy", deals=1, out="other")
    for plan, cause in [
        ({}, "name its folder"),
        ({"out": "nowhere"}, "no run in 'nowhere'"),
        ({"out": "other"}, "holds a comparison"),
        ({"out": ".", "hands": 5}, "has no manifest"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ps.simulate(resume=True, **plan)
    assert [path.name for path in Path().iterdir()] == ["other"]


DAMAGE = {
    "hands/part-000000000.parquet": ("missing", lambda data: None),
    "matches/part-000000001.parquet": ("empty", lambda data: b""),
    "hands/part-000000002.parquet": ("truncated", lambda data: data[:-9]),
    "matches/part-000000002.parquet": ("altered", lambda data: data[:9] + b"?" + data[10:]),
    "set_rates.parquet": ("altered", lambda data: data + b"!"),
}


def test_verify_names_each_fault_and_resume_mends_it(pinsim):
    ps.simulate(matches=80, out="run", **PLAN)
    Path("run/notes.txt").write_text("mine")
    before = contents("run")
    assert pinsim("verify", "run").code == 0
    for name, (_, damage) in DAMAGE.items():
        data = damage(before[name])
        Path("run", name).unlink() if data is None else Path("run", name).write_bytes(data)

    code, out, _ = pinsim("verify", "run", "--json")
    found = {each["path"]: each["fault"] for each in json.loads(out)["faults"]}
    assert (code, found) == (1, {name: fault for name, (fault, _) in DAMAGE.items()})
    remedy = pinsim("verify", "run").out.rpartition("To make those again: pinsim ")[2]
    assert "No hands were left to play" in pinsim(*remedy.split()).out
    assert contents("run") == before


def test_no_reader_takes_a_flipped_bit_or_a_struck_part_for_data(pinsim):
    ps.simulate(300, out="run", **PLAN)
    part = Path("run/hands/part-000000001.parquet")
    part.write_bytes(DAMAGE["matches/part-000000002.parquet"][1](part.read_bytes()))
    with pytest.raises(ValueError, match=r"part-000000001\.parquet is altered"):
        _ = ps.load_run("run").hands
    for command in ("stats run --by dealer", "replay run --hand 200"):
        assert "part-000000001.parquet is altered" in pinsim(*command.split()).err

    manifest = json.loads(Path("run/manifest.json").read_text())
    del manifest["parts"][1]
    Path("run/manifest.json").write_text(json.dumps(manifest))
    assert "manifest.json' is damaged" in pinsim("verify", "run").err


def test_a_stopped_comparison_takes_a_precision_in_place_of_its_count(pinsim):
    stop_at(1, lambda: ps.compare("standard", "easy", deals=300, seed=2, out="run"))
    assert pinsim("compare", "--out", "run", "--resume", "--precision", "30").code == 0
    whole = ps.compare("standard", "easy", precision=30, seed=2)
    assert ps.load_comparison("run").deals == whole.deals > 300


def test_from_another_folder_a_bot_file_is_named_again(monkeypatch):
    Path("mine.toml").write_text('bot = "easy"')
    ps.simulate(5, ns="mine.toml", out="run")
    monkeypatch.chdir("run")
    with pytest.raises(ValueError, match="name its bots again"):
        ps.simulate(9, out=".", resume=True)
    assert ps.simulate(9, ns="../mine.toml", out=".", resume=True).hand_count == 9


def test_resuming_removes_no_file_that_is_not_the_runs():
    stop_at(1, lambda: ps.simulate(200, out="run"))
    for name in ("part-000000099.parquet", "part-000000002.parquet"):
        Path("run/hands", name).write_text("mine")
        ps.simulate(out="run", resume=True)
        assert Path("run/hands", name).read_text() == "mine"


def test_verify_names_a_file_that_other_readers_would_count(pinsim):
    ps.simulate(5, out="run")
    shutil.copy("run/hands/part-000000000.parquet", "run/hands/part-000000000 (1).parquet")
    code, out, _ = pinsim("verify", "run")
    assert (code, "(1).parquet  unlisted" in out) == (1, True)


def test_a_part_that_comes_out_differently_is_not_put_in(monkeypatch):
    Path("moody.py").write_text("import os\ndef name_trump(view):\n    return os.environ['MOOD']\n")
    monkeypatch.setenv("MOOD", "S")
    ps.simulate(4, ns="moody.py", ew="moody.py", out="run")
    Path("run/hands/part-000000000.parquet").unlink()
    monkeypatch.setenv("MOOD", "C")
    with pytest.raises(ps.PinsimError, match="came out differently"):
        ps.simulate(out="run", resume=True)
    assert not list(Path("run/hands").iterdir())


def test_an_unfinished_run_is_labelled_everywhere(pinsim):
    stop_at(2, lambda: ps.simulate(900, out="run", **PLAN))
    for command in (
        "stats run",
        "stats run --by bid --format csv",
        "replay run --hand 1",
        "verify run",
    ):
        code, out, _ = pinsim(*command.split())
        assert (code, "unfinished" in out) == (0, True), command
    for command in ("stats run", "replay run --hand 1", "verify run"):
        assert '"finished": false' in pinsim(*command.split(), "--json").out


@pytest.mark.parametrize(("free", "warned"), [(30_000, True), (3_000_000, False)])
def test_a_disk_that_is_too_small_is_warned_of_first(monkeypatch, caplog, free, warned):
    usage = shutil.disk_usage(".")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    stop_at(1, lambda: ps.simulate(2000, out="run", **PLAN))
    assert ("has 30.0 kB free" in caplog.text, "Warning" in caplog.text) == (warned, warned)
