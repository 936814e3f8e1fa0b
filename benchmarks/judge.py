"""The judge: whether its chances come true, what each effort gives up, and how long it takes."""

import tempfile
from collections import defaultdict
from itertools import cycle
from pathlib import Path

import numpy as np

import pinochle_sim as ps
from benchmarks.report import at_most, run_command, table, target
from pinochle_sim._advice.adviser import read_adviser
from pinochle_sim._advice.bid.suggest import advice_in
from pinochle_sim._advice.review.decision import decision_at
from pinochle_sim._base.counts import usable_cores
from pinochle_sim._base.intervals import mean_of
from pinochle_sim._base.threads import Threads
from pinochle_sim._learning.calibrate.metrics import calibration_error
from pinochle_sim._rules.text.house import read_options

SEED = 20270301
TABLES = ("club:skill=1", "club", "club:skill=5", "standard")
AUCTIONS = ("", "P 250", "250 P", "P P", "250 260 270")
BIG_MELDS = {"run": 3000, "aces": 3000, "double_pinochle": 3000, "double_run": 3000}
ODD_RULES = [
    ("AATKQJ.ATKQ.AKQJJ.ATQJJ", {"deck": "double", "pass_cards": 4}, (80, 100, 120)),
    ("A9.AATKQ.KQ9.AJ", BIG_MELDS | {"double_aces": 3000}, (1000, 3000, 3300, 6000)),
    ("QQ9.ATK9.JT9.AK", BIG_MELDS | {"double_aces": 3000}, (1000, 3000, 3300)),
]


def in_parallel(job, items):
    with Threads(usable_cores()) as workers:
        return list(workers.map(job, items))


def with_interval(values, style=".1f"):
    value, low, high = (each / 1000 for each in mean_of(np.rint(np.array(values) * 1000)))
    return f"{value:{style}} ({low:{style}} to {high:{style}})"


def decisions(bot, hand, deck="single"):
    """Each view in one hand between four of that bot, and then the hand's result."""
    game, views = ps.Game(SEED, hand=hand, deck=deck), []
    while not game.over:
        views.append(game.view())
        game.apply(ps.ask(bot, views[-1]))
    return views, game.result()


def last_call(bot, hand):
    """The bidder's view when it made the winning bid, or was stuck."""
    views, result = decisions(bot, hand)
    own = [view for view in views if view.seat == result["bidder"]]
    return ([view for view in own if view.phase == "call"] or own[:1])[-1], result


def chances_come_true(contracts=2000):
    """The noise of few worlds only adds to the error, so this is the harder test."""
    advisers = {
        "normal": read_adviser(read_options(), worlds=256),
        "quick": read_adviser(read_options(), effort="quick"),
    }
    rows, pooled = [], defaultdict(list)
    for bot in TABLES:
        cases = [last_call(bot, hand) for hand in range(contracts)]
        for effort, adviser in advisers.items():

            def said(case, adviser=adviser):
                view, result = case
                chance = advice_in(view, adviser).make_chance(result["trump"], result["bid"])
                return chance, result["made"]

            pooled[effort] += (found := in_parallel(said, cases))
            rows.append(error_row(f"`{bot}`", effort, found, 3))
    rows += [error_row("All four", effort, found, 1.5) for effort, found in pooled.items()]
    columns = "Table", "Effort", "Contracts", "Stated less made", "Calibration error", "Target"
    table("The default chances, in percentage points", columns, rows)


def error_row(name, effort, found, most):
    chance, made = np.array(found).T
    value, low, high = (100 * each for each in calibration_error(chance, made != 0))
    goal = target(f"chances, {name}, {effort}", f"under {most}", value < most)
    error = f"{value:.1f} ({low:.1f} to {high:.1f})"
    return name, effort, f"{len(made):,}", with_interval(100 * (chance - made), "+.1f"), error, goal


def errors_on(hand, auction, rules, bids=None):
    """At the limit, unless bids are given. A bid that seldom wins the auction cannot be checked."""
    advice = ps.suggest_bid(hand, auction, rules=rules, simulate=40_000, seed=SEED)
    for bid in bids or [advice.limit or advice.next_bid]:
        deals, rate = advice._checked.make_rate(advice.trump, bid)
        if deals >= 4000:
            yield 100 * abs(advice.make_chance(advice.trump, bid) - rate.value)


