"""Double deck: its speed, what it costs single deck, its bots, its model and its exactness."""

import subprocess
import tempfile
import time
from itertools import pairwise
from statistics import median

from tests.double_deck.test_play import OPTIONS

import pinochle_sim as ps
from benchmarks.release import ROOT, beside, cold
from benchmarks.report import at_most, ratios, run_command, spread, table, target
from benchmarks.strength import SEED, margin
from pinochle_sim._base.intervals import rate
from pinochle_sim._bots.other_players import read_other_players
from pinochle_sim._learning.calibrate.for_table import model_for
from pinochle_sim._rules.text.house import read_options
from tests import reference_double as reference

DOUBLE = {"deck": "double", "seed": SEED}
SKILLS = [f"club:skill={skill}" for skill in range(1, 6)]
LADDER = [  # With the margin to beat.
    ("easy", "random", 0),
    (SKILLS[0], "easy", None),
    ("standard", "easy", 10),
    ("standard", "club", None),
    ("standard", SKILLS[-1], None),
    ("standard:estimator=calibrated", "standard", None),
]
DEALS, EXPERT_DEALS, MATCHES, ROUNDS = 300_000, 4000, 10_000, 61
CHECKED, CHECKED_AN_OPTION = 100_000, 1000


def before_double_deck():
    """The last commit that had only the single deck."""
    log = "git", "log", "--diff-filter=A", "--format=%H", "--", "pinochle_sim/_rules/decks.py"
    return subprocess.check_output(log, cwd=ROOT, text=True).split()[-1] + "~"


def speeds():
    single, double = {"hands": 2**19, "detail": "summary"}, {"hands": 2**18, "deck": "double"}
    with beside(before_double_deck()) as (now, then):
        with now.start(), then.start():
            jobs = (then, single), (now, single), (now, single | double)
            rounds = [[each.play(plan)[0] for each, plan in jobs] for _ in range(ROUNDS + 1)]
        colds = [(cold(then), cold(now)) for _ in range(3)]
        first_double = cold(now, "--deck double")
    was, single_rates, double_rates = zip(*rounds[1:], strict=True)
    share, kept = ratios(double_rates, single_rates), ratios(single_rates, was)
    compiling = [new / old for old, new in colds]
    rows = [
        ("Hands per CPU-second", spread(double_rates, ",.0f"), ""),
        (
            "As a share of single deck's",
            spread(share, ".2f"),
            target("double deck's speed", "at least 0.35", median(share) >= 0.35),
        ),
        (
            "Single deck's speed, against that before double deck",
            spread(kept, ".2f"),
            target("single deck's speed", "at least 0.97", median(kept) >= 0.97),
        ),
        (
            "The time of its first run, against the same",
            spread(compiling, ".2f"),
            target("single deck's compiling", "at most 1", median(compiling) <= 1),
        ),
        ("CPU seconds of the first run of double deck", f"{first_double:.0f}", ""),
        at_most("`odds`, seconds", 5, [run_command("odds --deck double")[0] for _ in range(3)]),
    ]
    table("Double deck's speed", ("", "Measured", "Target"), rows)


def strength():
    rows = []
    for a, b, least in LADDER:
        result, name = ps.compare(a, b, deals=DEALS, **DOUBLE), f"`{a}` against `{b}`"
        goal = "" if least is None else target(name, f"over {least}", result.ci_low > least)
        rows.append((name, *margin(result), goal))
    for lower, bot in pairwise(SKILLS):
        won = ps.compare(bot, lower, matches=MATCHES, **DOUBLE)
        wins = f"{won.win_rate:.1%}", f"{won.ci_low:.1%} to {won.ci_high:.1%}"
        rows.append((f"`{bot}` against `{lower}`, matches won", *wins, ""))
    table("Its bots", ("", "Points a hand", "95% interval", "Target"), rows)


def expert():
    ps.compare("expert", "standard", deals=1, **DOUBLE)
    start = time.process_time()
    result = ps.compare("expert", "standard", deals=EXPERT_DEALS, **DOUBLE)
    pace = 2 * EXPERT_DEALS / (time.process_time() - start)
    fell_back = f"{result.fallbacks:,} of {result.searches:,}"
    is_rare = rate(result.fallbacks, result.searches).high < 0.001
    rows = [
        (
            "Points a hand",
            "{} ({})".format(*margin(result)),
            target("expert", "over 3", result.ci_low > 3),
        ),
        (
            "Hands per CPU-second",
            f"{pace:.0f}",
            target("expert's speed", "at least 150", pace >= 150),
        ),
        ("Searches that fell back", fell_back, target("fallbacks", "under 0.1%", is_rare)),
    ]
    table(
        f"`expert` against `standard`, on {EXPERT_DEALS:,} deals", ("", "Measured", "Target"), rows
    )


def chances():
    rows = []
    for bot in ("standard", "club"):
        model = model_for(read_other_players(bot, read_options(deck="double")))
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            print(model.encode(), file=file, flush=True)
            audit = ps.calibrate(bot, audit=file.name, hands="1M", **DOUBLE)
        errors = audit.scores.filter(measure="calibration_error")
        overall, worst = errors.row(0, named=True), errors.sort("value").row(-1, named=True)
        cells = (
            target(
                f"{bot}, {row['of']}",
                f"{row['value']:.4f} ({row['ci_low']:.4f} to {row['ci_high']:.4f})",
                row["value"] <= most,
            )
            for row, most in ((overall, 0.01), (worst, 0.03))
        )
        rows.append((f"`{bot}`", *cells, worst["of"]))
    columns = "Table", "Error (at most 0.01)", "In the worst slice (at most 0.03)", "That slice"
    table("Its models", columns, rows)


def exactness():
    rows = []
    for house in OPTIONS:
        rules, count = reference.Rules(**house), CHECKED_AN_OPTION if house else CHECKED
        bots = {"north": "club", "west": "easy"}
        run = ps.simulate(count, detail="full", rules=vars(rules), **bots, **DOUBLE)
        stored = run.hands.collect().iter_rows(named=True)
        wrong = sum(row != reference.replay(row, SEED, rules) for row in stored)
        rows.append(
            (house or "The defaults", f"{count:,}", target(str(house), str(wrong), not wrong))
        )
    table("Against the plain game", ("Rules", "Hands", "Hands that differ"), rows)


def main():
    speeds()
    strength()
    expert()
    chances()
    exactness()
