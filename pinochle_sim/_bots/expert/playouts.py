"""Playing moves out to the end of the hand, with a move and a world in each of the engine's lanes.

`standard` plays on at all four seats, each from its own view of that world. So a move gets no
credit for a follow-up that only a player who saw every card would find.
"""

from typing import Annotated

from pinochle_sim._bots.expert.candidates import MOST_MOVES, Moves, move_at
from pinochle_sim._bots.expert.sampler import RETURNED, SENT, Worlds, held_in
from pinochle_sim._bots.expert.settings import MOST_WORLDS
from pinochle_sim._engine.exchange import hide_meld_off_board
from pinochle_sim._engine.lanes import LANES, Lane, Row, cards_at, set_cards_at, set_cards_in
from pinochle_sim._engine.lineup import Lineup, ask_seats
from pinochle_sim._engine.positions import copy_position
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import ALL_LEGAL, apply
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.tricks import take_up_play
from pinochle_sim._engine.view import BY_PLACE_WITH_LUCK, CARD, DONE, UNTOLD, View
from pinochle_sim._jit.bits import as_index, only_if, overlap, pick
from pinochle_sim._jit.compile import Word, inline, kernel
from pinochle_sim._jit.random import low_word, scramble
from pinochle_sim._jit.records import Ints, Record
from pinochle_sim._rules.cards import highest, plus
from pinochle_sim._rules.meld import find_meld, meld_points, shown_cards
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEATS, Seat, left_of, partner_of, side_of

_BEGINNERS_ONE_IN = 4

# The spare entries keep the moves' rows from all competing for one place in the CPU's cache.
ByTrial = Annotated[Ints, (MOST_MOVES, MOST_WORLDS + 16)]


class PlayoutScores(Record):
    """What came of each move in each world, for the side on turn."""

    ours: ByTrial
    theirs: ByTrial
    match: ByTrial
    """1 if that won the match, and -1 if it lost it."""


class Contenders(Record):
    """The moves that are still in the running."""

    count: int
    moves: Annotated[Ints, MOST_MOVES]


class Playouts(Record):
    hedge: int
    has_plans: int
    plans: Annotated[Ints, MOST_MOVES]
    """For each move, a face that the seat is to lead the next time that it can; or none."""
    plan: Row
    lineup: Lineup
    world: Row
    move: Row
    sheet: Scoresheet
    table: Table
    results: PlayoutScores


@inline
def enter_all(contenders: Contenders, moves: Moves) -> None:
    contenders.count = moves.count
    for move in range(moves.count):
        contenders.moves[move] = move


@inline
def _show_untold_meld(table: Table, seat: Seat, rules: Rules) -> None:
    view = table.views
    for each in range(LANES):
        had = plus(cards_at(table.hands, seat, each), cards_at(view.played, seat, each))
        meld = find_meld(had, view.trump[each], rules)
        view.meld[seat, each] = meld_points(meld, rules)
        set_cards_at(view.shown, seat, each, shown_cards(meld))


@inline
def _has_beginners(world: Word) -> bool:
    return low_word(world % _BEGINNERS_ONE_IN) == 0


@inline
def _let_beginners_play(playouts: Playouts, opponents: int) -> None:
    """Else the search would find moves that work only against `standard`'s own habits."""
    table = playouts.table
    for each in range(LANES):
        their_turn = side_of(table.views.seat[each]) == opponents
        beginner = their_turn & _has_beginners(playouts.world[each])
        card = table.answers.choice[each]
        table.answers.choice[each] = pick(beginner, highest(table.legal[each]), card)


@inline
def _follow_plans(playouts: Playouts, seat: Seat) -> None:
    table = playouts.table
    for each in range(LANES):
        plan, leads = playouts.plan[each], table.views.seat[each] == seat
        card = table.answers.choice[each]
        table.answers.choice[each] = pick(leads & overlap(plan, table.legal[each]), plan, card)
        playouts.plan[each] = only_if(not leads, plan)


@inline
def _play_block(view: View, lane: Lane, worlds: Worlds, moves: Moves, playouts: Playouts) -> None:
    table = playouts.table
    copy_position(view, lane, table)
    for each in range(LANES):
        for seat in range(SEATS):
            set_cards_at(table.hands, seat, each, held_in(worlds, playouts.world[each], seat))
        move = move_at(moves, playouts.move[each])
        table.answers.choice[each] = move.once
        set_cards_in(table.answers.cards, each, move)
        playouts.plan[each] = playouts.plans[playouts.move[each]]
    if table.extent <= BY_PLACE_WITH_LUCK:  # The same luck for every move in a world.
        for seat in range(SEATS):
            for each in range(LANES):
                table.luck[seat, each] = scramble(low_word(playouts.world[each] * SEATS + seat))
    if worlds.has_exchanges:
        for each in range(LANES):
            set_cards_in(table.sent, each, held_in(worlds, playouts.world[each], SENT))
            set_cards_in(table.returned, each, held_in(worlds, playouts.world[each], RETURNED))
    for seat in range(SEATS):
        if view.meld[seat, lane] == UNTOLD or view.meld[partner_of(seat), lane] == UNTOLD:
            _show_untold_meld(table, seat, view.rules)
    hide_meld_off_board(table.views, view.rules)
    if view.phase == CARD:
        take_up_play(table, view.rules)
    while apply(table) == ALL_LEGAL and table.views.phase != DONE:
        ask_seats(table, playouts.lineup)
        if playouts.hedge and table.views.phase == CARD:
            _let_beginners_play(playouts, side_of(left_of(view.seat[lane])))
        if playouts.has_plans and table.views.turn % SEATS == 0:
            _follow_plans(playouts, view.seat[lane])
    score_hands(table, playouts.sheet)


@inline
def _record_scores(playouts: Playouts, seat: Seat, filled: int) -> None:
    sheet, results = playouts.sheet, playouts.results
    us, them = side_of(seat), side_of(left_of(seat))
    for each in range(filled):
        world, move = as_index(playouts.world[each]), as_index(playouts.move[each])
        outcome = sheet.outcome[each]
        results.ours[move, world] = sheet.score[us, each]
        results.theirs[move, world] = sheet.score[them, each]
        results.match[move, world] = only_if(outcome == us, 1) - only_if(outcome == them, 1)


@kernel
def play_contenders(
    view: View,
    lane: Lane,
    worlds: Worlds,
    span: tuple[int, int],
    moves: Moves,
    contenders: Contenders,
    playouts: Playouts,
) -> None:
    """Play every contender in each of a span of the worlds."""
    (world, stop), entry = span, 0
    while world < stop:
        filled = 0
        for each in range(LANES):  # Lanes to spare repeat the last world.
            playouts.world[each], playouts.move[each] = (
                min(world, stop - 1),
                contenders.moves[entry],
            )
            filled += world < stop
            entry += 1
            if entry == contenders.count:
                world, entry = world + 1, 0
        _play_block(view, lane, worlds, moves, playouts)
        _record_scores(playouts, view.seat[lane], filled)
