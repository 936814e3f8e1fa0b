"""A bid state is all that a seat knows when it must call. Seats are counted from that seat."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from pinochle_sim._engine.lanes import LANES, Lane, cards_in, of_seat, of_side
from pinochle_sim._engine.view import CALL, View
from pinochle_sim._hands.jumps import first_call, meld_bid_shows, shown_by
from pinochle_sim._jit.bits import bit, clip, contains, has_bit, narrow, only_if, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct
from pinochle_sim._rules.auction import bid_after, bid_before, position_of
from pinochle_sim._rules.cards import Cards, Faces, cards_of
from pinochle_sim._rules.decks import Deck
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import (
    EVERY_SEAT,
    SEATS,
    Seat,
    Seats,
    left_of,
    partner_of,
    right_of,
    seat_after,
    side_of,
)

ME, LEFT, PARTNER, RIGHT = range(SEATS)
OPPONENTS = 1 << LEFT | 1 << RIGHT
OTHERS = OPPONENTS | 1 << PARTNER


class BidState(NamedTuple):
    once: Faces
    twice: Faces
    thrice: Faces
    fourfold: Faces
    position: int
    sticks: int
    """Whether three passes stick the dealer at this table."""
    holder: Seat
    """Whose the high bid is; `ME` while there is none."""
    passed: Seats
    have_bid: Seats
    only_showed: Seats
    """Which of this seat and its partner made a meld bid as its last call."""
    # The rest are in points.
    partners_help: int
    """What partner's first call has shown, at a table where calls show meld."""
    min_bid: int
    """For a stuck dealer, its contract."""
    high_bid: int
    price: int
    """The lowest bid that can be made."""
    after_left: int
    after_partner: int
    after_right: int
    """The high bid as each seat's last call left it."""
    our_need: int
    their_need: int
    """How far each side is from winning the match."""


FIELDS = len(BidState._fields)
_ONLY_SHOWED, _HELP = map(BidState._fields.index, ("only_showed", "partners_help"))
_FURTHEST = 100_000_000
"""A need beyond this plays the same, and its tenths would not fit in 32 bits."""


class BidStates(Struct):
    """A block of bid states, with a row for each field."""

    rows: Annotated[Ints, (FIELDS, LANES)]


@inline
def hand_of(state: BidState) -> Cards:
    return cards_of(state.once, state.twice, state.thrice, state.fourfold)


@inline
def is_stuck(state: BidState) -> bool:
    return (state.passed == OTHERS) & (state.sticks != 0)


@inline
def only_showed_meld(state: BidState, seat: Seat) -> bool:
    return state.only_showed >> seat & 1 != 0


@inline
def is_left_with_meld_bid(state: BidState) -> bool:
    """Whether partner holds a bid that it made only to show its meld."""
    return (state.holder == PARTNER) & only_showed_meld(state, PARTNER)


@inline
def is_partners_alone(state: BidState) -> bool:
    """Whether a bid would only raise the price for one's own side."""
    wants_it = (state.holder == PARTNER) ^ is_left_with_meld_bid(state)
    return wants_it & contains(state.passed, OPPONENTS)


@inline
def would_lose_match(state: BidState) -> bool:
    """Whether the other side holds a bid that wins it the match, if it is made."""
    return has_bit(OPPONENTS, state.holder) & (state.high_bid >= state.their_need)


@inline
def seen_from(seat: Seat, seats: Seats) -> Seats:
    return narrow(seats | seats << SEATS) >> (seat & 3) & EVERY_SEAT


@inline
def _if_only_showed(view: View, lane: Lane, steps: Seat) -> Seats:
    """The seat so many steps from the one on turn, if its last call was a meld bid."""
    if FOUR_COPIES:
        seat = view.seat[lane]
        call, raised = first_call(view, lane, position_of(seat, view.dealer[lane]), steps)
        is_last = call == of_seat(view.bid_after, seat_after(seat, steps), lane)
        is_still_in = not has_bit(view.passed[lane], seat_after(seat, steps))
        return only_if(
            is_last & is_still_in & (meld_bid_shows(call, raised, view.rules) != 0), bit(steps)
        )
    return 0


@inline
def state_in(view: View, lane: Lane) -> BidState:
    seat, high_bid = view.seat[lane], only_if(view.have_bid[lane] != 0, view.bid[lane])
    position, rules, hand = (
        position_of(seat, view.dealer[lane]),
        view.rules,
        cards_in(view.hand, lane),
    )
    partners_call, partners_raise = first_call(view, lane, position, PARTNER)
    shown = shown_by(partners_call, partners_raise, rules)
    min_bid = pick((view.phase != CALL) & (high_bid == 0), rules.stuck_bid, rules.min_bid)
    return BidState(
        hand.once,
        hand.twice,
        hand.thrice,
        hand.fourfold,
        position,
        rules.stick_dealer,
        only_if(high_bid != 0, seat_after(view.bidder[lane], -seat)),
        seen_from(seat, view.passed[lane]),
        seen_from(seat, view.have_bid[lane]),
        narrow(_if_only_showed(view, lane, ME) | _if_only_showed(view, lane, PARTNER)),
        shown,
        min_bid,
        high_bid,
        max(min_bid, bid_after(high_bid, rules)),
        of_seat(view.bid_after, left_of(seat), lane),
        of_seat(view.bid_after, partner_of(seat), lane),
        of_seat(view.bid_after, right_of(seat), lane),
        narrow(rules.target - of_side(view.score, side_of(seat), lane)),
        narrow(rules.target - of_side(view.score, side_of(left_of(seat)), lane)),
    )


