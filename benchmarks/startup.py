"""How long a user waits, in wall time."""

import tempfile

from benchmarks.report import at_most, run_command, table

SMALL_RUN = "simulate --hands 1000"


def main():
    first, warm = [], []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as cache:
            first.append(run_command(SMALL_RUN, PINSIM_CACHE_DIR=cache)[0])
            warm += [run_command(SMALL_RUN, PINSIM_CACHE_DIR=cache)[0] for _ in range(3)]
    rows = [
        at_most("`pinsim --help`", 0.4, [run_command("--help")[0] for _ in range(9)]),
        at_most("1,000 hands, warm", 2, warm),
        at_most("1,000 hands, the first run ever", 40, first),
    ]
    table("Start-up", ("", "Seconds", "Target"), rows)
