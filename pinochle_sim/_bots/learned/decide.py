"""`learned`'s decisions. A network gives each move's worth, and `standard`'s move wins a tie."""

from collections.abc import Sequence
from typing import Annotated, Any

from pinochle_sim._bots.exchange import add_to_gift, start_gifts
from pinochle_sim._bots.learned.call_inputs import BIDS, JUMPS, call_for, describe_call
from pinochle_sim._bots.learned.gift_inputs import describe_gift
from pinochle_sim._bots.learned.inputs import LEGAL, USUAL, Inputs, from_order
from pinochle_sim._bots.learned.network import (
    SIGNAL_BITS,
    BitNetwork,
    Working,
    finish_lanes,
    take_lane,
)
from pinochle_sim._bots.learned.play_inputs import describe_play
from pinochle_sim._bots.learned.weights import LearnedWeights
from pinochle_sim._bots.manners import GOOD_PARTNER
from pinochle_sim._bots.settings import points, switch
from pinochle_sim._bots.standard.bidding import call as standard_call
from pinochle_sim._bots.standard.bidding import name_trump as standard_trump
from pinochle_sim._bots.standard.play import play as standard_play
from pinochle_sim._bots.standard.settings import StandardSettings
from pinochle_sim._engine.lanes import LANES, Lane, Row
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import SEND, TRUMP, Answers, View
from pinochle_sim._jit.bits import as_index, count, lowest_bit, narrow, only_if, overlap, overwrite
from pinochle_sim._jit.compile import Index, inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.auction import lowest_bid
from pinochle_sim._rules.cards import FACES
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import EW, NS, SEATS

OUTPUT_TENTHS = 32
"""What an output of 1 is worth, in tenths of a counter."""
PER_TENTH = 2**SIGNAL_BITS // OUTPUT_TENTHS
USUAL_BONUS = 1
"""In tenths. So a network that has learnt nothing plays as `standard` does."""
_NOTHING = -(2**30)
OWN_CALLS = "Call by the network, under the rules that it was trained for. Else by the estimator."


class LearnedSettings(Struct):
    boldness: int = points("Points added to the worth of any bid, against a pass.", 0, double=0)
    own_calls: int = switch(OWN_CALLS, True)
    good_partner: int = switch(GOOD_PARTNER, False)


class Learner(Struct):
    boldness: int
    standard: StandardSettings
    call: BitNetwork
    send: BitNetwork
    give_back: BitNetwork
    lead: BitNetwork
    follow: BitNetwork
    inputs: Inputs
    working: Working
    suits: Answers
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
        bonus = only_if(move == usual, USUAL_BONUS) + only_if(overlap(move, BIDS | JUMPS), bolder)
        worth = learner.worths[lane, number] = narrow(
            learner.working.outputs.rows[number, column] + bonus * PER_TENTH
        )
        if worth > most:
            best, most = move, worth
        moves = narrow(moves ^ move)
    return best


@inline
def _has_choice(view: View, learner: Learner, lane: Lane) -> bool:
    return view.asked[lane] != 0 and count(learner.inputs.planes[LEGAL, lane]) > 1


@inline
def _choose(view: View, network: BitNetwork, learner: Learner, bolder: int) -> None:
    for lane in range(LANES):
        if _has_choice(view, learner, lane):
            take_lane(network, learner.inputs, lane, learner.working)
    finish_lanes(network, learner.working)
    column = 0
    for lane in range(LANES):
        learner.best[lane] = lowest_bit(learner.inputs.planes[LEGAL, lane])
        if _has_choice(view, learner, lane):
            learner.best[lane] = _best_move(learner, lane, column, bolder)
            column += 1


@inline
def describe_calls(view: View, learner: Learner, answers: Answers) -> None:
    """It leaves `standard`'s calls in the answers."""
    standard_call(view, learner.standard, answers)
    standard_trump(view, learner.standard, learner.suits)
    describe_call(view, learner.standard, answers, learner.suits, learner.inputs)


@inline
def _is_near_the_end(view: View, lane: Lane) -> bool:
    """The networks know nothing of the match, which any contract may now decide."""
    leader = max(view.score[NS, lane], view.score[EW, lane])
    return (leader > 0) & (
        leader + view.rules.min_bid + view.rules.all_counters >= view.rules.target
    )


@kernel
def call(view: View, learner: Learner, answers: Answers) -> None:
    describe_calls(view, learner, answers)
    _choose(view, learner.call, learner, learner.boldness)
    for lane in range(LANES):
        usual, price = answers.choice[lane], lowest_bid(view.bid[lane], view.rules)
        own = call_for(learner.best[lane], price, usual)
        answers.choice[lane] = overwrite(not _is_near_the_end(view, lane), own, usual)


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


@inline
def describe_cards(view: View, learner: Learner, answers: Answers) -> None:
    """It leaves `standard`'s cards in the answers."""
    standard_play(view, learner.standard.habits, answers)
    describe_play(view, answers, learner.inputs)


@kernel
def play(view: View, learner: Learner, answers: Answers) -> None:
    describe_cards(view, learner, answers)
    _choose(view, learner.follow if view.turn % SEATS else learner.lead, learner, 0)
    for lane in range(LANES):
        answers.choice[lane] = from_order(learner.best[lane], learner.inputs.order[lane])


KERNELS = (call, give, play)


def new_learner(weights: LearnedWeights, standard: StandardSettings, boldness: int) -> Learner:
    learner: Any = Learner.new(boldness=boldness, standard=standard)
    for name in ("call", "send", "give_back", "lead", "follow"):
        learner[name] = weights.record(name)
    return learner  # type: ignore[no-any-return]


def deciders(learner: Learner, usual: Sequence[Decider], options: Options) -> list[Decider]:
    """They share their working memory, so each table needs its own. `usual` names trump."""
    calls, gives, plays = (
        Decider(each.built_for(options.deck.copies), learner) for each in KERNELS
    )
    return [calls, usual[TRUMP], gives, gives, plays]
