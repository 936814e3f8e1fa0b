"""A round of training: play some hands at each table, and fit every network to what they show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from pinochle_sim._base.counts import derived_seed
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.learned.call_inputs import (
    AUCTION,
    BIDS,
    JUMPS,
    NO_SUIT,
    PARTNER_HAS_BID,
    PASSES,
    RULES,
    SHUTS_OUT,
)
from pinochle_sim._bots.learned.decide import PER_TENTH
from pinochle_sim._bots.learned.inputs import USUAL
from pinochle_sim._bots.learned.weights import NETWORKS, PLACE, QUICK, LearnedWeights
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.train import losses
from pinochle_sim._learning.train.fit import Fit, Gradient
from pinochle_sim._learning.train.league import BLOCKS_AT_A_TABLE, Sampling, TrainingTable, play_at
from pinochle_sim._learning.train.trials import Example

TABLES_IN_ROUND, HANDS_AT_A_TABLE = 80, BLOCKS_AT_A_TABLE * LANES
HANDS_IN_ROUND = TABLES_IN_ROUND * HANDS_AT_A_TABLE
_BY_RULES = 0.2
"""For so much of the training, play-outs by rule are the better ones, and far quicker."""
_MISLEADING = 150
"""In tenths of a counter, the cost of a call that would mislead a person who partners it."""


class Method(NamedTuple):
    sampling: Sampling
    by_score: tuple[float, float] = (1, 1)
    """At the start of training and at the end. See `losses.of_moves`."""
    batches: int = 2
    rate: float = 1
    """For each step. The rate is a share of the usual."""


_METHODS = {
    "follow": Method(Sampling(0.75, focus=10), by_score=(0.2, 0.8), batches=6),
    "lead": Method(Sampling(1.0, focus=10), by_score=(0.2, 0.8), batches=6),
    "call": Method(Sampling(1.0, focus=40), rate=0.4),
    "quick_follow": Method(Sampling(0.25)),
    "quick_lead": Method(Sampling(0.4)),
    "give_back": Method(Sampling(1.0, focus=12), by_score=(0.2, 0.7), rate=1.3),
    "send": Method(Sampling(0.8, focus=12), by_score=(0.2, 0.7), rate=1.3),
    PLACE: Method(Sampling(0.06)),
    "name_trump": Method(Sampling(1.0, focus=40), by_score=(0.5, 1), rate=0.5),
}
"""The slowest to fit come first, so that the cores finish together."""


@dataclass(frozen=True)
class Round:
    tables: Sequence[TrainingTable]
    seed: int
    number: int
    weights: LearnedWeights
    progress: float
    """How much of the training is done, from 0 to 1."""

    def play(self, fits: Mapping[str, Fit], rate: float, workers: Threads) -> None:
        found = list(workers.map(self.examples_at, range(len(self.tables))))

        def learn(name: str) -> None:
            number = NETWORKS.index(name)
            own = np.concatenate([each[number] for each in found])
            order = np.random.default_rng([self.seed, self.number, number]).permutation(len(own))
            examples = own.take(order).view(Example.array(0).dtype)
            if name == "call":
                _charge_misleading_calls(examples)
            method, left = _METHODS[name], 1 - self.progress
            fits[name].learn(examples, self._loss(name), rate * method.rate * left, method.batches)

        list(workers.map(learn, _METHODS))

    def examples_at(self, table: int) -> list[Array]:
        samplings = {name: method.sampling for name, method in _METHODS.items()}
        seed = derived_seed(f"train {self.seed} {self.number} {table}")
        return play_at(
            self.tables[table], self.weights, samplings, seed, by_rules=self.progress < _BY_RULES
        )

    def _loss(self, name: str) -> Gradient:
        if name == PLACE:
            return losses.of_places
        if name in QUICK.values():
            return losses.of_imitation
        by_score = float(np.interp(self.progress, (0, 1), _METHODS[name].by_score))
        return partial(losses.of_moves, by_score=by_score)


def _charge_misleading_calls(calls: Array) -> None:
    """Those are a bid to play with no suit to name, and a pass when partner waits to hear meld."""
    planes = calls["planes"]
    has_no_suit = planes[:, RULES] & NO_SUIT != 0
    owes_meld_bid = (planes[:, USUAL] == JUMPS) & (planes[:, AUCTION] & PARTNER_HAS_BID != 0)
    for move, misleads in ((BIDS, has_no_suit), (SHUTS_OUT, has_no_suit), (PASSES, owes_meld_bid)):
        worths = calls["worths"][:, move.bit_length() - 1]
        worths[misleads] = worths[misleads].clip(-30_000, None) - _MISLEADING * PER_TENTH
