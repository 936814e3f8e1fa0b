"""The ladder of bots, on a seed that none was tuned on. Each deal is played from both sides."""

import pinochle_sim as ps
from benchmarks.report import table, target

DEALS, SEED = 1_000_000, 20261225
LADDER = [("standard", "easy", 40), ("easy", "random", 0)]


def main():
    rows = []
    for a, b, least in LADDER:
        result = ps.compare(a, b, deals=DEALS, seed=SEED)
        interval = f"{result.ci_low:+.1f} to {result.ci_high:+.1f}"
        goal = target(f"{a} against {b}", f"over {least}", result.ci_low > least)
        rows.append((f"`{a}` against `{b}`", f"{result.margin:+.1f}", interval, goal))
    table(f"Strength, over {DEALS:,} deals", ("", "Points a hand", "95% interval", "Target"), rows)
