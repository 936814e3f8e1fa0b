"""A billion hands, really played, beside ten million."""

import json
import tempfile
from pathlib import Path

import polars as pl

import pinochle_sim as ps
from benchmarks.report import run_command, table, target

SMALL, LARGE = 10**7, 10**9


def play(hands, seed, folder):
    out = Path(folder, str(hands))
    command = f"simulate --hands {hands} --detail summary --workers 2 --seed {seed} --out {out}"
    seconds, peak = run_command(command)
    return ps.load_run(out), seconds, peak


def is_whole(large, small):
    """Every cut adds up to the count, and no sum or square is far from the small run's."""
    totals = large.set_rates.group_by("by").agg(pl.sum("contracts"))["contracts"]
    big, little = (
        json.loads((run.out / "manifest.json").read_text())["tallies"] for run in (large, small)
    )
    sums = [key for key in little if key.startswith(("sum/", "squares/")) and key != "sum/margin"]
    agree = all(abs(big[key] / LARGE / (little[key] / SMALL) - 1) < 0.02 for key in sums)
    return {*totals, large.bid_success["contracts"].sum()} == {LARGE} and len(sums) > 10 and agree


def main():
    run_command("simulate --hands 1 --detail summary")
    with tempfile.TemporaryDirectory() as folder:
        small, _, small_peak = play(SMALL, 1, folder)
        large, seconds, peak = play(LARGE, 2, folder)
        whole = is_whole(large, small)
    rate = large.set_rates.filter(by="all").row(0, named=True)
    rows = [
        ("Seconds", f"{seconds:.0f}", ""),
        ("Contracts set", "{set_rate:.3%} ({ci_low:.3%} to {ci_high:.3%})".format(**rate), ""),
        (
            "Tallies add up, and agree with ten million hands",
            "yes" if whole else "no",
            target("a billion's tallies", "yes", whole),
        ),
        (
            "Peak memory, and that of ten million hands",
            f"{peak:.0f} and {small_peak:.0f} MB",
            target("a billion's memory", "within 5%", peak < 1.05 * small_peak),
        ),
    ]
    table("A billion hands", ("", "Measured", "Target"), rows)
