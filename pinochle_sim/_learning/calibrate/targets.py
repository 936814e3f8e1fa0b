"""What each of the model's four networks learns from the trials, all in tenths of a counter."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._hands.bid_state import (
    BidStates,
    as_one,
    in_blocks,
    in_columns,
    is_partners_alone,
    is_stuck,
)
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Array, Structs
from pinochle_sim._learning.calibrate.forced_auction import Outcomes
from pinochle_sim._learning.calibrate.train import TrainingSet
from pinochle_sim._rules.cards import SUITS, Suit
from pinochle_sim._rules.decks import TENTHS
from pinochle_sim._rules.options import Rules
from pinochle_sim._search.bid_model.decide import (
    MOST_KNOTS,
    Networks,
    Workspace,
    choose_trump,
    set_worth,
)
from pinochle_sim._search.bid_model.features import (
    AUCTION_INPUTS,
    CALL_INPUTS,
    HAND_INPUTS,
    MATCH_INPUTS,
    MELD_IN_HAND,
    TOTAL_OVER_PRICE,
    describe_auctions,
    describe_calls,
    describe_hands,
)
from pinochle_sim._search.bid_model.network import NetworkWeights
from pinochle_sim._search.bid_model.predict import FIRST_ODDS, ONE
from pinochle_sim._search.network import Signals

_CASES_AT_ONCE = 32 * LANES
# Each output's say in a shared network, which is greater where its noise is less.
_WORTH_WEIGHTS = np.array([8, 1, 1], np.float32)
_MEAN_WEIGHTS = np.array([2, 30], np.float32)
_CLOSE_CALL, _LEAST_CLOSENESS = 100, 0.1
_HOPELESS = 250
_NEAR_THE_PRICE = 50


@kernel
def _describe_contracts(
    trump: Suit, rules: Rules, states: Structs[BidStates], signals: Structs[Signals]
) -> None:
    for block in range(len(states)):
        describe_hands(states[block], trump, rules, signals[block])
        describe_auctions(states[block], signals[block])


@kernel
def _describe_calls(
    networks: Networks,
    rules: Rules,
    workspace: Workspace,
    states: Structs[BidStates],
    signals: Structs[Signals],
) -> None:
    for block in range(len(states)):
        choose_trump(networks, states[block], rules, workspace)
        for lane in range(LANES):
            set_worth(workspace, lane, workspace.packed_worth[lane])
        describe_calls(states[block], workspace.worth, signals[block])


def _inputs(states: Array, height: int, describe: Callable[[Array, Array], None]) -> Array:
    """A row for each bid state."""
    inputs = np.empty((states.shape[1], height), np.int16)
    signals = Signals.array(_CASES_AT_ONCE // LANES)
    for start in range(0, len(inputs), _CASES_AT_ONCE):
        check_stop()
        cases = slice(start, start + _CASES_AT_ONCE)
        describe(in_blocks(states[:, cases], BidStates), signals)
        inputs[cases] = in_columns(signals, len(inputs[cases]), height).T
    return inputs


def contract_inputs(states: Array, trumps: Array, rules: Rules) -> Array:
    inputs = np.empty((len(trumps), HAND_INPUTS + AUCTION_INPUTS), np.int16)
    for number, suit in enumerate(SUITS):
        describe = partial(_describe_contracts, suit, rules)
        inputs[trumps == number] = _inputs(states[:, trumps == number], inputs.shape[1], describe)
    return inputs


def call_inputs(states: Array, networks: Networks, rules: Rules) -> Array:
    describe = partial(_describe_calls, networks, rules, Workspace.new())
    return _inputs(states, CALL_INPUTS + MATCH_INPUTS, describe)


def _in_units(*columns: Array) -> Array:
    return np.stack(columns, axis=1, dtype=np.float32) / np.float32(ONE)


def without_windfalls(added: Array) -> Array:
    """A double run that arrives once in a hundred deals does little for a bid, so cap it."""
    return added.clip(max=np.quantile(added, 0.98))


def worth_targets(taken: Outcomes, passed: Outcomes, rules: Rules) -> TrainingSet:
    """From each deal as North took it, and as it went when North passed."""
    inputs = contract_inputs(taken.states, taken.trump, rules)[:, :HAND_INPUTS].copy()
    meld = inputs[:, MELD_IN_HAND]
    targets = _in_units(without_windfalls(taken.earned - meld), taken.lead - meld, passed.lead)
    known = (
        np.stack([taken.declares, taken.declares, passed.bidders == 0], axis=1, dtype=np.float32)
        * _WORTH_WEIGHTS
    )
    return TrainingSet(inputs, lambda batch, outputs: (outputs - targets[batch]) * known[batch])


def gain_targets(
    states: Array, gains: Array, networks: Networks, rules: Rules, width: int
) -> TrainingSet:
    inputs, every = call_inputs(states, networks, rules), as_one(states)
    has_choice = ~np.logical_or(is_stuck(every), is_partners_alone(every))
    open_question = has_choice & (inputs[:, TOTAL_OVER_PRICE] >= -_HOPELESS)
    targets = _in_units(gains[open_question])

    def gradient(batch: slice, outputs: Array) -> Array:
        # A small network should spend itself on the close calls.
        closeness = _LEAST_CLOSENESS + 1 / (1 + (outputs * np.float32(ONE / _CLOSE_CALL)) ** 2)
        return np.asarray((outputs - targets[batch]) * closeness)

    return TrainingSet(inputs[open_question, :width], gradient)


def outcome_targets(taken: Outcomes, rules: Rules) -> tuple[TrainingSet, Array]:
    """The training set and its knots.

    A hand won at 300 that scores 340 shows that bids of 300 to 340 would succeed and 350 would
    fail. It is not used for bids under 300.
    """
    inputs = contract_inputs(taken.states, taken.trump, rules)
    meld = inputs[:, MELD_IN_HAND]
    total, winning_bid, price = (
        (points - meld).astype(np.float32)[:, None]
        for points in (taken.total, taken.bid, as_one(taken.states).price)
    )
    over_meld = taken.earned - meld
    knots = _knots(over_meld)
    bids = np.union1d(knots, _in_steps(np.quantile(over_meld, np.linspace(0, 1, 200)[1:-1])))
    between = np.stack(
        [np.interp(bids, knots, row) for row in np.eye(len(knots))], dtype=np.float32
    )
    bids, back = bids.astype(np.float32), between.T.copy()
    between /= 2  # Since the logistic curve is (1 + tanh(x / 2)) / 2, and tanh is the faster.
    means = _in_units(taken.meld - meld, taken.counters)

    def gradient(batch: slice, outputs: Array) -> Array:
        errors = np.tanh(outputs[:, FIRST_ODDS:] @ between)
        errors -= np.sign(total[batch] - bids + 0.5)
        # Real contracts are made at the price or just over it, so those bids count for most.
        errors *= (bids >= winning_bid[batch]) / (np.abs(bids - price[batch]) + _NEAR_THE_PRICE)
        found = np.empty_like(outputs)
        found[:, FIRST_ODDS:] = errors @ back * _NEAR_THE_PRICE
        found[:, :FIRST_ODDS] = (outputs[:, :FIRST_ODDS] - means[batch]) * _MEAN_WEIGHTS
        return found

    return TrainingSet(inputs, gradient), knots


def at_knots(outcome: NetworkWeights, old: Array, new: Array) -> NetworkWeights:
    """The same network, giving its odds at other knots."""
    between = np.stack([np.interp(new, old, row) for row in np.eye(len(old))], axis=1)
    weights, biases = (
        np.concatenate([each[:FIRST_ODDS], between @ each[FIRST_ODDS:]])
        for each in outcome.layers[-1]
    )
    return replace(outcome, layers=(*outcome.layers[:-1], (weights, biases)))


def _knots(over_meld: Array) -> Array:
    """Evenly spaced where totals are common, and wider apart up the long tail of double melds."""
    low, high = np.quantile(over_meld, [0.002, 0.98])
    tail = np.quantile(over_meld, [0.987, 0.992, 0.996, 0.999, 0.9999])
    return _in_steps(
        np.concatenate([[0], np.linspace(low, high, MOST_KNOTS - len(tail) - 1), tail])
    )


def _in_steps(points: Array) -> Array:
    return np.unique(np.maximum(np.rint(points / TENTHS), 0).astype(np.int64)) * TENTHS
