"""Following a list of plays, to see who made each."""

from collections.abc import Iterable

from pinochle_sim._rules.cards import Face, Suit
from pinochle_sim._rules.seats import SEATS, Seat, left_of
from pinochle_sim._rules.tricks import takes_trick


def players_of(plays: Iterable[Face], leader: Seat, trump: Suit) -> list[Seat]:
    """Who made each play, and then who is on turn."""
    seats, winner, winning = [leader], leader, 0
    for turn, card in enumerate(plays):
        if takes_trick(card, winning, trump):
            winner, winning = seats[-1], card
        last = turn % SEATS == SEATS - 1
        seats.append(winner if last else left_of(seats[-1]))
        winning = 0 if last else winning
    return seats