@inline
def pushed_to(state: BidState, price: int, rules: Rules) -> BidState:
    """The state if this seat bids on, one opponent drives it to `price`, and the rest drop out."""
    rival = pick(has_bit(state.passed, RIGHT) | (state.holder == LEFT), LEFT, RIGHT)
    high_bid = bid_before(price, rules)
    dropped_at = min(bid_after(state.price, rules), high_bid)
    left = pick(has_bit(state.passed, LEFT), state.after_left, dropped_at)
    right = pick(has_bit(state.passed, RIGHT), state.after_right, dropped_at)
    return BidState(
        state.once,
        state.twice,
        state.thrice,
        state.fourfold,
        state.position,
        state.sticks,
        rival,
        narrow(OTHERS & ~(1 << rival)),
        narrow(state.have_bid | 1 << ME | 1 << rival),
        narrow(0),
        state.partners_help,
        state.min_bid,
        high_bid,
        max(state.min_bid, price),
        pick(rival == LEFT, high_bid, left),
        pick(has_bit(state.passed, PARTNER), state.after_partner, dropped_at),
        pick(rival == RIGHT, high_bid, right),
        state.our_need,
        state.their_need,
    )


# Field by field, since a loop over a tuple does not vectorise.
@inline
def state_at(states: BidStates, lane: Lane) -> BidState:
    rows = states.rows
    return BidState(
        rows[0, lane], rows[1, lane], rows[2, lane], rows[3, lane], rows[4, lane],
        rows[5, lane], rows[6, lane], rows[7, lane], rows[8, lane], rows[9, lane],
        rows[10, lane], rows[11, lane], rows[12, lane], rows[13, lane], rows[14, lane],
        rows[15, lane], rows[16, lane], rows[17, lane], rows[18, lane],
    )  # fmt: skip


@inline
def set_state(states: BidStates, lane: Lane, state: BidState) -> None:
    rows = states.rows
    (
        rows[0, lane], rows[1, lane], rows[2, lane], rows[3, lane], rows[4, lane],
        rows[5, lane], rows[6, lane], rows[7, lane], rows[8, lane], rows[9, lane],
        rows[10, lane], rows[11, lane], rows[12, lane], rows[13, lane], rows[14, lane],
        rows[15, lane], rows[16, lane], rows[17, lane], rows[18, lane],
    ) = state  # fmt: skip


@kernel
def read_states(view: View, reads_jumps: int, states: BidStates) -> None:
    """As a model takes them: see `as_heard` and `states_in_tenths`."""
    rows = states.rows
    for lane in range(LANES):
        set_state(states, lane, state_in(view, lane))
        rows[_ONLY_SHOWED, lane] = only_if(reads_jumps != 0, rows[_ONLY_SHOWED, lane])
        rows[_HELP, lane] = only_if(reads_jumps != 0, rows[_HELP, lane])
    if FOUR_COPIES and view.rules.tenths > 1:
        for row in range(_HELP, FIELDS):
            for lane in range(LANES):
                rows[row, lane] = clip(rows[row, lane], -_FURTHEST, _FURTHEST) * view.rules.tenths


def as_heard(states: Array, reads_jumps: object) -> Array:
    """A matrix of states, with nothing shown by calls unless the table reads them."""
    heard = states.copy()
    heard[[_ONLY_SHOWED, _HELP]] *= bool(reads_jumps)
    return heard


def states_in_tenths(states: Array, deck: Deck) -> Array:
    if deck.tenths == 1:
        return states
    return np.concatenate(
        [states[:_HELP], states[_HELP:].clip(-_FURTHEST, _FURTHEST) * deck.tenths]
    )


def in_blocks(rows: Array, record: type[Struct]) -> Array:
    """A matrix with a column for each case, as records of a block each. The last is padded."""
    height, cases = rows.shape
    blocks = record.array(-(-cases // LANES))
    padded = np.pad(rows, ((0, 0), (0, -cases % LANES)), mode="edge")
    matrices_of(blocks)[:, :height] = padded.reshape(height, -1, LANES).swapaxes(0, 1)
    return blocks


def in_columns(blocks: Array, cases: int, height: int | None = None) -> Array:
    """The reverse of `in_blocks`, for the first `height` rows."""
    rows = matrices_of(blocks)[:, :height].swapaxes(0, 1)
    return rows.reshape(len(rows), -1)[:, :cases]


def matrices_of(blocks: Array) -> Array:
    """Structs that hold only rows, as one matrix each."""
    return blocks.view(np.int32).reshape(len(blocks), -1, LANES)


def as_one(states: Array) -> Any:
    """A matrix of states as one state whose fields are arrays. The tests above take that too."""
    return BidState._make(states)
