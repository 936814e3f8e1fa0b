"""How long a user waits, in wall time."""

import tempfile
from statistics import median

from benchmarks.report import run_command, spread, table, target

SMALL_RUN = "simulate --hands 1000"


def row(name, most, seconds):
    return name, spread(seconds, ".2f"), target(name, f"at most {most}", median(seconds) <= most)


def main():
    first, warm = [], []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as cache:
            first.append(run_command(SMALL_RUN, PINSIM_CACHE_DIR=cache)[0])
            warm += [run_command(SMALL_RUN, PINSIM_CACHE_DIR=cache)[0] for _ in range(3)]
    rows = [
        row("`pinsim --help`", 0.4, [run_command("--help")[0] for _ in range(9)]),
        row("1,000 hands, warm", 2, warm),
        row("1,000 hands, the first run ever", 40, first),
    ]
    table("Start-up", ("", "Seconds", "Target"), rows)
