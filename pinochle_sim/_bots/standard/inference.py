"""What `standard` works out about the hidden hands."""

from typing import NamedTuple

from pinochle_sim._engine.lanes import (
    Lane,
    cards_at,
    cards_in,
    cards_of_opponents,
    cards_of_seat,
    of_opponents,
    of_seat,
)
from pinochle_sim._engine.view import View
from pinochle_sim._jit.bits import narrow, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import (
    Cards,
    Faces,
    among,
    cards_of,
    minus,
    plus,
    rest_of_pack,
    union,
)
from pinochle_sim._rules.seats import SEATS, partner_of


class PossibleFaces(NamedTuple):
    """The faces that another seat surely holds, and all those that it may."""

    sure: Faces
    maybe: Faces


class Inference(NamedTuple):
    left: PossibleFaces
    partner: PossibleFaces
    right: PossibleFaces


@inline
def given_to_partner(view: View, lane: Lane) -> Cards:
    """The cards that the exchange surely left with partner. A defender's view has none."""
    returned = cards_in(view.returned, lane)
    kept = minus(cards_in(view.sent, lane), returned)
    is_bidder = view.seat[lane] == view.bidder[lane]
    return cards_of(
        pick(is_bidder, returned.once, kept.once), pick(is_bidder, returned.twice, kept.twice)
    )


@inline
def _holding(known: Cards, unplaced: Faces, lacks: Faces, memory: Faces) -> PossibleFaces:
    sure = narrow(known.once & memory)
    return PossibleFaces(sure, narrow(sure | unplaced & ~(lacks & memory)))


@inline
def infer_hands(view: View, lane: Lane, memory: Faces) -> Inference:
    """Count the cards, and place those that meld, the exchange and the play have given away.

    `memory` is the faces that the player keeps track of. With none, it knows only its own hand.
    """
    seat, hand = view.seat[lane], cards_in(view.hand, lane)
    partner = partner_of(seat)
    partner_had = union(cards_of_seat(view.shown, partner, lane), given_to_partner(view, lane))
    with_partner = minus(partner_had, cards_of_seat(view.played, partner, lane))
    left_shown, right_shown = cards_of_opponents(view.shown, seat, lane)
    left_played, right_played = cards_of_opponents(view.played, seat, lane)
    on_left, on_right = minus(left_shown, left_played), minus(right_shown, right_played)
    left_lacks, right_lacks = of_opponents(view.lacks, seat, lane)

    placed = plus(with_partner, plus(on_left, on_right))
    for each in range(SEATS):
        placed = plus(placed, cards_at(view.played, each, lane))
    unplaced = rest_of_pack(plus(hand, among(placed, memory))).once
    return Inference(
        _holding(on_left, unplaced, left_lacks, memory),
        _holding(with_partner, unplaced, of_seat(view.lacks, partner, lane), memory),
        _holding(on_right, unplaced, right_lacks, memory),
    )
