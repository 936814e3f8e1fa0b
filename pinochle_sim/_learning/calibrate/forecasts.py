"""What an estimator expected of each contract, beside what happened."""

from typing import NamedTuple, Self

import numpy as np

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._bots.bidders import chances_in, figures_of
from pinochle_sim._bots.bot import Bot
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.calibrate.forced_auction import Outcomes
from pinochle_sim._search.bid_model.predict import logistic

FEWEST_CONTRACTS = 100

_FOLDS = 2
_MOST_BENDS, _CONTRACTS_A_BEND = 24, 300
_NEWTON_STEPS, _RIDGE = 12, 0.05


class Contracts(NamedTuple):
    states: Array
    """The bidder's, at its last call."""
    trump: Array
    bid: Array
    made: Array
    total: Array
    """The side's meld and counters; NaN where that is not known."""

    @classmethod
    def of(cls, played: Outcomes) -> Self:
        total = played.earned.astype(float)
        return cls(played.states, played.trump, played.bid, played.total >= played.bid, total)

    def where(self, wanted: Array) -> Self:
        return type(self)(*(each[..., wanted] for each in self))


class Forecast(NamedTuple):
    chance: Array
    total: Array
    meld_in_hand: Array


def forecast(bidder: Bot, contracts: Contracts) -> Forecast:
    """A formula gives no chance, so it gets the best curve from its estimate less the bid."""
    chance, total, meld = np.empty((3, len(contracts.bid)))
    model = bidder.estimator.model
    for cases, said in figures_of(bidder, contracts.states):
        check_stop()
        in_trump = np.arange(len(said["total"])), contracts.trump[cases]
        total[cases], meld[cases] = said["total"][in_trump], said["meld_in_hand"][in_trump]
        if model is not None:
            trumps, bids = contracts.trump[cases], contracts.bid[cases]
            chance[cases] = chances_in(bidder, said, trumps, bids)
    if model is None:
        chance = best_curve(total - contracts.bid, contracts.made)
    return Forecast(chance, total, meld)


def best_curve(spare: Array, made: Array) -> Array:
    """A chance for each contract from the points it had to spare, fitted on the other contracts."""
    chance, folds = np.empty(len(spare)), np.arange(len(spare)) % _FOLDS
    for fold in range(_FOLDS):
        taught = folds != fold
        bends, odds = _fit_curve(spare[taught], made[taught])
        chance[~taught] = logistic(np.interp(spare[~taught], bends, odds))
    return chance


def _fit_curve(spare: Array, made: Array) -> tuple[Array, Array]:
    """Log-odds that run straight between bends, by Newton's method."""
    count = min(2 + len(spare) // _CONTRACTS_A_BEND, _MOST_BENDS)
    shares = (1 - np.cos(np.linspace(0.03, np.pi - 0.03, count))) / 2  # Closer at the ends.
    bends = np.unique(np.quantile(spare, shares))
    values, which, trials = np.unique(spare, return_inverse=True, return_counts=True)
    wins, ridge = np.bincount(which, made), _RIDGE * np.eye(len(bends))
    design = np.stack([np.interp(values, bends, row) for row in np.eye(len(bends))], axis=1)
    odds = np.zeros(len(bends))
    for _ in range(_NEWTON_STEPS):
        chance = logistic(design @ odds)
        curvature = design.T * (trials * chance * (1 - chance)) @ design + ridge
        odds += np.linalg.solve(curvature, design.T @ (wins - trials * chance) - ridge @ odds)
    return bends, odds
