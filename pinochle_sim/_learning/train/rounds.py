"""A round of training: play some hands at each table, and fit every network to what they show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from pinochle_sim._base.counts import derived_seed
from pinochle_sim._base.errors import PinsimError
from pinochle_sim._base.stopping import check_stop
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.bot import Bot, built_in
from pinochle_sim._bots.learned.decide import deciders, new_learner
from pinochle_sim._bots.learned.inputs import Inputs
from pinochle_sim._bots.learned.weights import NETWORKS, LearnedWeights
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Player, line_up
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import CARD
from pinochle_sim._jit.bits import bit
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.train import losses
from pinochle_sim._learning.train.examples import CERTAIN, Example, Explorer, explore_block
from pinochle_sim._learning.train.fit import Fit
from pinochle_sim._rules.options import Options

SHARES, BLOCKS_IN_SHARE = 20, 16
"""A round is cut into shares, each at one table."""
HANDS_IN_ROUND = SHARES * BLOCKS_IN_SHARE * LANES
_STRAYS, _RATE = 0.03, 1.2e-3
_CALLS_IN_FULL = 0.85
"""From so far on, the learner plays the cards after a call. That takes longer, but a contract is
worth more to it than to `standard`."""


class TrainingTable(NamedTuple):
    """The learner is North. None stands for another copy of it."""

    partner: Bot | None
    opponents: Bot | None


class Method(NamedTuple):
    keeps: float
    """The share of its decisions that become examples."""
    focus: float = 0
    by_score: tuple[float, float] = (1, 1)
    """At the start of training and at the end. See `losses.of_moves` for these two."""


_METHODS = {
    "lead": Method(1.0, focus=15, by_score=(0.3, 0.8)),
    "follow": Method(0.75, focus=15, by_score=(0.3, 0.8)),
    "call": Method(0.6, focus=100),
    "place": Method(0.15),
    "give_back": Method(1.0, focus=20, by_score=(0.2, 0.7)),
    "send": Method(0.4, focus=20, by_score=(0.2, 0.7)),
}
"""The slowest to fit come first, so that the cores finish together."""


@dataclass(frozen=True)
class Round:
    options: Options
    tables: Sequence[TrainingTable]
    seed: int
    number: int
    weights: LearnedWeights
    progress: float
    """How much of the training is done, from 0 to 1."""

    def play(self, fits: Mapping[str, Fit], workers: Threads) -> None:
        shares = list(workers.map(self._examples, range(SHARES)))
        rate = _RATE * min((self.number + 1) / 2, 1 - self.progress)

        def learn(name: str) -> None:
            number, method = NETWORKS.index(name), _METHODS[name]
            own = np.concatenate([each[number] for each in shares])
            order = np.random.default_rng([self.seed, self.number, number]).permutation(len(own))
            by_score = float(np.interp(self.progress, (0, 1), method.by_score))
            of_moves = partial(losses.of_moves, focus=method.focus, by_score=by_score)
            loss = of_moves if method.focus else losses.of_places
            fits[name].learn(own.take(order).view(Example.array(0).dtype), loss, rate)

        list(workers.map(learn, _METHODS))

    def _examples(self, share: int) -> list[Array]:
        """For each network. They are plain bytes, which numpy copies far sooner than records."""
        options = self.options
        seating = self.tables[(self.number * SHARES + share) % len(self.tables)]
        standard = built_in("standard", options)
        learner, usual = new_learner(self.weights, standard.record, 0), standard.player().deciders
        own = Player("learner", deciders(learner, usual, options))
        quick = replace(own, deciders=[*own.deciders[:CARD], usual[CARD]])
        east = seating.opponents
        bots = [None, east, seating.partner, east and east.partner]
        others = {bot.name: bot.player() for bot in bots if bot}

        def seated(player: Player) -> list[Player]:
            return [others[bot.name] if bot else player for bot in bots]

        explorer = Explorer.new(
            seats=sum(bit(seat) for seat, each in enumerate(seated(own)) if each is own),
            keeps=[round(CERTAIN * _METHODS[name].keeps) for name in NETWORKS],
            strays=round(CERTAIN * _STRAYS),
            lineup=line_up(seated(own)),
            after_call=line_up(seated(own if self.progress > _CALLS_IN_FULL else quick)),
            after_move=line_up(seated(quick)),
        )
        seed = derived_seed(f"train {self.seed} {self.number} {share}")
        table, spare = (new_table(options.rules(), seed) for _ in range(2))
        examples = Example.array(BLOCKS_IN_SHARE * LANES * 2 * options.deck.pack_size)
        inputs = Inputs.new()
        for block in range(BLOCKS_IN_SHARE):
            check_stop()
            if not explore_block(block * LANES, table, spare, learner, inputs, explorer, examples):
                raise PinsimError(
                    f"A move in round {self.number + 1} was illegal. Please report it."
                )
        made = examples[: explorer.made]
        plain = made.view(f"V{made.itemsize}")
        return [plain[made["network"] == number] for number in range(len(NETWORKS))]
