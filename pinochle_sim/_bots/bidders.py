"""A bidder is `standard` with some estimator and weights. This is what each says of many hands."""

import os
from collections.abc import Iterator
from dataclasses import replace

from pinochle_sim._base.errors import InputError
from pinochle_sim._bots.bot import PARTNER, Bot
from pinochle_sim._bots.estimators import ESTIMATOR, Estimator
from pinochle_sim._bots.parse import names_a_bot, read_bot, with_changes
from pinochle_sim._bots.standard.baselines import limit_by_formula
from pinochle_sim._bots.standard.bidding import call_up_to, estimate, from_the_table, limit_in
from pinochle_sim._bots.standard.settings import StandardSettings
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._hands.bid_state import (
    BidState,
    BidStates,
    hand_of,
    in_blocks,
    is_stuck,
    pushed_to,
    state_at,
    states_in_tenths,
)
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Array, Structs
from pinochle_sim._rules.auction import bid_after, legal_trumps
from pinochle_sim._rules.cards import SUITS, if_among, nth_suit
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.options import Options, Rules
from pinochle_sim._search.bid_model import predict
from pinochle_sim._search.bid_model.limits import Limits, correct_limits
from pinochle_sim._search.bid_model.model_file import Model
from pinochle_sim._search.bid_model.predict import by_case

Figures = dict[str, Array]
"""The fields of `Limits`, and for a model of `Estimates`, with the states along each first axis.

`odds` has the `Estimates` still in their blocks, for `chances` to read before the next batch.
"""

_NOT_POINTS = {"trump", "overruled", "odds"}


def read_bidder(typed: object, options: Options) -> Bot:
    """From an estimator's name, a model, or a bot that bids as `standard` does."""
    standard = read_bot("standard", options)
    if isinstance(typed, str | os.PathLike) and not names_a_bot(typed):
        return with_changes(standard, [(ESTIMATOR, typed)])
    bidder = bidder_of(read_bot(typed, options))
    if bidder is None:
        raise InputError(f"The bot '{typed}' makes its own calls, so it has no estimate to use.")
    return bidder


def bidder_of(bot: Bot) -> Bot | None:
    if "bidding" in bot.helpers:
        return bidder_of(bot.helpers["bidding"])
    return bot.without_search if bot.takes_estimator and not (bot.own and bot.own.bids) else None


def by_model(model: Model, options: Options, name: str = "model") -> Bot:
    return replace(read_bot("standard", options), estimator=Estimator(name, model))


def bidding_as(bot: Bot, bidder: Bot) -> Bot:
    """The bot and its partner, with the same exchange and play, and another's calls and trump."""
    partner = {PARTNER: bidding_as(bot.partner, bidder)} if PARTNER in bot.helpers else {}
    return replace(bot, helpers={**bot.helpers, "bidding": bidder, **partner})


@inline
def _would_bid(state: BidState, limit: int, rules: Rules, settings: StandardSettings) -> bool:
    more = settings.boldness if settings.baseline else from_the_table(state, rules, settings)
    return call_up_to(limit + more, state, rules) != 0


@inline
def _last_bid(state: BidState, limit: int, rules: Rules, settings: StandardSettings) -> int:
    bid = state.price
    if is_stuck(state):
        return bid
    if not _would_bid(state, limit, rules, settings):
        return 0
    while _would_bid(pushed_to(state, bid_after(bid, rules), rules), limit, rules, settings):
        bid = bid_after(bid, rules)
    return bid


@kernel
def _estimate_by_formula(
    states: Structs[BidStates], rules: Rules, settings: StandardSettings, found: Structs[Limits]
) -> None:
    for block in range(len(states)):
        for lane in range(LANES):
            state, said, best = state_at(states[block], lane), found[block], 0
            for suit in range(len(SUITS)):
                hand, trump = hand_of(state), nth_suit(suit)
                if settings.baseline:
                    total = limit = limit_by_formula(hand, trump, rules, settings.baseline)
                else:
                    total = estimate(hand, trump, rules, settings)
                    limit = limit_in(hand, trump, rules, settings)
                limit = if_among(legal_trumps(hand, rules), trump, limit)
                if suit == 0 or limit > best:
                    said.trump[lane], best = suit, limit
                said.meld_in_hand[suit, lane] = meld_total(hand, trump, rules)
                said.total[suit, lane] = total
                said.limit[suit, lane] = _last_bid(state, limit, rules, settings)
        correct_limits(states[block], rules, found[block])


def figures_of(bidder: Bot, states: Array) -> Iterator[tuple[slice, Figures]]:
    """Slices of a matrix of bid states, each with what the bidder makes of it, in whole points."""
    tenths = bidder.options.deck.tenths
    for cases, said in figures_in_tenths(bidder, states_in_tenths(states, bidder.options.deck)):
        if tenths > 1:
            said |= {
                name: (said[name] + tenths // 2) // tenths for name in said.keys() - _NOT_POINTS
            }
            said |= {"total": said["meld"] + said["counters"]} if "meld" in said else {}
        yield cases, said


def figures_in_tenths(bidder: Bot, states: Array) -> Iterator[tuple[slice, Figures]]:
    rules, model = bidder.options.rules_in_tenths(), bidder.estimator.model
    if model is None:
        blocks, cases = in_blocks(states, BidStates), slice(0, states.shape[1])
        found = Limits.array(len(blocks))
        _estimate_by_formula(blocks, rules, bidder.record, found)
        yield cases, _by_name(found, cases)
        return
    boldness = bidder.settings["boldness"]
    for cases, found in predict.estimate(model.networks, states, rules, boldness):
        by_suit = _by_name(found[["meld", "counters", "gain", "safe_bid"]], cases)
        yield cases, _by_name(found["limits"], cases) | by_suit | {"odds": found}


def _by_name(found: Array, cases: slice) -> Figures:
    return {name: by_case(found, name, cases) for name in found.dtype.names}


def chances_in(bidder: Bot, figures: Figures, suits: Array | int, bids: Array) -> Array:
    """Only a model gives any."""
    model = bidder.estimator.model
    if model is None:
        raise InputError(
            f"The {bidder.estimator.name} estimate gives no chances. Leave out --model, or name "
            "one from pinsim calibrate."
        )
    return predict.chances(
        model.networks, figures["odds"], suits, bids * bidder.options.deck.tenths
    )
