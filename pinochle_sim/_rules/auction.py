"""The auction and the naming of trump.

A call is a bid in points, or `PASS`. The high bid is 0 until someone bids.
"""

from pinochle_sim._jit.bits import has_bit, lowest_bit, narrow, only_if, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import Word, inline
from pinochle_sim._rules.cards import NINES, QUEENS, Cards, Faces, rank_length, suits_of
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import (
    EVERY_SEAT,
    Seat,
    Seats,
    left_of,
    partner_of,
    right_of,
    seat_after,
)

PASS = 0


@inline
def step_after(bid: int, rules: Rules) -> int:
    return pick(FOUR_COPIES & (bid < rules.small_steps_to), rules.counter, rules.bid_step)


@inline
def bid_after(bid: int, rules: Rules) -> int:
    return bid + step_after(bid, rules)


@inline
def bid_before(bid: int, rules: Rules) -> int:
    return bid - step_after(bid - 1, rules)


@inline
def whole_steps(points: Word, rules: Rules) -> int:
    """The highest bid up to so many points. Only a constant divisor keeps a loop in vectors."""
    step = step_after(points, rules)
    in_tenths = pick(step == 10, points % 10, only_if(step == 50, points % 50))
    return points - pick(step == 5, points % 5, in_tenths)


@inline
def lowest_bid(high_bid: int, rules: Rules) -> int:
    return pick(high_bid == 0, rules.min_bid, bid_after(high_bid, rules))


@inline
def highest_bid(high_bid: int, rules: Rules) -> int:
    """The most that may be bid. It is under `lowest_bid` when only a pass is left."""
    return pick(high_bid == 0, rules.max_opening, rules.max_bid)


@inline
def is_legal_call(call: int, high_bid: int, rules: Rules) -> bool:
    in_range = (call >= lowest_bid(high_bid, rules)) & (call <= highest_bid(high_bid, rules))
    return (call == PASS) | in_range & (whole_steps(call, rules) == call)


@inline
def is_least_bid(call: int, high_bid: int, rules: Rules) -> bool:
    """Such a call is legal, and that takes no division to see."""
    return (call == lowest_bid(high_bid, rules)) & (call <= rules.max_bid)


@inline
def next_caller(seat: Seat, passed: Seats) -> Seat:
    """The next seat that has not passed, while there is one."""
    beyond_left = pick(has_bit(passed, partner_of(seat)), right_of(seat), partner_of(seat))
    return pick(has_bit(passed, left_of(seat)), beyond_left, left_of(seat))


@inline
def is_over(passed: Seats, high_bid: int, rules: Rules) -> bool:
    dealer_may_pass = (high_bid == 0) & (rules.stick_dealer == 0)
    still_in = narrow(EVERY_SEAT & ~passed)
    return pick(dealer_may_pass, still_in, still_in ^ lowest_bit(still_in)) == 0


@inline
def is_misdeal(hand: Cards, rules: Rules) -> bool:
    return (rules.misdeal_nines != 0) & (rank_length(hand, NINES) >= rules.misdeal_nines)


@inline
def married_suits(hand: Cards) -> Faces:
    return suits_of(hand.once & hand.once >> 1 & QUEENS)


@inline
def legal_trumps(hand: Cards, rules: Rules) -> Faces:
    """Every face of each suit that a bidder who was dealt this hand may name."""
    return married_suits(hand) | rules.any_trump


@inline
def position_of(seat: Seat, dealer: Seat) -> int:
    """A seat's turn in the auction, from 1 to 4 for the dealer."""
    return seat_after(seat, -left_of(dealer)) + 1
