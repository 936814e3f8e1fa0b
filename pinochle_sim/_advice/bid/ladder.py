"""Limits for those who want less risk than is best on average, and what their caution costs."""

from dataclasses import dataclass

import numpy as np

from pinochle_sim._advice.outlook import CHANCE_DIGITS
from pinochle_sim._base.values import read_chance
from pinochle_sim._bots.bidders import Figures, chances_in
from pinochle_sim._bots.bot import Bot
from pinochle_sim._hands.bid_state import as_one, is_stuck
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.cards import SUITS

LIKELY, SACRIFICE_UNDER = 0.7, 0.5
_TRIED_AT_ONCE = 20
"""Two rounds then find a bid, where halving would take nine calls of numpy's."""


@dataclass(frozen=True)
class Rung:
    """One way to limit a hand: `sure`, `likely` or `best`."""

    name: str
    limit: int | None
    """None if even the next bid is too high."""
    make_chance: float | None
    cost: int | None
    """The points lost on average if the bidding passes this limit, and the hand is dropped there.

    It is 0 where the best limit is no higher, and None where the model cannot tell.
    """


def read_confidence(typed: object) -> float | None:
    return None if typed is None else read_chance(typed, "The confidence")


def chances_of(bidder: Bot, figures: Figures, suits: Array | int, bids: Array) -> Array:
    """As they are shown."""
    return chances_in(bidder, figures, suits, bids).round(CHANCE_DIGITS)


def highest_bids(bidder: Bot, figures: Figures, states: Array, chance: float) -> Array:
    """For each state and suit, the highest bid that has at least that chance, or 0."""
    bids, suits = np.array(bidder.options.bids), np.arange(len(SUITS))[:, None]
    first = np.searchsorted(bids, as_one(states).price)
    # The places of a bid that has the chance, or is too low to make; and of one that has not.
    low, high = np.tile(first - 1, suits.shape), len(bids)
    parts = np.linspace(0, 1, _TRIED_AT_ONCE + 2)[1:-1, None, None]
    while (high - low > 1).any():
        places = low + np.ceil(parts * (high - low - 1)).astype(int)
        is_enough = (chances_of(bidder, figures, suits, bids[places]) >= chance) | (places == low)
        low = np.where(is_enough, places, low).max(axis=0)
        high = np.where(is_enough, high, places).min(axis=0)
    return np.where(low >= first, bids[low], 0).T


def at_confidence(bidder: Bot, figures: Figures, states: Array, chance: float | None) -> Figures:
    """With the limits at that chance, and the suit of the highest. A stuck dealer's stay."""
    if chance is None:
        return figures
    stuck = np.asarray(is_stuck(as_one(states)))[:, None]
    limits = np.where(stuck, figures["limit"], highest_bids(bidder, figures, states, chance))
    is_usual = np.arange(len(SUITS)) == figures["trump"][:, None]
    return figures | {"limit": limits, "trump": (limits + is_usual).argmax(axis=1)}
