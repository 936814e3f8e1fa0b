"""A run's folder may come from anyone. Opening it runs and overwrites nothing unasked."""

import json
import os
import shutil
from pathlib import Path

import pytest

import pinochle_sim as ps
from tests.runs.store.test_resume import contents

MARKS = "import pathlib\npathlib.Path('ran').touch()\n"
BOT = f"{MARKS}def play(view):\n    return view.legal[0]\n"
REPLAY, RESUME = "replay run --hand 1", "simulate --out run --resume --hands 9"
each_command = pytest.mark.parametrize("command", [REPLAY, RESUME])
with_links = pytest.mark.skipif(os.name != "posix", reason="needs links")


def received(bot="mine.py", **more):
    Path("mine.py").write_text(BOT)
    ps.simulate(4, ns=bot, seed=1, out="run", **more)
    Path("ran").unlink()


def renamed(old, new):
    manifest = Path("run/manifest.json")
    manifest.write_text(manifest.read_text().replace(old, new))


@each_command
def test_the_file_that_is_run_is_named(pinsim, caplog, command):
    received()
    assert (pinsim(*command.split()).code, Path("ran").exists()) == (0, True)
    assert caplog.text.count(f"Running the bot file {str(Path('mine.py').resolve())!r}.") == 1


@each_command
@pytest.mark.parametrize("bot", ["mine.py", "easy:play=mine.py", "mine.toml"])
def test_a_file_that_is_not_the_one_that_played_is_never_imported(pinsim, command, bot):
    Path("mine.toml").write_text("bot = mine.py")
    received(bot)
    Path("mine.py").write_text(f"{BOT}# And now for something else.\n")
    before = contents("run")
    code, _, err = pinsim(*command.split())
    assert (code, Path("ran").exists(), contents("run")) == (2, False, before)
    assert f"the bot {bot} has changed since the run was played, so it was not run" in err


@each_command
@pytest.mark.parametrize("how", ["import helper", "__import__('hel' + 'per')"])
def test_nor_is_a_changed_module(pinsim, command, how):
    Path("helper.py").write_text("# Nothing yet.\n")
    Path("uses.py").write_text(f"{how}\n{BOT}")
    received("uses.py")
    Path("helper.py").write_text(MARKS)
    assert (pinsim(*command.split()).code, Path("ran").exists()) == (2, False)


@pytest.mark.parametrize(
    ("command", "detail"),
    [(REPLAY, "full"), ("simulate --out run --resume", "hands"), ("verify run", "hands")],
)
def test_no_file_is_run_where_the_rows_are_enough(pinsim, caplog, command, detail):
    received(detail=detail)
    if "--resume" in command:
        Path("run/set_rates.parquet").unlink()
    code = pinsim(*command.split()).code
    assert (code, "Running" in caplog.text, Path("ran").exists()) == (0, False, False)
    assert Path("run/set_rates.parquet").exists()


@with_links
@pytest.mark.parametrize(
    ("command", "naming"), [(REPLAY, "--bot {}"), (RESUME, "--north {}"), (RESUME, "--ns {}")]
)
@pytest.mark.parametrize("path", ["run/mine.py", "link/mine.py", "run/out/mine.py"])
def test_a_file_inside_the_folder_is_run_only_if_it_is_named(pinsim, command, naming, path):
    received()
    shutil.copy("mine.py", "run")
    Path("link").symlink_to("run")
    Path("run/out").symlink_to("..")
    renamed("mine.py", path)
    code, _, err = pinsim(*command.split())
    assert (code, Path("ran").exists()) == (2, False)
    assert f"the bot {path} is inside the run's folder" in err
    code, _, err = pinsim(*command.split(), *naming.format(path).split())
    assert (code, Path("ran").exists()) == (0, True), err


@each_command
def test_nor_is_a_module_inside_it(pinsim, command):
    received()
    Path("run/inner.py").write_text(MARKS)
    Path("mine.py").write_text("import run.inner\n")
    code, _, err = pinsim(*command.split())
    assert (code, Path("ran").exists()) == (2, False)
    assert "imports 'inner.py', which is inside the run's folder" in err


@with_links
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize(
    "name",
    [
        ".manifest.json.tmp",
        ".set_rates.parquet.tmp",
        "hands/.part-000000001.parquet.tmp",
        "hands/part-000000001.parquet",
        ".journal",
        ".pinsim-lock",
        ".pinsim-{process}.tmp",
    ],
)
def test_nothing_is_written_through_a_link_to_a_file(pinsim, link, name):
    ps.simulate(4, out="run")
    Path("precious").write_text("mine")
    link(Path("run", name.format(process=os.getpid())), Path("precious").absolute())
    if "{process}" in name:
        assert pinsim("stats", "run", "--list", "--out", "run/list.csv").code == 0
    else:
        refused = name == ".pinsim-lock" and link is Path.symlink_to
        assert pinsim(*RESUME.split()).code == 2 * refused
    assert Path("precious").read_text() == "mine"


@with_links
def test_nor_through_a_link_to_a_folder(pinsim):
    ps.simulate(4, out="run")
    Path("run/hands").rename("elsewhere")
    Path("run/hands").symlink_to("../elsewhere")
    Path("elsewhere/part-000000001.parquet").write_text("mine")
    before = contents("elsewhere")
    code, _, err = pinsim(*RESUME.split())
    assert (code, contents("elsewhere")) == (2, before)
    assert "hands' is a link that leads out of the run's folder" in err


@pytest.mark.parametrize(
    "edit",
    [
        lambda run: run["bots"]["N"].update(name=7),
        lambda run: run["bots"]["N"].update(data=["w.npy"]),
        lambda run: run["bots"]["N"]["settings"].update(play={}),
        lambda run: run.update(sample={"chunk": 5, "tallies": {}}),
    ],
)
def test_a_malformed_account_of_the_bots_is_damage(pinsim, edit):
    ps.simulate(4, out="run")
    edit(run := json.loads(Path("run/manifest.json").read_text()))
    Path("run/manifest.json").write_text(json.dumps(run))
    assert "manifest.json' is damaged" in pinsim(*RESUME.split()).err
