"""How fast another program plays through the protocol, and whether it plays the same hands."""

import shlex
import statistics
import sys
import time
from pathlib import Path

import pinochle_sim as ps
from benchmarks.report import rates, ratios, spread, table, target

HANDS, SERVED_HANDS, GOAL = 8192, 300, 1000
EXAMPLE = Path(__file__).parents[1] / "examples/node_bot.mjs"


class LeadsAces:
    """The example's bot."""

    def play(self, view):
        aces = [card for card in view.legal if card[0] == "A"]
        return aces[0] if aces and not view.trick else NotImplemented


def rows(bot, hands):
    return ps.simulate(hands, seed=1, ns=bot, detail="full").hands.collect()


def main():
    example = f"exec:node {shlex.quote(str(EXAMPLE))}"
    bots = {"Plain Python": LeadsAces(), "The same bot in Node.js": example}
    jobs = {name: lambda bot=bot: len(rows(bot, HANDS)) for name, bot in bots.items()}
    found = rates(jobs, rounds=3, clock=time.perf_counter)  # Two processes share the work.
    python, node = found.values()
    met = statistics.median(node) >= GOAL
    table(
        "A program as North and South",
        ["Bot", "Hands a second", "Ratio", "Target"],
        [
            ["Plain Python", spread(python, ",.0f"), 1, ""],
            [
                "The same bot in Node.js",
                spread(node, ",.0f"),
                spread(ratios(node, python), ".2f"),
                target("the protocol's speed", f"{GOAL:,}", met),
            ],
        ],
    )
    served = f"exec:{shlex.quote(sys.executable)} -m pinochle_sim serve standard"
    pairs = {
        "The Node.js example and plain Python": (example, LeadsAces(), HANDS),
        "`pinsim serve standard` and `standard`": (served, "standard", SERVED_HANDS),
    }
    table(
        "The same rows",
        ["Bots", "Hands", "Target"],
        [
            [name, f"{hands:,}", target(name, "the same", rows(a, hands).equals(rows(b, hands)))]
            for name, (a, b, hands) in pairs.items()
        ],
    )
