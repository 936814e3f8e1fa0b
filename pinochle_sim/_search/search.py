"""The judge at a bot's speed: one kernel, with the same sampler, play-outs and worths.

It has time for far fewer worlds, so it does not refine them, and drops each move that falls behind.
"""

from typing import Annotated

from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    Row,
    cards_at,
    cards_in,
    set_cards_at,
    set_cards_in,
)
from pinochle_sim._engine.lineup import Lineup, SearchCounts
from pinochle_sim._engine.positions import copy_position
from pinochle_sim._engine.view import CARD, RETURN, SEND, Answers, View
from pinochle_sim._hands.moves import move_in
from pinochle_sim._jit.bits import as_index, clip, narrow, pick
from pinochle_sim._jit.compile import Index, Long, Word, call_at, inline, kernel
from pinochle_sim._jit.random import low_word
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import MOST_COPIES, Cards, cards_of, minus
from pinochle_sim._rules.seats import SEATS, side_of
from pinochle_sim._search.candidates import MOST_MOVES, Moves, list_moves, move_at
from pinochle_sim._search.match_table import stakes_at, worth_of
from pinochle_sim._search.playouts import Playouts, finish_hands
from pinochle_sim._search.worlds.constraints import HIDDEN, hidden_seat
from pinochle_sim._search.worlds.sampler import Sampler, deal_block, may_go_on, start_sampling

MOST_WORLDS = 4096
_FIRST_ROUND = 16
"""Every move gets at least so many worlds. Each later round adds half as many again."""
_FEWEST_WORLDS = 8
_FEWEST_GIFTS = 8
_FEWEST_DRAWS, _MOST_DRAWS = 16, 256
_BEGINNERS_ONE_IN = 4
"""Else the search would find moves that work only against `standard`'s own habits."""


class Depth(Struct):
    """How one part of the hand is searched."""

    worlds: int
    lineup: Lineup


class Search(Struct):
    """Nothing in its working memory carries over from one decision to the next."""

    usual: Lineup
    """What it would do without search."""
    opinion: Long
    opinion_settings: Long
    """The address of a kernel that may set the `moves`, `head_starts` and weights for `lane`."""
    late_turn: int
    early: Depth
    late: Depth
    counts: SearchCounts
    lane: int
    moves: Moves
    head_starts: Annotated[Ints, MOST_MOVES]
    totals: Annotated[Ints, MOST_MOVES, "int64"]
    """Each move's head start, and its worth in every world so far."""
    contender_count: int
    contenders: Annotated[Ints, MOST_MOVES]
    """The moves that are still in the running."""
    world_count: int
    worlds: Annotated[Ints, (MOST_WORLDS + LANES, SEATS, MOST_COPIES)]
    """The cards that each seat holds now."""
    world_in_lane: Row
    move_in_lane: Row
    sampler: Sampler
    playouts: Playouts
    # The spare entries keep the moves' rows from all competing for one place in the CPU's cache.
    worths: Annotated[Ints, (MOST_MOVES, MOST_WORLDS + 16)]


@inline
def held_in(search: Search, world: Index, seat: Index) -> Cards:
    cards = search.worlds
    once, twice = cards[world, seat, 0], cards[world, seat, 1]
    return cards_of(once, twice, cards[world, seat, 2], cards[world, seat, 3])


@inline
def _set_held(search: Search, seat: Index, held: Cards) -> None:
    for copy in range(MOST_COPIES):
        search.worlds[search.world_count, seat, copy] = held[copy]


@kernel
def sample(view: View, lane: Lane, search: Search, wanted: int) -> int:
    """Add worlds until there are as many as wanted, or the effort is spent. Say how many."""
    me, sampler = view.seat[lane], search.sampler
    while search.world_count < wanted and may_go_on(sampler, wanted):
        deal_block(view, lane, sampler)
        for each in range(LANES):
            if sampler.fit.fits[each]:
                _set_held(search, me, cards_in(view.hand, lane))
                for hand in range(HIDDEN):
                    seat, had = (
                        hidden_seat(me, hand),
                        cards_at(sampler.hidden_deals.hands, hand, each),
                    )
                    _set_held(search, seat, minus(had, cards_at(view.played, seat, lane)))
                search.world_count += 1
    return min(search.world_count, wanted)


@inline
def is_late(view: View, search: Search) -> bool:
    return view.phase == CARD and view.turn >= search.late_turn


@inline
def _has_beginners(world: Word) -> bool:
    return low_word(world % _BEGINNERS_ONE_IN) == 0


