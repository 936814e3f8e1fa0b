"""The chance of winning from each score, between two strong sides."""

import math
from itertools import product

import numpy as np
import polars as pl

from pinochle_sim._advice.strategy.study import PARTS, StrongTable, Study
from pinochle_sim._base import intervals
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.train.fit_match_table import fit_match_table
from pinochle_sim._search.match_table import MatchTable, chance_to_win

_MOST_STEPS, _STEPS_BELOW_ZERO = 15, 5
_SCHEMA = {
    **dict.fromkeys(("score_us", "score_them", "hands"), pl.Int64),
    **dict.fromkeys(("win_chance", "ci_low", "ci_high"), pl.Float64),
}


def match_chances(study: Study) -> pl.DataFrame:
    """Each part fits a table of its own, and their spread gives the intervals.

    A match of so many hands has no target, and so no rows.
    """
    options, target, hands = study.options, study.options.target, -(-study.hands // PARTS)
    if options.match_hands:
        return pl.DataFrame(schema=_SCHEMA)
    steps = (each * 10**power for power in range(4) for each in (1, 2, 5))
    step = next(each for each in steps if each * _MOST_STEPS >= target)
    scores = [*product(range(-_STEPS_BELOW_ZERO * step, target, step), repeat=2)]

    def chances(strong: StrongTable, hands: int) -> Array:
        odds = fit_match_table(strong.players, options, hands, strong.seed)
        table, rules = MatchTable.new(log_odds=odds), options.rules()
        return np.array([chance_to_win(table, target - a, target - b, rules) for a, b in scores])

    parts = np.array(study.at_strong_tables("matches", hands * PARTS, chances))
    means = parts.mean(axis=0)
    reaches = intervals.student_t(PARTS - 1) * parts.std(axis=0, ddof=1) / math.sqrt(PARTS)
    ends = (np.clip(means + side * reaches, 0, 1) for side in (0, -1, 1))
    rows = [
        (*score, hands * PARTS, *figures) for score, *figures in zip(scores, *ends, strict=True)
    ]
    return pl.DataFrame(rows, _SCHEMA, orient="row")
