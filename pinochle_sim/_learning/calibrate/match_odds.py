"""The chance of winning a match from any score, worked back from how hands turn out."""

import numpy as np

from pinochle_sim._hands.bid_state import as_one
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.calibrate.forced_auction import Outcomes
from pinochle_sim._learning.calibrate.training_data import FURTHEST

_STEP = 50
_NEEDS = np.arange(_STEP // 2, FURTHEST + 1000, _STEP)
"""The middle of each band. Deeper debts share the last."""
_HANDS, _LOOK_AHEAD = 500, 40


class MatchOdds:
    def __init__(self, contracts: Outcomes) -> None:
        """`contracts` are ordinary hands from the bidders' side. Each may fall to either side."""
        bidders, defenders = contracts.our_score[:_HANDS], contracts.their_score[:_HANDS]
        ours = _NEEDS[:, None, None] - np.concatenate([bidders, defenders])
        theirs = _NEEDS[None, :, None] - np.concatenate([defenders, bidders])
        cells = _cell(ours, theirs, np.arange(ours.shape[-1]) < len(bidders))
        self._chances = np.full(len(_NEEDS) ** 2 + 2, 0.5, np.float32)
        self._chances[-2:] = 0, 1
        for _ in range(_LOOK_AHEAD):
            self._chances[:-2] = self._chances[cells].mean(axis=-1).ravel()

    def after(self, states: Array, hands: Outcomes) -> Array:
        ours = as_one(states).our_need - hands.our_score
        theirs = as_one(states).their_need - hands.their_score
        return self._chances[_cell(ours, theirs, hands.bidders != 0)]


def _cell(our_need: Array, their_need: Array, we_bid: Array) -> Array:
    """Where the chance at a score is kept. The last two cells are a lost match and a won one."""
    ours, theirs = (np.clip(need // _STEP, 0, len(_NEEDS) - 1) for need in (our_need, their_need))
    won = (our_need <= 0) & (we_bid | (their_need > 0))
    return np.where(won, -1, np.where(their_need <= 0, -2, ours * len(_NEEDS) + theirs))
