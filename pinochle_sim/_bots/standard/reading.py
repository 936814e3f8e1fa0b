"""What `standard` works out about the hidden hands."""

from typing import NamedTuple

from pinochle_sim._engine.lanes import Lane, cards_at, cards_in, cards_of_seat, of_seat
from pinochle_sim._engine.view import View
from pinochle_sim._jit.bits import narrow, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import Cards, Faces, cards_of, minus, plus, rest_of_pack, union
from pinochle_sim._rules.seats import SEATS, Seat, left_of, partner_of, right_of


class Holding(NamedTuple):
    """The faces that another seat surely holds, and all those that it may."""

    sure: Faces
    maybe: Faces


class Reading(NamedTuple):
    left: Holding
    partner: Holding
    right: Holding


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
def _unplayed(view: View, lane: Lane, seat: Seat, had: Cards) -> Cards:
    return minus(had, cards_of_seat(view.played, seat, lane))


@inline
def _holding(known: Cards, unplaced: Faces, lacks: Faces) -> Holding:
    return Holding(known.once, narrow(known.once | unplaced & ~lacks))


@inline
def read_table(view: View, lane: Lane) -> Reading:
    """Count the cards, and place those that meld, the exchange and the play have given away."""
    seat = view.seat[lane]
    left, partner, right = left_of(seat), partner_of(seat), right_of(seat)
    partner_had = union(cards_of_seat(view.shown, partner, lane), given_to_partner(view, lane))
    with_partner = _unplayed(view, lane, partner, partner_had)
    on_left = _unplayed(view, lane, left, cards_of_seat(view.shown, left, lane))
    on_right = _unplayed(view, lane, right, cards_of_seat(view.shown, right, lane))

    placed = plus(plus(cards_in(view.hand, lane), with_partner), plus(on_left, on_right))
    for each in range(SEATS):
        placed = plus(placed, cards_at(view.played, each, lane))
    unplaced = rest_of_pack(placed).once
    return Reading(
        _holding(on_left, unplaced, of_seat(view.lacks, left, lane)),
        _holding(with_partner, unplaced, of_seat(view.lacks, partner, lane)),
        _holding(on_right, unplaced, of_seat(view.lacks, right, lane)),
    )


@inline
def forget_if(forgetful: bool, reading: Reading, hand: Cards) -> Reading:
    """A forgetful player knows only its own hand."""
    blank = Holding(narrow(0), rest_of_pack(hand).once)
    return Reading(blank, blank, blank) if forgetful else reading
