"""Asking the judge about a habit, in the positions where it changes a rule bot's move."""

from typing import NamedTuple

import numpy as np

from pinochle_sim._advice.adviser import read_adviser
from pinochle_sim._advice.review.reviewed import mean_of
from pinochle_sim._advice.strategy.study import StrongTable
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.driver import ask_in_python
from pinochle_sim._engine.lineup import passes
from pinochle_sim._engine.steps import apply
from pinochle_sim._engine.view import DONE, RETURN, SEND, Answers
from pinochle_sim._hands.facts import as_north
from pinochle_sim._hands.moves import move_in
from pinochle_sim._hands.position import seat_views
from pinochle_sim._rules.cards import Cards
from pinochle_sim._rules.text.house import read_options

POSITIONS, MOST_HANDS, WORLDS, SEED = 500, 40_000, 256, 4040


class Judged(NamedTuple):
    gain: Estimate
    """In points, each time that the habit changes a move."""
    positions: int


def judged(usual, changed, deck, table):
    options = read_options(deck=deck)
    found = disagreements(*(read_bot(bot, options) for bot in (table, changed, usual)))
    chosen = np.random.default_rng(SEED).permutation(len(found))[:POSITIONS]
    adviser = read_adviser(options, table, you="learned", worlds=WORLDS)

    def gain(at):
        view, moves = found[at]
        own, other = adviser.judge.try_moves(as_north(view), moves)
        return (own["worth"] - other["worth"]).mean()

    with Threads(2) as workers:
        gains = list(workers.map(gain, chosen))
    return Judged(mean_of(gains), len(gains))


def disagreements(players, *bots):
    """Positions in which two bots differ, each with both moves."""
    strong, found = StrongTable(players, SEED), []
    view, asked = strong.table.views, [(bot.player(), Answers.new()) for bot in bots]
    for _ in strong.deal(MOST_HANDS):
        while (phase := int(view.phase)) != DONE:
            ask_in_python(strong.table, passes(strong.players, phase), Answers.new())
            view.note = 0  # It is the working of the bot that plays.
            for player, answers in asked:
                player.deciders[phase].decide(view, player.deciders[phase].settings, answers)
            one, other = (_moves(answers, phase) for _, answers in asked)
            view.asked *= (one != other).any(axis=0)
            for lane, position in seat_views(view, players.options) if view.asked.any() else ():
                moves = [Cards(*map(int, move_in(answers, lane, phase))) for _, answers in asked]
                found.append((position, moves))
            apply(strong.table)
        if len(found) >= 4 * POSITIONS:  # So that few are from one hand.
            break
    return found


def _moves(answers, phase):
    gives = phase in (SEND, RETURN)
    return np.array([answers.cards[name] for name in Cards._fields] if gives else [answers.choice])
