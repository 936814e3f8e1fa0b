"""No bot sees another seat's cards."""

import random

import numpy as np
import pytest

from pinochle_sim._engine.lanes import LANES, cards_at, set_cards_at
from pinochle_sim._engine.steps import observe
from pinochle_sim._engine.view import CARD, DONE, RETURN, SEND
from pinochle_sim._rules.cards import size
from pinochle_sim._rules.text.notation import faces_in, gather
from tests.tables import ask, copy_of, dealt_table, player, step


def with_hidden_cards_reshuffled(table, rng):
    """A table that differs in everything that the seat on turn cannot see."""
    other = copy_of(table)
    for lane in range(LANES):
        seat = table.views.seat[lane]
        others = [each for each in range(4) if each != seat]
        hands = [cards_at(table.hands, each, lane) for each in others]
        hidden = [face for hand in hands for face in faces_in(hand)]
        rng.shuffle(hidden)
        for each, hand in zip(others, hands, strict=True):
            shuffled = gather(hidden.pop() for _ in range(size(hand)))
            set_cards_at(other.hands, each, lane, shuffled)
            set_cards_at(other.dealt, each, lane, shuffled)
            other.notes[each, lane] = other.luck[each, lane] = rng.getrandbits(20)
            if table.views.phase == CARD:
                place = (each - seat + table.views.turn) % 4
                set_cards_at(other.by_place.hands, place, lane, shuffled)
                if (each - seat) % 2:
                    set_cards_at(other.by_place.known_to_partner, place, lane, shuffled)
        if (seat - table.views.bidder[lane]) % 2:
            other.sent.once[lane] = other.returned.once[lane] = rng.getrandbits(24)
    other.seed += 1
    return other


def decisions(answers, view):
    rows = (
        [answers.cards.once, answers.cards.twice]
        if view.phase in (SEND, RETURN)
        else [answers.choice]
    )
    return np.array(rows)[:, view.asked != 0].tolist()


@pytest.mark.parametrize(
    "bot",
    [
        *("random", "easy", "standard", "standard:estimator=calibrated", "standard:estimator=aces"),
        "expert:worlds=8,search_call=yes,search_trump=yes",
    ],
)
def test_reshuffling_hidden_cards_changes_no_view_and_no_decision(bot):
    table, who, rng = dealt_table(), player(bot), random.Random(1)
    while table.views.phase != DONE:
        if table.views.phase != CARD or table.views.turn % 5 == 0:  # That is every seat in turn.
            other = with_hidden_cards_reshuffled(table, rng)
            assert other.hands != table.hands or table.views.turn > 40
            here, there = ask(table, who), ask(other, who)
            assert table.views == other.views
            assert decisions(here, table.views) == decisions(there, other.views)
        step(table, who)


def test_lanes_that_a_bot_is_not_asked_about_are_blank():
    table, who, north_south = dealt_table(), player("standard"), 0b0101
    while table.views.phase != DONE:
        observe(table, north_south)
        view = table.views
        assert (view.seat[view.asked != 0] % 2 == 0).all()
        held = [
            row[copy]
            for row in (view.hand, view.sent, view.returned, view.with_partner)
            for copy in ("once", "twice")
        ]
        assert not np.array([*held, view.legal, view.luck, view.note])[:, view.asked == 0].any()
        step(table, who)
