"""`pinsim play` as a process of its own: a real terminal, Ctrl-C, and when it compiles."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.cli.play.matches import check_match, simulated, souths_moves

PLAY = [sys.executable, "-m", "pinochle_sim", "play", "--effort=quick"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a terminal")


@contextmanager
def at_a_terminal(*arguments, **env):
    """The process, and a function that types a line and reads up to the next prompt."""
    keyboard, terminal = os.openpty()

    def answer(line=None, until=rb"> (\x1b\[0m)?$"):
        if line is not None:
            os.write(keyboard, line.encode())
        drawn = b""
        while not re.search(until, drawn):
            assert select.select([keyboard], [], [], 120)[0], drawn
            try:
                more = os.read(keyboard, 4096)
            except OSError:  # It is how Linux says that the other end has closed.
                break
            if not more:
                break
            drawn += more
        return drawn.decode().replace("\r", "")

    usual = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    with subprocess.Popen(
        [*PLAY, *arguments],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        env=usual | {"TERM": "xterm", "COLUMNS": "80"} | env,
        # A test run in the background would pass on its own deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            yield process, answer
        finally:
            process.kill()
            os.close(keyboard)


@posix_only
def test_a_whole_match_at_a_terminal():
    rows = simulated(3)
    with at_a_terminal("--seed", "3", "--no-review") as (process, answer):
        screen = "".join([answer(), *(answer(f"{move}\n") for move in souths_moves(rows, 3))])
        assert process.wait() == 0
    assert "\x1b[31m" in screen
    assert "seed 3." in screen
    check_match(re.sub(r"\x1b\[[\d;]*m", "", screen[screen.index("You are South") :]), rows, 3)


@posix_only
def test_ctrl_c_at_a_prompt_on_a_plain_terminal():
    with at_a_terminal("--seed", "1", NO_COLOR="1", PYTHONIOENCODING="ascii") as (process, answer):
        screen = answer() + answer("A♠\n")
        process.send_signal(signal.SIGINT)
        assert answer().endswith("\nYou leave after 0 hands: North-South 0, East-West 0.\n")
        assert process.wait() == 130
    assert "could not be read" in screen
    assert set(re.findall(r"\x1b\[([\d;]*)m", screen)) == {"0", "1"}


@posix_only
def test_ctrl_c_while_compiling():
    with at_a_terminal(PINSIM_CACHE_DIR="cache") as (process, answer):
        assert "Compiling" in answer(until=rb"\n")
        process.send_signal(signal.SIGINT)
        assert (answer(), process.wait()) == ("Stopped.\n", 130)


@pytest.mark.slow
def test_nothing_is_compiled_after_the_first_deal():
    Path("shy.py").write_text("def play(view):\n  return NotImplemented")
    program = """
from pinochle_sim._cli.main import main
from pinochle_sim._jit.compile import Kernel
build = Kernel.load
Kernel.load = lambda *arguments: print("Building", flush=True) or build(*arguments)
main()"""
    moves = souths_moves(simulated(3, others="easy")[:3], 3)
    done = subprocess.run(
        [
            sys.executable,
            "-c",
            program,
            "play",
            "--seed",
            "3",
            "--level",
            "shy.py:bidding=easy,exchange=easy,play=easy",
            "--effort=quick",
            "--hints",
            "expert",
        ],
        input="".join(f"hint\n{move}\n" for move in moves),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    before, after = done.stdout.split("You are South")
    assert "Building" in before
    assert "Building" not in after
    assert "You leave after 3 hands" in after
