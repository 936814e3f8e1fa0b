"""Correcting a shipped model by contracts alone, where no trials can be played.

Contracts are few, and are only the hands that somebody chose to bid. So the model keeps its shape.
Its log-odds are shifted and scaled, bend a little with the points that are needed, and lean a
little on what its last layer has found in a hand.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pinochle_sim._base.version import __version__
from pinochle_sim._bots.bidders import by_model
from pinochle_sim._hands.bid_state import as_heard, states_in_tenths
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.calibrate.forecasts import Contracts, Forecast, forecast
from pinochle_sim._learning.calibrate.targets import contract_inputs
from pinochle_sim._rules.options import Options
from pinochle_sim._search.bid_model.features import MELD_IN_HAND
from pinochle_sim._search.bid_model.model_file import (
    SHIPPED_TABLES,
    Model,
    fitted_rules,
    nearest_shipped,
)
from pinochle_sim._search.bid_model.network import MAX_SIGNAL, NetworkWeights
from pinochle_sim._search.bid_model.predict import (
    COUNTERS_OUTPUT,
    FIRST_ODDS,
    ONE,
    SUREST,
    logistic,
)
from pinochle_sim._search.network import MAX_WEIGHT, WEIGHT_BITS

FOLDS = 5
_SHIFT, _SCALE, _LEANING, _BUMP = 1.0, 0.3, 0.06, 0.15
"""How far from zero each kind of term is expected to be, before any contract is seen."""
_NEWTON_STEPS = 100
_STEP, _BUMP_WIDTH = 20, 40
_MOST_POINTS = 100
"""The most that a hand's worth is moved."""


def nearest_model(contracts: Contracts, options: Options) -> Model:
    """The shipped model that best foretold these contracts."""

    def loss(model: Model) -> float:
        chance = forecast(by_model(model, options), contracts).chance
        return float(-np.log(np.where(contracts.made, chance, 1 - chance)).mean())

    return min((nearest_shipped(table, options) for table in SHIPPED_TABLES), key=loss)


def corrected(
    start: Model, contracts: Contracts, options: Options, bot: Mapping[str, Any]
) -> Model:
    """`bot` describes whoever played the contracts."""
    odds, tenths = _log_odds(start, contracts, options), options.deck.tenths
    in_doubt = np.abs(odds) <= SUREST / ONE  # The rules settle the others.
    hidden = _last_signals(start, contracts, options)
    mean, spread = hidden.mean(axis=0), np.maximum(hidden.std(axis=0), 1)
    bumps = _bumps(start.knots, contracts.bid * tenths - _known_meld(start, contracts, options))
    terms = np.column_stack([np.ones_like(odds), odds, (hidden - mean) / spread, bumps])
    expected = np.array([_SHIFT, _SCALE, *[_LEANING] * len(mean), *[_BUMP] * len(start.knots)])
    found = _fit(terms[in_doubt], odds[in_doubt], contracts.made[in_doubt], expected)

    # The limits move by as many points as would move the odds so far.
    lower = _log_odds(start, contracts._replace(bid=contracts.bid - _STEP // tenths), options)
    per_point = max(float(np.median(lower - odds)) / _STEP, 1 / _MOST_POINTS)
    points = np.clip((terms @ found).mean() / per_point, -_MOST_POINTS, _MOST_POINTS)

    leaning, at_knots = found[2 : 2 + len(mean)] / spread, _bumps(start.knots, start.knots)
    shift = found[0] - leaning @ mean + at_knots @ found[2 + len(mean) :]
    weights, biases = (each.astype(float) for each in start.weights["outcome"].layers[-1])
    weights[FIRST_ODDS:] = weights[FIRST_ODDS:] * (1 + found[1]) + leaning * (ONE << WEIGHT_BITS)
    biases[FIRST_ODDS:] *= 1 + found[1]
    biases[FIRST_ODDS:] += shift * (ONE << WEIGHT_BITS)
    biases[COUNTERS_OUTPUT] += points * (1 << WEIGHT_BITS)
    worth_weights, worth_biases = start.weights["worth"].layers[-1]
    moved = {
        "outcome": _ending_in(start.weights["outcome"], weights, biases),
        "worth": _ending_in(
            start.weights["worth"],
            worth_weights,
            worth_biases + points * (1 << WEIGHT_BITS) * np.array([1, 1, 0]),
        ),
    }
    fit = {"release": __version__, "contracts": len(odds), "started_from": start.fingerprint}
    return replace(
        start, rules=fitted_rules(options), bot=bot, fit=fit, weights={**start.weights, **moved}
    )


def held_out(start: Model, contracts: Contracts, options: Options) -> Forecast:
    """What each contract is told by a correction that was made from the others."""
    found, folds = np.empty((3, len(contracts.bid))), np.arange(len(contracts.bid)) % FOLDS
    for fold in range(FOLDS):
        model = corrected(start, contracts.where(folds != fold), options, start.bot)
        found[:, folds == fold] = forecast(by_model(model, options), contracts.where(folds == fold))
    return Forecast(*found)


def _log_odds(model: Model, contracts: Contracts, options: Options) -> Array:
    chance = forecast(by_model(model, options), contracts).chance
    return np.asarray(np.log(chance / (1 - chance)))


def _inputs(model: Model, contracts: Contracts, options: Options) -> Array:
    states = states_in_tenths(as_heard(contracts.states, model.reads_jumps), options.deck)
    return contract_inputs(states, contracts.trump, options.rules_in_tenths())


def _known_meld(model: Model, contracts: Contracts, options: Options) -> Array:
    return _inputs(model, contracts, options)[:, MELD_IN_HAND]


def _bumps(knots: Array, needed: Array) -> Array:
    """A smooth bump around each knot, for each amount that is needed over the meld."""
    at_knots = np.exp(-((np.subtract.outer(knots, knots) / _BUMP_WIDTH) ** 2) / 2)
    return np.stack([np.interp(needed, knots, row) for row in at_knots], axis=1)


def _last_signals(model: Model, contracts: Contracts, options: Options) -> Array:
    """What the last layer of the outcome network is told, with a row for each contract."""
    network, inputs = model.weights["outcome"], _inputs(model, contracts, options)
    signals = (np.clip(inputs, network.low, network.high) - network.low) * network.stretch
    for weights, biases in network.layers[:-1]:
        signals = np.clip(signals @ weights.T + biases >> WEIGHT_BITS, 0, MAX_SIGNAL)
    return np.asarray(signals, float)


def _fit(terms: Array, odds: Array, made: Array, expected: Array) -> Array:
    """Logistic regression on top of the odds that there are, by Newton's method."""
    found, ridge = np.zeros(len(expected)), np.diag(expected**-2.0)
    # The curvature at even odds is the most there can be, so no step overshoots.
    steepest = terms.T @ terms / 4 + ridge
    for _ in range(_NEWTON_STEPS):
        errors = made - logistic(odds + terms @ found)
        found += np.linalg.solve(steepest, terms.T @ errors - ridge @ found)
    return found


def _ending_in(network: NetworkWeights, weights: Array, biases: Array) -> NetworkWeights:
    last = np.rint(weights).clip(-MAX_WEIGHT, MAX_WEIGHT).astype(int), np.rint(biases).astype(int)
    return replace(network, layers=(*network.layers[:-1], last))
