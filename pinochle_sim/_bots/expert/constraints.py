"""What one seat's view proves about the three hidden hands."""

from typing import Annotated

from pinochle_sim._engine.lanes import CardsRow, Lane, cards_at, cards_in, set_cards_in
from pinochle_sim._engine.view import CARD, RETURN, UNTOLD, View
from pinochle_sim._jit.bits import bit, narrow, only_if, overlap
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.records import Ints, Record
from pinochle_sim._rules.cards import (
    ALL_FACES,
    FACES,
    Cards,
    Faces,
    Suit,
    minus,
    pick_cards,
    plus,
    size,
    union,
    with_one,
    without_one,
)
from pinochle_sim._rules.decks import MOST_CARDS
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import rest_of_pack
from pinochle_sim._rules.seats import SEATS, Seat, partner_of, seat_after

HIDDEN = SEATS - 1
"""The hidden hands are numbered clockwise: on the left, partner's, and on the right."""

ByHand = Annotated[Ints, HIDDEN]


class Constraints(Record):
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
def is_off_board(view: View, lane: Lane, seat: Seat) -> bool:
    """Then all that is known of the side's meld is that it is too little."""
    shows_none = view.meld[seat, lane] == view.meld[partner_of(seat), lane] == 0
    return view.phase == CARD and shows_none and view.rules.board_meld > 0


@inline
def has_shown(view: View, lane: Lane, seat: Seat) -> bool:
    """A seat that showed nothing, beside one whose meld is not told, may be off the board."""
    meld, partners = view.meld[seat, lane], view.meld[partner_of(seat), lane]
    may_be_hidden = view.rules.board_meld > 0 and meld == 0 and partners <= 0
    return view.phase == CARD and meld != UNTOLD and not may_be_hidden


@inline
def sure_in(constraints: Constraints, hand: int) -> Cards:
    return cards_in(constraints.sure, hand)


def homeless_faces(constraints: Constraints) -> Faces:
    """The faces of the loose cards that no hand can take."""
    faces = sum({bit(int(constraints.loose[card])) for card in range(constraints.loose_count)})
    for hand in range(HIDDEN):
        faces &= constraints.barred[hand] if constraints.room[hand] > 0 else ALL_FACES
    return int(faces)


@inline
def _would_meld(sure: Cards, shown: int, trump: Suit, rules: Rules) -> Faces:
    """The faces that would have added to the meld that a seat showed."""
    faces = narrow(0)
    for number in range(FACES):
        more = meld_total(with_one(sure, bit(number)), trump, rules) > shown
        faces = narrow(faces | only_if(more, bit(number)))
    return faces


@inline
def _as_dealt_to_partner(sure: Cards, view: View, lane: Lane) -> Cards:
    """Undo the exchange. A defender's view has none, so it takes the hands as they stand."""
    sent, returned = cards_in(view.sent, lane), cards_in(view.returned, lane)
    gave, got = (sent, returned) if view.seat[lane] == view.bidder[lane] else (returned, sent)
    return plus(minus(sure, minus(got, gave)), minus(gave, got))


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
            set_cards_in(constraints.dealt, hand, _as_dealt_to_partner(sure, view, lane))
            holds -= only_if(view.phase == RETURN, view.rules.pass_cards)
        if has_shown(view, lane, seat):
            barred |= _would_meld(sure, view.meld[seat, lane], view.trump[lane], view.rules)
        set_cards_in(constraints.sure, hand, sure)
        constraints.room[hand], constraints.barred[hand] = holds - size(sure), barred & ALL_FACES
        placed = plus(placed, sure)

    loose, constraints.loose_count = rest_of_pack(placed, view.rules), 0
    for number in range(FACES):
        while overlap(loose.once, bit(number)):
            constraints.loose[constraints.loose_count] = number
            constraints.loose_count += 1
            loose = without_one(loose, bit(number))
