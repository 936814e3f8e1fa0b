"""The environment's speed, the strength and speed of `learned` and `master`, and `train`."""

import statistics
import tempfile
from pathlib import Path

import numpy as np

import pinochle_sim as ps
from benchmarks.report import measure, rates, ratios, spread, table, target

SEED = 1_900_019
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
    jobs = {
        "`standard`, hands": (playing(1_000_000), None),
        "`BatchEnv`, decisions": (stepping(), 1_000_000),
        "`BatchEnv` against `standard`, the learner's decisions": (stepping(ew="standard"), None),
        "`learned` at four seats, hands": (playing(20_000, ns="learned", ew="learned"), 10_000),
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


def margin(a, b, deals, goal=None, **rules):
    found = ps.compare(a, b, deals=deals, seed=SEED, **rules)
    name = f"`{a}` against `{b}`" + "".join(f", {key} {rules[key]}" for key in rules)
    said = f"{found.margin:+.1f} ({found.ci_low:+.1f} to {found.ci_high:+.1f})"
    met = "" if goal is None else target(name, f"{goal:+.1f}", found.margin >= goal)
    return [name, f"{deals:,}", said, met]


def strength():
    rows = [margin("learned", "standard", 200_000, 35), margin("master", "standard", 3000, 70)]
    rows += [margin("master", "expert", 3000, 12), margin("learned", "expert", 4000)]
    for rival in ("easy", "club", "random"):  # The last is kept out of training.
        usual = ps.compare("standard", rival, deals=200_000, seed=SEED).margin
        rows += [margin("learned", rival, 100_000, usual), margin("master", rival, 1000, usual)]
    rows += [margin("learned", "standard", 30_000, 2, deck="double")]
    rows += [margin("master", "expert", 500, deck="double")]
    rows += [margin("learned", "standard", 50_000, pass_cards=passed) for passed in (3, 0)]
    rows += [
        margin(f"standard:{part}=learned", "standard", 100_000) for part in ("exchange", "play")
    ]
    rows += [margin("learned", "learned:own_calls=no", 100_000)]
    table("Strength", ["Bots", "Deals", "Points a hand", "Target"], rows)


def parts_of_master():
    quick = "master:late_tricks=0"  # The other parts are measured on this, which is far faster.
    changes = ("places=no", "trust=0", "search_send=yes", "worlds=128")
    rows = [margin(f"{quick},{change}", quick, 4000) for change in changes]
    rows += [margin(quick, "master", 2500), margin("master", "learned", 3000)]
    table("What each part of `master` adds", ["Bots", "Deals", "Points a hand", ""], rows)


def training():
    with tempfile.TemporaryDirectory() as folder:
        cost = measure(["-m", "pinochle_sim", "train", "--out", folder, "--seed", "1"])
        row = margin(str(Path(folder, "bot.toml")), "standard", 100_000, 15)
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


def main():
    for part in (speeds, strength, parts_of_master, training):
        part()
