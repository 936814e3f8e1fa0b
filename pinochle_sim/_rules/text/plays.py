"""Following a list of plays: who made each, and in words why one is illegal."""

from collections.abc import Iterable

from pinochle_sim._errors import listed
from pinochle_sim._rules.cards import Face, Faces, Suit, suits_of
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEATS, Seat, left_of
from pinochle_sim._rules.text.notation import card_names
from pinochle_sim._rules.tricks import ruled_out, takes_trick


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


def broken_duty(
    held: Faces, card: Face, led: Suit, winning: Face, trump: Suit, rules: Rules
) -> str:
    """Like "holds AS, and must follow suit", or nothing if the card may be played."""
    due = int(held & ruled_out(card, led, winning, trump, rules))
    if not due:
        return ""
    duty = "follow suit" if due & led else "trump"
    duty = "beat the trick" if due & suits_of(card) else duty
    return f"holds {listed(card_names(due & led or due), 'and')}, and must {duty}"
