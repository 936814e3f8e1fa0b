"""More workers, and more hands."""

import time
from functools import partial
from statistics import median

import pinochle_sim as ps
from benchmarks.report import rates, ratios, run_command, spread, table, target


def play(workers):
    return ps.simulate(2**23, seed=1, detail="summary", workers=workers).hand_count


def main():
    found = rates({n: partial(play, n) for n in (1, 2)}, rounds=5, clock=time.perf_counter)
    gains = ratios(found[2], found[1])
    small, large = (run_command(f"simulate --workers 2 --hands {n}")[1] for n in ("10M", "100M"))
    rows = [
        ("Hands a second, two workers, summary", f"{median(found[2]) / 1e6:.1f} million", ""),
        (
            "Two workers against one",
            spread(gains, ".2f"),
            target("two workers", "at least 1.7", median(gains) >= 1.7),
        ),
        (
            "Peak memory, 10 million hands",
            f"{small:.0f} MB",
            target("memory", "under 600", small < 600),
        ),
        (
            "Peak memory, 100 million hands",
            f"{large:.0f} MB",
            target("flat memory", "within 10% of that", large < min(600, 1.1 * small)),
        ),
    ]
    table("Scaling", ("", "Measured", "Target"), rows)
