"""Other programs as bots, well behaved and not."""

import itertools
import re
import shlex
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from polars.testing import assert_frame_equal

import pinochle_sim as ps
from pinochle_sim._base.errors import PinsimError
from pinochle_sim._bots.protocol import connection
from pinochle_sim._runs import simulate
from tests.node import needs_node

EXAMPLES = Path(__file__).parents[3] / "examples"
PROGRAM = """
import json, os, subprocess, sys, time
open("pids", "a").write(f"{{os.getpid()}}\\n")
for line in sys.stdin:
    request = json.loads(line)
    view, answer = request["view"], {{"id": request["id"], "move": None}}
    {}
    print(json.dumps(answer), flush=True)
"""


def program(statement="pass"):
    Path("bot.py").write_text(PROGRAM.format(statement))
    return f"exec:{shlex.quote(sys.executable)} -S bot.py"


def rows(hands, **bots):
    return ps.simulate(hands, seed=5, detail="full", **bots).hands.collect()


def is_alive(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().split()[2] != "Z"


class LeadsAces:
    def play(self, view):
        aces = [card for card in view.legal if card[0] == "A"]
        return aces[0] if aces and not view.trick else NotImplemented


@needs_node
def test_the_example_plays_as_the_same_bot_in_python():
    played = rows(150, ns=f"exec:node {shlex.quote(str(EXAMPLES / 'node_bot.mjs'))}")
    assert_frame_equal(played, rows(150, ns=LeadsAces()))
    assert not played.equals(rows(150))


def test_a_served_bot_plays_as_itself():
    served = f"exec:{shlex.quote(sys.executable)} -m pinochle_sim serve easy"
    expected = rows(20, north="easy")
    assert_frame_equal(rows(20, north=served), expected)


def test_each_copy_hears_of_one_seat():
    rows(4, ns=program("open(f'seat{os.getpid()}', 'a').write(view['seat'])"))
    assert sorted("".join(set(file.read_text())) for file in Path().glob("seat*")) == ["N", "S"]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("time.sleep(60)", "no answer in 0.5 seconds"),
        ("print('x' * 10**7, end='')", "a line of over 65,536 bytes"),
        ("print('hello')", "wrote 'hello'"),
        ("print(json.dumps(answer))", "which was not waiting"),
        ("answer = {'id': answer['id'], 'error': 'no idea'}", "no idea"),
        ("answer['move'] = {}", "answered {}"),
        ("answer['move'] = 5", "5"),
        (
            "print(subprocess.Popen(['sleep', '60']).pid, file=open('pids', 'a')); sys.exit(4)",
            "exited with status 4",
        ),
    ],
)
def test_a_failure_names_the_hand_and_leaves_no_child(statement, cause, monkeypatch):
    if "sleep(60)" in statement:
        monkeypatch.setenv("PINSIM_BOT_SECONDS", "0.5")
    with pytest.raises(PinsimError) as caught:
        rows(2, east=program(statement))
    assert cause in str(caught.value)
    assert "hand " in str(caught.value)
    assert "'call'" in str(caught.value)
    pids = Path("pids").read_text().split() if Path("pids").exists() else []
    deadline = time.monotonic() + 5  # A signal to a grandchild takes a moment.
    while any(map(is_alive, pids)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not any(map(is_alive, pids))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("exec:", "Give a command"),
        ("exec:no-such-bot", "cannot be run"),
        ("exec:a 'b", "Cannot read"),
    ],
)
def test_a_command_that_cannot_start(name, cause):
    with pytest.raises(ValueError, match=cause):
        rows(1, ns=name)


def test_the_command_has_no_shell():
    rows(1, north=f"{program()} ; touch made $(touch made)")
    assert not Path("made").exists()


def test_a_stored_command_runs_only_when_it_is_named_again(pinsim):
    bot = program()
    whole = ps.simulate(6, seed=5, north=bot, out="run").hands.collect()
    Path("pids").unlink()
    replay = "replay", "run", "--hand", "1"
    assert "--bot" in pinsim(*replay).err
    next(Path("run").rglob("hands/**/*.parquet")).unlink()
    resume = "simulate", "--out", "run", "--resume"
    assert "only the run's own files name" in pinsim(*resume).err
    assert not Path("pids").exists()

    assert pinsim(*resume, "--north", bot).code == 0
    assert_frame_equal(ps.load_run("run").hands.collect(), whole)
    assert pinsim(*replay, "--bot", bot).code == 0


def test_a_crash_keeps_the_finished_chunks_for_the_command_that_it_prints(
    pinsim, monkeypatch, caplog
):
    monkeypatch.setattr(simulate.Simulation, "size_chunks", lambda _: 4)
    marked = " ".join(ps.Game(5, hand=11).view().hand)  # That hand's first call is North's.
    bot = program(f"' '.join(view['hand']) == {marked!r} and sys.exit(3)")
    options = "--hands", "12", "--seed", "5", "--workers", "1", "--north", bot, "--out", "run"
    code, _, error = pinsim("simulate", *options)
    assert (code, ps.load_run("run").hand_count) == (1, 8)
    assert "in hand 11" in error
    program()
    assert pinsim(*shlex.split(re.search("pinsim (simulate .*)", caplog.text)[1])).code == 0
    assert_frame_equal(ps.load_run("run").hands.collect(), ps.simulate(12, seed=5).hands.collect())


def test_a_program_may_finish_its_work_when_its_input_ends(capfd):
    bot = program("log = globals().get('log') or open('log', 'w'); log.write('x')")
    with Path("bot.py").open("a") as file:
        file.write("time.sleep(0.2); log.close(); print('Goodbye', file=sys.stderr)")
    rows(1, north=bot)
    assert len(Path("log").read_text()) > 12
    assert "Goodbye" in capfd.readouterr().err


def test_a_character_may_be_split_between_two_writes(capfd):
    half = "os.write(2, '♠'.encode()[{}])"
    split = f"{half.format(':1')}; time.sleep(0.02); {half.format('1:')}"
    rows(1, north=program(f"if view['phase'] == 'call': {split}"))
    assert set(capfd.readouterr().err) == {"♠"}


def test_time_for_which_pinsim_is_suspended_is_not_the_programs(monkeypatch):
    """The clock leaps an hour each time that it is read, as if pinsim had been stopped."""
    hours = (3600.0 * n for n in itertools.count())
    monkeypatch.setattr(connection, "time", SimpleNamespace(monotonic=lambda: next(hours)))
    assert rows(1, north=program("view['phase'] == 'call' and time.sleep(0.15)")).height == 1


def test_a_changed_program_goes_on_only_if_it_plays_every_stored_hand_as_before(monkeypatch):
    monkeypatch.setattr(simulate.Simulation, "size_chunks", lambda _: 4)
    ps.simulate(12, seed=5, north=program(), out="run")
    view = ps.Game(5, hand=7).view()  # That hand's first call is North's.
    assert ps.ask("standard", view) == 250
    bot = program(
        f"if view['hand'] == {list(view.hand)} and not view['calls']: answer['move'] = 'P'"
    )
    with pytest.raises(ValueError, match="a program has changed"):
        ps.simulate(16, north=bot, out="run", resume=True)
    assert ps.simulate(16, north=program("'mended'"), out="run", resume=True).hand_count == 16
