"""The codes by which a first call shows meld.

In single deck, a club player raises by 20, 30 or 50. In double deck, each point that a call under
60 goes over the last bid, or over the minimum, shows ten of meld. That is a *meld bid*.
"""

from pinochle_sim._engine.lanes import Lane
from pinochle_sim._engine.view import View
from pinochle_sim._jit.bits import narrow, only_if, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEATS, seat_after

FOR_MELD, FOR_ACES, FOR_RUN = JUMPS = 20, 30, 50
MELD_FOR_A_JUMP = 100
_USUAL_MELD, _ACES_TRICKS = 30, 20
"""What any partner is expected to meld, and what four aces take beyond the usual two."""
MELD_FOR_A_POINT, FEWEST_POINTS = 10, 2
"""One point is no jump. As an opening it shows aces around, which are ten meld too."""


@inline
def first_call(view: View, lane: Lane, position: int, steps: int) -> tuple[int, int]:
    """The first call of the seat so many `steps` after a position, and how far it raised."""
    its_turn = seat_after(position - 1, steps)
    high_bid, call, raised = narrow(view.rules.min_bid - view.rules.counter), narrow(0), narrow(0)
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


@inline
def meld_bid_shows(call: int, raised: int, rules: Rules) -> int:
    """0 if the call is no meld bid."""
    opens = call - raised < rules.min_bid
    over = narrow(raised - only_if(opens, 1))
    is_code = (call != PASS) & (call < rules.meld_bids_under) & (opens | (over >= FEWEST_POINTS))
    return only_if(is_code, over * MELD_FOR_A_POINT)


@inline
def shown_by(call: int, raised: int, rules: Rules) -> int:
    """What a first call shows, by the code of the deck in use."""
    if FOUR_COPIES:
        by_meld_bid = meld_bid_shows(call, raised, rules)
        return pick(rules.meld_bids_under != 0, by_meld_bid, help_shown_by(raised))
    return help_shown_by(raised)
