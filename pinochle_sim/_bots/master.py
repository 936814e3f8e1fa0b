"""`master`: `expert`'s search, helped by networks.

One network says where the hidden cards are likely to be. Those of `learned` give each card a head
start by its worth, propose the gifts, and play out the last tricks.
"""

from collections.abc import Mapping
from typing import Any

from pinochle_sim._bots.expert.candidates import move_at
from pinochle_sim._bots.expert.constraints import HIDDEN
from pinochle_sim._bots.expert.deal_hidden import FaceWeights
from pinochle_sim._bots.expert.search import (
    Search,
    list_candidates,
    new_search,
    search_candidates,
    seat_in_playouts,
)
from pinochle_sim._bots.expert.settings import MOST_WORLDS, ExpertSettings
from pinochle_sim._bots.expert.settings import slowness as expert_slowness
from pinochle_sim._bots.learned.decide import (
    OWN_CALLS,
    PER_TENTH,
    Learner,
    describe_cards,
    give,
    play,
)
from pinochle_sim._bots.learned.inputs import in_order
from pinochle_sim._bots.learned.network import SIGNAL_BITS, BitNetwork, evaluate
from pinochle_sim._bots.learned.weights import LearnedWeights
from pinochle_sim._bots.manners import GOOD_PARTNER
from pinochle_sim._bots.settings import amount, points, switch
from pinochle_sim._engine.lanes import LANES, Lane
from pinochle_sim._engine.lineup import Decider, Player
from pinochle_sim._engine.view import CARD, Answers, View
from pinochle_sim._jit.bits import bit, clip, count, only_if
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.cards import FACES
from pinochle_sim._rules.decks import MOST_TRICKS
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEATS

_LIKENESS = 40
_LEAD_OF_OWN_GIFT = 4
"""In tenths of a counter: how much better than the other gifts the network's is taken to be."""
_SUREST = 5 << SIGNAL_BITS


class MasterSettings(Record):
    worlds: int = amount(
        "The most deals of the hidden cards that it tries for one decision.",
        range(1, MOST_WORLDS + 1),
        512,
    )
    boldness: int = points("Points added to the worth of any bid, against a pass.", 0, double=0)
    own_calls: int = switch(OWN_CALLS, True)
    good_partner: int = switch(GOOD_PARTNER, False)
    places: int = switch("Guess the hidden cards by a network, and not by expert's rules.", True)
    trust: int = amount(
        "How many deals a network's opinion of a move counts for.", range(4097), 128
    )
    late_tricks: int = amount(
        "In so many last tricks, learned plays the deals out. Before, standard does.",
        range(MOST_TRICKS + 1),
        5,
    )
    late_worlds: int = amount(
        "The most deals in those tricks, where each takes far longer.",
        range(1, MOST_WORLDS + 1),
        64,
    )
    search_send: int = switch(
        "Search for the cards to send, and not only for those to return.", False
    )


class Master(Record):
    trust: int
    late_turn: int
    place: BitNetwork
    learner: Learner
    search: Search
    late_search: Search


@inline
def _odds(log_odds: int) -> float:
    """About e to that power. A library's own would differ between systems."""
    odds: float = 1.0 + clip(log_odds, -_SUREST, _SUREST) / 2 ** (SIGNAL_BITS + 10)
    for _ in range(10):
        odds *= odds
    return odds


@kernel
def place_cards(network: BitNetwork, learner: Learner, lane: Lane, weights: FaceWeights) -> None:
    """Weigh each face for each hidden hand, from the inputs that the learner has just had."""
    evaluate(network, learner.inputs, lane, learner.working)
    for face in range(FACES):
        sorted_face = count(in_order(bit(face), learner.inputs.order[lane]) - 1)
        for hand in range(HIDDEN - 1):
            weights.of[hand, face] = _odds(learner.working.outputs[hand * FACES + sorted_face])
        weights.of[HIDDEN - 1, face] = 1.0


@kernel
def place_for_advice(view: View, master: Master, answers: Answers) -> None:
    describe_cards(view, master.learner, answers)
    place_cards(master.place, master.learner, 0, master.search.sampler.weights)


@inline
def _give_head_starts(view: View, lane: Lane, master: Master, search: Search) -> None:
    learner, per_point = master.learner, PER_TENTH * view.rules.tenths
    for move in range(search.moves.count):
        worth = only_if(move == 0, _LEAD_OF_OWN_GIFT * PER_TENTH)
        if view.phase == CARD:
            face = in_order(move_at(search.moves, move).once, learner.inputs.order[lane])
            worth = learner.worths[lane, count(face - 1)]
        search.head_starts[move] = worth * master.trust // per_point


@kernel
def decide(view: View, master: Master, answers: Answers) -> None:
    """For the exchange and the cards."""
    if view.phase == CARD:
        play(view, master.learner, answers)
    else:
        give(view, master.learner, answers)
    is_late = view.phase == CARD and view.turn >= master.late_turn
    search = master.late_search if is_late else master.search
    for lane in range(LANES):
        if view.asked[lane]:
            list_candidates(view, lane, search, answers)
            if search.moves.count > 1:
                if view.phase == CARD and search.sampler.is_told:
                    place_cards(master.place, master.learner, lane, search.sampler.weights)
                _give_head_starts(view, lane, master, search)
                search_candidates(view, lane, search, answers)
    master.search.effort.searches += master.late_search.effort.searches
    master.search.effort.fallbacks += master.late_search.effort.fallbacks
    master.late_search.effort.searches = master.late_search.effort.fallbacks = 0


def new_master(
    settings: Any, weights: LearnedWeights, learned: Player, standard: Player, rules: Rules
) -> Master:
    """It holds only the addresses of the two players, which must be kept alive."""
    master: Any = Master.new(
        trust=settings.trust,
        late_turn=rules.pack_size - SEATS * settings.late_tricks,
        place=weights.record("place"),
        learner=learned.deciders[CARD].settings,
    )
    for name, worlds in (("search", settings.worlds), ("late_search", settings.late_worlds)):
        of_search = ExpertSettings.new(worlds=worlds, infer=True)
        master[name] = new_search(of_search, standard.deciders, standard, rules)
        master[name].sampler.is_told, master[name].moves.likeness = settings.places, _LIKENESS
    seat_in_playouts(master.late_search, learned)
    return master  # type: ignore[no-any-return]


def deciders(
    settings: Any, weights: LearnedWeights, learned: Player, standard: Player, rules: Rules
) -> list[Decider]:
    """They share one search, so each table needs its own."""
    master = new_master(settings, weights, learned, standard, rules)
    build, uses = decide.built_for(rules.copies), (learned, standard)
    searching = Decider(build, master, uses=uses, effort=master.search.effort)
    call, name_trump, send, *_ = learned.deciders
    return [call, name_trump, searching if settings.search_send else send, searching, searching]


def slowness(settings: Mapping[str, int]) -> int:
    late = settings["late_worlds"] * settings["late_tricks"] ** 2 // 2
    return expert_slowness(settings["worlds"] // 4 + late)
