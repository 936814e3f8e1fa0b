"""Making examples to learn from, by playing out every open move in the true deal.

One such result is mostly luck. But it is right on average, given all that the seat knows, and
the network does the averaging.
"""

from typing import Annotated

from pinochle_sim._bots.exchange import add_to_gift, start_gifts
from pinochle_sim._bots.learned.call_inputs import call_for
from pinochle_sim._bots.learned.decide import (
    Learner,
    choose_for_gift,
    describe_calls,
    describe_cards,
    finish_gifts,
)
from pinochle_sim._bots.learned.inputs import LEGAL, PLANES, Inputs, from_order, in_order
from pinochle_sim._bots.learned.weights import NETWORKS
from pinochle_sim._engine.lanes import LANES, Lane, Row, cards_at, cards_in, set_cards_in
from pinochle_sim._engine.lineup import Lineup, ask_seats, play_out
from pinochle_sim._engine.positions import ChosenLanes, copy_lanes
from pinochle_sim._engine.preset import Preset, start_hands
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands, side_total_at
from pinochle_sim._engine.steps import ALL_LEGAL, accept, apply, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.tricks import take_up_play
from pinochle_sim._engine.view import CALL, CARD, DONE, RETURN, SEND, TRUMP, Answers, View, roll
from pinochle_sim._jit.bits import as_index, bit, clip, count, either, lowest_bit, narrow
from pinochle_sim._jit.compile import Long, inline, kernel
from pinochle_sim._jit.structs import Ints, Struct, Structs
from pinochle_sim._rules.auction import lowest_bid
from pinochle_sim._rules.cards import FACES, Cards, cards_of, copies, minus
from pinochle_sim._rules.pack import in_tenths
from pinochle_sim._rules.seats import EVERY_SEAT, SEATS, left_of, seat_after, side_of

FOR_CALL, FOR_SEND, FOR_RETURN, FOR_LEAD, FOR_FOLLOW, FOR_PLACE = range(len(NETWORKS))
CERTAIN = 1000
"""Chances are out of this."""
HOLDER_BITS = 4
_FURTHEST = 30_000
_FOR_KEEPING, _FOR_STRAYING, _FOR_THE_STRAY, _FOR_PLACING = range(100, 140, 10)


class Example(Struct):
    planes: Annotated[Ints, PLANES]
    scores: Annotated[Ints, FACES, "int16"]
    """After each open move, the side's score less the other's, in tenths of a counter.

    For `FOR_PLACE`, the unplaced copies of each face on the left, with partner and on the right.
    """
    totals: Annotated[Ints, FACES, "int16"]
    """The same for the meld and counters that were kept, whether the bid was made or not."""
    network: int


class Explorer(Struct):
    seats: int
    """Those of the learner."""
    keeps: Annotated[Ints, len(NETWORKS)]
    """For each network, the chance that one of its decisions becomes an example."""
    strays: int
    """The chance of a random move, so that it also meets what it would not choose."""
    lineup: Lineup
    after_call: Lineup
    after_move: Lineup
    """Who plays the hand out. The more of that is left to `standard`, the sooner it is done."""
    preset: Preset
    made: int
    """How many examples there are."""
    usual: Answers
    gift: Answers
    trials: int
    sources: ChosenLanes
    example: Row
    move: Row
    face: Row
    """For each trial: its example, and its move as the network and as the engine know it."""
    sheet: Scoresheet


@inline
def _network_for(view: View) -> int:
    if view.phase == CARD:
        return FOR_FOLLOW if view.turn % SEATS else FOR_LEAD
    return FOR_CALL if view.phase == CALL else FOR_SEND if view.phase == SEND else FOR_RETURN


@inline
def _new_example(
    explorer: Explorer, inputs: Inputs, lane: Lane, network: int, example: Example
) -> None:
    example.network = network
    for plane in range(PLANES):
        example.planes[plane] = inputs.planes[plane, lane]
    for face in range(FACES):
        example.scores[face] = example.totals[face] = 0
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
            example.scores[face] += copies(loose, bit(face)) << HOLDER_BITS * hand


@kernel
def _play_trials(
    table: Table,
    spare: Table,
    learner: Learner,
    explorer: Explorer,
    to_go: int,
    examples: Structs[Example],
) -> None:
    phase, trials = table.views.phase, explorer.trials
    for lane in range(trials, LANES):  # Lanes to spare repeat the first.
        explorer.sources.lanes[lane], explorer.face[lane] = (
            explorer.sources.lanes[0],
            explorer.face[0],
        )
    copy_lanes(table, explorer.sources, spare)
    for lane in range(LANES):
        spare.answers.choice[lane], spare.deciding[lane] = explorer.face[lane], lane < trials
        spare.live[lane] = lane < trials
    if phase == CARD:
        take_up_play(spare, spare.views.rules)
    elif phase != CALL:
        for lane in range(LANES):
            so_far = cards_in(explorer.gift.cards, as_index(explorer.sources.lanes[lane]))
            set_cards_in(spare.answers.cards, lane, so_far)
            add_to_gift(spare.answers, lane, explorer.face[lane])
        observe(spare, EVERY_SEAT)
        finish_gifts(spare.views, learner, spare.answers, to_go - 1)
    apply(spare)
    play_out(spare, explorer.after_call if phase == CALL else explorer.after_move)
    score_hands(spare, explorer.sheet)
    for lane in range(trials):
        seat, rules = table.views.seat[explorer.sources.lanes[lane]], table.views.rules
        us, them = side_of(seat), side_of(left_of(seat))
        score = explorer.sheet.score[us, lane] - explorer.sheet.score[them, lane]
        total = side_total_at(spare, us, lane) - side_total_at(spare, them, lane)
        example, move = examples[explorer.example[lane]], count(explorer.move[lane] - 1)
        example.scores[move] = clip(in_tenths(score, rules), -_FURTHEST, _FURTHEST)
        example.totals[move] = clip(in_tenths(total, rules), -_FURTHEST, _FURTHEST)
    explorer.trials = 0


