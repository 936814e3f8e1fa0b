"""What the other three players are taken to be like, which users call the table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from pinochle_sim._base.errors import InputError, listed
from pinochle_sim._base.values import plain_name
from pinochle_sim._bots.bot import Bot, built_in
from pinochle_sim._bots.catalog import BUILT_IN, CLUB, DIAL, LEARNED
from pinochle_sim._bots.dial import STRENGTH, WITHOUT_SEARCH
from pinochle_sim._bots.parse import parse_bot, read_bot
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_NAMES, SEATS, Seat, seat_after

MIXED = "mixed"
_MIX = {"club:skill=1": 2, "club": 2, "club:skill=5": 2, "standard": 1}
"""Tables of people, from beginners to experts, and one of bold bidders. Each has its share."""


class Others(NamedTuple):
    left: Bot
    partner: Bot
    right: Bot
    share: int = 1


@dataclass(frozen=True)
class OtherPlayers:
    name: str
    kinds: tuple[Others, ...]
    like: tuple[Bot, ...]
    """For work that seats one bot all round: each bot, as many times as its share."""

    @property
    def typical(self) -> Bot:
        return self.like[len(self.like) // 2]

    def describe(self) -> dict[str, Any]:
        """As a run describes a bot."""
        if len(self.like) == 1:
            return self.typical.describe()
        return {"name": MIXED, "shares": _MIX}

    @property
    def bots(self) -> list[Bot]:
        return [bot for kind in self.kinds for bot in (kind.left, kind.partner, kind.right)]


def read_other_players(typed: object, options: Options) -> OtherPlayers:
    """A bot, or the mix, which is the default."""
    if typed is None or (isinstance(typed, str) and plain_name(typed) == MIXED):
        return _mixed(options)
    return all_like(read_bot(typed, options))


def all_like(bot: Bot) -> OtherPlayers:
    return OtherPlayers(bot.name, (Others(bot, bot, bot.partner),), (bot,))


@lru_cache(maxsize=16)
def _mixed(options: Options) -> OtherPlayers:
    shares = [(read_bot(name, options), share) for name, share in _MIX.items()]
    kinds = tuple(Others(bot, bot, bot, share) for bot, share in shares)
    return OtherPlayers(MIXED, kinds, tuple(bot for bot, share in shares for _ in range(share)))


def players_named(names: Mapping[str, str], me: Seat, options: Options) -> OtherPlayers:
    """Those of a record or a run. A seat that has no built-in bot is like those of the mix."""
    seats = [SEAT_NAMES[seat_after(me, steps)] for steps in range(1, SEATS)]
    known, mix = [_if_built_in(names.get(seat, ""), options) for seat in seats], _mixed(options)
    if not any(known):
        return mix
    called = dict.fromkeys(bot.name if bot else MIXED for bot in known)
    kinds = [
        Others(known[0] or kind.left, known[1] or kind.partner, known[2] or kind.right, kind.share)
        for kind in mix.kinds[: 1 if all(known) else None]
    ]
    like = known[0] and (built_in(CLUB if known[0].kind == CLUB else "standard", options),)
    return OtherPlayers(listed(called, "and"), tuple(kinds), like or mix.like)


def _if_built_in(name: str, options: Options) -> Bot | None:
    """A record may be a stranger's, so no file or program that it names is opened."""
    if plain_name(name.partition(":")[0]) not in BUILT_IN or re.search(r"[./\\]\D|exec", name):
        return None
    try:
        return parse_bot(name, options)
    except InputError:
        return None


def without_networks(bot: Bot) -> Bot:
    """A rule bot that is like it, and is quick enough to replay a hand many thousands of times."""
    helpers = {key: without_networks(helper) for key, helper in bot.helpers.items()}
    return replace(bot.without_search, helpers=helpers)


def unsearching(bot: Bot) -> Bot:
    """The bot as it would play with no search."""
    helpers = {key: unsearching(helper) for key, helper in bot.helpers.items()}
    if bot.kind == DIAL:
        strength = min(bot.settings[STRENGTH], WITHOUT_SEARCH)
        return replace(bot, settings={**bot.settings, STRENGTH: strength}, helpers=helpers)
    plain = replace(bot, kind=LEARNED) if bot.has_networks else bot.without_search
    return replace(plain, helpers=helpers)


def like(name: str) -> str:
    """It follows "the others are"."""
    return "a mix of club players and bold bidders" if name == MIXED else f"like {name}"
