"""The speed of the environment and of the networks, and what `train` makes."""

import statistics
import tempfile
from pathlib import Path

import numpy as np

import pinochle_sim as ps
from benchmarks.first_learned import first_learned
from benchmarks.networks import margin, quick_learned
from benchmarks.report import measure, rates, ratios, spread, table, target

SEED = 2_600_026
STEPS, HANDS = 150, 4096


def stepping(**bots):
    """The actions are chosen beforehand, so that only the environment is timed."""
    env, chance, actions = ps.BatchEnv(HANDS, seed=SEED, **bots), np.random.default_rng(1), []
    step, passes = env.reset(), np.array(env.actions) == "P"
    for _ in range(STEPS):
        actions.append(((chance.random(step.legal.shape) + 0.85 * passes) * step.legal).argmax(1))
        step = env.step(actions[-1])

    def job():
        env.reset()
        for each in actions:
            env.step(each)
        return STEPS * HANDS

    return job


def playing(hands, **bots):
    return lambda: ps.simulate(hands, seed=SEED, workers=1, detail="summary", **bots).hand_count


def speeds():
    first, quick = first_learned(), quick_learned()
    jobs = {
        "`standard`, hands": (playing(1_000_000), None),
        "`BatchEnv`, decisions": (stepping(), 1_000_000),
        "`BatchEnv` against `standard`, the learner's decisions": (stepping(ew="standard"), None),
        "`learned` at four seats, hands": (playing(20_000, ns="learned", ew="learned"), 10_000),
        "Its small networks, hands": (playing(20_000, ns=quick, ew=quick), None),
        "Its first weights, hands": (playing(20_000, ns=first, ew=first), None),
        "`master` on one side, hands": (playing(256, ns="master"), 100),
    }
    found = rates({name: job for name, (job, _) in jobs.items()}, rounds=3)
    rows = [
        [
            name,
            spread(found[name], ",.0f"),
            spread(ratios(found[name], found["`standard`, hands"]), ".2g"),
            target(name, f"{goal:,}", statistics.median(found[name]) >= goal) if goal else "",
        ]
        for name, (_, goal) in jobs.items()
    ]
    table("Speed", ["What", "A CPU-second", "Against `standard`'s hands", "Target"], rows)


def training():
    with tempfile.TemporaryDirectory() as folder:
        cost = measure(["-m", "pinochle_sim", "train", "--out", folder, "--seed", "1"])
        row = margin(str(Path(folder, "bot.toml")), "standard", 100_000, 65)
    rows = [
        ["Minutes", f"{cost.wall / 60:.1f}", target("train's time", 15, cost.wall <= 15 * 60)],
        [
            "Peak megabytes",
            f"{cost.peak:,.0f}",
            target("train's memory", "4,000", cost.peak < 4000),
        ],
        ["Points a hand over `standard`", *row[2:]],
    ]
    table("`pinsim train` with its defaults", ["What", "Measured", "Target"], rows)


def best_responses():
    """Each starts from `learned`'s networks, and trains against just the one bot."""
    rows = []
    for bot in ("standard", "learned"):
        with tempfile.TemporaryDirectory() as folder:
            made = ps.train(folder, against=bot, start="learned", rounds=8, deals=1000, seed=1)
            rows.append([f"`{bot}`", *margin(made.bot, bot, 100_000)[1:3]])
    table("What a bot trained to beat it wins", ["Bot", "Deals", "Points a hand"], rows)


def main():
    for part in (speeds, training, best_responses):
        part()
