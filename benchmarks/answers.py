"""How long a question takes, in wall time, beside the least that polars needs for the same cut."""

import statistics
import tempfile
import time
from pathlib import Path

import polars as pl

import pinochle_sim as ps
from benchmarks.report import at_most, run_command, spread, table, target

HANDS, ROUNDS, MOST_MEGABYTES, MOST_PAGE_MEGABYTES = 100_000_000, 3, 1000, 3
CUTS = ("--by trump_length", "--by position", "--by partner_meld:20 --where bid>=300")
HAND = "A9.AATKQ.KQ9.AJ"


def repeated(arguments):
    """The seconds of each round after a first, and the greatest peak of memory."""
    seconds, peaks = zip(*(run_command(arguments) for _ in range(ROUNDS + 1)), strict=True)
    return seconds[1:], max(peaks)


def bare_polars(run):
    """Only the make rate, with no start-up and no intervals."""
    for _ in range(ROUNDS):
        start = time.perf_counter()
        run.hands.group_by("trump_length").agg(pl.len(), pl.sum("made")).collect()
        yield time.perf_counter() - start


def cuts(run):
    least = list(bare_polars(run))
    yield "Bare polars: `made` by `trump_length`", spread(least, ".2f"), "", "1", ""
    for cut in CUTS:
        seconds, peak = repeated(f"stats {run.out} {cut}")
        ratio = statistics.median(seconds) / statistics.median(least)
        memory = target(f"memory of {cut}", f"{peak:.0f}", peak < MOST_MEGABYTES)
        yield *at_most(f"`stats {cut}`", 10, seconds), f"{ratio:.1f}", memory


def others(run, folder):
    matches = ps.simulate(matches=100_000, seed=1, out=folder / "matches")
    commands = {
        "`report`": (10, f"report {run.out}"),
        "`replay`, the last hand": (3, f"replay {run.out} --hand {HANDS - 1}"),
        "`replay`, in a match": (3, f"replay {matches.out} --match 99999 --hand 1"),
        "`odds`, every table": (3, "odds --json"),
        "`odds HAND`": (3, f"odds {HAND}"),
        "`odds HAND --cards`": (3, f"odds {HAND} --cards JH"),
    }
    for name, (most, arguments) in commands.items():
        yield at_most(name, most, repeated(arguments)[0])
    size = (run.out / "report.html").stat().st_size / 1e6
    goal = target(
        "the report's size", f"under {MOST_PAGE_MEGABYTES} MB", size < MOST_PAGE_MEGABYTES
    )
    yield "The report's size", f"{size:.2f} MB", goal


def main():
    with tempfile.TemporaryDirectory() as folder:
        run = ps.simulate(HANDS, seed=1, out=Path(folder, "run"))
        columns = "", "Seconds", "Target", "Times bare polars", f"Peak MB (under {MOST_MEGABYTES})"
        table(f"A cut of {HANDS:,} hands", columns, cuts(run))
        table("Other answers", ("", "Seconds", "Target"), others(run, Path(folder)))
