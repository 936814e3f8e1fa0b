"""The moves that are worth trying. `standard`'s comes first, and so wins a tie."""

from typing import Annotated

from pinochle_sim._engine.lanes import LANES, CardsRow, Lane, cards_in, set_cards_in
from pinochle_sim._engine.view import CALL, CARD, SEND, TRUMP, View
from pinochle_sim._hands.bid_state import is_partners_alone, state_in
from pinochle_sim._jit.bits import bit, count, lowest_bit, narrow, only_if, overlap
from pinochle_sim._jit.compile import Index, inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.auction import PASS, is_legal_call, legal_trumps
from pinochle_sim._rules.cards import (
    ACES,
    FACES,
    KINGS,
    QUEENS,
    SUITS,
    TENS,
    Cards,
    Suit,
    length,
    minus,
    no_cards,
    nth_suit,
    one_each,
    size,
    suits_of,
    with_one,
)
from pinochle_sim._rules.decks import MOST_TRICKS
from pinochle_sim._rules.meld import PINOCHLE_FACES, meld_total, run_faces
from pinochle_sim._rules.options import PASS_CARDS, Rules
from pinochle_sim._rules.pack import in_tenths

MOST_MOVES = LANES

_MOST_HELD = MOST_TRICKS + max(PASS_CARDS)
_FIRST_OF_ALL = 2**30


class Moves(Struct):
    """A gift is a set of cards. A call, a suit or a face stands in `once` alone."""

    count: int
    cards: CardsRow
    promise: Annotated[Ints, MOST_MOVES]
    """How good each looks before any search. They are in order of it."""
    likeness: int
    """What a gift's promise loses for each card that is not in the first."""
    held: Annotated[Ints, _MOST_HELD]


@inline
def move_at(moves: Moves, index: Index) -> Cards:
    return cards_in(moves.cards, index)


@inline
def _offer(moves: Moves, move: Cards, promise: int, most: int) -> None:
    """List a move in its place, if it is among the most promising."""
    if moves.count and move == move_at(moves, 0):
        return
    place = moves.count
    moves.count = min(place + 1, most)
    while place and moves.promise[place - 1] < promise:
        if place < most:
            set_cards_in(moves.cards, place, move_at(moves, place - 1))
            moves.promise[place] = moves.promise[place - 1]
        place -= 1
    if place < most:
        set_cards_in(moves.cards, place, move)
        moves.promise[place] = promise


@inline
def _meld_in_both(gift: Cards, kept: Cards, trump: Suit, rules: Rules) -> int:
    return in_tenths(meld_total(kept, trump, rules) + meld_total(gift, trump, rules), rules)


@inline
def _promise_of_sending(gift: Cards, kept: Cards, trump: Suit, rules: Rules) -> int:
    """Trumps, aces and the makings of meld help the bidder, and a meld that is broken is lost."""
    return (
        30 * length(gift, trump)
        + 20 * count(gift.once & run_faces(trump))
        + 25 * length(gift, ACES & ~trump)
        + 5 * count(gift.once & ACES)
        + 15 * count(gift.once & PINOCHLE_FACES)
        + 3 * count(gift.once & (KINGS | QUEENS))
        + _meld_in_both(gift, kept, trump, rules) // 2
    )


@inline
def _promise_of_returning(gift: Cards, kept: Cards, trump: Suit, rules: Rules) -> int:
    """Keep meld, trumps and aces, in few suits. Kings and queens may marry in partner's hand."""
    return (
        _meld_in_both(gift, kept, trump, rules)
        - 30 * length(gift, trump)
        - 18 * length(gift, ACES)
        - 8 * count(suits_of(kept.once & ~ACES) & ACES)
        + 4 * count(gift.once & (KINGS | QUEENS | PINOCHLE_FACES))
        + 2 * length(gift, TENS)
    )


@inline
def _next_choice(places: int) -> int:
    """The next larger number with as many bits set, by Gosper's method."""
    carried = places + lowest_bit(places)
    return carried | (places ^ carried) >> count(lowest_bit(places) - 1) + 2


@inline
def _offer_gifts(view: View, lane: Lane, moves: Moves, most: int) -> None:
    hand, trump, rules = cards_in(view.hand, lane), view.trump[lane], view.rules
    held = seconds = narrow(0)
    for number in range(FACES):
        for copy in range(length(hand, bit(number))):
            moves.held[held] = bit(number)
            seconds |= min(copy, 1) << held
            held += 1
    places = narrow(bit(rules.pass_cards) - 1)
    while places < bit(held):
        if not overlap(places & seconds, ~(places << 1)):  # A copy goes only with the one before.
            gift, left = no_cards(), places
            while left:
                gift = with_one(gift, moves.held[count(lowest_bit(left) - 1)])
                left = narrow(left & left - 1)
            if view.phase == SEND:
                promise = _promise_of_sending(gift, minus(hand, gift), trump, rules)
            else:
                promise = _promise_of_returning(gift, minus(hand, gift), trump, rules)
            promise -= moves.likeness * size(minus(gift, move_at(moves, 0)))
            _offer(moves, gift, promise, most)
        places = _next_choice(places)


@kernel
def list_moves(view: View, lane: Lane, usual: Cards, most_gifts: int, moves: Moves) -> None:
    moves.count = 0
    _offer(moves, usual, _FIRST_OF_ALL, MOST_MOVES)
    if view.phase == CARD:
        for number in range(FACES):
            if overlap(view.legal[lane], bit(number)):
                _offer(moves, one_each(bit(number)), 0, MOST_MOVES)
    elif view.phase == TRUMP:
        for number in range(len(SUITS)):
            if overlap(legal_trumps(cards_in(view.hand, lane), view.rules), nth_suit(number)):
                _offer(moves, one_each(nth_suit(number)), 0, MOST_MOVES)
    elif view.phase == CALL:
        state = state_in(view, lane)
        may_bid = is_legal_call(state.price, state.high_bid, view.rules)
        bid = only_if(may_bid and not is_partners_alone(state), state.price)
        _offer(moves, one_each(PASS), 0, MOST_MOVES)
        _offer(moves, one_each(bid), 0, MOST_MOVES)
    else:
        _offer_gifts(view, lane, moves, most_gifts)
