"""The code by which a club player's first call shows meld: a raise of 20, 30 or 50."""

from pinochle_sim._engine.lanes import Lane
from pinochle_sim._engine.view import View
from pinochle_sim._jit.bits import narrow, only_if, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.options import BID_STEP
from pinochle_sim._rules.seats import SEATS, seat_after

FOR_MELD, FOR_ACES, FOR_RUN = JUMPS = 20, 30, 50
MELD_FOR_A_JUMP = 100
_USUAL_MELD, _ACES_TRICKS = 30, 20
"""What any partner is expected to meld, and what four aces take beyond the usual two."""


@inline
def first_call(view: View, lane: Lane, position: int, steps: int) -> tuple[int, int]:
    """The first call of the seat so many `steps` after a position, and how far it raised."""
    its_turn = seat_after(position - 1, steps)
    high_bid, call, raised = narrow(view.rules.min_bid - BID_STEP), narrow(0), narrow(0)
    for turn in range(SEATS):
        made = only_if(turn < view.call_count[lane], view.calls[turn, lane])
        call = pick(turn == its_turn, made, call)
        raised = pick(turn == its_turn, max(narrow(made - high_bid), 0), raised)
        high_bid = max(high_bid, made)
    return call, raised


@inline
def is_jump(raised: int) -> bool:
    return (raised == FOR_MELD) | (raised == FOR_ACES) | (raised == FOR_RUN)


@inline
def help_shown_by(raised: int) -> int:
    """The points that a jump promises to partner's contract. A run needs its own trump."""
    extra = MELD_FOR_A_JUMP - _USUAL_MELD
    return only_if(raised == FOR_MELD, extra) + only_if(raised == FOR_ACES, extra + _ACES_TRICKS)
