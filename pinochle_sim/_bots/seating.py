"""Bots at a table: who sits where, and how many threads they can use."""

from collections.abc import Iterable, Sequence

from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.protocol.program import MOST_AT_ONCE, ProgramBot
from pinochle_sim._engine.lineup import Player
from pinochle_sim._jit.ahead import AnyKernel, compile_ahead


def seat(ns: Bot, ew: Bot) -> tuple[Bot, ...]:
    return ns, ew, ns.partner, ew.partner


def players(bots: Sequence[Bot]) -> list[Player]:
    """Seats with the same bot share a player, and so one pass over the lanes."""
    firsts = [bots.index(bot) for bot in bots]
    made = {first: bots[first].player() for first in dict.fromkeys(firsts)}
    return [made[first] for first in firsts]


def threads_for(bots: Iterable[Bot], cores: int) -> int:
    """Python bots hold the GIL, so more threads would only get in each other's way."""
    in_python = [own for bot in bots for own in bot.own_bots if own.in_python]
    if all(isinstance(own, ProgramBot) for own in in_python):
        return min(cores, MOST_AT_ONCE) if in_python else cores
    return 1


def compile_with(bots: Sequence[Bot], *others: AnyKernel) -> None:
    """Compile these bots and those other kernels together, so that every core has work."""
    kernels = [*(each for bot in bots for each in bot.kernels), *others]
    compile_ahead(each.built_for(bots[0].options.deck.copies) for each in kernels)
