"""The auction and the naming of trump, in lanes."""

import numpy as np

from pinochle_sim._engine.lanes import LANES, Lane, cards_at, cards_of_seat, set_of_seat
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import record_choices
from pinochle_sim._jit.bits import bit, either, narrow, only_if, overwrite, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.auction import PASS, is_misdeal, is_over, legal_trumps, next_caller
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import EVERY_SEAT, SEATS, Seats, count_seats, left_of

_NOBODY = SEATS


@inline
def open_auction(table: Table) -> None:
    view = table.views
    for lane in range(LANES):
        table.deciding[lane] = table.live[lane]
        view.seat[lane], view.bidder[lane] = left_of(view.dealer[lane]), view.dealer[lane]
        view.bid[lane] = view.passed[lane] = view.have_bid[lane] = view.call_count[lane] = 0
        table.promised[lane] = 0
        for seat in range(SEATS):
            table.notes[seat, lane] = view.bid_after[seat, lane] = 0


@kernel
def take_calls(table: Table, rules: Rules) -> bool:
    """Apply a call in every lane whose auction is open. Return whether any still is."""
    view, turn, still_open = table.views, table.views.turn, narrow(0)
    if table.skips_raises:
        for lane in range(LANES):
            _hear_promise(table, lane)
    else:
        record_choices(view, table.answers)
        for lane in range(LANES):
            _record_call(table, lane)
    for lane in range(LANES):
        seat, call, calling = view.seat[lane], table.answers.choice[lane], table.deciding[lane] != 0
        bids = calling & (call != PASS)
        view.bid[lane] = overwrite(bids, call, view.bid[lane])
        view.bidder[lane] = overwrite(bids, seat, view.bidder[lane])
        view.have_bid[lane] |= only_if(bids, bit(seat))
        view.passed[lane] |= only_if(calling & (call == PASS), bit(seat))
        view.seat[lane] = overwrite(calling, next_caller(seat, view.passed[lane]), seat)
        set_of_seat(table.notes, seat, lane, table.answers.note[lane])
        over = is_over(view.passed[lane], view.bid[lane], rules)
        table.deciding[lane] = only_if(calling & (not over), 1)
        still_open = narrow(still_open | table.deciding[lane])
    if table.skips_raises and turn >= SEATS - 1:
        for lane in range(LANES):
            _make_promised_raises(table, lane, rules)
    return still_open != 0


@inline
def _record_call(table: Table, lane: Lane) -> None:
    view, calling = table.views, table.deciding[lane] != 0
    high_bid = either(table.answers.choice[lane], view.bid[lane])
    set_of_seat(view.bid_after, pick(calling, view.seat[lane], _NOBODY), lane, high_bid)
    view.call_count[lane] += only_if(calling, 1)


@inline
def _hear_promise(table: Table, lane: Lane) -> None:
    """A pass, or a bid with no promise, cancels the promises so far."""
    promise = only_if(table.answers.choice[lane] != PASS, table.answers.goes_to[lane])
    promise = only_if(table.deciding[lane] != 0, promise)
    is_first, least = table.promised[lane] == 0, min(promise, table.least_promise[lane])
    table.least_promise[lane] = pick(is_first, promise, least)
    table.promised[lane] = only_if(promise > 0, table.promised[lane] | bit(table.views.seat[lane]))


@inline
def _make_promised_raises(table: Table, lane: Lane, rules: Rules) -> None:
    """Only whole rounds, so that the same seat holds the bid and the same seat is on turn."""
    view, seats = table.views, table.promised[lane]
    headroom = only_if(
        seats | view.passed[lane] == EVERY_SEAT, table.least_promise[lane] - view.bid[lane]
    )
    view.bid[lane] += _in_whole_rounds(max(headroom, 0), seats, rules.bid_step)


@inline
def _in_whole_rounds(points: int, seats: Seats, step: int) -> int:
    """In floats, which are exact at this size, since no CPU divides vectors of integers."""
    one_round = narrow(count_seats(seats) * step)
    return int(np.int32(np.float32(points) / np.float32(max(one_round, 1)))) * one_round


@inline
def throw_in_misdeals(table: Table) -> None:
    """Such a lane makes no call, and so ends as if it were passed out."""
    rules = table.views.rules
    for seat in range(SEATS if rules.misdeal_nines else 0):
        for lane in range(LANES):
            is_fair = not is_misdeal(cards_at(table.hands, seat, lane), rules)
            table.deciding[lane] = only_if(is_fair, table.deciding[lane])


@inline
def close_auction(table: Table) -> None:
    """With no bid made, the dealer is stuck, or else the hand is passed out."""
    view = table.views
    stuck_bid = only_if(view.rules.stick_dealer != 0, view.rules.stuck_bid)
    for lane in range(LANES):
        view.bid[lane] = either(view.bid[lane], only_if(view.passed[lane] != 0, stuck_bid))
    turn_to_bidder(table, view.rules)


@kernel
def turn_to_bidder(table: Table, rules: Rules) -> None:
    view = table.views
    for lane in range(LANES):
        view.seat[lane] = view.bidder[lane]
        suits = legal_trumps(cards_of_seat(table.hands, view.bidder[lane], lane), rules)
        goes_on = only_if((view.bid[lane] != 0) & (suits != 0), table.live[lane])
        table.has_trump[lane] = table.deciding[lane] = goes_on


@inline
def name_trump(table: Table) -> None:
    for lane in range(LANES):
        table.views.trump[lane] = table.answers.choice[lane]