@inline
def _play_block(view: View, lane: Lane, search: Search, lineup: Lineup, filled: int) -> None:
    playouts, table = search.playouts, search.playouts.table
    copy_position(view, lane, table)
    for each in range(LANES):
        world, move = search.world_in_lane[each], move_at(search.moves, search.move_in_lane[each])
        for seat in range(SEATS):
            set_cards_at(table.hands, seat, each, held_in(search, world, seat))
        table.answers.choice[each] = move.once
        set_cards_in(table.answers.cards, each, move)
        playouts.beginners[each] = _has_beginners(world)
    finish_hands(view, lane, playouts, lineup)
    side, odds = side_of(view.seat[lane]), playouts.match_table
    stakes = stakes_at(odds, view, lane, side)
    for each in range(filled):
        at = as_index(search.move_in_lane[each]), as_index(search.world_in_lane[each])
        search.worths[at] = worth_of(odds, stakes, playouts.sheet, each, side, view.rules)


@kernel
def _play_round(
    view: View, lane: Lane, search: Search, lineup: Lineup, start: int, stop: int
) -> int:
    """Play every contender in some more worlds, and return the move that then leads."""
    world, entry, leader = start, 0, search.contenders[0]
    while world < stop:
        filled = 0
        for each in range(LANES):  # Lanes to spare repeat the last world.
            search.world_in_lane[each] = min(world, stop - 1)
            search.move_in_lane[each] = search.contenders[entry]
            filled, entry = filled + (world < stop), entry + 1
            if entry == search.contender_count:
                world, entry = world + 1, 0
        _play_block(view, lane, search, lineup, filled)
    for entry in range(search.contender_count):
        move = search.contenders[entry]
        for world in range(start, stop):
            search.totals[move] += search.worths[as_index(move), as_index(world)]
        leader = pick(search.totals[move] > search.totals[leader], move, leader)
    return leader


@inline
def _drop_the_beaten(search: Search, leader: Index, worlds: int) -> None:
    """Drop each move that trails by about 1.4 standard errors, or has never differed at all."""
    worths, left = search.worths, 0
    for entry in range(search.contender_count):
        move, squares = as_index(search.contenders[entry]), 0
        for world in range(worlds):
            squares += (worths[leader, as_index(world)] - worths[move, as_index(world)]) ** 2
        if move == leader or (search.totals[leader] - search.totals[move]) ** 2 < 2 * squares:
            search.contenders[left] = move
            left += 1
    search.contender_count = left


@inline
def _best_move(view: View, lane: Lane, search: Search, depth: Depth) -> int:
    """The best of the moves, or the first if too few worlds can be found."""
    done = leader = narrow(0)
    search.contender_count, search.world_count = search.moves.count, 0
    for move in range(search.moves.count):
        search.contenders[move], search.totals[move] = move, search.head_starts[move]
    while search.contender_count > 1 and done < depth.worlds:
        # A block costs the same however few of its lanes are used, so a round fills its last.
        blocks = (search.contender_count * max(done // 2, _FIRST_ROUND) + LANES - 1) // LANES
        wanted = min(done + blocks * LANES // search.contender_count, depth.worlds)
        found = sample(view, lane, search, wanted)
        if found < min(wanted, _FEWEST_WORLDS):
            search.counts.fallbacks += 1
            break
        leader, done = _play_round(view, lane, search, depth.lineup, done, found), found
        if found < wanted:
            break
        _drop_the_beaten(search, leader, done)
    return leader


@inline
def _search_lane(view: View, lane: Lane, search: Search, depth: Depth, answers: Answers) -> None:
    # Returns differ widely, so many are worth a look. Sends differ little, and need more worlds.
    gifts = clip(depth.worlds // pick(view.phase == SEND, 8, 2), _FEWEST_GIFTS, MOST_MOVES)
    list_moves(view, lane, move_in(answers, lane, view.phase), gifts, search.moves)
    if search.opinion and search.moves.count > 1:
        search.lane = lane
        call_at(search.opinion, view, search.opinion_settings, search)
    if search.moves.count == 1:
        return
    search.counts.searches += 1
    if not start_sampling(view, lane, search.sampler):
        search.counts.fallbacks += 1
        return
    best = move_at(search.moves, _best_move(view, lane, search, depth))
    if view.phase in (SEND, RETURN):
        set_cards_in(answers.cards, lane, best)
    else:
        answers.choice[lane] = best.once


@kernel
def decide(view: View, search: Search, answers: Answers) -> None:
    usual, phase = search.usual, view.phase
    call_at(usual.decide[phase, 0], view, usual.settings[phase, 0], answers)
    depth = search.late if is_late(view, search) else search.early
    search.playouts.table.extent = depth.lineup.extent
    search.sampler.draws = clip(depth.worlds // 8, _FEWEST_DRAWS, _MOST_DRAWS)
    for lane in range(LANES):
        if view.asked[lane]:
            _search_lane(view, lane, search, depth, answers)
