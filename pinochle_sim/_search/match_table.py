"""The chance of winning a match from any score, and what that makes a hand's result worth."""

from typing import Annotated, NamedTuple

import numpy as np

from pinochle_sim._engine.lanes import Lane, of_side
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._engine.view import View
from pinochle_sim._jit.bits import as_index
from pinochle_sim._jit.compile import Index, inline
from pinochle_sim._jit.structs import Array, Ints, Struct
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.scoring import NO_WINNER, UNDECIDED
from pinochle_sim._rules.seats import EW, NS

KNOTS, FURTHEST_NEED = 16, 12
"""The table reaches to a need of so many times all the counters, and is extended from there."""
ONE = 2**12
"""Log odds of 1, as the table holds them."""
_SUREST, _LEAST_SWING = 12.0, 0.02
_BY_POINTS = 1 / 16
"""So a hand is still played well when the match is as good as over."""


class MatchTable(Struct):
    """A side's log odds, by how many points it needs and how many the other side does.

    They are nearly linear in the square roots of those needs, so the knots are spaced by that.
    """

    log_odds: Annotated[Ints, (KNOTS, KNOTS)]


class Stakes(NamedTuple):
    """What a side plays for at one score."""

    chance: float
    points_per_match: float
    """0 where only points count."""


@inline
def _knot_for(need: int, rules: Rules) -> float:
    return (KNOTS - 1) * float(np.sqrt(max(need, 0) / (FURTHEST_NEED * rules.all_counters)))


@inline
def _between(low: float, high: float, share: float) -> float:
    return low + (high - low) * share


@inline
def _chance_for(log_odds: float) -> float:
    """The logistic function as a ratio of powers. A library's would differ between systems."""
    step = min(max(log_odds, -_SUREST), _SUREST) / 128
    won, lost = 1 + step, 1 - step
    for _ in range(6):
        won, lost = won * won, lost * lost
    return won / (won + lost)


@inline
def cell_for(our_need: int, their_need: int, rules: Rules) -> tuple[Index, Index, float, float]:
    """The knot before each need, and how far it lies towards the next."""
    ours, theirs = _knot_for(our_need, rules), _knot_for(their_need, rules)
    beyond = max(min(ours, theirs) - (KNOTS - 3), 0.0)  # So far off, only the lead matters.
    row, column = min(int(ours - beyond), KNOTS - 2), min(int(theirs - beyond), KNOTS - 2)
    return as_index(row), as_index(column), ours - beyond - row, theirs - beyond - column


@inline
def chance_to_win(table: MatchTable, our_need: int, their_need: int, rules: Rules) -> float:
    (row, column, down, across), odds = cell_for(our_need, their_need, rules), table.log_odds
    below, right = as_index(row + 1), as_index(column + 1)
    near = _between(odds[row, column], odds[row, right], across)
    far = _between(odds[below, column], odds[below, right], across)
    return _chance_for(_between(near, far, down) / ONE)


@inline
def is_in_match(view: View, lane: Lane) -> bool:
    """Separate hands are played at 0-0. A match of so many hands has no target to play for."""
    has_score = (view.score[NS, lane] != 0) | (view.score[EW, lane] != 0)
    return has_score & (view.rules.match_hands == 0)


@inline
def stakes_at(table: MatchTable, view: View, lane: Lane, side: int) -> Stakes:
    """A swing of about one contract is worth the same number of points at every score."""
    if not is_in_match(view, lane):
        return Stakes(0.0, 0.0)
    rules, counters = view.rules, view.rules.all_counters
    ours = rules.target - of_side(view.score, side, lane)
    theirs = rules.target - of_side(view.score, 1 - side, lane)
    high = chance_to_win(table, ours - counters, theirs + counters, rules)
    low = chance_to_win(table, ours + counters, theirs - counters, rules)
    chance = chance_to_win(table, ours, theirs, rules)
    return Stakes(chance, 4 * counters / max(high - low, _LEAST_SWING))


@inline
def chance_after(
    table: MatchTable, sheet: Scoresheet, lane: Lane, side: int, rules: Rules
) -> float:
    outcome = sheet.outcome[lane]
    if outcome != UNDECIDED:
        return 0.5 if outcome == NO_WINNER else 1.0 if outcome == side else 0.0
    ours = rules.target - of_side(sheet.totals, side, lane)
    return chance_to_win(table, ours, rules.target - of_side(sheet.totals, 1 - side, lane), rules)


@inline
def worth_of(
    table: MatchTable, stakes: Stakes, sheet: Scoresheet, lane: Lane, side: int, rules: Rules
) -> int:
    """What the networks, the judge and the searching bots play for, in points."""
    net = of_side(sheet.score, side, lane) - of_side(sheet.score, 1 - side, lane)
    if stakes.points_per_match == 0:
        return net
    gain = chance_after(table, sheet, lane, side, rules) - stakes.chance
    return round(_between(gain * stakes.points_per_match, net, _BY_POINTS))


def even_table() -> Array:
    """The log odds before any are fitted. They are about right for two good sides."""
    knots = np.arange(KNOTS)
    return np.asarray((knots[None] - knots[:, None]) * ONE // 2, np.int32)
