"""What the networks for calls and for trump are told."""

from typing import Annotated

from pinochle_sim._bots.learned.inputs import (
    HAND,
    LEGAL,
    USUAL,
    Inputs,
    clear_planes,
    in_counters,
    level,
    order_of_suits,
    rules_plane,
    sort_planes,
    write_hand,
    write_needs,
)
from pinochle_sim._bots.learned.move_inputs import MovePlanes
from pinochle_sim._bots.meld_bids import meld_bid
from pinochle_sim._bots.standard.bidding import limit_at
from pinochle_sim._bots.standard.settings import StandardSettings
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.view import CALL, Answers, View
from pinochle_sim._hands.bid_state import LEFT, ME, PARTNER, RIGHT, BidState, state_in
from pinochle_sim._hands.jumps import MELD_FOR_A_POINT, first_call, meld_bid_shows
from pinochle_sim._jit.bits import bit, clip, narrow, only_if, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.auction import (
    PASS,
    highest_bid,
    legal_trumps,
    lowest_bid,
    married_suits,
    position_of,
)
from pinochle_sim._rules.cards import (
    ACES,
    ALL_FACES,
    NINES,
    RANKS,
    SPADES,
    Cards,
    Suit,
    faces_in_each_suit,
    rank_length,
)
from pinochle_sim._rules.decks import TENTHS
from pinochle_sim._rules.meld import NO_TRUMP, PINOCHLE_FACES, meld_total, run_faces
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import in_tenths
from pinochle_sim._rules.seats import SEATS

CALLS = 5
PASSES, BIDS, JUMPS, SHOWS, SHUTS_OUT = (1 << move for move in range(CALLS))
"""A pass; the least bid; any jump that `standard` would make; and in double deck, a meld bid or a
jump to 60 that it would not. So every jump means what it does between people."""
_PINOCHLE, _MARGIN, WIDE_MARGIN, _PRICE, AUCTION = range(7, 12)
_LEFT, _PARTNER, _RIGHT, _MELD, _WORTH, _SHOWN = range(12, 18)
_RUNS, RULES, _BID, _BIG_MELD, _SIDE_MELD, _OTHERS_SHOWED, _NEEDS = range(18, 25)
_NEEDS_IF_MADE, _END = 26, 28
NO_SUIT = 1 << 23
"""In the plane of the rules, for a hand that has no suit that it may name."""
PARTNER_HAS_BID = 1 << 12 + PARTNER
"""In the plane of the auction."""
OF_A_CALL = MovePlanes(by_face=(USUAL,), by_suit=())
OF_A_TRUMP = MovePlanes((USUAL,), by_suit=(*range(HAND, _MARGIN), _RUNS))
_FAR = 1000
_HOPELESS = 450
"""No bid is open so far over `standard`'s limit. Beyond that the inputs cannot tell prices apart,
so two networks that liked one bid would raise each other for ever."""


