"""Driving the engine's steps from Python, for tests that need a position of their own."""

import numpy as np

from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.deal import deal
from pinochle_sim._engine.lanes import LANES, cards_in
from pinochle_sim._engine.steps import ALL_LEGAL, accept, apply, begin, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import Answers
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import EVERY_SEAT
from pinochle_sim._rules.text.notation import SUIT_LETTERS, format_cards, gather
from pinochle_sim._rules.text.parsing import read_cards

DEFAULT = Options()


def cards(text, deck=SINGLE):
    return gather(read_cards(text, deck))


def face(text):
    (only,) = read_cards(text)
    return only


def names(row, lane=0):
    return format_cards(cards_in(row, lane)).split()


def copy_of(table):
    copy = Table.array(1)
    copy[0] = table
    return copy[0]


def dealt_table(seed=1, options=DEFAULT, hands=None):
    """A fresh block. `hands` puts the same cards in some seats of every lane; North then deals."""
    table = Table.new(seed=seed, hand=np.arange(LANES), live=1)
    table.views.rules = options.rules()
    deal(table, options.rules())
    for seat, text in (hands or {}).items():
        for copy, faces in cards(text, options.deck)._asdict().items():
            table.hands[copy][seat] = faces
        table.views.dealer = 0
    begin(table)
    return table


def player(bot, options=DEFAULT):
    return read_bot(bot, options).player()


def ask(table, who):
    answers = Answers.new()
    observe(table, EVERY_SEAT)
    decider = who.deciders[table.views.phase]
    decider.decide(table.views, decider.settings, answers)
    return answers


def take(table, answers):
    observe(table, EVERY_SEAT)
    accept(table, answers)
    return apply(table)


def step(table, who):
    assert take(table, ask(table, who)) == ALL_LEGAL


def answer(choice=0, gift=""):
    answers = Answers.new(choice=choice)
    answers.cards.once, answers.cards.twice, *_ = cards(gift)
    return answers


def decide(table, choice=0, gift=""):
    """Make the same decision in every lane."""
    assert take(table, answer(choice, gift)) == ALL_LEGAL


def stick_north(table, trump):
    for choice in (PASS, PASS, PASS, SUIT_LETTERS[trump]):
        decide(table, choice)
