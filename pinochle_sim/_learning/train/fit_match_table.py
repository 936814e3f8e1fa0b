"""Fitting a match table: the chance at any score must be the mean of those that a hand leads to."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Player, compiled_lineup, play_out
from pinochle_sim._engine.preset import Preset, start_hands
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.table import new_table
from pinochle_sim._jit.bits import as_index
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Array, Floats, Struct, Structs
from pinochle_sim._rules.options import Options, Rules
from pinochle_sim._rules.scoring import UNDECIDED
from pinochle_sim._rules.seats import NS
from pinochle_sim._search.match_table import FURTHEST_NEED, KNOTS, ONE, cell_for, even_table

_STIFFNESS, _STEPS, _DAMPING, _LONGEST_STEP = 1.0, 10, 0.8, 1.0
_UPPER = np.triu_indices(KNOTS, 1)
"""The knots that are fitted. The rest follow, since the two sides are alike."""


class KnotShares(Struct):
    of: Annotated[Floats, (KNOTS, KNOTS)]


def fit_match_table(seated: Sequence[Player], options: Options, hands: int, seed: int) -> Array:
    """By Newton's method, with a small penalty for each bend in the table."""
    before, after, outcomes = _play(seated, options, hands, seed)
    goes_on, won = outcomes == UNDECIDED, outcomes == NS
    now, then = (_shares(needs, options.rules()) for needs in (before, after))
    tables = np.array([_whole(unit) for unit in np.eye(len(_UPPER[0]))])
    bends = np.diff(tables, 2).reshape(len(tables), -1)
    penalty, odds = _STIFFNESS * bends @ bends.T, even_table()[_UPPER] / ONE
    for _ in range(_STEPS):
        chances, later = (1 / (1 + np.exp(-each @ odds.astype(np.float32))) for each in (now, then))
        errors = now.T @ (chances - np.where(goes_on, later, won)) + penalty @ odds
        slopes = now * (chances * (1 - chances))[:, None]
        slopes -= then * (later * (1 - later) * goes_on)[:, None]
        step = np.linalg.solve(now.T @ slopes + penalty, errors)
        odds -= _DAMPING * step / max(abs(step).max() / _LONGEST_STEP, 1)
    return np.asarray(np.rint(_whole(odds) * ONE), np.int32)


def _whole(upper: Array) -> Array:
    table = np.zeros((KNOTS, KNOTS))
    table[_UPPER] = upper
    return table - table.T


def _play(
    seated: Sequence[Player], options: Options, hands: int, seed: int
) -> tuple[Array, Array, Array]:
    """Each side's need before and after hands from all kinds of score, and how the match stands."""
    rules, chance, counter = options.rules(), np.random.default_rng(seed), options.deck.counter
    table: Any = new_table(rules, seed)
    sheet: Any = Scoresheet.new()
    lineup, preset, found = compiled_lineup(seated), Preset.new(), []
    for first in range(0, hands, LANES):
        check_stop()
        knots = abs(chance.random(LANES) + chance.normal(0, 0.15, (2, LANES)))
        needs = counter * np.ceil(knots**2 * FURTHEST_NEED * rules.all_counters / counter)
        table.live, table.hand, table.match = 1, np.arange(LANES) % 4, first + np.arange(LANES)
        table.views.score = rules.target - needs
        start_hands(table, preset)
        play_out(table, lineup)
        score_hands(table, sheet)
        found.append(np.vstack([needs, rules.target - sheet.totals, sheet.outcome]))
    rows = np.hstack(found).astype(np.int32)
    return rows[:2], rows[2:4], rows[4]


@kernel
def _share_out(
    ours: Structs[int], theirs: Structs[int], rules: Rules, shares: Structs[KnotShares]
) -> None:
    for case in range(len(shares)):
        row, column, down, across = cell_for(ours[case], theirs[case], rules)
        of, below, right = shares[case].of, as_index(row + 1), as_index(column + 1)
        of[row, column], of[row, right] = (1 - down) * (1 - across), (1 - down) * across
        of[below, column], of[below, right] = down * (1 - across), down * across


def _shares(needs: Array, rules: Rules) -> Array:
    """For each score, what each fitted knot counts for in its log odds."""
    shares = KnotShares.array(needs.shape[1])
    _share_out(needs[0], needs[1], rules, shares)
    return np.asarray(shares["of"][:, *_UPPER] - shares["of"][:, *_UPPER[::-1]], np.float32)
