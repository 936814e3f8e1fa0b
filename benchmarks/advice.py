"""Whether advice comes true when hands are played out, on a seed that nothing was tuned on."""

from functools import cache

import numpy as np

import pinochle_sim as ps
from benchmarks.report import table, target
from pinochle_sim._advice.adviser import read_adviser
from pinochle_sim._base.intervals import mean_of
from pinochle_sim._rules.text.house import read_options

SEED = 20270113
HANDS, WORLDS = 800, 128
MIDDLE = 24
MOMENTS = {
    "The bidder's partner, sending": ("send", "partner", 0),
    "The bidder's partner, at its first card": ("play", "partner", 0),
    "The bidder's partner, in trick 7": ("play", "partner", MIDDLE),
    "A defender, at the second card": ("play", "defender", 0),
    "The same, given the contract but no calls": ("play", "defender", 0),
    "A defender, in trick 7": ("play", "defender", MIDDLE),
    "The bidder, returning": ("give_back", "bidder", 0),
    "The bidder, at the first card": ("play", "bidder", 0),
}
"""Each is the first such decision, once so many cards have been played."""


def with_interval(values, style="+.1f"):
    value, low, high = mean_of(values)
    return f"{value:{style}}", f"{low:{style}} to {high:{style}}"


def role_of(view):
    if view.seat == view.bidder:
        return "bidder"
    return "partner" if view.bidder in view.side else "defender"


def without_calls(view):
    facts = {"seat": view.seat, "trump": view.trump, "bidder": view.bidder, "bid": view.bid}
    plays = [card for _, card in view.plays]
    return ps.advise(view.hand, **facts, meld=view.shown, plays=plays, worlds=1).view


@cache
def adviser_at(bot):
    return read_adviser(read_options(), bot, you=bot, worlds=WORLDS)


def forecast(hand, moments=MOMENTS, bot="standard"):
    """The chance at each moment for the move that the bot then makes, and the outcome."""
    game, said = ps.Game(SEED, hand=hand), {}
    while not game.over:
        view = game.view()
        move = ps.ask(bot, view)
        for name, (phase, role, played) in moments.items():
            due = view.phase == phase and role_of(view) == role and len(view.plays) >= played
            if due and name not in said:
                found = adviser_at(bot).evaluate(
                    without_calls(view) if "no calls" in name else view
                )
                said[name] = adviser_at(bot).option(found, move).outcomes["made"].mean()
        game.apply(move)
    return [*(said[name] for name in moments), game.result()["made"]]


def forecasts(bot, hands):
    *chances, made = 100 * np.array([forecast(hand, bot=bot) for hand in range(hands)]).T
    rows = []
    for name, said in zip(MOMENTS, chances, strict=True):
        goal = target(f"{name}, {bot}", "within 2", abs((said - made).mean()) <= 2)
        rows.append((name, f"{said.mean():.1f}%", *with_interval(said - made), goal))
    title = f"Advice on {hands:,} hands of `{bot}`, of which {made.mean():.1f}% were made"
    table(title, ("Asked by", "Chance", "Gap, points", "95% interval", "Target"), rows)


def main():
    forecasts("standard", HANDS)
    forecasts("club", HANDS)
