"""What `expert` costs, and what its budget and each of its searches buy."""

import time
from statistics import median

import pinochle_sim as ps
from benchmarks.report import at_most, rates, ratios, run_command, spread, table, target
from benchmarks.strength import SEED, margin
from pinochle_sim._base.intervals import rate
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.searching import DECISION_SWITCHES
from pinochle_sim._cli.play.computers import Computer
from pinochle_sim._rules.options import Options

BUDGETS = {8: 10_000, 32: 10_000, 128: 10_000, 512: 5000, 2048: 5000}
DEALS, DEALS_FOR_SMALL_GAINS = 6000, 50_000
SMALL_GAINS = "search_trump", "search_send"


def searching(*switches):
    each = (f"{name}={'yes' if name in switches else 'no'}" for name in DECISION_SWITCHES)
    return f"expert:{','.join(each)}"


def duel(a, b, deals):
    """The result, and the hands per CPU-second."""
    start = time.process_time()
    result = ps.compare(a, b, deals=deals, seed=SEED)
    return result, f"{2 * deals / (time.process_time() - start):,.0f}"


def against_standard(bot, hands, workers=None):
    return lambda: ps.simulate(hands, ns=bot, seed=1, detail="summary", workers=workers).hand_count


def slowest_moves(bot, hands=20):
    """The longest that one move took in each hand, as the table asks for them."""
    computer, longest = Computer(read_bot(bot, Options())), [0.0] * hands
    for hand in range(hands):
        game = ps.Game(SEED, hand=hand)
        while not game.over:
            start = time.perf_counter()
            game.apply(computer.move(game.view()))
            longest[hand] = max(longest[hand], 1000 * (time.perf_counter() - start))
    return longest


def speed():
    found = rates(
        {
            "expert": against_standard("expert", 1024),
            "standard": against_standard("standard", 2**21),
        }
    )
    cores = rates({n: against_standard("expert", 1024, n) for n in (1, 2)}, 3, time.perf_counter)
    _, peak = run_command("simulate --ns expert --hands 4000")
    rows = [
        (
            "Hands per CPU-second, against `standard`",
            spread(found["expert"], ".0f"),
            target("expert's speed", "at least 300", median(found["expert"]) >= 300),
        ),
        (
            "Hands of `standard` in the time of one",
            spread(ratios(*reversed(found.values())), ",.0f"),
            "",
        ),
        ("Two workers against one", spread(ratios(cores[2], cores[1]), ".2f"), ""),
        ("Peak memory, MB", f"{peak:.0f}", target("expert's memory", "under 1,000", peak < 1000)),
        at_most("A hand's slowest move in `play`, milliseconds", 100, slowest_moves("expert")),
    ]
    table("Expert's speed", ("", "Measured", "Target"), rows)


def budgets():
    rows, searches, fallbacks = [], 0, 0
    for worlds, deals in BUDGETS.items():
        result, pace = duel(f"expert:worlds={worlds}", "standard", deals)
        rows.append((f"{worlds:,}", f"{deals:,}", *margin(result), pace))
        searches, fallbacks = searches + result.searches, fallbacks + result.fallbacks
    columns = ("Worlds", "Deals", "Points a hand", "95% interval", "Hands per CPU-second")
    table("Strength against budget", columns, rows)
    _, low, high = rate(fallbacks, searches)
    goal = target("expert's fallbacks", "under 0.1%", high < 0.001)
    row = f"{searches:,}", f"{fallbacks:,}", f"{low:.4%} to {high:.4%}", goal
    table("Fallbacks", ("Searches", "Fell back", "95% interval", "Target"), [row])


def parts():
    pairs = {f"`{name}`": (searching(name), searching()) for name in DECISION_SWITCHES}
    pairs["`infer`"] = "expert", "expert:infer=no"
    pairs["`hedge`"] = "expert", "expert:hedge=no"
    pairs["`expert:hedge=no` against `easy`"] = "expert:hedge=no", "easy"
    rows = []
    for name, pair in pairs.items():
        deals = DEALS_FOR_SMALL_GAINS if name.strip("`") in SMALL_GAINS else DEALS
        rows.append((name, f"{deals:,}", *margin(duel(*pair, deals)[0])))
    table("What each part adds", ("", "Deals", "Points a hand", "95% interval"), rows)


def main():
    speed()
    budgets()
    parts()