class OpenCalls(Struct):
    bids: Annotated[Ints, (CALLS, LANES)]
    """The call that each move stands for, where it is open."""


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
    planes[AUCTION, lane] = (
        bit(state.position - 1) | bit(4 + state.holder) | state.passed << 8 | state.have_bid << 12
    )
    shown = level(state.partners_help // TENTHS, 0, 8) | state.only_showed << 8
    planes[_SHOWN, lane] = only_if(rules.meld_bids_under != 0, shown)


@inline
def _write_margin(state: BidState, limit: int, rules: Rules, lane: Lane, inputs: Inputs) -> None:
    """How far `standard`'s limit is above the price."""
    margin = narrow(clip(limit - in_tenths(state.price, rules), -_FAR, _FAR) + _FAR) // TENTHS
    inputs.planes[_MARGIN, lane] = level(margin - _FAR // TENTHS + 12, 0, 24)
    inputs.planes[WIDE_MARGIN, lane] = level((margin - _FAR // TENTHS >> 2) + 12, 0, 24)


@inline
def _list_calls(
    view: View, lane: Lane, usual: int, note: int, standard: StandardSettings, calls: OpenCalls
) -> int:
    state, rules = state_in(view, lane), view.rules
    highest, jump = highest_bid(state.high_bid, rules), only_if(usual > state.price, usual)
    limit = max(limit_at(view, lane, state, note, standard), in_tenths(rules.min_bid, rules))
    highest = only_if(in_tenths(state.price, rules) <= limit + _HOPELESS, highest)
    shows = shuts_out = narrow(0)
    if FOUR_COPIES:
        may_show = (rules.meld_bids_under != 0) & (view.turn < SEATS) & (jump == 0) & (highest != 0)
        shows = only_if(may_show, meld_bid(state, False, rules, standard.conventions))
        sixty = rules.meld_bids_under
        shuts_out = only_if((state.price < sixty) & (sixty <= highest) & (jump != sixty), sixty)
    calls.bids[1, lane], calls.bids[2, lane] = state.price, jump
    calls.bids[3, lane], calls.bids[4, lane] = shows, shuts_out
    jumps = (
        only_if(jump != 0, JUMPS) | only_if(shows != 0, SHOWS) | only_if(shuts_out != 0, SHUTS_OUT)
    )
    return PASSES | only_if(state.price <= highest, BIDS) | jumps


@inline
def _run_lacks(lacks: int, suit: int) -> int:
    return level(lacks >> suit * len(RANKS) & SPADES, suit * len(RANKS), 4)


@inline
def _write_strength(hand: Cards, trump: Suit, rules: Rules, lane: Lane, inputs: Inputs) -> None:
    planes, coarser = inputs.planes, 1 + (rules.copies > 2)
    meld = in_counters(meld_total(hand, trump, rules), rules)
    side_meld = in_counters(meld_total(hand, NO_TRUMP, rules), rules)
    planes[_MELD, lane] = level(meld >> coarser, 0, 12) | level(side_meld >> coarser, 12, 12)
    planes[_BIG_MELD, lane] = level(meld >> coarser + 1, 0, 24)
    planes[_SIDE_MELD, lane] = level(side_meld >> coarser + 1, 0, 24)
    lacks = faces_in_each_suit(run_faces(ALL_FACES) & ~hand.once)
    runs = _run_lacks(lacks, 0) | _run_lacks(lacks, 1) | _run_lacks(lacks, 2) | _run_lacks(lacks, 3)
    planes[_RUNS, lane] = runs | married_suits(hand) & ACES
    planes[RULES, lane] = rules_plane(rules) | only_if(legal_trumps(hand, rules) == 0, NO_SUIT)


@inline
def _shown_by(view: View, lane: Lane, position: int, steps: int) -> int:
    call, raised = first_call(view, lane, position, steps)
    return meld_bid_shows(call, raised, view.rules) // MELD_FOR_A_POINT


@inline
def _write_stakes(view: View, lane: Lane, price: int, inputs: Inputs) -> None:
    planes, rules = inputs.planes, view.rules
    steps = pick(rules.copies > 2, (price - 44) >> 3, (in_counters(price, rules) - 14) >> 1)
    planes[_BID, lane], planes[_OTHERS_SHOWED, lane] = level(steps, 0, 24), 0
    write_needs(view, lane, 0, 0, inputs, _NEEDS)
    write_needs(view, lane, price, price, inputs, _NEEDS_IF_MADE)
    if FOUR_COPIES:
        position = position_of(view.seat[lane], view.dealer[lane])
        planes[_OTHERS_SHOWED, lane] = only_if(
            rules.meld_bids_under != 0,
            level(_shown_by(view, lane, position, LEFT), 0, 8)
            | level(_shown_by(view, lane, position, RIGHT), 8, 8)
            | level(_shown_by(view, lane, position, ME), 16, 8),
        )


@kernel
def describe_hand(view: View, standard: StandardSettings, suits: Answers, inputs: Inputs) -> None:
    """All but the moves. `suits` has the trumps that `standard` would name."""
    planes, rules = inputs.planes, view.rules
    for lane in range(LANES):
        state = state_in(view, lane)
        _write_auction(state, rules, lane, inputs)
        _write_margin(
            state, limit_at(view, lane, state, suits.note[lane], standard), rules, lane, inputs
        )
    for lane in range(LANES):
        bid = view.bid[lane]
        _write_stakes(view, lane, pick(view.phase == CALL, lowest_bid(bid, rules), bid), inputs)
    for lane in range(LANES):
        _write_strength(cards_in(view.hand, lane), suits.choice[lane], rules, lane, inputs)
    for lane in range(LANES):
        hand, trump = cards_in(view.hand, lane), suits.choice[lane]
        inputs.order[lane], planes[_PINOCHLE, lane] = order_of_suits(hand, trump, 0), PINOCHLE_FACES
        write_hand(inputs, lane, HAND, hand)
        worth = narrow(max(suits.note[lane] - in_tenths(rules.min_bid, rules) + 150, 0)) // 30
        planes[_WORTH, lane] = level(worth, 0, 16) | level(rank_length(hand, ACES), 16, 8)
    sort_planes(inputs, HAND, _MARGIN)
    sort_planes(inputs, _RUNS, RULES)
    clear_planes(inputs, _END)


@kernel
def describe_calls(
    view: View, standard: StandardSettings, usual: Answers, calls: OpenCalls, inputs: Inputs
) -> None:
    """`usual` has `standard`'s calls."""
    for lane in range(LANES):
        call, note = usual.choice[lane], usual.note[lane]
        inputs.planes[LEGAL, lane] = _list_calls(view, lane, call, note, standard, calls)
    for lane in range(LANES):
        move = pick(calls.bids[2, lane] != 0, JUMPS, BIDS)
        inputs.planes[USUAL, lane] = pick(usual.choice[lane] == PASS, PASSES, move)


@kernel
def describe_trumps(view: View, suits: Answers, inputs: Inputs) -> None:
    """A suit's nine stands for it."""
    for lane in range(LANES):
        inputs.planes[LEGAL, lane] = legal_trumps(cards_in(view.hand, lane), view.rules) & NINES
        inputs.planes[USUAL, lane] = suits.choice[lane] & NINES
    sort_planes(inputs, LEGAL, HAND)
