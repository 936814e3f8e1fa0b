"""The tables at which the learner plays, and the examples that one of them gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pinochle_sim._base.errors import PinsimError
from pinochle_sim._base.stopping import check_stop
from pinochle_sim._bots.bot import Bot, built_in
from pinochle_sim._bots.learned.decide import deciders, new_learner
from pinochle_sim._bots.learned.weights import NETWORKS, LearnedWeights
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Player, line_up
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import CALL, CARD
from pinochle_sim._jit.bits import bit
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.train.examples import CERTAIN, Explorer, explore_block
from pinochle_sim._learning.train.trials import Example
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SIDES

BLOCKS_AT_A_TABLE = 4
_STRAYS, _SEPARATE_HANDS = 0.02, 0.45
_LOWEST_SCORE = -0.2
"""As a share of the target."""


class Sampling(NamedTuple):
    """Which of a network's decisions become examples. See `Explorer`."""

    keeps: float
    focus: int = 0


class TrainingTable(NamedTuple):
    """The learner is North. None stands for another copy of it."""

    options: Options
    partner: Bot | None
    opponents: Bot | None


def play_at(
    seating: TrainingTable,
    weights: LearnedWeights,
    samplings: Mapping[str, Sampling],
    seed: int,
    *,
    by_rules: bool,
) -> list[Array]:
    """The examples for each network, as plain bytes, which numpy copies far sooner than records.

    With `by_rules`, `standard` makes the learner's calls and cards in the play-outs.
    """
    options, east = seating.options, seating.opponents
    bots = [None, east, seating.partner, east and east.partner]
    others = {bot.name: bot.player() for bot in bots if bot}
    standard = built_in("standard", options)
    learner = new_learner(weights, standard.record, 0)
    explorer: Any = Explorer.new(
        seats=sum(bit(seat) for seat, bot in enumerate(bots) if bot is None),
        keeps=[round(CERTAIN * samplings[name].keeps) for name in NETWORKS],
        focus=[samplings[name].focus for name in NETWORKS],
        strays=round(CERTAIN * _STRAYS),
    )
    trials = explorer.trials
    trials.learner = new_learner(weights.quick, standard.record, 0)
    trials.match_table, trials.table.views.rules = weights.match_table(options), options.rules()
    in_hand, in_trials = (deciders(each, options) for each in (learner, trials.learner))
    if by_rules:
        in_trials[CALL], *_, in_trials[CARD] = standard.player().deciders
    own = [Player("learner", each) for each in (in_hand, in_trials)]
    explorer.lineup, trials.lineup = (
        line_up([others[bot.name] if bot else player for bot in bots]) for player in own
    )
    table: Any = new_table(options.rules(), seed)
    chance = np.random.default_rng(seed)
    examples = Example.array(BLOCKS_AT_A_TABLE * LANES * 2 * options.deck.pack_size)
    for block in range(BLOCKS_AT_A_TABLE):
        check_stop()
        table.views.score = _scores(options, chance)
        if not explore_block(block * LANES, table, learner, explorer, examples):
            raise PinsimError("A move in training was illegal. Please report it.")
    made = examples[: explorer.made]
    plain = made.view(f"V{made.itemsize}")
    return [plain[made["network"] == number] for number in range(len(NETWORKS))]


def _scores(options: Options, chance: np.random.Generator) -> Array:
    """Some hands are separate, and the rest come from anywhere in a match."""
    counter, most = options.deck.counter, options.target // options.deck.counter
    counters = chance.integers(round(_LOWEST_SCORE * most), most, (SIDES, LANES))
    return np.asarray(counters * counter * (chance.random(LANES) > _SEPARATE_HANDS))
