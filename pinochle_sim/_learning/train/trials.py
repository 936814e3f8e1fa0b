"""Playing moves out to the end of the hand, a move to a lane, to see what each comes to."""

from typing import Annotated

from pinochle_sim._bots.exchange import add_to_gift
from pinochle_sim._bots.learned.decide import PER_TENTH, Learner, finish_gifts
from pinochle_sim._bots.learned.inputs import PLANES
from pinochle_sim._engine.lanes import LANES, Lane, Row, cards_in, set_cards_in
from pinochle_sim._engine.lineup import Lineup, play_out
from pinochle_sim._engine.positions import ChosenLanes, copy_lanes
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands, side_total_at
from pinochle_sim._engine.steps import apply, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.tricks import take_up_play
from pinochle_sim._engine.view import CARD, RETURN, SEND, Answers, View
from pinochle_sim._jit.bits import as_index, clip, count, only_if
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Ints, Struct, Structs
from pinochle_sim._rules.cards import FACES
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import in_tenths
from pinochle_sim._rules.seats import EVERY_SEAT, EW, NS, SEATS, side_of
from pinochle_sim._search.match_table import MatchTable, stakes_at, worth_of

_FURTHEST = 32_000
_TRICKS_FOR_A_COUNTER = 6


class Example(Struct):
    """Its numbers are in the units of a network's outputs."""

    planes: Annotated[Ints, PLANES]
    network: int
    moves: int
    """Those that it has worths for."""
    worths: Annotated[Ints, FACES, "int16"]
    """For placing the cards, the unplaced copies of each face on the left, with partner and on
    the right."""
    totals: Annotated[Ints, FACES, "int16"]
    """The side's meld and counters less the other's, whether the bid was made or not."""


class Trials(Struct):
    lineup: Lineup
    """Who plays the hands out."""
    learner: Learner
    """It finishes a gift that is begun."""
    match_table: MatchTable
    count: int
    sources: ChosenLanes
    example: Row
    move: Row
    choice: Row
    """For each trial: its example, and its move as the network and as the engine know it."""
    taken: Row
    worth: Row
    sheet: Scoresheet
    table: Table


@inline
def add_trial(trials: Trials, lane: Lane, example: int, move: int, choice: int) -> None:
    at = as_index(trials.count)
    trials.sources.lanes[at], trials.example[at] = lane, example
    trials.move[at], trials.choice[at] = move, choice
    trials.count += 1


@inline
def _make_moves(source: Table, gift: Answers, to_go: int, trials: Trials) -> None:
    table, phase = trials.table, source.views.phase
    for lane in range(trials.count, LANES):  # Lanes to spare repeat the first.
        trials.sources.lanes[lane], trials.choice[lane] = trials.sources.lanes[0], trials.choice[0]
    copy_lanes(source, trials.sources, table)
    for lane in range(LANES):
        table.answers.choice[lane] = trials.choice[lane]
        table.live[lane] = table.deciding[lane] = lane < trials.count
    if phase == CARD:
        take_up_play(table, table.views.rules)
    elif phase in (SEND, RETURN):
        for lane in range(LANES):
            so_far = cards_in(gift.cards, as_index(trials.sources.lanes[lane]))
            set_cards_in(table.answers.cards, lane, so_far)
            add_to_gift(table.answers, lane, trials.choice[lane])
        observe(table, EVERY_SEAT)
        finish_gifts(table.views, trials.learner, table.answers, to_go - 1)
    apply(table)


@inline
def _side_in(view: View, trials: Trials, lane: Lane) -> int:
    return side_of(view.seat[as_index(trials.sources.lanes[lane])])


@inline
def _add_worths(view: View, trials: Trials, shift: int) -> None:
    """As if North and South had taken so many more points in counters."""
    table, rules, odds = trials.table, view.rules, trials.match_table
    for lane in range(LANES):
        taken = clip(trials.taken[lane] + shift, 0, rules.all_counters)
        table.views.counters[NS, lane] = taken
        table.views.counters[EW, lane] = rules.all_counters - taken
    score_hands(table, trials.sheet)
    for lane in range(trials.count):
        side = _side_in(view, trials, lane)
        stakes = stakes_at(odds, table.views, lane, side)
        trials.worth[lane] += worth_of(odds, stakes, trials.sheet, lane, side, rules)


@inline
def _as_output(points: int, parts: int, rules: Rules) -> int:
    return clip(in_tenths(points, rules) * PER_TENTH // parts, -_FURTHEST, _FURTHEST)


@kernel
def play_trials(
    source: Table, gift: Answers, to_go: int, trials: Trials, examples: Structs[Example]
) -> None:
    """A contract that is made or set by a counter is mostly luck, and would swamp the rest.

    So a worth is the mean over the nearest splits of the counters, which are about as likely.
    """
    table, view, rules = trials.table, source.views, source.views.rules
    _make_moves(source, gift, to_go, trials)
    play_out(table, trials.lineup)
    for lane in range(trials.count):
        side, example = _side_in(view, trials, lane), examples[trials.example[lane]]
        lead = side_total_at(table, side, lane) - side_total_at(table, 1 - side, lane)
        example.totals[count(trials.move[lane] - 1)] = _as_output(lead, 1, rules)
        trials.taken[lane], trials.worth[lane] = table.views.counters[NS, lane], 0
    tricks_left = rules.hand_size - only_if(view.phase == CARD, view.turn // SEATS)
    reach = (tricks_left + 1) // _TRICKS_FOR_A_COUNTER
    for counters in range(-reach, reach + 1):
        _add_worths(view, trials, counters * rules.counter)
    for lane in range(trials.count):
        worth = _as_output(trials.worth[lane], 2 * reach + 1, rules)
        examples[trials.example[lane]].worths[count(trials.move[lane] - 1)] = worth
    trials.count = 0
