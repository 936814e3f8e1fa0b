"""A bot in a seat."""

from dataclasses import replace

from pinochle_sim._base.values import exact_number, plain_name
from pinochle_sim._bots.ask import ask_player
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.catalog import CLUB
from pinochle_sim._bots.parse import read_bot, with_changes
from pinochle_sim._bots.settings import SKILL
from pinochle_sim._hands.moves import Move
from pinochle_sim._hands.position import SeatView
from pinochle_sim._jit.compile import Kernel
from pinochle_sim._rules.options import Options

_GOOD_PARTNER = "good_partner"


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


def read_level(typed: str, options: Options) -> Bot:
    """Any bot, or just the number of one of `club`'s skills."""
    is_skill = exact_number(typed) is not None
    return read_bot(f"{CLUB}:{SKILL}={typed}" if is_skill else typed, options)


def as_partner(bot: Bot, typed: str) -> Bot:
    """A person's partner is a good one, unless whoever named it says otherwise."""
    is_left_open = _GOOD_PARTNER in bot.declared and _GOOD_PARTNER not in plain_name(typed)
    return with_changes(bot, [(_GOOD_PARTNER, True)]) if is_left_open and bot.own is None else bot
