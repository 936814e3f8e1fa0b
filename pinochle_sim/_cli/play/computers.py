"""A bot in a seat."""

from dataclasses import replace

from pinochle_sim._bots.ask import ask_player
from pinochle_sim._bots.catalog import Bot
from pinochle_sim._bots.moves import Move
from pinochle_sim._bots.seat_view import SeatView
from pinochle_sim._jit.compile import Kernel


class Computer:
    """Unlike `ask`, it keeps one player, so that a bot may remember the match so far."""

    def __init__(self, bot: Bot) -> None:
        _compile(bot)
        self._player = bot.player()

    def move(self, view: SeatView) -> Move:
        return ask_player(self._player, view, f"at seat {view.seat}")  # Its cards stay hidden.


def _compile(bot: Bot) -> None:
    """Every decision, and those that a Python bot may fall back on, without asking it anything."""
    for version in (bot, replace(bot, own=None)):
        for decider in version.player().deciders:
            if isinstance(decider.decide, Kernel):
                decider.decide.compile()
    for helper in bot.helpers.values():
        _compile(helper)
