"""Giving and reading the meld bids of double deck. `_hands/jumps.py` has the code itself."""

from pinochle_sim._bots.settings import amount, points, switch
from pinochle_sim._engine.lanes import Lane
from pinochle_sim._engine.view import View
from pinochle_sim._hands.bid_state import (
    ME,
    OPPONENTS,
    PARTNER,
    BidState,
    hand_of,
    is_left_with_meld_bid,
    only_showed_meld,
)
from pinochle_sim._hands.jumps import FEWEST_POINTS, MELD_FOR_A_POINT, first_call, meld_bid_shows
from pinochle_sim._jit.bits import contains, either, has_bit, narrow, only_if, pick
from pinochle_sim._jit.compile import Word, inline
from pinochle_sim._jit.random import low_word
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.auction import PASS, highest_bid, legal_trumps
from pinochle_sim._rules.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    Cards,
    best_of,
    in_suit,
    suit_lengths,
)
from pinochle_sim._rules.decks import DOUBLE, MOST_TRICKS
from pinochle_sim._rules.meld import NO_TRUMP, meld_total
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import in_tenths

MOST_OPENING = 8
"""An opening meld bid goes no further over the minimum."""


class Conventions(Struct):
    meld_bids: int = switch("Use its first call to show partner 20 meld or more.", True, DOUBLE)
    aces_bid: int = switch(
        "With less meld, open one over the minimum for aces around.", True, DOUBLE
    )
    shows_up_to: int = points("The most by which a meld bid may go over its meld.", double=41)
    asks_with: int = amount(
        "With so many cards in a suit that it may name, it asks for meld and shows none.",
        range(MOST_TRICKS + 2),
        8,
        DOUBLE,
    )
    shuts_out: int = switch(
        "Jump to 60 on a strong hand, so that nobody can show meld.", False, DOUBLE
    )
    shut_out_over: int = points("How far over 60 its limit must be, for that.", double=0)
    reads_meld_bids: int = switch("Count the meld that partner has shown.", True, DOUBLE)
    with_shown_meld: int = points(
        "Added to the limit, with the meld that partner has shown.", double=-7
    )
    takes_off: int = points("Added to the limit while partner holds a meld bid.", double=5)
    meld_and_suit: int = points(
        "Added to the limit when partner has shown meld and then bid again.", double=-5
    )
    after_showing: int = points(
        "Added to the limit when it has shown its meld, and partner has bid.", double=-9
    )


@inline
def from_meld_bids(state: BidState, rules: Rules, conventions: Conventions) -> int:
    """What partner's meld bid adds to a limit."""
    shown = in_tenths(state.partners_help, rules) + conventions.with_shown_meld
    shown += only_if(is_left_with_meld_bid(state), conventions.takes_off)
    wants_it = (not only_showed_meld(state, PARTNER)) & (not has_bit(state.passed, PARTNER))
    shown += only_if(wants_it, conventions.meld_and_suit)
    return only_if((state.partners_help != 0) & (conventions.reads_meld_bids != 0), shown)


@inline
def from_own_meld_bid(view: View, lane: Lane, state: BidState, conventions: Conventions) -> int:
    """Partner then knows both hands' meld, and is the better judge of how high to go."""
    call, raised = first_call(view, lane, state.position, ME)
    has_shown = meld_bid_shows(call, raised, view.rules) != 0
    wants_it = has_bit(state.have_bid & ~state.passed, PARTNER) & (
        not only_showed_meld(state, PARTNER)
    )
    return only_if(has_shown & wants_it, conventions.after_showing)


@inline
def _longest_trump(hand: Cards, rules: Rules) -> int:
    lengths = suit_lengths(hand)
    spades, hearts = in_suit(lengths, SPADES), in_suit(lengths, HEARTS)
    diamonds, clubs = in_suit(lengths, DIAMONDS), in_suit(lengths, CLUBS)
    return best_of(legal_trumps(hand, rules), spades, hearts, diamonds, clubs)[1]


@inline
def _points_for(meld: Word) -> int:
    return meld // low_word(MELD_FOR_A_POINT)


@inline
def meld_bid(state: BidState, would_bid: bool, rules: Rules, conventions: Conventions) -> int:
    """The first call that shows the seat's meld, or 0 if it is not the time for one."""
    hand, opens = hand_of(state), state.holder == ME
    meld, start = meld_total(hand, NO_TRUMP, rules), either(state.high_bid, state.min_bid)
    room = narrow(rules.meld_bids_under - 1 - start)
    room = pick(opens, min(room, MOST_OPENING), room)
    over = min(_points_for(meld), room)
    for_aces = opens & (room > 0) & contains(hand.once, ACES) & (conventions.aces_bid != 0)
    over = pick(over >= FEWEST_POINTS, over, only_if(for_aces, 1))
    bid = narrow(start + over)

    is_heard = (not has_bit(state.passed, PARTNER)) & (not contains(state.passed, OPPONENTS))
    is_asked = has_bit(state.have_bid, PARTNER) & (not only_showed_meld(state, PARTNER))
    asks = would_bid & (not is_asked) & (_longest_trump(hand, rules) >= conventions.asks_with)
    is_safe = in_tenths(bid - meld, rules) <= conventions.shows_up_to
    is_due = (over > 0) & is_heard & is_safe & (not asks) & (conventions.meld_bids != 0)
    return only_if(is_due & (bid <= highest_bid(state.high_bid, rules)), bid)


@inline
def by_convention(
    state: BidState, call: int, limit: int, rules: Rules, conventions: Conventions
) -> int:
    """A seat's first call, given the least bid or the pass that its limit alone would make."""
    sixty = rules.meld_bids_under
    is_strong = limit >= in_tenths(sixty, rules) + conventions.shut_out_over
    has_room = (call != PASS) & (call < sixty) & (sixty <= highest_bid(state.high_bid, rules))
    is_contested = not contains(state.passed, OPPONENTS)
    shuts_out = is_strong & has_room & is_contested & (conventions.shuts_out != 0)
    return pick(shuts_out, sixty, either(meld_bid(state, call != PASS, rules, conventions), call))
