"""The kernels that the exported bid hint calls."""

from typing import Annotated

from pinochle_sim._bots.meld_bids import Conventions, meld_bid
from pinochle_sim._engine.auction import open_auction, take_calls
from pinochle_sim._engine.lanes import set_cards_in
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, MAX_CALLS, TRUMP, Answers, View
from pinochle_sim._hands.bid_state import (
    BidStates,
    is_stuck,
    pushed_to,
    read_states,
    set_state,
    state_at,
    state_in,
)
from pinochle_sim._jit.ahead import AnyKernel
from pinochle_sim._jit.bits import either, only_if, pick
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.auction import (
    bid_after,
    highest_bid,
    is_legal_call,
    is_misdeal,
    lowest_bid,
)
from pinochle_sim._rules.cards import MOST_COPIES, SUITS, cards_of, nth_suit
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEATS, side_of
from pinochle_sim._search.bid_model.decide import Networks, Workspace
from pinochle_sim._search.bid_model.predict import (
    Estimates,
    LimitSearch,
    estimate_block,
    find_gains,
    has_gain,
    log_odds_of,
)

HEARD, ILLEGAL_CALL, CALL_AFTER_END, ALREADY_OVER, MISDEAL = range(5)
_DEALER = SEATS - 1


def _for_one_lane(entry: AnyKernel) -> AnyKernel:
    """A hint is for one hand, and this makes its code a small part of the size."""
    return entry.with_constant("LANES", 1)


class Hint(Struct):
    """A question, the room to work it out in, and the answer."""

    hand: Annotated[Ints, MOST_COPIES]
    our_score: int
    their_score: int
    call_count: int
    calls: Annotated[Ints, MAX_CALLS]

    price: int
    highest: int
    """The lowest and highest bids that are legal, now or at the call that was not."""
    stuck: int
    meld_bid: int
    partners_meld: int
    has_gain: Annotated[Ints, len(SUITS)]
    """Whether the model weighed a bid against a pass. If not, its gain means nothing."""
    found: Estimates

    networks: Networks
    conventions: Conventions
    in_tenths: Rules
    states: BidStates
    workspace: Workspace
    search: LimitSearch
    pushed: Estimates
    table: Table


@_for_one_lane
@kernel
def hear_calls(hint: Hint) -> int:
    """Return `HEARD`, or else a fault. The view's `turn` is then the place of the call."""
    table, view, rules = hint.table, hint.table.views, hint.table.views.rules
    hand = cards_of(hint.hand[0], hint.hand[1], hint.hand[2], hint.hand[3])
    if is_misdeal(hand, rules):
        return MISDEAL
    set_cards_in(view.hand, 0, hand)
    table.live[0], view.dealer[0], view.phase = 1, _DEALER, CALL
    open_auction(table)
    for turn in range(hint.call_count):
        view.turn, table.answers.choice[0] = turn, hint.calls[turn]
        hint.price, hint.highest = lowest_bid(view.bid[0], rules), highest_bid(view.bid[0], rules)
        if view.phase != CALL:
            return CALL_AFTER_END
        if not is_legal_call(hint.calls[turn], view.bid[0], rules):
            return ILLEGAL_CALL
        if not take_calls(table, rules):
            view.phase, view.seat[0] = TRUMP, _DEALER
    ours = side_of(view.seat[0])
    view.score[ours, 0], view.score[1 - ours, 0] = hint.our_score, hint.their_score
    return ALREADY_OVER if view.phase != CALL and (view.bid[0] or not rules.stick_dealer) else HEARD


@kernel
def _estimate_for(view: View, hint: Hint) -> None:
    networks, said = hint.networks, hint.found.limits
    read_states(view, networks.reads_jumps, hint.states)
    estimate_block(networks, hint.states, hint.in_tenths, hint.workspace, hint.search, hint.found)
    state, would_bid = state_in(view, 0), False
    for suit in range(len(SUITS)):
        hint.has_gain[suit] = has_gain(state, suit, view.rules) and not said.overruled[suit, 0]
        would_bid |= said.limit[suit, 0] != 0
    hint.price, hint.stuck = state.price, is_stuck(state)
    hint.partners_meld = only_if(view.rules.meld_bids_under != 0, state.partners_help)
    may_show = view.call_count[0] < SEATS and not is_stuck(state) and networks.reads_jumps != 0
    hint.meld_bid = only_if(may_show, meld_bid(state, would_bid, view.rules, hint.conventions))


@_for_one_lane
@kernel
def estimate(hint: Hint) -> None:
    _estimate_for(hint.table.views, hint)


@_for_one_lane
@kernel
def call_or_name_trump(view: View, hint: Hint, answers: Answers) -> None:
    """As a bot would, so that the module can ask it about any view."""
    _estimate_for(view, hint)
    said = hint.found.limits
    bid = only_if(said.limit[said.trump[0], 0] != 0, hint.price)
    answers.choice[0] = pick(
        view.phase == CALL, either(hint.meld_bid, bid), nth_suit(said.trump[0])
    )


@_for_one_lane
@kernel
def log_odds(hint: Hint, suit: int, bid: int) -> int:
    return log_odds_of(hint.networks, hint.found.odds, suit, 0, bid * hint.table.views.rules.tenths)


@_for_one_lane
@kernel
def next_bid(hint: Hint, bid: int) -> int:
    """0 after the highest."""
    return only_if(bid < hint.table.views.rules.max_bid, bid_after(bid, hint.table.views.rules))


@_for_one_lane
@kernel
def gain_beyond(hint: Hint, suit: int, limit: int) -> int:
    """What the first bid over a limit would gain, if the bidding went so far."""
    rules, states = hint.in_tenths, hint.search.states
    price = bid_after(limit * hint.table.views.rules.tenths, rules)
    set_state(states, 0, pushed_to(state_at(hint.states, 0), price, rules))
    find_gains(hint.networks, states, suit, rules, hint.workspace, hint.pushed)
    return hint.pushed.gain[suit, 0]