def one_hand(count=100):
    """Errors can cancel in an average, so play single hands out, as `bid --simulate` does."""
    hands = (last_call("club", hand)[0].hand for hand in range(count))
    usual = [e for case in zip(hands, cycle(AUCTIONS)) for e in errors_on(*case, None)]
    odd = [e for hand, rules, bids in ODD_RULES for e in errors_on(hand, "", rules, bids)]
    met = target("one hand", "1.5 and 5", np.mean(usual) <= 1.5 and max(usual) <= 5)
    rows = [
        ("The default rules", len(usual), with_interval(usual), f"{max(usual):.1f}", met),
        (
            "Odd rules",
            len(odd),
            with_interval(odd),
            f"{max(odd):.1f}",
            target("odd rules", "5 at worst", max(odd) <= 5),
        ),
    ]
    table(
        "One hand's chance, against playing it out",
        ("", "Bids", "Mean error", "Worst", "Target"),
        rows,
    )


def given_up(advisers, hands=48):
    """What each adviser's moves lose, on fresh worlds at the deep effort."""
    deep = read_adviser(read_options(), effort="deep", seed=SEED)

    def losses(hand):
        found = defaultdict(float)
        for view in decisions(TABLES[hand % len(TABLES)], hand)[0]:
            if view.seat == "S" and len(view.legal) > 1:
                evaluation = deep.evaluate(view)
                for name, advise in advisers.items():
                    tried = deep.option(evaluation, advise(view))
                    gap = (evaluation.options[0].outcomes["worth"] - tried.outcomes["worth"]).mean()
                    found[name, view.phase] += max(gap, 0)
                    found[name, "all"] += max(gap, 0)
        return found

    found, phases = (
        in_parallel(losses, range(hands)),
        ("call", "name_trump", "send", "give_back", "play", "all"),
    )
    rows = [
        (phase, *(with_interval([each[name, phase] for each in found]) for name in advisers))
        for phase in phases
    ]
    table(
        f"Points a hand that one seat's advice gives up, in {hands} hands",
        ("Decision", *advisers),
        rows,
    )


def graded(deck, hands=200):
    """South obeys the advice, and each of its moves is then reviewed by another adviser."""
    adviser, reviewer = (read_adviser(read_options(deck=deck), worlds=128) for _ in range(2))

    def grades(hand):
        game, found = ps.Game(SEED, hand=hand, deck=deck), []
        while not game.over:
            view = game.view()
            if view.seat != "S" or len(view.legal) == 1:
                game.apply(ps.ask(TABLES[hand % len(TABLES)], view))
                continue
            move = (
                advice_in(view, adviser).call if view.phase == "call" else adviser.best_move(view)
            )
            found.append(decision_at(hand, view, move, reviewer).loss > 0)
            game.apply(move)
        return found

    found = [each for hand in in_parallel(grades, range(hands)) for each in hand]
    return deck, f"{len(found):,}", sum(found), target(f"graded, {deck}", "none", not any(found))


def times():
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder, "run")
        ps.simulate(7, seed=SEED, ns="club:skill=2", ew="club", detail="full", out=run)
        commands = {
            "`bid`": (2, ["bid A9.AATKQ.KQ9.AJ --auction 250,P,260"] * 7),
            "`advise`, on what to return": (
                3,
                ["advise A9.AATKQ.KQ9.AJ --trump H --bidder S --bid 330 --sent JH,9H,AD,AC"] * 7,
            ),
            "`advise`, on what to play": (
                3,
                ["advise AT9.KJ9.TQ9.AK9 --trump H --bidder W --bid 300 --plays AS,QS,KS"] * 7,
            ),
            "`review` of a hand": (5, [f"review {run} --hand {n} --table mixed" for n in range(7)]),
        }
        for name, (most, lines) in commands.items():
            run_command(lines[0])  # It may have to compile.
            yield at_most(name, most, [run_command(line)[0] for line in lines])


def main():
    table("The commands", ("", "Seconds", "Target"), list(times()))
    chances_come_true()
    one_hand()
    efforts = {name: read_adviser(read_options(), effort=name) for name in ("quick", "normal")}
    given_up({f"`{name}`": adviser.best_move for name, adviser in efforts.items()})
    columns = "Deck", "Moves advised", "With any loss", "Target"
    table("Advice that a review faults", columns, [graded("single"), graded("double")])
