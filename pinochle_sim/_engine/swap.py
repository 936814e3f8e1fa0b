"""Changing a deal by one card, to see what that card is worth."""

from pinochle_sim._engine.lanes import LANES, Lane, cards_at, set_cards_at
from pinochle_sim._engine.table import Table
from pinochle_sim._jit.bits import lowest_bit
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.random import SWAP, below, hand_words
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.cards import Cards, Face, among, length, size, with_one, without_one
from pinochle_sim._rules.seats import SEATS, Seat, seat_after


class CardSwap(Struct):
    seat: int
    gives: int
    takes: int
    """The faces that the seat may give up, and those that it may take. 0 for no swap."""


@inline
def _nth_card(cards: Cards, number: int) -> Face:
    for _ in range(number):
        cards = without_one(cards, lowest_bit(cards.once))
    return lowest_bit(cards.once)


@inline
def _replace(table: Table, seat: Seat, lane: Lane, old: Face, new: Face) -> None:
    hand = cards_at(table.hands, seat, lane)
    set_cards_at(table.hands, seat, lane, with_one(without_one(hand, old), new))


@kernel
def swap_cards(table: Table, swap: CardSwap) -> None:
    """Each of the two cards is drawn from all that would do. If none would, nothing changes."""
    for lane in range(LANES):
        words = hand_words(table.seed, table.match[lane], table.hand[lane], SWAP, 0)
        own, on_offer = among(cards_at(table.hands, swap.seat, lane), swap.gives), 0
        for steps in range(1, SEATS):
            on_offer += length(
                cards_at(table.hands, seat_after(swap.seat, steps), lane), swap.takes
            )
        given, number = _nth_card(own, below(words[0], size(own))), below(words[1], on_offer)
        for steps in range(1, SEATS):
            other = seat_after(swap.seat, steps)
            theirs = among(cards_at(table.hands, other, lane), swap.takes)
            if given and 0 <= number < size(theirs):
                taken = _nth_card(theirs, number)
                _replace(table, swap.seat, lane, given, taken)
                _replace(table, other, lane, taken, given)
            number -= size(theirs)
