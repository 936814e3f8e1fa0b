"""`learned`'s decisions. A network gives each move's worth, and `standard`'s move wins a tie."""

from typing import Annotated, Any

from pinochle_sim._bots.exchange import add_to_gift, start_gifts
from pinochle_sim._bots.learned.call_inputs import (
    PASSES,
    OpenCalls,
    describe_calls,
    describe_hand,
    describe_trumps,
)
from pinochle_sim._bots.learned.gift_inputs import describe_gift
from pinochle_sim._bots.learned.inputs import LEGAL, USUAL, Inputs, from_order, in_order
from pinochle_sim._bots.learned.network import SIGNAL_BITS, BitNetwork, Working, run_network
from pinochle_sim._bots.learned.play_inputs import describe_play
from pinochle_sim._bots.learned.weights import OF_MOVES, LearnedWeights
from pinochle_sim._bots.manners import GOOD_PARTNER
from pinochle_sim._bots.settings import points, switch
from pinochle_sim._bots.standard.bidding import call as standard_call
from pinochle_sim._bots.standard.bidding import name_trump as standard_trump
from pinochle_sim._bots.standard.play import play as standard_play
from pinochle_sim._bots.standard.settings import StandardSettings
from pinochle_sim._engine.lanes import LANES, Lane, Row
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import CALL, SEND, TRUMP, Answers, View
from pinochle_sim._jit.bits import as_index, count, lowest_bit, narrow, only_if
from pinochle_sim._jit.compile import Index, inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import FACES, Face, suits_of
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS

OUTPUT_TENTHS = 32
"""What an output of 1 is worth, in tenths of a counter."""
PER_TENTH = 2**SIGNAL_BITS // OUTPUT_TENTHS
USUAL_BONUS = 1
"""In tenths. So a network that has learnt nothing plays as `standard` does."""
_NOTHING = -(2**30)
OWN_CALLS = "Call by the network, where the rules suit it. Otherwise it calls by the estimator."


class LearnedSettings(Struct):
    boldness: int = points("Points added to the worth of any bid, against a pass.", 0, double=0)
    own_calls: int = switch(OWN_CALLS, True)
    good_partner: int = switch(GOOD_PARTNER, False)


class Learner(Struct):
    boldness: int
    standard: StandardSettings
    call: BitNetwork
    name_trump: BitNetwork
    send: BitNetwork
    give_back: BitNetwork
    lead: BitNetwork
    follow: BitNetwork
    inputs: Inputs
    working: Working
    suits: Answers
    calls: OpenCalls
    worths: Annotated[Ints, (LANES, FACES)]
    """Each open move's, where there was a choice. As in `inputs`, the suits are sorted."""
    best: Row


@inline
def _best_move(learner: Learner, lane: Lane, column: Index, bolder: int) -> int:
    moves, usual = learner.inputs.planes[LEGAL, lane], learner.inputs.planes[USUAL, lane]
    best, most = narrow(0), narrow(_NOTHING)
    while moves:
        move = lowest_bit(moves)
        number = as_index(count(move - 1))
        bonus = only_if(move == usual, USUAL_BONUS) + only_if(move != PASSES, bolder)
        worth = learner.worths[lane, number] = narrow(
            learner.working.outputs.rows[number, column] + bonus * PER_TENTH
        )
        if worth > most:
            best, most = move, worth
        moves = narrow(moves ^ move)
    return best


@kernel
def _choose(view: View, network: BitNetwork, learner: Learner, bolder: int) -> None:
    """A lane that has only one move needs no network."""
    working, columns = learner.working, 0
    for lane in range(LANES):
        moves = learner.inputs.planes[LEGAL, lane]
        learner.best[lane], working.lanes[as_index(columns)] = lowest_bit(moves), lane
        columns += (view.asked[lane] != 0) & (count(moves) > 1)
    working.count = columns
    run_network(network, learner.inputs, working)
    for column in range(columns):
        chooser = as_index(working.lanes[column])
        learner.best[chooser] = _best_move(learner, chooser, column, bolder)


@inline
def worth_of_face(learner: Learner, lane: Lane, face: Face) -> int:
    return learner.worths[lane, count(in_order(face, learner.inputs.order[lane]) - 1)]


@inline
def as_choice(view: View, learner: Learner, lane: Lane, move: int) -> int:
    """A move of the network's, as the engine knows it. In the exchange, that is one face."""
    if view.phase == CALL:
        return learner.calls.bids[as_index(count(move - 1)), lane]
    face = from_order(move, learner.inputs.order[lane])
    return suits_of(face) if view.phase == TRUMP else face


@kernel
def call(view: View, learner: Learner, answers: Answers) -> None:
    standard_call(view, learner.standard, answers)
    standard_trump(view, learner.standard, learner.suits)
    describe_hand(view, learner.standard, learner.suits, learner.inputs)
    describe_calls(view, learner.standard, answers, learner.calls, learner.inputs)
    _choose(view, learner.call, learner, learner.boldness)
    for lane in range(LANES):
        answers.choice[lane] = as_choice(view, learner, lane, learner.best[lane])


@kernel
def name_trump(view: View, learner: Learner, answers: Answers) -> None:
    standard_trump(view, learner.standard, learner.suits)
    describe_hand(view, learner.standard, learner.suits, learner.inputs)
    describe_trumps(view, learner.suits, learner.inputs)
    _choose(view, learner.name_trump, learner, 0)
    for lane in range(LANES):
        answers.choice[lane] = suits_of(from_order(learner.best[lane], learner.inputs.order[lane]))


@kernel
def choose_for_gift(view: View, learner: Learner, gift: Answers, to_go: int) -> None:
    """Leave the next card of each gift in `best`."""
    describe_gift(view, learner.standard.habits, gift, to_go, learner.inputs)
    _choose(view, learner.send if view.phase == SEND else learner.give_back, learner, 0)


@kernel
def finish_gifts(view: View, learner: Learner, gift: Answers, to_go: int) -> None:
    for left in range(to_go, 0, -1):
        choose_for_gift(view, learner, gift, left)
        for lane in range(LANES):
            add_to_gift(gift, lane, from_order(learner.best[lane], learner.inputs.order[lane]))


@kernel
def give(view: View, learner: Learner, answers: Answers) -> None:
    start_gifts(answers)
    finish_gifts(view, learner, answers, view.rules.pass_cards)


@kernel
def play(view: View, learner: Learner, answers: Answers) -> None:
    standard_play(view, learner.standard.habits, answers)
    describe_play(view, answers, learner.inputs)
    _choose(view, learner.follow if view.turn % SEATS else learner.lead, learner, 0)
    for lane in range(LANES):
        answers.choice[lane] = from_order(learner.best[lane], learner.inputs.order[lane])


KERNELS = (call, name_trump, give, play)


def new_learner(weights: LearnedWeights, standard: StandardSettings, boldness: int) -> Learner:
    learner: Any = Learner.new(boldness=boldness, standard=standard)
    for name in OF_MOVES:
        learner[name] = weights.record(name)
    return learner  # type: ignore[no-any-return]


def deciders(learner: Learner, options: Options) -> list[Decider]:
    """They share their working memory, so each table needs its own."""
    calls, names, gives, plays = (
        Decider(each.built_for(options.deck.copies), learner) for each in KERNELS
    )
    return [calls, names, gives, gives, plays]
