"""An analyst's questions: facts of the deal, meld by the column, a card's worth, rules by bots."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polars as pl

import pinochle_sim as ps
from benchmarks.report import measure, rates, ratios, spread, table, target

HANDS, ROUNDS, BASELINE = 20_000_000, 3, "trump_length"
FACTS = ("aces_s", "aces_around", "partner_voids", "defenders_best_meld", "QS_w")
SWEEP = "sweep min_bid=150,200,250 pass_cards=4,3,0 bot=club,standard,learned --deals 50k"


def pinsim(arguments):
    return measure(["-m", "pinochle_sim", *arguments.split()])


def facts(folder):
    small, large = (ps.simulate(n, seed=1, out=folder / str(n)).out for n in (HANDS // 4, HANDS))
    costs = {by: [] for by in (BASELINE, *FACTS)}
    for by in [*costs] * ROUNDS:
        costs[by].append(pinsim(f"stats {large} --by {by}"))
    rows = []
    for by, each in costs.items():
        ratio = ratios(*([cost.cpu for cost in costs[name]] for name in (by, BASELINE)))
        peaks = pinsim(f"stats {small} --by {by}").peak, max(cost.peak for cost in each)
        met = target(f"stats --by {by}", "at most 3", statistics.median(ratio) <= 3)
        seconds = spread([cost.cpu for cost in each], ".1f")
        rows.append(
            [f"`{by}`", seconds, spread(ratio, ".1f"), "{:.0f}, {:.0f}".format(*peaks), met]
        )
    columns = ["By", "CPU-seconds", "Ratio", "Megabytes for a quarter, and for all", "Target"]
    table(f"`stats` on {HANDS:,} hands", columns, rows)


def melds():
    run = ps.simulate(1_000_000, seed=1)
    typed = run.hands.select(ps.column("dealt_s", run)).collect().to_series()
    suits = (typed.str.extract_all(f".{s}").list.join("").str.replace_all(s, "") for s in "SHDC")
    forms = {
        "AS TH 9C": typed,
        "A♠ 10♥ 9♣": typed.str.replace_many([*"TSHDC"], ["10", *"♠♥♦♣"]),
        "A9.AATKQ.KQ9.AJ": pl.select(pl.concat_str(*map(pl.lit, suits), separator=".")).to_series(),
    }
    jobs = {name: lambda hands=hands: len(ps.count_melds(hands)) for name, hands in forms.items()}
    jobs["one at a time"] = lambda: len([ps.count_meld(hand, "H") for hand in typed[:1000]])
    found = rates(jobs, ROUNDS)
    rows = [
        [
            f"`{name}`",
            spread(found[name], ",.0f"),
            spread(ratios(found[name], found["one at a time"]), ",.0f"),
            target(f"meld of {name}", "1,000,000", statistics.median(found[name]) >= 1e6),
        ]
        for name in forms
    ]
    table("`count_melds`", ["Typed as", "A CPU-second", "Against `count_meld`", "Target"], rows)


def questions(folder):
    command, start = "simulate --swap S:ace --seed 1 --json --out", time.perf_counter()
    said = subprocess.check_output(
        [sys.executable, "-m", "pinochle_sim", *command.split(), folder / "ace"]
    )
    seconds, ace = time.perf_counter() - start, json.loads(said)
    worth = "{gain:+.1f} ({ci_low:+.1f} to {ci_high:+.1f})".format(**ace)
    is_met = seconds <= 10 and ace["ci_high"] - ace["ci_low"] <= 2
    swept = pinsim(f"{SWEEP} --out {folder / 'rules'} --report").wall
    rows = [
        [f"The worth of an ace, {worth}", f"{seconds:.1f}", target("an ace", "±1 in 10", is_met)],
        [f"`{SWEEP}`, with its report", f"{swept:.0f}", target("the sweep", 120, swept <= 120)],
    ]
    table("Whole questions", ["Question", "Seconds", "Target"], rows)


def main():
    with tempfile.TemporaryDirectory() as folder:
        facts(Path(folder))
        melds()
        questions(Path(folder))
