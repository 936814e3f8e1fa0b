"""The ladder of bots, on a seed that none was tuned on. Each deal is played from both sides."""

import polars as pl

import pinochle_sim as ps
from benchmarks.report import table, target
from pinochle_sim._runs import intervals

DEALS, SEED = 1_000_000, 20261225
LADDER = [("standard", "easy", 40), ("easy", "random", 0)]


def leads(ns, ew):
    hands = ps.simulate(DEALS, ns=ns, ew=ew, seed=SEED).hands
    return hands.select(pl.col("score_ns") - pl.col("score_ew")).collect().to_series()


def main():
    rows = []
    for a, b, least in LADDER:
        pairs = leads(a, b) - leads(b, a)
        margin, low, high = (x / 2 for x in intervals.mean(pairs.sum(), (pairs**2).sum(), DEALS))
        goal = target(f"{a} against {b}", f"over {least}", low > least)
        rows.append((f"`{a}` against `{b}`", f"{margin:+.1f}", f"{low:+.1f} to {high:+.1f}", goal))
    table(f"Strength, over {DEALS:,} deals", ("", "Points a hand", "95% interval", "Target"), rows)
