"""What the network for calls is told. It chooses among three: see `PASSES`."""

from pinochle_sim._bots.learned.inputs import (
    LEGAL,
    USUAL,
    Inputs,
    clear_planes,
    in_counters,
    level,
    order_of_suits,
    sort_planes,
    write_hand,
)
from pinochle_sim._bots.standard.bidding import limit_at
from pinochle_sim._bots.standard.settings import StandardSettings
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._hands.bid_state import BidState, state_in
from pinochle_sim._jit.bits import bit, clip, narrow, only_if, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.auction import PASS, highest_bid
from pinochle_sim._rules.cards import ACES, rank_length
from pinochle_sim._rules.decks import TENTHS
from pinochle_sim._rules.meld import NO_TRUMP, PINOCHLE_FACES, meld_total
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import in_tenths

PASSES, BIDS, JUMPS = 1, 2, 4
"""A pass, the least bid, and any higher one that `standard` would make to show its meld."""
_HAND, _PINOCHLE, _MARGIN, _WIDE_MARGIN, _PRICE, _SEATS = 2, *range(7, 12)
_LEFT, _PARTNER, _RIGHT, _MELD, _WORTH, _SHOWN, _END = range(12, 19)
_FAR = 1000


@inline
def call_for(move: int, price: int, usual: int) -> int:
    return pick(move == BIDS, price, only_if(move == JUMPS, usual))


@inline
def _height(bid: int, rules: Rules) -> int:
    """0 for no bid, and 1 for the minimum. Bids that go up by fives count one each."""
    small = in_counters(min(bid, pick(rules.copies > 2, 60, bid)) - rules.min_bid, rules)
    return only_if(bid != 0, 1 + small + only_if(rules.copies > 2, max(bid - 60, 0) // 5))


@inline
def _write_auction(state: BidState, rules: Rules, lane: Lane, inputs: Inputs) -> None:
    planes = inputs.planes
    planes[_PRICE, lane] = level(_height(state.high_bid, rules), 0, 24)
    planes[_LEFT, lane] = level(_height(state.after_left, rules), 0, 24)
    planes[_PARTNER, lane] = level(_height(state.after_partner, rules), 0, 24)
    planes[_RIGHT, lane] = level(_height(state.after_right, rules), 0, 24)
    planes[_SEATS, lane] = (
        bit(state.position - 1) | bit(4 + state.holder) | state.passed << 8 | state.have_bid << 12
    )
    shown = level(state.partners_help // TENTHS, 0, 8) | state.only_showed << 8
    planes[_SHOWN, lane] = only_if(rules.meld_bids_under != 0, shown)


@inline
def _write_margin(state: BidState, limit: int, rules: Rules, lane: Lane, inputs: Inputs) -> None:
    """How far `standard`'s limit is above the price."""
    margin = narrow(clip(limit - in_tenths(state.price, rules), -_FAR, _FAR) + _FAR) // TENTHS
    inputs.planes[_MARGIN, lane] = level(margin - _FAR // TENTHS + 12, 0, 24)
    inputs.planes[_WIDE_MARGIN, lane] = level((margin - _FAR // TENTHS >> 2) + 12, 0, 24)


@kernel
def describe_call(
    view: View, standard: StandardSettings, usual: Answers, suits: Answers, inputs: Inputs
) -> None:
    """`usual` has `standard`'s calls, and `suits` the trumps that it would name."""
    planes, rules = inputs.planes, view.rules
    for lane in range(LANES):
        state, call = state_in(view, lane), usual.choice[lane]
        may_bid = state.price <= highest_bid(state.high_bid, rules)
        planes[LEGAL, lane] = PASSES | only_if(may_bid, BIDS) | only_if(call > state.price, JUMPS)
        planes[USUAL, lane] = pick(call == PASS, PASSES, pick(call > state.price, JUMPS, BIDS))
        _write_auction(state, rules, lane, inputs)
        _write_margin(
            state, limit_at(view, lane, state, suits.note[lane], standard), rules, lane, inputs
        )
    for lane in range(LANES):
        hand, trump = cards_in(view.hand, lane), suits.choice[lane]
        inputs.order[lane], planes[_PINOCHLE, lane] = order_of_suits(hand, trump, 0), PINOCHLE_FACES
        write_hand(inputs, lane, _HAND, hand)
        planes[_MELD, lane] = level(
            in_counters(meld_total(hand, trump, rules), rules) >> 1 + (rules.copies > 2), 0, 12
        ) | level(
            in_counters(meld_total(hand, NO_TRUMP, rules), rules) >> 1 + (rules.copies > 2), 12, 12
        )
        worth = narrow(max(suits.note[lane] - in_tenths(rules.min_bid, rules) + 150, 0)) // 30
        planes[_WORTH, lane] = level(worth, 0, 16) | level(rank_length(hand, ACES), 16, 8)
    sort_planes(inputs, _HAND, _MARGIN)
    clear_planes(inputs, _END)
