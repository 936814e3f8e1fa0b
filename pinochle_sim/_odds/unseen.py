"""Who holds the cards that are not in my hand."""

from math import comb
from typing import NamedTuple

from pinochle_sim._odds.counting import Chance, ways_to_draw
from pinochle_sim._rules.cards import HAND_SIZE, Cards, length, minus, rest_of_pack, size
from pinochle_sim._rules.text.notation import FACE_NAMES


class Holds(NamedTuple):
    all: Chance
    """At least the cards wanted, so both copies of any that is wanted twice."""
    any: Chance
    """At least one copy of at least one of them."""


def holders(hand: Cards, wanted: Cards) -> dict[str, Holds]:
    unseen = rest_of_pack(hand)
    one_seat, two_seats = (_holds(seats * HAND_SIZE, wanted, unseen) for seats in (1, 2))
    return {
        "partner": one_seat,
        "given_opponent": one_seat,
        "either_opponent": Holds(_either_holds_all(one_seat.all, wanted, unseen), two_seats.any),
        "opponents_together": two_seats,
    }


def out_of_reach(hand: Cards, wanted: Cards) -> Cards:
    """The cards wanted that nobody else can hold, since too many copies are in the hand."""
    return minus(wanted, rest_of_pack(hand))


def _holds(drawn: int, wanted: Cards, unseen: Cards) -> Holds:
    piles = []
    for face in FACE_NAMES:
        copies, needed = length(unseen, face), length(wanted, face)
        piles.append([comb(copies, n) if n >= needed else 0 for n in range(copies + 1)])
    total = comb(size(unseen), drawn)
    with_none = comb(length(unseen, ~wanted.once), drawn)
    return Holds(Chance(ways_to_draw(drawn, piles), total), Chance(with_none, total).opposite)


def _either_holds_all(one_seat: Chance, wanted: Cards, unseen: Cards) -> Chance:
    """Out of all pairs of hands: those where the first does, or the second, less where both do."""
    second_hands = comb(size(unseen) - HAND_SIZE, HAND_SIZE)
    count = 2 * one_seat.count * second_hands - _both_hold_all(wanted, unseen)
    return Chance(count, one_seat.total * second_hands)


def _both_hold_all(wanted: Cards, unseen: Cards) -> int:
    """Each face must have a copy for each seat, and the two can fall either way round."""
    faces = size(wanted)
    if wanted.twice or wanted.once & ~unseen.twice or faces > HAND_SIZE:
        return 0
    others, room = size(unseen) - 2 * faces, HAND_SIZE - faces
    return (1 << faces) * comb(others, room) * comb(others - room, room)
