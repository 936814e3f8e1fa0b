"""Two Dask workers against two local threads, by the wall time of the whole command.

The scheduler, the workers and the client all share this machine's cores.
"""

import tempfile
from statistics import median

from benchmarks.report import ratios, run_command, spread, table, target
from tests.cluster import Cluster

SECONDS, ROUNDS, TRIAL = 60, 2, 10_000_000


def play(hands, where):
    return run_command(f"simulate --seed 1 --hands {hands} {where}")


def main():
    with tempfile.TemporaryDirectory() as folder, Cluster(folder) as cluster:
        cluster.add_workers(2)
        here, there = "--workers 2", f"--scheduler {cluster.address}"
        start_up = [play(1, here)[0] for _ in range(2)][-1]
        hands = round(TRIAL * SECONDS / (play(TRIAL, here)[0] - start_up), -6)
        _, small_peak = play(TRIAL, there)
        rounds = [(*play(hands, here), *play(hands, there)) for _ in range(ROUNDS)]
    threads, _, dask, peaks = zip(*rounds, strict=True)
    shares = ratios(threads, dask)
    rows = [
        (f"Seconds for {hands:,.0f} hands on two threads", spread(threads, ".0f"), ""),
        (
            "Speed on two workers, as a share of that",
            spread(shares, ".2f"),
            target("the cluster's speed", "at least 0.8", median(shares) >= 0.8),
        ),
        (
            "The client's peak memory, and that for ten million hands",
            f"{max(peaks):.0f} and {small_peak:.0f} MB",
            target("the client's memory", "within 10%", max(peaks) < 1.1 * small_peak),
        ),
    ]
    table("A cluster", ("", "Measured", "Target"), rows)
