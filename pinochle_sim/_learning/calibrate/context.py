"""What every stage of a calibration shares: the bots, the workers, and deals of its own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import TypeVar

import numpy as np

from pinochle_sim._base.counts import derived_seed
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.bidders import bidder_of
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.other_players import OtherPlayers
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.seating import seat
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.figures import headline
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._learning.calibrate.forced_auction import Outcomes
from pinochle_sim._learning.calibrate.forecasts import FEWEST_CONTRACTS
from pinochle_sim._learning.calibrate.training_data import TrainingDeals
from pinochle_sim._rules.options import Options

T = TypeVar("T")
R = TypeVar("R")

_DEALS_IN_BATCH, _DEALS_IN_SLOW_BATCH = 2**13, 2**11


@dataclass(frozen=True)
class Context:
    players: OtherPlayers
    """They play every hand, one kind to a table, and their bidding is where the fit starts."""
    hands: int
    seed: int
    workers: Threads
    cores: int
    watch: Callable[[int], None]
    """Sees how many stages are done."""

    @property
    def bot(self) -> Bot:
        return self.players.typical

    @property
    def options(self) -> Options:
        return self.bot.options

    @property
    def bidder(self) -> Bot:
        """The bot's own, unless it has no estimate."""
        return bidder_of(self.bot) or read_bot("standard", self.options)

    def seed_for(self, stage: str) -> int:
        """No two stages share a deal, so what is judged was never learnt from."""
        return derived_seed(f"calibrate {self.seed} {stage}")

    def random(self, stage: str) -> np.random.Generator:
        return np.random.default_rng(self.seed_for(stage))

    def run(self, job: Callable[[], R]) -> R:
        return self.workers.run(job)

    def map(self, job: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        return self.workers.map(job, items)

    def batches(self, hands: int) -> list[range]:
        size = _DEALS_IN_SLOW_BATCH if self.bot.is_slow else _DEALS_IN_BATCH
        size = min(size, -(-hands // len(self.players.like)))  # Each kind gets its share.
        return [range(hands)[at : at + size] for at in range(0, hands, size)]

    def play(self, batches: Iterable[TrainingDeals]) -> list[Outcomes]:
        """For each forcing, all the batches' results."""
        forcings = list(zip(*self.map(TrainingDeals.play, batches), strict=True))
        return [Outcomes.joined(forcings.pop(0)) for _ in range(len(forcings))]

    def ordinary(self, stage: str, hands: int) -> Outcomes:
        """The contracts of a run in which each table has one kind of player at every seat."""
        tables, seed = cycle(seat(bot, bot) for bot in self.players.like), self.seed_for(stage)
        (played,) = self.play(
            TrainingDeals(next(tables), self.options, seed, deals, reads_jumps=True)
            for deals in self.batches(hands)
        )
        played = played.where(played.declares != 0)
        if len(played.bid) < FEWEST_CONTRACTS:
            raise InputError(
                f"Only {len(played.bid):,} hands ended in a contract, which is too few. Ask for "
                f"more hands than {self.hands:,}, or for a lower minimum bid."
            )
        return played

    def margin(self, stage: str, a: Bot, b: Bot, deals: int) -> Estimate:
        plan = pairing(a, b, "deals", deals, self.seed_for(f"{stage} duel"))
        return headline(Runner(self.cores).play(PairedPlay(plan, breakdown=False)))
