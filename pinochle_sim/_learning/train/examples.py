"""Making examples to learn from, by playing out the likely moves in the true deal.

One such result is mostly luck. But it is right on average, given all that the seat knows, and
the network does the averaging.
"""

from typing import Annotated

from pinochle_sim._bots.exchange import add_to_gift, start_gifts
from pinochle_sim._bots.learned.decide import PER_TENTH, Learner, as_choice, choose_for_gift
from pinochle_sim._bots.learned.inputs import LEGAL, PLANES, in_order
from pinochle_sim._bots.learned.weights import NETWORKS
from pinochle_sim._engine.lanes import LANES, Lane, cards_at, cards_in
from pinochle_sim._engine.lineup import Lineup, ask_seats
from pinochle_sim._engine.preset import Preset, start_hands
from pinochle_sim._engine.steps import ALL_LEGAL, accept, apply, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CARD, DONE, RETURN, SEND, Answers, View, roll
from pinochle_sim._jit.bits import as_index, bit, clip, count, either, lowest_bit, narrow, overlap
from pinochle_sim._jit.compile import Long, inline, kernel
from pinochle_sim._jit.structs import Ints, Struct, Structs
from pinochle_sim._learning.train.trials import Example, Trials, add_trial, play_trials
from pinochle_sim._rules.cards import FACES, Cards, cards_of, copies, minus
from pinochle_sim._rules.seats import SEATS, seat_after

_LEAD, _FOLLOW, _QUICK_LEAD, _PLACE = map(NETWORKS.index, ("lead", "follow", "quick_lead", "place"))
CERTAIN = 1000
"""Chances are out of this."""
HOLDER_BITS = 4
_FURTHEST = 30_000
_FOR_KEEPING, _FOR_STRAYING, _FOR_THE_STRAY, _FOR_TRYING = 60, 110, 120, 130


class Explorer(Struct):
    seats: int
    """Those of the learner."""
    keeps: Annotated[Ints, len(NETWORKS)]
    """For each network, the chance that one of its decisions becomes an example."""
    focus: Annotated[Ints, len(NETWORKS)]
    """A move that seems to trail by so many tenths of a counter is tried half of the time."""
    strays: int
    """The chance of a random move, so that it also meets what it would not choose."""
    lineup: Lineup
    preset: Preset
    made: int
    """How many examples there are."""
    gift: Answers
    trials: Trials


@inline
def _network_for(view: View) -> int:
    """Before the cards, each phase has the network of its own number."""
    return view.phase if view.phase != CARD else _FOLLOW if view.turn % SEATS else _LEAD


@inline
def _keeps(view: View, lane: Lane, explorer: Explorer, network: int, to_go: int) -> bool:
    draw = _FOR_KEEPING + len(NETWORKS) * to_go + network
    return roll(view, lane, draw, CERTAIN) < explorer.keeps[network]


@inline
def _new_example(
    explorer: Explorer, learner: Learner, lane: Lane, network: int, moves: int, example: Example
) -> None:
    example.network, example.moves = network, moves
    for plane in range(PLANES):
        example.planes[plane] = learner.inputs.planes[plane, lane]
    for face in range(FACES):
        example.worths[face] = example.totals[face] = 0
    explorer.made += 1


@inline
def _sorted_cards(cards: Cards, order: int) -> Cards:
    once, twice = in_order(cards.once, order), in_order(cards.twice, order)
    return cards_of(once, twice, in_order(cards.thrice, order), in_order(cards.fourfold, order))


@inline
def _note_holders(table: Table, order: int, lane: Lane, example: Example) -> None:
    view = table.views
    for hand in range(SEATS - 1):
        place = seat_after(view.turn, hand + 1)
        known = cards_at(view.by_place.unplayed_meld, place, lane)
        known = cards_in(view.with_partner, lane) if hand == 1 else known
        loose = _sorted_cards(minus(cards_at(table.by_place.hands, place, lane), known), order)
        for face in range(FACES):
            example.worths[face] += copies(loose, bit(face)) << HOLDER_BITS * hand


@inline
def _trails_by(learner: Learner, lane: Lane, number: int) -> int:
    best = learner.worths[lane, as_index(count(learner.best[lane] - 1))]
    return clip(best - learner.worths[lane, as_index(number)], 0, _FURTHEST)


