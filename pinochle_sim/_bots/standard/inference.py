"""What `standard` works out about the hidden hands."""

from typing import NamedTuple

from pinochle_sim._engine.lanes import Lane, cards_at, cards_in
from pinochle_sim._engine.view import View
from pinochle_sim._jit.bits import narrow
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import Cards, Faces, among, plus
from pinochle_sim._rules.pack import rest_of_pack
from pinochle_sim._rules.seats import left_of, partner_of, right_of


class PossibleFaces(NamedTuple):
    """The faces that another seat surely holds, and all those that it may."""

    sure: Faces
    maybe: Faces


class Inference(NamedTuple):
    left: PossibleFaces
    partner: PossibleFaces
    right: PossibleFaces


@inline
def _holding(known: Cards, unplaced: Faces, lacks: Faces, memory: Faces) -> PossibleFaces:
    sure = narrow(known.once & memory)
    return PossibleFaces(sure, narrow(sure | unplaced & ~(lacks & memory)))


@inline
def unplaced_cards(view: View, lane: Lane, place: int, memory: Faces) -> Cards:
    """Those that may be in more than one of the other hands."""
    public = view.by_place
    on_left = cards_at(public.unplayed_meld, left_of(place), lane)
    shown = plus(on_left, cards_at(public.unplayed_meld, right_of(place), lane))
    placed = plus(plus(cards_in(public.gone, lane), cards_in(view.with_partner, lane)), shown)
    return rest_of_pack(plus(cards_in(view.hand, lane), among(placed, memory)), view.rules)


@inline
def infer_hands(view: View, lane: Lane, place: int, memory: Faces) -> Inference:
    """Count the cards, and place those that meld, the exchange and the play have given away.

    `memory` is the faces that the player keeps track of. With none, it knows only its own hand.
    """
    public, left, right = view.by_place, left_of(place), right_of(place)
    on_left, on_right = (
        cards_at(public.unplayed_meld, left, lane),
        cards_at(public.unplayed_meld, right, lane),
    )
    with_partner = cards_in(view.with_partner, lane)
    unplaced = unplaced_cards(view, lane, place, memory).once
    return Inference(
        _holding(on_left, unplaced, public.lacks[left, lane], memory),
        _holding(with_partner, unplaced, public.lacks[partner_of(place), lane], memory),
        _holding(on_right, unplaced, public.lacks[right, lane], memory),
    )
