"""The auction and the naming of trump, in lanes."""

from pinochle_sim._engine.lanes import LANES, set_of_seat
from pinochle_sim._engine.table import Table
from pinochle_sim._jit.bits import bit, either, narrow, only_if, overwrite, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.auction import PASS, is_over, next_caller
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEATS, left_of

_NOBODY = SEATS


@inline
def open_auction(table: Table) -> None:
    view = table.views
    for lane in range(LANES):
        table.deciding[lane] = table.live[lane]
        view.seat[lane], view.bidder[lane] = left_of(view.dealer[lane]), view.dealer[lane]
        view.bid[lane] = view.passed[lane] = view.have_bid[lane] = view.call_count[lane] = 0
        for seat in range(SEATS):
            table.notes[seat, lane] = view.bid_after[seat, lane] = 0


@kernel
def take_calls(table: Table, rules: Rules) -> bool:
    """Apply a call in every lane whose auction is open. Return whether any still is."""
    view, turn, still_open = table.views, table.views.turn, narrow(0)
    for lane in range(LANES):
        view.calls[turn, lane] = table.answers.choice[lane]
    for lane in range(LANES):
        seat, call, calling = view.seat[lane], table.answers.choice[lane], table.deciding[lane] != 0
        bids = calling & (call != PASS)
        view.bid[lane] = overwrite(bids, call, view.bid[lane])
        view.bidder[lane] = overwrite(bids, seat, view.bidder[lane])
        view.have_bid[lane] |= only_if(bids, bit(seat))
        view.passed[lane] |= only_if(calling & (call == PASS), bit(seat))
        set_of_seat(view.bid_after, pick(calling, seat, _NOBODY), lane, view.bid[lane])
        view.call_count[lane] += only_if(calling, 1)
        view.seat[lane] = overwrite(calling, next_caller(seat, view.passed[lane]), seat)
        set_of_seat(table.notes, seat, lane, table.answers.note[lane])
        over = is_over(view.passed[lane], view.bid[lane], rules)
        table.deciding[lane] = only_if(calling & (not over), 1)
        still_open = narrow(still_open | table.deciding[lane])
    return still_open != 0


@inline
def close_auction(table: Table) -> None:
    """With no bid made, the dealer is stuck at the minimum, or else the hand is passed out."""
    view = table.views
    stuck_bid = only_if(view.rules.stick_dealer != 0, view.rules.min_bid)
    for lane in range(LANES):
        view.bid[lane] = either(view.bid[lane], stuck_bid)
        view.seat[lane] = view.bidder[lane]
        table.deciding[lane] = only_if(view.bid[lane] != 0, table.live[lane])


@inline
def name_trump(table: Table) -> None:
    for lane in range(LANES):
        table.views.trump[lane] = table.answers.choice[lane]