@inline
def _note_card(
    table: Table, lane: Lane, learner: Learner, explorer: Explorer, examples: Structs[Example]
) -> None:
    """The examples that need no play-out."""
    view, moves = table.views, learner.inputs.planes[LEGAL, lane]
    if _keeps(view, lane, explorer, _PLACE, 0):
        example = examples[explorer.made]
        _new_example(explorer, learner, lane, _PLACE, 0, example)
        _note_holders(table, learner.inputs.order[lane], lane, example)
    quick = _network_for(view) - _LEAD + _QUICK_LEAD
    if _keeps(view, lane, explorer, quick, 0):
        example = examples[explorer.made]
        _new_example(explorer, learner, lane, quick, moves, example)
        for number in range(FACES):
            if overlap(moves, bit(number)):
                example.worths[number] = -_trails_by(learner, lane, number)


@inline
def _moves_to_try(view: View, lane: Lane, learner: Learner, focus: int, to_go: int) -> int:
    """The best, and each other by chance. Little is learnt from how bad a bad move is."""
    chosen = narrow(0)
    for number in range(FACES):
        if overlap(learner.inputs.planes[LEGAL, lane], bit(number)):
            gap = _trails_by(learner, lane, number) / (focus * PER_TENTH)
            if (
                roll(view, lane, _FOR_TRYING + FACES * to_go + number, CERTAIN) * (1 + gap**2)
                < CERTAIN
            ):
                chosen = narrow(chosen | bit(number))
    return chosen


@kernel
def _try_moves(
    table: Table, learner: Learner, explorer: Explorer, to_go: int, examples: Structs[Example]
) -> None:
    view, network, trials = table.views, _network_for(table.views), explorer.trials
    for lane in range(LANES):
        is_forced = count(learner.inputs.planes[LEGAL, lane]) < 2
        if not view.asked[lane] or is_forced or explorer.made + 3 > len(examples):
            continue
        if view.phase == CARD:
            _note_card(table, lane, learner, explorer, examples)
        moves = _moves_to_try(view, lane, learner, explorer.focus[network], to_go)
        if count(moves) < 2 or not _keeps(view, lane, explorer, network, to_go):
            continue
        _new_example(explorer, learner, lane, network, moves, examples[explorer.made])
        while moves:
            move = lowest_bit(moves)
            add_trial(trials, lane, explorer.made - 1, move, as_choice(view, learner, lane, move))
            moves = narrow(moves ^ move)
            if trials.count == LANES:
                play_trials(table, explorer.gift, to_go, trials, examples)
    if trials.count:
        play_trials(table, explorer.gift, to_go, trials, examples)


@inline
def _next_move(view: View, lane: Lane, learner: Learner, explorer: Explorer, to_go: int) -> int:
    """Now and then a random move, and otherwise the best."""
    moves = learner.inputs.planes[LEGAL, lane]
    if not view.asked[lane] or roll(view, lane, _FOR_STRAYING + to_go, CERTAIN) >= explorer.strays:
        return learner.best[lane]
    for _ in range(roll(view, lane, _FOR_THE_STRAY + to_go, count(moves))):
        moves = narrow(moves ^ lowest_bit(moves))
    return either(lowest_bit(moves), learner.best[lane])


@kernel
def _explore(
    table: Table, learner: Learner, explorer: Explorer, examples: Structs[Example]
) -> None:
    """The learner still has the inputs and the worths of the moves that it has just chosen."""
    view, is_gift = table.views, table.views.phase in (SEND, RETURN)
    start_gifts(explorer.gift)
    for to_go in range(view.rules.pass_cards if is_gift else 1, 0, -1):
        if is_gift:
            choose_for_gift(view, learner, explorer.gift, to_go)
        _try_moves(table, learner, explorer, to_go, examples)
        for lane in range(LANES):
            choice = as_choice(
                view, learner, lane, _next_move(view, lane, learner, explorer, to_go)
            )
            if is_gift:
                add_to_gift(explorer.gift, lane, choice)
            elif view.asked[lane]:
                table.answers.choice[lane] = choice
    if is_gift:
        accept(table, explorer.gift)


@kernel
def explore_block(
    first_hand: Long, table: Table, learner: Learner, explorer: Explorer, examples: Structs[Example]
) -> bool:
    """Play a block of hands and add its examples, unless an illegal move stops it."""
    for lane in range(LANES):
        table.live[lane], table.hand[lane] = 1, first_hand + lane
    start_hands(table, explorer.preset)
    while table.views.phase != DONE:
        ask_seats(table, explorer.lineup)
        observe(table, explorer.seats)
        _explore(table, learner, explorer, examples)
        if apply(table) != ALL_LEGAL:
            return False
    return True
