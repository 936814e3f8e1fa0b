"""A bot in a seat."""

from dataclasses import replace

from pinochle_sim._bots.asking import _check
from pinochle_sim._bots.catalog import Bot
from pinochle_sim._bots.moves import Move, read_move
from pinochle_sim._bots.seat_view import SeatView, as_block
from pinochle_sim._engine.faults import Blunder, raised
from pinochle_sim._engine.view import Answers
from pinochle_sim._jit.compile import Kernel


class Computer:
    """Unlike `ask`, it keeps one player, so that a bot may remember the match so far."""

    def __init__(self, bot: Bot) -> None:
        _compile(bot)
        self._player = bot.player()

    def move(self, view: SeatView) -> Move:
        block, _ = as_block(view)
        decider, answers = self._player.deciders[block.phase], Answers.new()
        try:
            try:
                decider.decide(block, decider.settings, answers)
            except Blunder:
                raise
            except Exception as error:
                raise raised(0, error) from error
            _check(answers, view, block.phase)
        except Blunder as blunder:
            where = f"at seat {view.seat}"
            raise blunder.blaming(self._player, block.phase, where) from blunder.__cause__
        return read_move(answers, 0, block.phase)


def _compile(bot: Bot) -> None:
    """Every decision, and those that a Python bot may fall back on, without asking it anything."""
    for version in (bot, replace(bot, own=None)):
        for decider in version.player().deciders:
            if isinstance(decider.decide, Kernel):
                decider.decide.compile()
    for helper in bot.helpers.values():
        _compile(helper)
