"""The calibrated bidder at the table, its speed, and how long its commands take."""

from functools import partial
from statistics import median

import pinochle_sim as ps
from benchmarks.report import at_most, rates, ratios, run_command, spread, table, target
from pinochle_sim._bots.bidders import figures_of, read_bidder
from pinochle_sim._bots.estimators import BASELINES
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._learning.calibrate.forced_auction import BID_ONCE
from pinochle_sim._learning.calibrate.training_data import TrainingDeals
from pinochle_sim._rules.options import Options

CALIBRATED = "standard:estimator=calibrated"
DEALS, SEED, OFFSET_SEED = 1_000_000, 20261227, 1
BID = "bid A9.AATKQ.KQ9.AJ --auction 250,P,260"


def with_best_offset(estimator):
    """The offset at which it does best against the model, found on other deals."""

    def named(offset):
        return f"standard:estimator={estimator},boldness={offset}"

    def lead(offset):
        return ps.compare(named(offset), CALIBRATED, deals=DEALS // 5, seed=OFFSET_SEED).margin

    rough = max(range(-100, 301, 40), key=lead)
    return named(max(range(rough - 35, rough + 36, 5), key=lead))


def at_the_table():
    rivals = [(with_best_offset(name), 5, {}) for name in BASELINES]
    rivals += [("standard", 0, rules) for rules in ({}, {"pass_cards": 3}, {"pass_cards": 0})]
    rows = []
    for rival, least, rules in rivals:
        result = ps.compare(CALIBRATED, rival, deals=DEALS, seed=SEED, rules=rules)
        name = f"`{rival}`" + "".join(f", {n} cards passed" for n in rules.values())
        goal = target(name, f"over {least}", result.ci_low > least)
        rows.append(
            (name, f"{result.margin:+.1f}", f"{result.ci_low:+.1f} to {result.ci_high:+.1f}", goal)
        )
    won = ps.compare(CALIBRATED, "standard", matches=DEALS // 5, seed=SEED)
    rows.append(
        (
            "`standard`, matches won",
            f"{won.win_rate:.1%}",
            f"{won.ci_low:.1%} to {won.ci_high:.1%}",
            "",
        )
    )
    table("The model at the table", ("Against", "Points a hand", "95% interval", "Target"), rows)


def speed():
    options = Options()
    seated, model = (read_bot("standard", options),) * 4, read_bidder("calibrated", options)
    (tried,) = TrainingDeals(seated, options, SEED, range(2**19), (BID_ONCE,), 500).play()

    def estimate():
        return sum(len(said["trump"]) for _, said in figures_of(model, tried.states))

    def run(bot, **size):
        return ps.simulate(ns=bot, ew=bot, seed=1, workers=1, detail="summary", **size).hand_count

    sizes = {"hands": 2**20, "matches": 2**17}
    runs = {
        (b, unit): partial(run, b, **{unit: n})
        for unit, n in sizes.items()
        for b in (CALIBRATED, "standard")
    }
    found = rates({"estimate": estimate, **runs})
    hands, matches = (ratios(found[CALIBRATED, unit], found["standard", unit]) for unit in sizes)
    millions = [rate / 1e6 for rate in found["estimate"]]
    rows = [
        (
            "Million hands estimated per CPU-second",
            spread(millions, ".2f"),
            target("hands estimated", "at least 1", median(millions) >= 1),
        ),
        (
            "A run's speed, as a share of `simple`'s",
            spread(hands, ".2f"),
            target("calibrated run", "at least 0.4", median(hands) >= 0.4),
        ),
        ("The same, in matches", spread(matches, ".2f"), ""),
    ]
    table("The model's speed", ("", "Measured", "Target"), rows)


def commands():
    run_command("calibrate --hands 200k")
    seconds, peak = run_command("calibrate")
    rows = [
        at_most("`calibrate`, seconds", 90, [seconds]),
        (
            "`calibrate`, peak MB",
            f"{peak:,.0f}",
            target("calibrate's memory", "under 2,000", peak < 2000),
        ),
    ]
    for name, command in (("`bid`", BID), ("`bid --simulate 100000`", f"{BID} --simulate 100000")):
        run_command(command)
        rows.append(at_most(f"{name}, seconds", 2, [run_command(command)[0] for _ in range(7)]))
    table("The commands", ("", "Measured", "Target"), rows)


def main():
    at_the_table()
    speed()
    commands()
