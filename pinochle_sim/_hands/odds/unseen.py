"""Who holds the cards that are not in my hand."""

from collections import Counter
from itertools import product
from math import comb
from typing import NamedTuple

from pinochle_sim._hands.odds.counting import Chance, ways_to_draw
from pinochle_sim._rules.cards import Cards, length, size
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.pack import rest_of_pack
from pinochle_sim._rules.text.notation import FACE_NAMES


class Holds(NamedTuple):
    all: Chance
    """At least the cards wanted, so two copies of any that is wanted twice."""
    any: Chance
    """At least one copy of at least one of them."""


def holders(hand: Cards, wanted: Cards, options: Options) -> dict[str, Holds]:
    unseen, room = unseen_by(hand, options), options.deck.hand_size
    one_seat, two_seats = (_holds(seats * room, wanted, unseen) for seats in (1, 2))
    either_has_all = _either_holds_all(one_seat.all, wanted, unseen, room)
    return {
        "partner": one_seat,
        "given_opponent": one_seat,
        "either_opponent": Holds(either_has_all, two_seats.any),
        "opponents_together": two_seats,
    }


def unseen_by(hand: Cards, options: Options) -> Cards:
    return Cards._make(map(int, rest_of_pack(hand, options.rules())))


def _holds(drawn: int, wanted: Cards, unseen: Cards) -> Holds:
    piles = []
    for face in FACE_NAMES:
        copies, needed = length(unseen, face), length(wanted, face)
        piles.append([comb(copies, n) if n >= needed else 0 for n in range(copies + 1)])
    total = comb(size(unseen), drawn)
    with_none = comb(length(unseen, ~wanted.once), drawn)
    return Holds(Chance(ways_to_draw(drawn, piles), total), Chance(with_none, total).opposite)


def _either_holds_all(one_seat: Chance, wanted: Cards, unseen: Cards, room: int) -> Chance:
    """Out of all pairs of hands: those where the first does, or the second, less where both do."""
    second_hands = comb(size(unseen) - room, room)
    count = 2 * one_seat.count * second_hands - _both_hold_all(wanted, unseen, room)
    return Chance(count, one_seat.total * second_hands)


def _both_hold_all(wanted: Cards, unseen: Cards, room: int) -> int:
    """Deal the wanted faces first, counting the ways by how many cards each seat has so far."""
    ways = Counter({(0, 0): 1})
    for face in (face for face in FACE_NAMES if face & wanted.once):
        copies, needed, before = length(unseen, face), length(wanted, face), ways
        ways = Counter()
        enough = range(needed, copies)
        for ((first, second), count), n, m in product(before.items(), enough, enough):
            if n + m <= copies and max(first + n, second + m) <= room:
                ways[first + n, second + m] += count * comb(copies, n) * comb(copies - n, m)
    others = length(unseen, ~wanted.once)
    return sum(
        count * comb(others, room - first) * comb(max(others - room + first, 0), room - second)
        for (first, second), count in ways.items()
    )
