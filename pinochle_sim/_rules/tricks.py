"""Trick play: what wins, and what may be played.

A trick in progress is the suit `led` and the face now `winning`. Both are 0 before the lead.
"""

from pinochle_sim._jit.bits import either, narrow, only_if, overlap, pick, prefer
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import Face, Faces, Suit, suits_of
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import Seat, left_of


@inline
def first_leader(bidder: Seat, dealer: Seat, rules: Rules) -> Seat:
    return pick(rules.dealers_left_leads != 0, left_of(dealer), bidder)


@inline
def beaters(winning: Face, trump: Suit) -> Faces:
    """The faces that would take the trick from `winning`. Its twin is not one of them."""
    suit = suits_of(winning)
    higher = narrow(-(winning << 1))
    return suit & higher | trump & ~suit


@inline
def takes_trick(card: Face, winning: Face, trump: Suit) -> bool:
    """Whether `card` is the one winning once it is played."""
    return (winning == 0) | overlap(card, beaters(winning, trump))


@inline
def _bound_to_beat(winning: Face, trump: Suit, rules: Rules) -> Faces:
    """The faces that a player must choose among, if suit and trump allow any of them."""
    return beaters(winning, trump) & (rules.beat_in_any_suit | rules.beat_in_trump & trump)


@inline
def legal_faces(held: Faces, led: Suit, winning: Face, trump: Suit, rules: Rules) -> Faces:
    """Follow suit, else trump, else anything; and among those, beat the trick if any does."""
    allowed = either(held & led, prefer(held, trump))
    return pick(led != 0, prefer(allowed, _bound_to_beat(winning, trump, rules)), held)


@inline
def ruled_out(card: Face, led: Suit, winning: Face, trump: Suit, rules: Rules) -> Faces:
    """The faces that a player cannot hold, since any of them would have made `card` illegal."""
    voids = only_if(not overlap(card, led), led | only_if(not overlap(card, trump), trump))
    could_beat = _bound_to_beat(winning, trump, rules)
    too_low = only_if(not overlap(card, could_beat), could_beat & suits_of(card))
    return only_if(led != 0, voids | too_low)
