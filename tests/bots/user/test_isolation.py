"""What one user's bot does to the process reaches no other bot, and none of the user's paths."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType

import pytest

import pinochle_sim as ps

IMPORTS = {
    "first": "import time, util\ntime.sleep(0.001)\ndef call(view): return util.CALL",
    "late": "def call(view):\n  import util\n  return util.CALL",
    "by name": "import importlib\ndef call(view): return importlib.import_module('util').CALL",
}


def two_bots(code):
    for folder, call in (("bold", "NotImplemented"), ("shy", "'P'")):
        Path(folder).mkdir()
        Path(folder, "util.py").write_text(f"import time\ntime.sleep(0.01)\nCALL = {call}")
        Path(folder, "bot.py").write_text(code)
    return "bold/bot.py", "shy/bot.py"


def margin(bots):
    return ps.compare(*bots, deals=10, seed=1).margin


class Shy:
    def call(self, view):
        return "P"


@pytest.mark.parametrize("how", IMPORTS)
def test_threads_give_what_one_thread_would(how):
    bots, right = two_bots(IMPORTS[how]), margin(["standard", Shy()])
    with ThreadPoolExecutor(4) as threads:
        margins = list(threads.map(margin, [bots, bots[::-1]] * 6))
    assert margins == [right, -right] * 6
    assert right > 0


def test_the_host_programs_module_of_the_same_name_is_neither_used_nor_lost(monkeypatch):
    monkeypatch.setitem(sys.modules, "util", hosts := ModuleType("util"))
    assert margin(two_bots(IMPORTS["first"])) == margin(["standard", Shy()])
    assert sys.modules["util"] is hosts


def test_a_bot_may_start_a_run_of_another_bot():
    _, shy = two_bots(IMPORTS["late"])
    Path("outer.py").write_text(
        f"import pinochle_sim\npinochle_sim.simulate(1, ns={shy!r})\ndef call(view): return 'P'"
    )
    assert margin(["outer.py", shy]) == 0


MOVES = {
    "at set-up": "import os\nos.chdir('den')\n"
    "def call(view):\n  open('bone').close()\n  return 'P'",
    "in a decision": "import os, pathlib\nDEN = pathlib.Path(__file__).with_name('den')\n"
    "def call(view):\n  os.chdir(DEN)\n  return 'P'",
}


@pytest.mark.parametrize("how", MOVES)
@pytest.mark.parametrize(
    ("command", "made"),
    [
        ("simulate --ns mover.py --ew other.toml --hands 3 --out run", "run/manifest.json"),
        ("simulate --ns mover.py --hands 3", "runs/*/manifest.json"),
        ("compare mover.py other.toml --deals 3 --out run", "run/manifest.json"),
        ("sweep boldness=0,10 --bot mover.py --deals 3 --out run", "run/sweep.parquet"),
    ],
)
def test_a_bot_that_changes_folder_moves_none_of_the_users_paths(pinsim, how, command, made):
    home = Path.cwd()
    Path("den").mkdir()
    Path("den/bone").touch()
    Path("mover.py").write_text(MOVES[how])
    Path("other.toml").write_text("bot = easy")
    code, _, err = pinsim(*command.split())
    assert (code, Path.cwd()) == (0, home), err
    assert len([*home.glob(made)]) == 1
    assert ps.ask("mover.py", ps.Game(1).view()) == "P"
    assert (Path.cwd(), [path.name for path in Path("den").iterdir()]) == (home, ["bone"])