@inline
def _as_the_engines(view: View, lane: Lane, move: int, order: int, usual: Answers) -> int:
    if view.phase == CALL:
        return call_for(move, lowest_bid(view.bid[lane], view.rules), usual.choice[lane])
    return from_order(move, order)


@kernel
def _try_moves(
    table: Table,
    spare: Table,
    learner: Learner,
    inputs: Inputs,
    explorer: Explorer,
    to_go: int,
    examples: Structs[Example],
) -> None:
    view, network = table.views, _network_for(table.views)
    for lane in range(LANES):
        moves, order = inputs.planes[LEGAL, lane], inputs.order[lane]
        if not view.asked[lane] or count(moves) == 1 or explorer.made + 2 > len(examples):
            continue
        if (
            view.phase == CARD
            and roll(view, lane, _FOR_PLACING, CERTAIN) < explorer.keeps[FOR_PLACE]
        ):
            example = examples[explorer.made]
            _new_example(explorer, inputs, lane, FOR_PLACE, example)
            _note_holders(table, order, lane, example)
        if roll(view, lane, _FOR_KEEPING + to_go, CERTAIN) >= explorer.keeps[network]:
            continue
        _new_example(explorer, inputs, lane, network, examples[explorer.made])
        while moves:
            move, trial = lowest_bit(moves), explorer.trials
            explorer.sources.lanes[trial], explorer.example[trial] = lane, explorer.made - 1
            explorer.move[trial] = move
            explorer.face[trial] = _as_the_engines(view, lane, move, order, explorer.usual)
            explorer.trials, moves = trial + 1, narrow(moves ^ move)
            if explorer.trials == LANES:
                _play_trials(table, spare, learner, explorer, to_go, examples)
    if explorer.trials:
        _play_trials(table, spare, learner, explorer, to_go, examples)


@inline
def _stray(view: View, lane: Lane, inputs: Inputs, explorer: Explorer, to_go: int) -> int:
    """Now and then a random move, and otherwise 0."""
    moves = inputs.planes[LEGAL, lane]
    if not view.asked[lane] or roll(view, lane, _FOR_STRAYING + to_go, CERTAIN) >= explorer.strays:
        return 0
    for _ in range(roll(view, lane, _FOR_THE_STRAY + to_go, count(moves))):
        moves = narrow(moves ^ lowest_bit(moves))
    return lowest_bit(moves)


@inline
def _copy_inputs(source: Inputs, inputs: Inputs) -> None:
    """The trials will use the learner's own."""
    for lane in range(LANES):
        inputs.order[lane] = source.order[lane]
    for plane in range(PLANES):
        for lane in range(LANES):
            inputs.planes[plane, lane] = source.planes[plane, lane]


@kernel
def _explore_move(
    table: Table,
    spare: Table,
    learner: Learner,
    inputs: Inputs,
    explorer: Explorer,
    examples: Structs[Example],
) -> None:
    view = table.views
    if view.phase == CALL:
        describe_calls(view, learner, explorer.usual)
    else:
        describe_cards(view, learner, explorer.usual)
    _copy_inputs(learner.inputs, inputs)
    _try_moves(table, spare, learner, inputs, explorer, 0, examples)
    for lane in range(LANES):
        move = _stray(view, lane, inputs, explorer, 0)
        if move:
            order = inputs.order[lane]
            table.answers.choice[lane] = _as_the_engines(view, lane, move, order, explorer.usual)


@kernel
def _explore_gift(
    table: Table,
    spare: Table,
    learner: Learner,
    inputs: Inputs,
    explorer: Explorer,
    examples: Structs[Example],
) -> None:
    view = table.views
    start_gifts(explorer.gift)
    for to_go in range(view.rules.pass_cards, 0, -1):
        choose_for_gift(view, learner, explorer.gift, to_go)
        _copy_inputs(learner.inputs, inputs)
        for lane in range(LANES):
            move = either(_stray(view, lane, inputs, explorer, to_go), learner.best[lane])
            explorer.usual.choice[lane] = from_order(move, inputs.order[lane])
        _try_moves(table, spare, learner, inputs, explorer, to_go, examples)
        for lane in range(LANES):
            add_to_gift(explorer.gift, lane, explorer.usual.choice[lane])
    accept(table, explorer.gift)


@kernel
def explore_block(
    first_hand: Long,
    table: Table,
    spare: Table,
    learner: Learner,
    inputs: Inputs,
    explorer: Explorer,
    examples: Structs[Example],
) -> bool:
    """Play a block of hands and add its examples, unless an illegal move stops it."""
    view = table.views
    for lane in range(LANES):
        table.live[lane], table.hand[lane] = 1, first_hand + lane
    start_hands(table, explorer.preset)
    while view.phase != DONE:
        ask_seats(table, explorer.lineup)
        observe(table, explorer.seats)
        if view.phase in (SEND, RETURN):
            _explore_gift(table, spare, learner, inputs, explorer, examples)
        elif view.phase != TRUMP:
            _explore_move(table, spare, learner, inputs, explorer, examples)
        if apply(table) != ALL_LEGAL:
            return False
    return True
