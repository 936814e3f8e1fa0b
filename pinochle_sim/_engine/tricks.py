"""Trick play, in lanes."""

from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    add_to_side,
    cards_at,
    of_seat,
    set_cards_at,
)
from pinochle_sim._engine.table import Table
from pinochle_sim._jit.bits import either, only_if, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import PACK_SIZE, suits_of, with_one, without_one
from pinochle_sim._rules.options import LAST_TRICK_POINTS, Rules
from pinochle_sim._rules.scoring import card_points
from pinochle_sim._rules.seats import SEATS, left_of, side_of
from pinochle_sim._rules.tricks import legal_faces, ruled_out, takes_trick


@kernel
def find_legal_faces(table: Table, rules: Rules) -> None:
    view = table.views
    for lane in range(LANES):
        held = of_seat(table.hands.once, view.seat[lane], lane)
        led, winning, trump = view.led[lane], view.winning[lane], view.trump[lane]
        table.legal[lane] = legal_faces(held, led, winning, trump, rules)


@kernel
def play_cards(table: Table, rules: Rules) -> None:
    """Apply a card in every lane, and gather the trick if that completes it.

    The rules come apart from the table so that LLVM knows that no store can change them.
    """
    view, turn = table.views, table.views.turn
    trick, position = divmod(turn, SEATS)
    if position == 0:
        for lane in range(LANES):
            view.leaders[trick, lane] = view.seat[lane]
    for lane in range(LANES):
        view.plays[turn, lane] = table.answers.choice[lane]
    for lane in range(LANES):
        _play_card(table, lane, rules)
    if position == SEATS - 1:
        bonus = only_if(turn == PACK_SIZE - 1, LAST_TRICK_POINTS)
        for lane in range(LANES):
            _gather_trick(table, lane, bonus)


@inline
def _play_card(table: Table, lane: Lane, rules: Rules) -> None:
    view = table.views
    seat, card = view.seat[lane], table.answers.choice[lane]
    led, winning, trump = view.led[lane], view.winning[lane], view.trump[lane]

    denied = ruled_out(card, led, winning, trump, rules)
    for each in range(SEATS):
        its_card = only_if(seat == each, card)
        hand = without_one(cards_at(table.hands, each, lane), its_card)
        played = with_one(cards_at(view.played, each, lane), its_card)
        set_cards_at(table.hands, each, lane, hand)
        set_cards_at(view.played, each, lane, played)
        view.lacks[each, lane] |= only_if(seat == each, denied)

    takes = takes_trick(card, winning, trump)
    view.led[lane] = either(led, suits_of(card))
    view.winning[lane] = pick(takes, card, winning)
    view.winner[lane] = pick(takes, seat, view.winner[lane])
    view.trick_points[lane] += card_points(card, rules)
    view.seat[lane] = left_of(seat)


@inline
def _gather_trick(table: Table, lane: Lane, bonus: int) -> None:
    view = table.views
    winner = view.seat[lane] = view.winner[lane]
    add_to_side(view.counters, side_of(winner), lane, view.trick_points[lane] + bonus)
    add_to_side(view.tricks, side_of(winner), lane, 1)
    view.led[lane] = view.winning[lane] = view.trick_points[lane] = 0
