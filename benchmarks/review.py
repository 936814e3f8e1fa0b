"""How long a review takes, and whether its losses tell a good player from a poor one."""

import tempfile
from pathlib import Path

import pinochle_sim as ps
from benchmarks.report import at_most, run_command, table, target
from pinochle_sim._data import intervals
from pinochle_sim._data.formats import number, percent

BOTS = ("easy", "club:skill=2", "standard", "expert")
HANDS = {"single": 200, "double": 60}
SEED, MOST_GRADED = 18, 0.02


def times(deck):
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder, "run")
        ps.simulate(matches=5, seed=SEED, south="club:skill=2", detail="full", deck=deck, out=run)
        run_command(f"review {run} --match 0 --hand 0")  # It may have to compile.
        for name, most, options in (("hand", 3, "--hand 1"), ("match", 20, "")):
            seconds = [run_command(f"review {run} --match {n} {options}")[0] for n in range(5)]
            yield at_most(f"A {name} of {deck} deck", most, seconds)


def skill(deck):
    rows, losses, margins = [], [], []
    for bot in BOTS:
        run = ps.simulate(HANDS[deck], seed=SEED, south=bot, detail="full", deck=deck)
        told = ps.review(run, hands=HANDS[deck], worlds=256, seed=1).to_dict()
        margin = ps.compare(bot, "standard", deals=2000, seed=SEED, deck=deck)
        graded = intervals.rate(told["mistakes"], told["choices"])
        disputed = sum(each["disputed"] and each["ci_low"] > 0 for each in told["decisions"])
        loss = intervals.Estimate(told["mean_loss"], told["ci_low"], told["ci_high"])
        losses.append(loss.value)
        margins.append(margin.margin)
        rows.append(
            [
                f"`{bot}`",
                f"{told['choices']:,}",
                "{} ({})".format(*number(loss)),
                "{} ({})".format(*percent(graded)),
                disputed,
                f"{margin.margin:+.1f} ({margin.ci_low:+.1f} to {margin.ci_high:+.1f})",
                "",
            ]
        )
    in_order = losses == sorted(losses, reverse=True) and margins == sorted(margins)
    rows[0][-1] = target(f"the order in {deck} deck", "in order", in_order)
    rows[-1][-1] = target(f"expert in {deck} deck", "under 2%", graded.value < MOST_GRADED)
    columns = [
        "South",
        "Choices",
        "Mean loss",
        "Graded",
        "Disputed",
        "Margin by `compare`",
        "Target",
    ]
    table(f"Reviews of {HANDS[deck]} hands of {deck} deck", columns, rows)


def main():
    rows = [row for deck in HANDS for row in times(deck)]
    table("A review of one seat, as a command", ["What", "Seconds", "Target"], rows)
    for deck in HANDS:
        skill(deck)
