"""Limits for those who want less risk than is best on average, and what their caution costs."""

import math
from dataclasses import dataclass

import numpy as np

from pinochle_sim._auctions.bidders import Figures
from pinochle_sim._bid_model.bid_state import as_one, is_stuck, prices
from pinochle_sim._bid_model.predict import chances
from pinochle_sim._bots.catalog import Bot
from pinochle_sim._errors import InputError, quoted
from pinochle_sim._jit.records import Array
from pinochle_sim._rules.cards import SUITS
from pinochle_sim._rules.options import BID_STEP
from pinochle_sim._values import cleaned, exact_number

CHANCE_DIGITS = 4
LIKELY, SACRIFICE_UNDER = 0.7, 0.5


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
    """A chance such as 0.7, 70% or 70."""
    if typed is None:
        return None
    text = cleaned(typed).strip()
    number = exact_number(text.removesuffix("%"))
    chance = math.nan if number is None else float(number)
    chance /= 100 if text.endswith("%") or (chance >= 2 and chance.is_integer()) else 1
    if not 0 < chance <= 1:
        raise InputError(
            f"The confidence is a chance above 0 and up to 1, like 0.7 or 70%, not {quoted(typed)}."
        )
    return chance


def chances_of(bidder: Bot, figures: Figures, suits: Array | int, bids: Array) -> Array:
    """As they are shown. Only a model gives any."""
    model = bidder.estimator.model
    if model is None:
        raise InputError(
            f"The {bidder.estimator.name} estimate gives no chances. Leave out --model, or name "
            "one from pinsim calibrate."
        )
    return chances(model.knots, figures["odds"], suits, bids).round(CHANCE_DIGITS)


def highest_bids(bidder: Bot, figures: Figures, states: Array, chance: float) -> Array:
    """For each state and suit, the highest bid that has at least that chance, or 0."""
    price, found = prices(states), []
    for suit in range(len(SUITS)):
        low, high = price - BID_STEP, np.full_like(price, bidder.options.max_bid + BID_STEP)
        while (is_open := high - low > BID_STEP).any():
            middle = (low + high) // (2 * BID_STEP) * BID_STEP
            is_enough = is_open & (chances_of(bidder, figures, suit, middle) >= chance)
            low, high = np.where(is_enough, middle, low), np.where(is_enough, high, middle)
        found.append(np.where(low >= price, low, 0))
    return np.stack(found, axis=1)


def at_confidence(bidder: Bot, figures: Figures, states: Array, chance: float | None) -> Figures:
    """With the limits at that chance, and the suit of the highest. A stuck dealer's stay."""
    if chance is None:
        return figures
    stuck = np.asarray(is_stuck(as_one(states)))[:, None]
    limits = np.where(stuck, figures["limit"], highest_bids(bidder, figures, states, chance))
    is_usual = np.arange(len(SUITS)) == figures["trump"][:, None]
    return figures | {"limit": limits, "trump": (limits + is_usual).argmax(axis=1)}
