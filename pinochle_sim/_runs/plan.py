"""What is to be played. The plan alone fixes every row and tally."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pinochle_sim._base.counts import read_count
from pinochle_sim._base.errors import InputError
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.seating import players
from pinochle_sim._engine.driver import Driver
from pinochle_sim._hands.deal_setup import NOTHING_FIXED, Setup
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.deals.search import DealSearch, one_deal_in

DETAILS = SUMMARY, HANDS, FULL = "summary", "hands", "full"
PAIRS = "pairs"
"""The detail of a comparison that keeps a row for each pair."""
DEALS, MATCHES = "deals", "matches"
UNITS = HANDS, DEALS, MATCHES
_DEALS_IN_A_HAND = 16
"""For the size of a chunk, so many deals that are tried count as one hand that is played."""
_USUAL_TRIES = 200_000_000
_SHRINK_IF_SLOW = 100
"""Default sizes are so many times smaller when a bot searches, or is in plain Python."""


@dataclass(frozen=True)
class Plan:
    unit: str
    """What is counted and numbered: `matches`, or else separate `hands` or `deals`."""
    count: int
    seed: int
    options: Options
    bots: tuple[Bot, ...]
    """One for each seat, North first."""
    setup: Setup = NOTHING_FIXED
    swapped: bool = False
    """Whether the deals are played after the setup's swap."""

    def __post_init__(self) -> None:
        if self.matches and self.setup != Setup(score=self.setup.score):
            raise InputError(
                "Cards, the dealer and the contract can be fixed, described or swapped only for "
                "separate hands, and not for matches. Ask for a number of hands or deals."
            )
        if any(self.setup.score) and not self.matches:
            raise InputError("--score is where each match starts. Add a number of --matches.")
        if self.setup.chooses_deals:
            one_deal_in(self.setup, self.options)  # It refuses a condition that is too rare.

    @property
    def matches(self) -> bool:
        return self.unit == MATCHES

    @property
    def in_python(self) -> bool:
        return any(bot.in_python for bot in self.bots)

    @property
    def has_own_code(self) -> bool:
        return any(bot.has_own_code for bot in self.bots)

    @property
    def slowness(self) -> int:
        tries = one_deal_in(self.setup, self.options) if self.setup.chooses_deals else 0
        return max(bot.slowness for bot in self.bots) + int(tries / _DEALS_IN_A_HAND)

    def keeps_moves(self, detail: str) -> bool:
        """Otherwise a hand is told by playing it again, or at full detail from its own row."""
        return detail in (HANDS, PAIRS) and any(bot.may_improve for bot in self.bots)

    def dealt_in(self, numbers: range) -> Array | None:
        """With a condition on the deals, the match whose deal each hand takes."""
        return (
            _matches_for(self.setup, self.options, self.seed, numbers)
            if self.setup.chooses_deals
            else None
        )

    def driver(self, numbers: range, *, keeps_history: bool = False) -> Driver:
        return Driver(
            self.options.rules(),
            players(self.bots),
            self.seed,
            numbers,
            matches=self.matches,
            preset=self.setup.preset(swapped=self.swapped),
            keeps_history=keeps_history,
            dealt_in=self.dealt_in(numbers),
        )


@lru_cache(maxsize=8)  # A comparison plays each chunk twice.
def _matches_for(setup: Setup, options: Options, seed: int, numbers: range) -> Array:
    return DealSearch(setup, options, seed).matches_for(np.arange(numbers.start, numbers.stop))


def read_size(
    unit: str, separate: object, matches: object, default: int, bots: Iterable[Bot]
) -> tuple[str, int]:
    """The unit and the count, from a number of separate hands or deals, or one of matches."""
    if matches is None:
        if separate is not None:
            return unit, read_count(separate, unit)
        return unit, default // _SHRINK_IF_SLOW if any(b.is_slow for b in bots) else default
    if separate is not None:
        raise InputError(f"Give a number of {unit} or a number of matches, not both.")
    return MATCHES, read_count(matches, MATCHES)


def usual_size(usual: int, setup: Setup, options: Options) -> int:
    """Fewer hands by default where deals that fit are rare, so that a run still takes seconds."""
    tries = usual * one_deal_in(setup, options) if setup.chooses_deals else 0
    while tries > _USUAL_TRIES:
        usual, tries = usual // 10, tries / 10
    return usual
