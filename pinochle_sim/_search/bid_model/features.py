"""What the networks are told. Stored models depend on each input and on their order."""

from pinochle_sim._engine.lanes import LANES, Lane, Row
from pinochle_sim._hands.bid_state import (
    LEFT,
    ME,
    OPPONENTS,
    PARTNER,
    RIGHT,
    BidState,
    BidStates,
    hand_of,
    only_showed_meld,
    state_at,
)
from pinochle_sim._jit.bits import bit, clip, count, has_bit, narrow, only_if, overlap, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACKS,
    KINGS,
    QUEENS,
    SPADES,
    TENS,
    Cards,
    Faces,
    Suit,
    among,
    length,
    size,
    suits_of,
)
from pinochle_sim._rules.decks import MOST_TRICKS
from pinochle_sim._rules.meld import PINOCHLE_FACES, find_meld, meld_points, run_faces, shown_cards
from pinochle_sim._rules.options import Rules
from pinochle_sim._search.network import Signals

HAND_INPUTS, AUCTION_INPUTS, CALL_INPUTS, MATCH_INPUTS = 32, 24, 16, 8
MELD_IN_HAND, TOTAL_OVER_PRICE = 0, 1
"""The rows of one input of a hand, and of one of a call. Meld that partner showed counts too."""

Eight = tuple[int, int, int, int, int, int, int, int]


class Worth(Struct):
    """A hand in three numbers, which are all that a call needs to know of it."""

    total: Row
    """The side's meld and counters if this seat takes the contract, with windfalls capped."""
    declaring: Row
    defending: Row
    """The side's lead on the hand if this seat takes the contract, and if the other side does."""


@inline
def _put(signals: Signals, at: int, lane: Lane, inputs: Eight) -> None:
    rows = signals.rows
    (
        rows[at, lane], rows[at + 1, lane], rows[at + 2, lane], rows[at + 3, lane],
        rows[at + 4, lane], rows[at + 5, lane], rows[at + 6, lane], rows[at + 7, lane],
    ) = inputs  # fmt: skip


@inline
def _one_if(condition: bool) -> int:
    return only_if(condition, 1)


@inline
def _lacks(hand: Cards, faces: Faces, missing: int) -> int:
    return _one_if(count(faces & ~hand.once) == missing)


@inline
def _meld_inputs(hand: Cards, shown: int, trump: Suit, rules: Rules) -> Eight:
    """In double deck, the board and partner's meld bid matter more than a lacking card."""
    meld, is_double = find_meld(hand, trump, rules), FOUR_COPIES & (rules.meld_bids_under != 0)
    known = narrow(meld_points(meld, rules) + shown)
    return (
        known,
        size(among(shown_cards(meld), ~trump & ~ACES)),
        _lacks(hand, run_faces(trump), 0),
        _lacks(hand, run_faces(trump), 1),
        _lacks(hand, run_faces(trump), 2),
        pick(is_double, _one_if(shown != 0), _lacks(hand, KINGS, 1)),
        pick(is_double, shown, _lacks(hand, QUEENS, 1)),
        pick(is_double, max(rules.board_meld - known, 0), _lacks(hand, JACKS, 1)),
    )


@inline
def _trump_inputs(hand: Cards, trump: Suit) -> Eight:
    return (
        length(hand, trump),
        length(hand, trump & ACES),
        length(hand, trump & TENS),
        length(hand, trump & (KINGS | QUEENS)),
        length(hand, trump & JACKS),
        count(hand.once & trump & (KINGS | QUEENS)),
        max(length(hand, run_faces(trump)) - 6, 0),  # How near a double run is.
        _one_if(overlap(trump, PINOCHLE_FACES)),
    )


@inline
def _ace_and_pinochle_inputs(hand: Cards, trump: Suit) -> Eight:
    return (
        length(hand, ACES & ~trump),
        count(hand.once & ACES),
        _lacks(hand, ACES, 0),
        _lacks(hand, ACES, 1),
        length(hand, PINOCHLE_FACES),
        _lacks(hand, PINOCHLE_FACES, 1),
        _one_if(length(hand, PINOCHLE_FACES) == 3),
        max(length(hand, ACES) - 5, 0),  # How near double aces are.
    )


