"""How well each deal in a block explains some calls, at a table of known bots."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from pinochle_sim._engine.lanes import LANES, Row
from pinochle_sim._engine.lineup import Lineup
from pinochle_sim._engine.steps import advance, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import MAX_CALLS
from pinochle_sim._hands.jumps import is_jump
from pinochle_sim._jit.bits import has_bit, narrow, only_if, pick
from pinochle_sim._jit.compile import call_at, inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.auction import PASS, bid_before, lowest_bid
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import EVERY_SEAT, SEATS, Seats

ODD_CALL, _ODD_SIZE = 8, 5
"""How many times a deal's weight is halved by an unlikely bid or pass, or by a missing jump."""
_FALSE_JUMP = 14
"""And by a jump that the cards do not bear out. What it shows is rare, so it counts for more."""


class Hearing(Struct):
    judged: int
    """The seats whose calls are evidence. A seat's own are not, since its cards are known."""
    reads_sizes: int
    """Whether the size of a first bid is a code for meld."""
    count: int
    calls: Annotated[Ints, MAX_CALLS]
    oddness: Row


def new_hearing(calls: Sequence[int], judged: Seats, *, reads_sizes: bool) -> Hearing:
    padded = np.pad(np.array(calls, np.int32), (0, MAX_CALLS - len(calls)))
    return Hearing.new(judged=judged, reads_sizes=reads_sizes, count=len(calls), calls=padded)


@kernel
def ask_seat_on_turn(table: Table, lineup: Lineup) -> None:
    """`ask_seats`, for a block in which the same seat is on turn in every lane."""
    view, phase = table.views, table.views.phase
    for slot in range(lineup.passes[phase]):
        if has_bit(lineup.seats[phase, slot], view.seat[0]):
            observe(table, EVERY_SEAT)
            call_at(lineup.decide[phase, slot], view, lineup.settings[phase, slot], table.answers)


@inline
def _is_code(call: int, high_bid: int, rules: Rules) -> bool:
    """Whether a first bid's size says something, if only that there is no meld to show."""
    raised = narrow(call - lowest_bid(high_bid, rules) + rules.counter)
    if rules.meld_bids_under:
        return call < rules.meld_bids_under
    return raised == rules.counter or is_jump(raised)


@kernel
def weigh_call(table: Table, lineup: Lineup, hearing: Hearing, call: int) -> None:
    """Unless the size of a bid is a code, it is enough that the bot would go that high."""
    view, high_bid = table.views, table.views.bid[0]
    is_first = hearing.reads_sizes != 0 and view.turn < SEATS and call != PASS
    is_code = is_first and _is_code(call, high_bid, view.rules)
    as_it_was = is_code or call == PASS or high_bid == 0
    shows = is_code and call > lowest_bid(high_bid, view.rules)
    asked_over = pick(as_it_was, high_bid, bid_before(call, view.rules))
    for lane in range(LANES):
        view.bid[lane] = asked_over
    ask_seat_on_turn(table, lineup)
    for lane in range(LANES):
        own, view.bid[lane] = table.answers.choice[lane], high_bid
        odd_size = only_if(is_code & (own != call), _ODD_SIZE)
        odd = pick((own == PASS) != (call == PASS), ODD_CALL, odd_size)
        hearing.oddness[lane] += pick(shows & (own != call), _FALSE_JUMP, odd)


@kernel
def hear_calls(table: Table, lineup: Lineup, hearing: Hearing) -> None:
    """Make the calls at a table that has just been dealt, and weigh each lane's deal by them."""
    for lane in range(LANES):
        hearing.oddness[lane] = 0
    for turn in range(hearing.count):
        call, is_judged = hearing.calls[turn], has_bit(hearing.judged, table.views.seat[0])
        if is_judged:
            weigh_call(table, lineup, hearing, call)
        for lane in range(LANES):
            table.answers.choice[lane] = call
            table.answers.note[lane] = only_if(is_judged, table.answers.note[lane])
        advance(table)
