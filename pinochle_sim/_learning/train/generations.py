"""Training, round by round. Every so often the learner joins the league as a new generation."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from pinochle_sim._base.counts import derived_seed
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.bot import built_in
from pinochle_sim._bots.catalog import LEARNED
from pinochle_sim._bots.learned.network import PAIRS_IN_PART, PART
from pinochle_sim._bots.learned.weights import NETWORKS, QUICK, LearnedWeights, rules_of_a_hand
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.train import rounds
from pinochle_sim._learning.train.first_layers import from_integers, new_layers
from pinochle_sim._learning.train.fit import Fit
from pinochle_sim._learning.train.fit_match_table import fit_match_table
from pinochle_sim._learning.train.plan import TrainingPlan
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._search.match_table import even_table
from pinochle_sim._search.network import WIDEST

ROUNDS_IN_GENERATION, _GENERATIONS_KEPT = 10, 4
_TABLE_HANDS, _LAST_TABLE_HANDS = 0.4, 5
"""The hands for each match table, as a share of a round's."""
_RATE, _USUAL_ROUNDS = 3e-3, 30
"""A longer training takes smaller steps."""
_HEAD_START = 0.7
"""Networks that are trained already go on as if so much of this training were done."""


@dataclass
class Trainee:
    """All that a checkpoint keeps."""

    plan: TrainingPlan
    fits: dict[str, Fit]
    match_tables: Array
    earlier: list[LearnedWeights] = field(default_factory=list)
    done: int = 0

    @classmethod
    def new(cls, plan: TrainingPlan, start: LearnedWeights | None) -> Self:
        chance = np.random.default_rng(plan.seed)
        fits = {name: Fit(name, _layers_for(name, plan, start, chance)) for name in NETWORKS}
        tables = [
            start.match_table(each).log_odds if start else even_table() for each in plan.rule_sets
        ]
        return cls(plan, fits, np.array(tables))

    def weights(self, *, makes_calls: bool = True) -> LearnedWeights:
        about = self.plan.of_learning() | {
            "rules": rules_of_a_hand(self.plan.options),
            "rule_sets": [[each.min_bid, each.pass_cards] for each in self.plan.rule_sets],
            "makes_calls": makes_calls,
        }
        networks = {name: fit.in_integers() for name, fit in self.fits.items()}
        return LearnedWeights(networks, self.match_tables, about)

    def play_round(self, workers: Threads) -> None:
        plan, chance = self.plan, np.random.default_rng([self.plan.seed, self.done])
        tables = plan.tables(rounds.TABLES_IN_ROUND, self.earlier, chance)
        rate = _RATE * min(_USUAL_ROUNDS / plan.rounds, 1) ** (1 / 3)
        progress = self.done / plan.rounds
        if plan.start:
            progress = _HEAD_START + (1 - _HEAD_START) * progress
        one = rounds.Round(tables, plan.seed, self.done, self.weights(), progress)
        one.play(self.fits, rate, workers)
        self.done += 1
        if self.done == plan.rounds:
            self._fit_match_tables(_LAST_TABLE_HANDS, workers)
        elif self.done % ROUNDS_IN_GENERATION == 0:
            self._fit_match_tables(_TABLE_HANDS, workers)
            self.earlier = [*self.earlier, self.weights().quick][-_GENERATIONS_KEPT:]

    def _fit_match_tables(self, share: float, workers: Threads) -> None:
        """The bidding changes them, and they change the bidding."""
        weights, seed = self.weights(), derived_seed(f"match table {self.plan.seed} {self.done}")
        hands = round(share * rounds.TABLES_IN_ROUND * rounds.HANDS_AT_A_TABLE)

        def fitted(options: Options) -> Array:
            to_target = replace(options, match_hands=0)
            bot = replace(built_in(LEARNED, to_target), own_weights=weights)
            return fit_match_table([bot.player()] * SEATS, to_target, hands, seed)

        self.match_tables = np.array(list(workers.map(fitted, self.plan.rule_sets)))


def _layers_for(
    name: str, plan: TrainingPlan, start: LearnedWeights | None, chance: np.random.Generator
) -> dict[str, Array]:
    """Those of `start`, unless they have learnt nothing, or are too large to be quick."""
    is_quick = name in QUICK.values()
    layers = new_layers(
        name, *((PART, PAIRS_IN_PART) if is_quick else (plan.width, WIDEST)), chance
    )
    if start is None or not start.networks[name]["third"].any():
        return layers
    is_too_large = is_quick and start.networks[name]["first"].shape[1] > PART
    return layers if is_too_large else from_integers(name, start.networks[name], chance)
