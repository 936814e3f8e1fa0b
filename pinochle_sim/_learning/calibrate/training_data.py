"""Training hands: each deal is played three ways from one turn of one seat in a real auction.

Contracts that bots chose are only strong hands at prices that they liked, and contracts forced
from outside lose what the passes told. So the seat, the price and the trump are drawn at random,
whatever the seat's cards, and everyone else bids as usual.
"""

from dataclasses import dataclass, replace

import numpy as np

from pinochle_sim._bots.bot import Bot
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._hands.bid_state import as_heard
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.calibrate.forced_auction import (
    BID_ON,
    WATCH,
    ForcedBlock,
    ForcedTable,
    Forcing,
    Outcomes,
)
from pinochle_sim._rules.cards import SUITS
from pinochle_sim._rules.decks import TENTHS
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import EW, NS
from pinochle_sim._search.bid_model.decide import ENDGAME

FURTHEST = 2500
"""The most that a side is taken to need, near a match's end, in tenths of a counter."""

_AT_FIRST_TURN = 0.35
_OTHER_TRUMP = 0.3


@dataclass(frozen=True)
class TrainingDeals:
    """Some deals at one table. Playing them is a pure function of this."""

    bots: tuple[Bot, ...]
    options: Options
    seed: int
    deals: range
    forcings: tuple[int, ...] = (WATCH,)
    dearest: int = 0
    """The highest price at which the moment may come."""
    endgames: bool = False
    jumps: bool = False
    """Whether seats jump at random, to show nothing."""
    reads_jumps: bool = False

    def play(self) -> list[Outcomes]:
        """For each forcing, the deals whose moment came. Only the first has their bid states."""
        options = replace(self.options, match_hands=0)
        options = (
            replace(options, target=FURTHEST // options.deck.tenths) if self.endgames else options
        )
        table, blocks = ForcedTable(self.bots, options.rules(), self.seed), self._blocks()
        found, trumps = [], blocks["trump"].copy()
        for kind in self.forcings:
            blocks["trump"] = trumps if kind == BID_ON else 0
            found.append(
                table.play(Forcing.new(kind=kind, jumps=self.jumps), blocks, len(self.deals))
            )
        first, *others = found
        first = first._replace(states=as_heard(first.states, self.reads_jumps))
        found = [first, *(each._replace(states=each.states[:0]) for each in others)]
        return [each.where(first.reached != 0) for each in found]

    def _blocks(self) -> Array:
        random = np.random.default_rng([self.seed, self.deals.start])
        blocks = ForcedBlock.array(len(self.deals[::LANES]))
        shape, min_bid, deck = blocks["hand"].shape, self.options.min_bid, self.options.deck
        blocks["hand"] = np.add.outer(self.deals[::LANES], range(LANES))
        prices = random.integers(min_bid, max(self.dearest, min_bid + 10 * deck.counter), shape)
        blocks["price"] = (random.random(shape) > _AT_FIRST_TURN) * prices
        blocks["trump"] = (random.random(shape) < _OTHER_TRUMP) * random.choice(SUITS, shape)
        if self.endgames:
            near = random.integers(1, ENDGAME // TENTHS, shape) * TENTHS
            # Matches are seldom lopsided, so the other side's need leans to the small.
            other = np.ceil(random.random(shape) ** 1.5 * (FURTHEST // TENTHS)) * TENTHS
            ours_is_near = random.random(shape) < 0.5
            blocks["score"][:, NS] = FURTHEST - np.where(ours_is_near, near, other)
            blocks["score"][:, EW] = FURTHEST - np.where(ours_is_near, other, near)
            blocks["score"] //= deck.tenths
        return blocks
