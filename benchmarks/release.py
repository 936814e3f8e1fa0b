"""This checkout against the first release, taking turns with the ceiling in one run.

Each version plays in a process of its own, with its own compile cache. The release is taken from
git, so this needs the repository's history.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from statistics import median

from benchmarks import ceiling
from benchmarks.report import measure, ratios, spread, table, target

RELEASE = "e0c88c6632d8db4933034a63d97944a3e5909385"
ROOT, ROUNDS = Path(__file__).parents[1], 7
RUNS = {
    "`--detail summary`": ({"hands": 2**21, "detail": "summary"}, 1.5),
    "`--detail hands`": ({"hands": 2**21}, 1.5),
    "`--detail full`": ({"hands": 2**18, "detail": "full"}, 2),
    "`expert` against `standard`": ({"hands": 512, "ns": "expert", "detail": "summary"}, 1.5),
}
PLAYER = """
import json, sys, tempfile, time
import pinochle_sim as ps

for line in sys.stdin:
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        run = ps.simulate(seed=1, workers=1, out=folder, **json.loads(line))
        rate = run.hand_count / (time.process_time() - start)
        size = sum(file.stat().st_size for file in run.out.glob("hands/*")) / run.hand_count
    print(json.dumps([rate, size, run.set_rate, run.mean_bid]), flush=True)
"""
BARE_POLARS = """
import polars as pl
hands = pl.scan_parquet("{}/hands/*.parquet")
print(hands.group_by("trump_length").agg(pl.len(), pl.mean("made")).collect())
"""
SMALL_RUN = "simulate --hands 1000"


class Version:
    def __init__(self, source, scratch):
        self.scratch = scratch
        self.env = {
            "PYTHONPATH": str(source),
            "PINSIM_CACHE_DIR": str(scratch / "kernels"),
            # An installed package has its bytecode, whatever this shell's habits.
            "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
        }
        scratch.mkdir()

    def start(self):
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        command, env = [sys.executable, "-c", PLAYER], os.environ | self.env
        self.player = subprocess.Popen(command, cwd=self.scratch, env=env, text=True, **pipes)
        return self.player

    def play(self, plan):
        print(json.dumps(plan), file=self.player.stdin, flush=True)
        return json.loads(self.player.stdout.readline())

    def command(self, arguments, **env):
        return measure(["-m", "pinochle_sim", *arguments.split()], **self.env | env)


def ceiling_rate(play, blocks=16_000):
    start = time.process_time()
    play(blocks)
    return blocks * ceiling.LANES / (time.process_time() - start)


def speeds(now, then):
    rows, bare = [], ceiling.player(lockstep=True)
    for name, (plan, least) in RUNS.items():
        rounds = [(now.play(plan), then.play(plan), ceiling_rate(bare)) for _ in range(ROUNDS + 1)]
        ours, theirs, ceilings = zip(*rounds[1:], strict=True)  # The first round warms them up.
        if ours[0][2:] != theirs[0][2:]:
            raise RuntimeError(f"{name} no longer plays as the release does")
        rates = [each[0] for each in ours]
        gains, size = ratios(rates, [each[0] for each in theirs]), ours[0][1] / (theirs[0][1] or 1)
        rows.append(
            (
                name,
                f"{float(f'{median(rates):.3g}'):,.0f}",
                spread(ratios(rates, ceilings), ".2g"),
                spread(gains, ".2f"),
                target(name, f"at least {least}", median(gains) >= least),
                target(f"{name}, size", f"{size:.2f}", size <= 1.25) if size else "",
            )
        )
    columns = "", "Hands per CPU-second", "Of the ceiling", "Times the release", "Target"
    table("Speed", (*columns, "Size of the rows (at most 1.25)"), rows)


def cold(version, options=""):
    """The CPU seconds of a small run with nothing compiled."""
    with tempfile.TemporaryDirectory() as empty:
        return version.command(f"{SMALL_RUN} {options}", PINSIM_CACHE_DIR=empty).cpu


def costs(now, then):
    jobs = {
        "CPU seconds for 1,000 hands": (lambda each: each.command(SMALL_RUN).cpu, ROUNDS, 0.6),
        "The same, with an empty compile cache": (cold, 3, 0.7),
        "Peak MB, 10 million hands": (lambda each: each.command("simulate --hands 10M").peak, 3, 1),
        "Peak MB, a million at full detail": (
            lambda each: each.command("simulate --hands 1M --detail full").peak,
            3,
            1,
        ),
    }
    rows = []
    for version in (now, then):
        version.command(SMALL_RUN)
    for name, (job, rounds, most) in jobs.items():
        ours, theirs = zip(*[(job(now), job(then)) for _ in range(rounds)], strict=True)
        shares = ratios(ours, theirs)
        goal = target(name, f"at most {most}", median(shares) <= most)
        rows.append((name, spread(ours, ".3g"), spread(shares, ".2f"), goal))
    table("Start-up and memory", ("", "Measured", "Times the release", "Target"), rows)


def cuts(now):
    """Both are whole processes. Bare polars checks no file, and works out no interval."""
    run, bare = now.scratch / "run", BARE_POLARS.format(now.scratch / "run")
    now.command(f"simulate --hands 20M --seed 1 --out {run}")
    rows = []
    for options in ("--by trump_length", "--by trump_length --show made"):
        rounds = [
            (now.command(f"stats {run} {options}").cpu, measure(["-c", bare], **now.env).cpu)
            for _ in range(ROUNDS)
        ]
        ours, theirs = zip(*rounds, strict=True)
        times = ratios(ours, theirs)
        goal = target(options, "at most 2", median(times) <= 2)
        rows.append((f"`stats {options}`", spread(ours, ".2f"), spread(times, ".2f"), goal))
    table("A cut of 20 million hands", ("", "CPU seconds", "Times bare polars", "Target"), rows)


@contextmanager
def beside(commit):
    """This checkout, and an earlier one."""
    archive = subprocess.check_output(["git", "archive", commit, "pinochle_sim"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(scratch / "source", filter="data")
        yield Version(ROOT, scratch / "now"), Version(scratch / "source", scratch / "then")


def main():
    with beside(RELEASE) as (now, then):
        with now.start(), then.start():
            speeds(now, then)
        costs(now, then)
        cuts(now)
