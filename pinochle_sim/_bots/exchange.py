"""Choosing cards for the exchange, one at a time."""

from pinochle_sim._engine.lanes import LANES, Lane, cards_in, set_cards_in
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import Cards, Face, minus, no_cards, with_one


@inline
def start_gifts(answers: Answers) -> None:
    for lane in range(LANES):
        set_cards_in(answers.cards, lane, no_cards())


@inline
def still_held(view: View, answers: Answers, lane: Lane) -> Cards:
    return minus(cards_in(view.hand, lane), cards_in(answers.cards, lane))


@inline
def add_to_gift(answers: Answers, lane: Lane, face: Face) -> None:
    set_cards_in(answers.cards, lane, with_one(cards_in(answers.cards, lane), face))