@inline
def _side_suit_inputs(hand: Cards, trump: Suit) -> Eight:
    side = among(hand, ~trump)
    spades, hearts = length(side, SPADES), length(side, HEARTS)
    diamonds, clubs = length(side, DIAMONDS), length(side, CLUBS)
    shortest = min(
        min(pick(trump == SPADES, MOST_TRICKS, spades), pick(trump == HEARTS, MOST_TRICKS, hearts)),
        min(
            pick(trump == DIAMONDS, MOST_TRICKS, diamonds), pick(trump == CLUBS, MOST_TRICKS, clubs)
        ),
    )
    return (
        shortest,
        max(max(spades, hearts), max(diamonds, clubs)),
        length(side, TENS),
        length(side, (side.twice & ACES) >> 1),  # Tens behind both aces.
        length(side, suits_of(side.twice & ACES)),
        length(side, ~suits_of(side.once & ACES)),
        length(side, KINGS | QUEENS),
        count(suits_of(side.twice & run_faces(~trump)) & ACES),  # Runs that nobody else can have.
    )


@kernel
def describe_hands(states: BidStates, trump: Suit, rules: Rules, signals: Signals) -> None:
    for lane in range(LANES):
        state = state_at(states, lane)
        hand = hand_of(state)
        _put(signals, 0, lane, _meld_inputs(hand, state.partners_help, trump, rules))
        _put(signals, 8, lane, _trump_inputs(hand, trump))
        _put(signals, 16, lane, _ace_and_pinochle_inputs(hand, trump))
        _put(signals, 24, lane, _side_suit_inputs(hand, trump))


@inline
def _passed_unopened(state: BidState, seat: int, after: int) -> int:
    return _one_if(has_bit(state.passed, seat) & (after == 0))


@inline
def _level(state: BidState, seats: int, seat: int, after: int) -> int:
    """How high the auction stood after a seat's last call, if it is one of `seats`."""
    return only_if(has_bit(seats, seat), max(after, state.min_bid))


@inline
def _seat_inputs(state: BidState, seat: int, after: int) -> tuple[int, int, int, int, int]:
    return (
        _one_if(has_bit(state.passed, seat)),
        _one_if(has_bit(state.have_bid, seat)),
        _passed_unopened(state, seat, after),
        _level(state, state.passed, seat, after),
        _level(state, state.have_bid, seat, after),
    )


@kernel
def describe_auctions(states: BidStates, signals: Signals) -> None:
    """The calls so far, in the rows after the hand's."""
    for lane in range(LANES):
        state = state_at(states, lane)
        price = state.price
        left = _seat_inputs(state, LEFT, state.after_left)
        partner = _seat_inputs(state, PARTNER, state.after_partner)
        right = _seat_inputs(state, RIGHT, state.after_right)
        bidding = price, narrow(price - signals.rows[MELD_IN_HAND, lane]), state.min_bid
        holder = _one_if(state.holder == ME), _one_if(state.holder == PARTNER), state.sticks
        seat = state.position, _one_if(state.position == 3), _one_if(state.position == 4)
        _put(signals, HAND_INPUTS, lane, left + bidding)
        _put(signals, HAND_INPUTS + 8, lane, partner + holder)
        _put(signals, HAND_INPUTS + 16, lane, right + seat)


@inline
def _to_play(state: BidState, seat: int) -> int:
    """A meld bid says nearly the opposite of any other bid."""
    return pick(only_showed_meld(state, seat), -1, 1)


@kernel
def describe_calls(states: BidStates, worth: Worth, signals: Signals) -> None:
    """What decides between a bid and a pass: the usual inputs, then those of a match's end."""
    for lane in range(LANES):
        state, total = state_at(states, lane), worth.total[lane]
        price, unopened = state.price, state.holder == ME
        partner_in = not has_bit(state.passed, PARTNER)
        passes = only_if(unopened, count(state.passed))
        stakes = (
            price,
            narrow(total - price),
            narrow(worth.declaring[lane] - total),
            worth.defending[lane],
            _one_if(unopened),
            only_if(state.sticks != 0, _one_if(passes == 2)),
            only_if(state.sticks == 0, passes),
            only_if(has_bit(state.have_bid, ME), _to_play(state, ME)),
        )
        seats = (
            _one_if(partner_in),
            _one_if(has_bit(state.have_bid, PARTNER)),
            only_if(state.holder == PARTNER, _to_play(state, PARTNER)),
            only_if(not partner_in, max(state.after_partner, state.min_bid)),
            count(OPPONENTS & ~state.passed),
            count(OPPONENTS & state.have_bid),
            _one_if(overlap(state.passed, bit(LEFT))),
            narrow(price - state.min_bid),
        )
        ours, theirs = state.our_need, state.their_need
        match = (
            ours,
            theirs,
            narrow(ours - theirs),
            clip(ours - total, -150, 150),
            clip(theirs - price, -100, 200),
            min(ours, 200),
            min(theirs, 200),
            min(theirs, 600),
        )
        _put(signals, 0, lane, stakes)
        _put(signals, 8, lane, seats)
        _put(signals, CALL_INPUTS, lane, match)
