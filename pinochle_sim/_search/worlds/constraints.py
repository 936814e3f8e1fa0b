"""What one seat's view proves about the three hidden hands."""

from typing import Annotated

from pinochle_sim._engine.lanes import CardsRow, Lane, cards_at, cards_in, set_cards_in
from pinochle_sim._engine.view import RETURN, View, has_shown
from pinochle_sim._jit.bits import bit, only_if, overlap
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import (
    ALL_FACES,
    FACES,
    Cards,
    minus,
    pick_cards,
    plus,
    size,
    union,
    without_one,
)
from pinochle_sim._rules.decks import MOST_CARDS
from pinochle_sim._rules.meld import would_meld
from pinochle_sim._rules.pack import rest_of_pack
from pinochle_sim._rules.seats import SEATS, Seat, partner_of, seat_after, side_of

HIDDEN = SEATS - 1
"""The hidden hands are numbered clockwise: on the left, partner's, and on the right."""

ByHand = Annotated[Ints, HIDDEN]


class Constraints(Struct):
    """In play, each hand is described as it was when meld was shown."""

    sure: CardsRow
    """The cards that are sure to be in each hand."""
    room: ByHand
    """How many others it has."""
    barred: ByHand
    """The faces that none of those others can be."""
    dealt: CardsRow
    """The cards that it was surely dealt. More copies fall in one hand in fewer ways."""
    loose_count: int
    loose: Annotated[Ints, MOST_CARDS]
    """The number of each card's face, for the cards that are not sure to be anywhere."""


@inline
def given_to_partner(view: View, lane: Lane) -> Cards:
    """The cards that the exchange surely left with partner. A defender's view has none."""
    returned = cards_in(view.returned, lane)
    kept = minus(cards_in(view.sent, lane), returned)
    return pick_cards(view.seat[lane] == view.bidder[lane], returned, kept)


@inline
def hidden_seat(seat: Seat, hand: int) -> Seat:
    return seat_after(seat, hand + 1)


@inline
def sure_in(constraints: Constraints, hand: int) -> Cards:
    return cards_in(constraints.sure, hand)


@inline
def before_exchange(view: View, lane: Lane, seat: Seat, cards: Cards) -> Cards:
    """Undo as much of the exchange as the view holds. A defender's has none."""
    if side_of(seat) != side_of(view.bidder[lane]):
        return cards
    sent, returned = cards_in(view.sent, lane), cards_in(view.returned, lane)
    got, gave = (sent, returned) if seat == view.bidder[lane] else (returned, sent)
    return plus(minus(cards, minus(got, gave)), minus(gave, got))


@kernel
def read_constraints(view: View, lane: Lane, constraints: Constraints) -> None:
    me = view.seat[lane]
    placed = plus(cards_in(view.hand, lane), cards_at(view.played, me, lane))
    for hand in range(HIDDEN):
        seat = hidden_seat(me, hand)
        sure = union(cards_at(view.shown, seat, lane), cards_at(view.played, seat, lane))
        holds, barred = view.rules.hand_size, view.lacks[seat, lane]
        set_cards_in(constraints.dealt, hand, sure)
        if seat == partner_of(me):
            sure = union(sure, given_to_partner(view, lane))
            set_cards_in(constraints.dealt, hand, before_exchange(view, lane, seat, sure))
            holds -= only_if(view.phase == RETURN, view.rules.pass_cards)
        if has_shown(view, lane, seat):
            barred |= would_meld(sure, view.meld[seat, lane], view.trump[lane], view.rules)
        set_cards_in(constraints.sure, hand, sure)
        constraints.room[hand], constraints.barred[hand] = holds - size(sure), barred & ALL_FACES
        placed = plus(placed, sure)

    loose, constraints.loose_count = rest_of_pack(placed, view.rules), 0
    for number in range(FACES):
        while overlap(loose.once, bit(number)):
            constraints.loose[constraints.loose_count] = number
            constraints.loose_count += 1
            loose = without_one(loose, bit(number))
