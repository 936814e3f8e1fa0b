"""A round robin on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from pinochle_sim._bots.catalog import Bot
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._errors import InputError
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.comparison import headline
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.plan import MATCHES

DEFAULT_DEALS = 200_000
ENTRANTS = range(2, 27)


@dataclass(frozen=True)
class Standing:
    name: str
    against: dict[str, Estimate]
    """Its margin, or its win rate, against each other bot."""

    @property
    def overall(self) -> Estimate:
        """The mean. Its comparisons share deals, so the interval assumes that they err alike."""
        return Estimate(*map(fmean, zip(*self.against.values(), strict=True)))


def read_entrants(typed: Sequence[str], options: Options) -> list[Bot]:
    if len(typed) not in ENTRANTS:
        raise InputError(
            f"A tournament takes {ENTRANTS[0]} to {ENTRANTS[-1]} bots, not {len(typed)}."
        )
    bots = [read_bot(each, options) for each in typed]
    names = [bot.name for bot in bots]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"The bot {twice[0]!r} is entered twice. Name it once.")
    return bots


def round_robin(
    bots: Sequence[Bot], unit: str, count: int, seed: int, runner: Runner
) -> list[Standing]:
    """The standings, best first."""
    standings = {bot.name: Standing(bot.name, {}) for bot in bots}
    whole = 1 if unit == MATCHES else 0
    for a, b in combinations(bots, 2):
        result = headline(
            runner.play(PairedPlay(pairing(a, b, unit, count, seed), breakdown=False))
        )
        mirrored = Estimate(whole - result.value, whole - result.high, whole - result.low)
        standings[a.name].against[b.name], standings[b.name].against[a.name] = result, mirrored
    return sorted(standings.values(), key=lambda standing: -standing.overall.value)
