"""What only a real process shows: imports, signals and terminals."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps

PINSIM = [sys.executable, "-m", "pinochle_sim"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a terminal")


@contextmanager
def started(*arguments, program=PINSIM, stderr=subprocess.PIPE, **env):
    with subprocess.Popen(
        [*program, *arguments],
        stdout=subprocess.PIPE,
        stderr=stderr,
        env=os.environ | env,
        text=True,
        # A test run in the background would pass on its own deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_a_chunk(process):
    while process.poll() is None:
        with suppress(OSError, ValueError):
            if json.loads(Path("a/manifest.json").read_text())["chunks_done"]:
                return
        time.sleep(0.05)
    pytest.fail(process.stderr.read())


@pytest.mark.parametrize(
    ("arguments", "code", "said", "unwanted"),
    [
        ("--help", 0, "Usage: pinsim", "numpy"),
        ("--version", 0, f"pinsim {ps.__version__}", "numpy"),
        ("cache", 0, "compiled code", "numpy"),
        ("meld A9.AATKQ.KQ9.AJ", 0, "Meld", "numba"),
        ("simulate --hands 10", 0, "10 hands", "numba"),
        ("simulate --ns nobody", 2, "There is no bot", "numba"),
        ("simulate --out /dev/null/run", 2, "Cannot write to the folder", "numba"),
    ],
)
def test_nothing_slow_is_imported_before_it_is_needed(arguments, code, said, unwanted):
    ps.simulate(10)  # Only compiling needs Numba.
    command = [sys.executable, "-X", "importtime", *PINSIM[1:], *arguments.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, said in done.stdout + done.stderr) == (code, True)
    lines = done.stderr.splitlines()
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    assert "typer" in packages
    assert unwanted not in packages


@posix_only
@pytest.mark.parametrize(("sent", "code"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGKILL", -9)])
def test_a_stopped_run_keeps_its_parts_and_resumes(pinsim, sent, code):
    with started("simulate", "--hands", "1B", "--out", "a") as process:
        wait_for_a_chunk(process)
        assert (
            "Another process is writing to 'a'" in pinsim("simulate", "--out", "a", "--resume").err
        )
        process.send_signal(getattr(signal, sent))
        out, err = process.communicate()
    run = ps.load_run("a")
    assert (process.returncode, out, run.finished) == (code, "", False)
    assert run.hands.select(pl.len()).collect().item() == run.hand_count > 0
    if sent != "SIGKILL":
        assert f"Stopped. The first {run.hand_count:,} hands" in err
        assert err.endswith("To go on: pinsim simulate --out a --resume\n")

    resumed = ps.simulate(run.hand_count + 9, out="a", resume=True)
    assert resumed.hands.collect().equals(
        ps.simulate(resumed.hand_count, seed=run.seed).hands.collect()
    )
    assert not list(Path("a").rglob(".*"))


@posix_only
def test_ctrl_c_while_compiling_leaves_nothing():
    with started("simulate", "--out", "a", PINSIM_CACHE_DIR="cache") as process:
        assert "Compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.stderr.read() == "Stopped, with nothing to keep.\n"
        assert process.wait() == 130
    assert not Path("a").exists()


@posix_only
def test_a_terminal_gets_a_progress_bar():
    screen, terminal = os.openpty()
    with started("simulate", "--hands", "1M", "--json", stderr=terminal, TERM="xterm") as process:
        os.close(terminal)
        drawn = b""
        with suppress(OSError):
            while more := os.read(screen, 4096):
                drawn += more
        os.close(screen)
        assert json.loads(process.stdout.read())["hands"] == 1_000_000
    assert all(text in drawn for text in (b"of 1,000,000 hands", b"/s", b"left"))


def test_a_pipe_gets_no_progress_bar_and_may_be_ascii():
    ps.simulate(1)
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*PINSIM, "simulate", "--hands", "1k"], capture_output=True, env=env)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"####" in done.stdout


@posix_only
def test_ctrl_c_ends_a_python_program_whose_bot_is_slow():
    Path("slow.py").write_text(
        "import time\ndef call(v):\n  print(flush=True)\n  time.sleep(0.5)\n  return 'P'"
    )
    code = "import pinochle_sim as ps; ps.simulate(1000, ns='slow.py')"
    with started("-c", code, program=[sys.executable]) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        more_calls = process.stdout.read()
    assert len(more_calls) < 10


def written_to(stdout, *arguments, stderr=subprocess.PIPE):
    env = os.environ | {"PYTHONUNBUFFERED": ""}  # Only a buffer leaves something to fail at exit.
    done = subprocess.run([*PINSIM, *arguments], stdout=stdout, stderr=stderr, env=env, text=True)
    return done.returncode, done.stderr


@pytest.fixture
def unread_pipe():
    """Like `head` once it has its lines, but with no race."""
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("arguments", ["--help", "cache", "cache --json"])
def test_a_reader_may_leave_early(arguments, unread_pipe):
    assert written_to(unread_pipe, *arguments.split()) == (1, "")


def test_an_error_that_nobody_reads_keeps_its_code(unread_pipe):
    assert written_to(unread_pipe, "meld", "x", stderr=unread_pipe) == (2, None)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_plain_error():
    with Path("/dev/full").open("w") as full:
        code, err = written_to(full, "cache")
    assert (code, err.count("\n")) == (1, 1)
    assert err.startswith("Error: Cannot write the output")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, paths are always Unicode")
def test_a_path_is_printed_as_typed_in_the_c_locale():
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PINSIM_CACHE_DIR": "é"}
    done = subprocess.run([*PINSIM, "cache"], capture_output=True, env=os.environ | env)
    assert done.stdout.endswith("/é\n".encode())


def test_narrow_help_is_tidy_in_ascii():
    env = os.environ | {"PYTHONIOENCODING": "ascii", "COLUMNS": "40"}
    done = subprocess.run([*PINSIM, "simulate", "--help"], capture_output=True, env=env)
    assert {len(line) for line in done.stdout.splitlines() if line} == {40}


def test_a_bots_open_file_is_still_flushed_at_exit():
    Path("diary.py").write_text(
        "log = open('diary.txt', 'a')\n"
        "def name_trump(view):\n    log.write('named ')\n    return 'S'\n"
    )
    command = "simulate --hands 1 --ns diary.py --ew diary.py --seed 1"
    subprocess.run([sys.executable, "-m", "pinochle_sim", *command.split()], check=True)
    assert "named" in Path("diary.txt").read_text()
