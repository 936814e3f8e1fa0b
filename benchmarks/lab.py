"""How long the strategy lab takes to answer, and how fast users' own bots play."""

from pathlib import Path
from statistics import median

import pinochle_sim as ps
from benchmarks.report import at_most, rates, ratios, run_command, spread, table, target
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.driver import Driver
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._rules.options import Options

COMPILED = Path(__file__).parents[1] / "examples" / "compiled_bot.py"
LADDER = "compare standard easy --deals"
CLOSE_CALL = "compare standard:feed=ten standard --precision 0.5"
WIDE_SWINGS = "compare standard:boldness=10 standard --precision 0.5"


class Everything:
    """A plain Python bot that makes all five decisions itself, and looks at its hand for each."""

    def call(self, view):
        aces = sum(card[0] == "A" for card in view.hand)
        return view.legal[1] if (view.bid or 0) < 220 + 40 * aces else "P"

    def name_trump(self, view):
        return max("SHDC", key="".join(view.hand).count)

    def send(self, view):
        return sorted(view.hand, key=lambda card: card[1] != view.trump)[:4]

    def give_back(self, view):
        return sorted(view.hand, key=lambda card: card[1] == view.trump)[:4]

    def play(self, view):
        legal = view.legal
        return legal[0] if view.winner == view.partner or len(view.hand) > 8 else legal[-1]


def in_python(hands=4096):
    return ps.simulate(hands, ns=Everything, ew=Everything, seed=1, detail="summary").hand_count


def at_every_seat(bot, hands=2**20):
    """The player is made once, so that compiling counts in no round."""
    seated, sheets = [read_bot(bot, Options()).player()] * 4, Scoresheet.array(32)

    def play():
        driver = Driver(Options().rules(), seated, 1, range(hands), matches=False)
        while len(driver.play(sheets)):
            pass
        return hands

    return play


def main():
    run_command(f"{LADDER} 1000")
    million = [run_command(f"{LADDER} 1M") for _ in range(5)]
    small, large = (run_command(f"{LADDER} {deals}")[1] for deals in ("2M", "20M"))
    rows = [
        at_most(f"`{LADDER} 1M`", 4, [seconds for seconds, _ in million]),
        *(
            at_most(f"`{c}`", 10, [run_command(c)[0] for _ in range(3)])
            for c in (CLOSE_CALL, WIDE_SWINGS)
        ),
        at_most("`tune`", 300, [run_command("tune --seed 1")[0]]),
    ]
    table("The lab", ("", "Seconds", "Target"), rows)

    found = rates(
        {"own": at_every_seat(COMPILED), "built-in": at_every_seat("standard"), "plain": in_python}
    )
    shares, plain = ratios(found["own"], found["built-in"]), found["plain"]
    rows = [
        (
            "Peak memory of `compare`, 2 and 20 million deals",
            f"{small:.0f} and {large:.0f} MB",
            target("flat memory in compare", "within 10%", large < 1.1 * small),
        ),
        (
            "A compiled bot's speed, as a share of `standard`'s",
            spread(shares, ".2f"),
            target("compiled bot", "at least 0.5", median(shares) >= 0.5),
        ),
        (
            "Hands per CPU-second, plain Python at all four seats",
            spread(plain, ",.0f"),
            target("plain bot", "at least 2,000", median(plain) >= 2000),
        ),
    ]
    table("Memory, and users' bots", ("", "Measured", "Target"), rows)
