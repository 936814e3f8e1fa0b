"""A bot is its data as well as its code."""

import json
from pathlib import Path

import numpy as np
import pytest

import pinochle_sim as ps
from pinochle_sim._runs import simulate
from tests.runs.store.test_resume import contents

PLAY = "def play(view):\n    return view.legal[{}]\n"
BOTS = {
    "at set-up": f"import numpy\nW = numpy.load('w.npy')\n{PLAY.format('W[0]')}",
    "by a module": f"from loader import W\n{PLAY.format('W[0]')}",
    "in a decision": "import numpy\n" + PLAY.format("numpy.load('w.npy')[0]"),
}


def weigh(place):
    np.save("w.npy", np.array([place]))


def written(how):
    weigh(0)
    Path("loader.py").write_text("import numpy\nW = numpy.load('w.npy')\n")
    Path("mine.py").write_text(BOTS[how])
    return "mine.py"


@pytest.mark.parametrize("detail", ["summary", "hands"])
@pytest.mark.parametrize("how", BOTS)
def test_resuming_never_mixes_two_players(monkeypatch, how, detail):
    monkeypatch.setattr(simulate, "_HANDS_IN_CHUNK", 8)
    plan = {"ns": written(how), "seed": 1, "detail": detail}
    for count in (1, 20):
        ps.simulate(count, out="run", resume=True, **plan)
    before = contents("run")
    weigh(-1)
    cause = "hands 1 to 8 came out differently" if how == "in a decision" else "has changed since"
    for named in (plan, {}):
        with pytest.raises(ValueError, match=cause):
            ps.simulate(30, out="run", resume=True, **named)
        assert contents("run") == before
    weigh(0)
    resumed = ps.simulate(30, out="run", resume=True)
    assert resumed._manifest.tallies == ps.simulate(30, **plan)._manifest.tallies


def test_a_bot_that_never_repeats_itself_can_still_be_resumed(caplog):
    Path("wild.py").write_text("import random\n" + PLAY.format("random.randrange(len(view.legal))"))
    ps.simulate(40, ns="wild.py", out="run")
    assert ps.simulate(50, out="run", resume=True).hand_count == 50
    assert "do not repeat their own play" in caplog.text


@pytest.mark.parametrize("how", ["at set-up", "by a module"])
def test_other_weights_play_at_once_and_are_not_pooled(pinsim, how):
    bot, scores = written(how), []
    for number, place in enumerate((0, -1, 0)):
        weigh(place)
        scores.append(ps.compare(bot, "standard", deals=20, seed=1).margin)
        ps.simulate(5, ns=bot, seed=number, out=f"r{number}")
    assert scores[0] == scores[2] != scores[1]
    rows = json.loads(pinsim("stats", "r0", "r1", "r2", "--show", "bid", "--json").out)["rows"]
    assert [row["run"] for row in rows] == ["r0 + r2", "r1"]


def test_weights_that_change_during_a_run_stop_it(monkeypatch):
    def store(*arguments, usual=simulate.File.parquet):
        weigh(-1)
        return usual(*arguments)

    monkeypatch.setattr(simulate, "_HANDS_IN_CHUNK", 8)
    monkeypatch.setattr(simulate.File, "parquet", store)
    with pytest.raises(ps.PinsimError, match=r"in hand \d+ .*w\.npy' has changed since the run"):
        ps.simulate(20, ns=written("at set-up"), out="run")
    assert ps.load_run("run").hand_count == 8


def test_a_file_that_a_bot_writes_is_not_its_data():
    Path("count").write_text("x")
    Path("mine.py").write_text(
        "import pathlib\ncount = pathlib.Path('count')\ncount.write_text(count.read_text() + 'x')\n"
        + PLAY.format(0)
    )
    ps.simulate(3, ns="mine.py", out="run")
    assert ps.simulate(6, out="run", resume=True).hand_count == 6


def test_an_objects_long_arrays_count_in_full():
    class Weighted:
        def __init__(self, place):
            self.layers = [np.zeros(5000, int)]
            self.layers[0][2500] = place

        def play(self, view):
            return view.legal[self.layers[0][2500]]

    ps.simulate(3, ns=Weighted(0), out="run")
    with pytest.raises(ValueError, match="Weighted has changed since"):
        ps.simulate(6, ns=Weighted(-1), out="run", resume=True)
    assert ps.simulate(6, ns=Weighted(0), out="run", resume=True).hand_count == 6
