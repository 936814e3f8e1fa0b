"""The kernels that the JavaScript calls. Each reads and writes the first lane of its records."""

from typing import Annotated

from pinochle_sim._bots.protocol.requests import Requests, write_request
from pinochle_sim._engine.check import take_up
from pinochle_sim._engine.facts import BareFacts
from pinochle_sim._engine.lineup import Lineup, ask_seats
from pinochle_sim._engine.steps import observe
from pinochle_sim._engine.table import Table
from pinochle_sim._jit.bits import narrow
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import MOST_COPIES, SUITS, Cards, among, cards_of, nth_suit, suits_of
from pinochle_sim._rules.decks import MELD_KINDS
from pinochle_sim._rules.meld import (
    KINDS,
    MARRIAGE,
    find_meld,
    kind_points,
    shown_cards,
    spare_points,
)
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import EVERY_SEAT, SEATS
from pinochle_sim._rules.tricks import legal_faces, takes_trick

MELD_PARTS = (
    *(name for name in MELD_KINDS for _ in range(len(SUITS) if name == "marriage" else 1)),
    "spare_cards",
)
"""Each suit's marriages are a part of their own."""


class CardQuestion(Struct):
    """About some cards, apart from any game."""

    rules: Rules
    cards: Annotated[Ints, MOST_COPIES]
    trump: int
    trick_size: int
    trick: Annotated[Ints, SEATS]

    winner: int
    legal: int
    shown: Annotated[Ints, MOST_COPIES]
    part_count: int
    parts: Annotated[Ints, (len(MELD_PARTS), MOST_COPIES)]
    part_points: Annotated[Ints, len(MELD_PARTS)]


@kernel
def decide(known: BareFacts, table: Table, lineup: Lineup) -> int:
    """Leave the bot's move in the table's answers, or else return the view's fault."""
    fault = take_up(known, table)
    if not fault:
        ask_seats(table, lineup)
    return fault


@kernel
def write_view(table: Table, out: Requests) -> None:
    """That of the seat on turn, in a request."""
    observe(table, EVERY_SEAT)
    out.length = 0
    write_request(table.views, 0, out)


@kernel
def judge_trick(question: CardQuestion) -> None:
    """Find who is winning it, and which of the cards may be played to it."""
    winning = narrow(0)
    for place in range(question.trick_size):
        if takes_trick(question.trick[place], winning, question.trump):
            question.winner, winning = place, question.trick[place]
    led = suits_of(question.trick[0]) if question.trick_size else narrow(0)
    question.legal = legal_faces(question.cards[0], led, winning, question.trump, question.rules)


@inline
def _add_part(question: CardQuestion, cards: Cards, points: int) -> None:
    for copy in range(MOST_COPIES):
        question.parts[question.part_count, copy] = cards[copy]
    question.part_points[question.part_count] = points
    question.part_count += 1


@kernel
def count_meld(question: CardQuestion) -> None:
    held, rules, question.part_count = question.cards, question.rules, 0
    meld = find_meld(cards_of(held[0], held[1], held[2], held[3]), question.trump, rules)
    for kind in range(KINDS):
        for suit in range(len(SUITS) if kind == MARRIAGE else 1):
            cards = among(meld[kind], nth_suit(suit)) if kind == MARRIAGE else meld[kind]
            _add_part(question, cards, kind_points(cards, kind, rules))
    _add_part(question, meld.spare_cards, spare_points(meld.spare_cards, rules))
    for copy in range(MOST_COPIES):
        question.shown[copy] = shown_cards(meld)[copy]
