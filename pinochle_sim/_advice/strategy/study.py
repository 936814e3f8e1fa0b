"""What every part of a strategy is worked out with: the rules, the players and the deals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product
from typing import Any, TypeVar

import numpy as np

from pinochle_sim._base.counts import derived_seed
from pinochle_sim._base.stopping import check_stop
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.learned.decide import Learner
from pinochle_sim._bots.seating import seat, threads_for
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Lineup, compiled_lineup
from pinochle_sim._engine.preset import Preset, start_hands
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import CARD
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import EW, NS, SEATS
from pinochle_sim._runs.execute.chunks import batches
from pinochle_sim._runs.plan import HANDS, Plan
from pinochle_sim._runs.tables.tallies import Tallies

T = TypeVar("T")
PARTS = 8
"""Work is cut into so many parts whatever the cores, so that a seed gives one result."""


class StrongTable:
    """Four strong players, with working memory of their own."""

    def __init__(self, strong: Bot, seed: int) -> None:
        self.players, self.seed = [strong.player()] * SEATS, seed
        self.lineup: Lineup = compiled_lineup(self.players)
        self.learner: Learner = self.players[0].deciders[CARD].settings
        self.table: Any = new_table(strong.options.rules(), seed)

    def deal(self, hands: int) -> Iterator[int]:
        """Block after block, until there have been at least so many hands."""
        for first in range(0, hands, LANES):
            check_stop()
            self.table.live, self.table.hand = 1, first + np.arange(LANES)
            start_hands(self.table, Preset.new())
            yield first


@dataclass(frozen=True)
class Study:
    strong: Bot
    opponents: tuple[Bot, ...]
    """Each as many times as its share of the table."""
    hands: int
    """The size of the largest parts. The others are shares of it."""
    seed: int
    cores: int

    @property
    def options(self) -> Options:
        return self.strong.options

    def seed_for(self, purpose: str) -> int:
        return derived_seed(f"strategy {self.seed} {purpose}")

    def at_strong_tables(
        self, purpose: str, hands: int, work: Callable[[StrongTable, int], T]
    ) -> list[T]:
        """`work` gets a table and its share of the hands."""

        def part(number: int) -> T:
            seed = self.seed_for(f"{purpose} {number}")
            return work(StrongTable(self.strong, seed), -(-hands // PARTS))

        with Threads(self.cores) as workers:
            return list(workers.map(part, range(PARTS)))

    def against(
        self,
        opponents: Sequence[Bot],
        bots: Sequence[Bot],
        purpose: str,
        hands: int,
        read: Callable[[Array], Array],
    ) -> list[Array]:
        """Seat each bot as North and South on the same deals, and read its scoresheets."""
        seed, tables = self.seed_for(purpose), len(opponents)

        def part(seating: tuple[Bot, int]) -> list[Array]:
            bot, number = seating
            plan = Plan(HANDS, hands, seed, self.options, seat(bot, opponents[number]))
            numbers = range(number * hands // tables, (number + 1) * hands // tables)
            return [read(sheets) for sheets in batches(plan, numbers, Tallies())]

        with Threads(threads_for(opponents, self.cores)) as workers:
            parts = workers.map(part, product(bots, range(len(opponents))))
            return [np.concatenate([*chain(*islice(parts, len(opponents)))]) for _ in bots]

    def leads(self, bots: Sequence[Bot], purpose: str, hands: int) -> list[Array]:
        """Each one's score less the table's, hand by hand. A slow table plays fewer."""
        slowness = max(each.slowness for each in self.opponents)
        return self.against(self.opponents, bots, purpose, max(hands // slowness, LANES), lead_in)


def lead_in(sheets: Array) -> Array:
    scores = sheets["score"]
    return np.asarray((scores[:, NS] - scores[:, EW])[sheets["live"] != 0])
