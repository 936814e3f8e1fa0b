"""`expert` and `master`, which are two settings of one searching bot.

`master` also has the networks' opinion. One network says where the hidden cards are likely to be.
Those of `learned` choose the cards that are worth trying, and give each a head start. The small
ones play out the last tricks.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from pinochle_sim._bots.learned.decide import OWN_CALLS, PER_TENTH, Learner, worth_of_face
from pinochle_sim._bots.learned.inputs import in_order
from pinochle_sim._bots.learned.network import SIGNAL_BITS, BitNetwork, run_network
from pinochle_sim._bots.learned.weights import LearnedWeights
from pinochle_sim._bots.manners import GOOD_PARTNER
from pinochle_sim._bots.settings import amount, points, switch
from pinochle_sim._engine.lanes import LANES, Lane, set_cards_in
from pinochle_sim._engine.lineup import Decider, Lineup, Player, line_up
from pinochle_sim._engine.view import CALL, CARD, SEND, TRUMP, Answers, View
from pinochle_sim._hands.bid_state import is_partners_alone, state_in
from pinochle_sim._jit.bits import bit, clip, count, only_if, overwrite, pick
from pinochle_sim._jit.compile import call_at, inline, kernel
from pinochle_sim._jit.structs import Struct, address_of
from pinochle_sim._rules.cards import ALL_FACES, FACES, suits_of
from pinochle_sim._rules.decks import MOST_TRICKS
from pinochle_sim._rules.meld import run_faces
from pinochle_sim._rules.options import Options, Rules
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._search.candidates import move_at
from pinochle_sim._search.match_table import MatchTable
from pinochle_sim._search.search import MOST_WORLDS, Search, decide, is_late
from pinochle_sim._search.worlds.constraints import HIDDEN
from pinochle_sim._search.worlds.deal_hidden import FaceWeights
from pinochle_sim._search.worlds.sampler import new_sampler

DECISION_SWITCHES = ("search_call", "search_trump", "search_send", "search_return", "search_play")
_WORLDS, _SOME_WORLDS = (
    "The most deals of the hidden cards that it tries for one decision.",
    range(1, MOST_WORLDS + 1),
)
_LIKENESS = 40
_LEAD_OF_OWN_GIFT = 4
"""In tenths of a counter: how much better than the other gifts the network's is taken to be."""
_SUREST = 5 << SIGNAL_BITS


class ExpertSettings(Struct):
    worlds: int = amount(_WORLDS, _SOME_WORLDS, 128)
    boldness: int = points("Points added to its highest bid on every hand.", 0, double=0)
    good_partner: int = switch(GOOD_PARTNER, False)
    infer: int = switch("Favour the deals that best explain what the others have done.", True)
    hedge: int = switch("In a quarter of the deals, expect opponents to play high cards.", True)
    search_call: int = switch(
        "Search for its calls too. That scores worse than the estimator.", False
    )
    search_trump: int = switch("Search for the trump to name.", True)
    search_send: int = switch("Search for the cards to send.", True)
    search_return: int = switch("Search for the cards to return.", True)
    search_play: int = switch("Search for each card to play.", True)


class MasterSettings(Struct):
    worlds: int = amount(_WORLDS, _SOME_WORLDS, 512)
    boldness: int = points("Points added to the worth of any bid, against a pass.", 0, double=0)
    own_calls: int = switch(OWN_CALLS, True)
    good_partner: int = switch(GOOD_PARTNER, False)
    places: int = switch("Guess the hidden cards by a network, and not by expert's rules.", True)
    trust: int = amount(
        "How many deals a network's opinion of a move counts for.", range(4097), 400
    )
    late_tricks: int = amount(
        "In so many last tricks, small networks play the deals out. Before, standard does.",
        range(MOST_TRICKS + 1),
        5,
    )
    late_worlds: int = amount(
        "The most deals in those tricks, where each takes far longer.",
        _SOME_WORLDS,
        64,
    )
    late_trust: int = amount("The same as trust, in those tricks.", range(4097), 48)
    doubt: int = amount(
        "It tries only the cards that seem within so many tenths of a counter of the best.",
        range(4097),
        12,
    )
    search_send: int = switch("Search for the cards to send.", False)
    search_return: int = switch("Search for the cards to return.", False)


class Opinion(Struct):
    learner: Learner
    trust: int
    late_trust: int
    doubt: int
    place: BitNetwork


@inline
def _odds(log_odds: int) -> float:
    """About e to that power. A library's own would differ between systems."""
    odds: float = 1.0 + clip(log_odds, -_SUREST, _SUREST) / 2 ** (SIGNAL_BITS + 10)
    for _ in range(10):
        odds *= odds
    return odds


@inline
def _place_cards(opinion: Opinion, lane: Lane, weights: FaceWeights) -> None:
    """Weigh each face for each hidden hand, from the inputs that the learner has just had."""
    learner, outputs = opinion.learner, opinion.learner.working.outputs.rows
    learner.working.count, learner.working.lanes[0] = 1, lane
    run_network(opinion.place, learner.inputs, learner.working)
    for face in range(FACES):
        sorted_face = count(in_order(bit(face), learner.inputs.order[lane]) - 1)
        for hand in range(HIDDEN - 1):
            weights.of[hand, face] = _odds(outputs[hand * FACES + sorted_face, 0])
        weights.of[HIDDEN - 1, face] = 1.0


@kernel
def give_opinion(view: View, opinion: Opinion, search: Search) -> None:
    """Give each move its head start, and strike out the cards that are too far behind."""
    learner, lane, per_point = opinion.learner, search.lane, PER_TENTH * view.rules.tenths
    moves, trust = search.moves, pick(is_late(view, search), opinion.late_trust, opinion.trust)
    if view.phase != CARD:
        for move in range(moves.count):
            search.head_starts[move] = only_if(
                move == 0, _LEAD_OF_OWN_GIFT * trust // view.rules.tenths
            )
        return
    listed, best, moves.count = moves.count, worth_of_face(learner, lane, move_at(moves, 0).once), 0
    for move in range(listed):
        card = move_at(moves, move)
        behind = best - worth_of_face(learner, lane, card.once)
        if behind <= opinion.doubt * PER_TENTH:
            set_cards_in(moves.cards, moves.count, card)
            search.head_starts[moves.count] = -behind * trust // per_point
            moves.count += 1
    if moves.count > 1 and search.sampler.is_told:
        _place_cards(opinion, lane, search.sampler.weights)


@kernel
def call_or_take_over(view: View, usual: Lineup, answers: Answers) -> None:
    """An estimator never raises a partner who is alone. But a double run needs its own trump."""
    call_at(usual.decide[CALL, 0], view, usual.settings[CALL, 0], answers)
    for lane in range(LANES):
        state, rules = state_in(view, lane), view.rules
        has_two_runs = suits_of(run_faces(ALL_FACES) & ~state.twice) != ALL_FACES
        takes_over = is_partners_alone(state) & has_two_runs & (state.price <= rules.max_bid)
        answers.choice[lane] = overwrite(takes_over, state.price, answers.choice[lane])


def _new_search(
    usual: Player, standard: Player, worlds: int, odds: MatchTable, rules: Rules, *, infer: bool
) -> Any:
    """It holds only the players' addresses, so they must be kept alive."""
    search: Any = Search.new(usual=line_up([usual] * SEATS), late_turn=rules.pack_size)
    search.early.worlds, search.early.lineup = worlds, line_up([standard] * SEATS)
    search.sampler, search.playouts.table.views.rules = new_sampler(rules, 0, infer=infer), rules
    search.playouts.match_table = odds
    return search


def _searching(search: Any, rules: Rules, uses: object) -> Decider:
    return Decider(decide.built_for(rules.copies), search, uses=uses, counts=search.counts)


def expert(
    settings: Any, odds: MatchTable, usual: Player, standard: Player, options: Options
) -> list[Decider]:
    """Its deciders share one search, so each table needs its own."""
    rules, lineup = options.rules(), line_up([usual] * SEATS)
    calls = Decider(call_or_take_over.built_for(rules.copies), lineup, uses=usual)
    usual = replace(usual, deciders=[calls, *usual.deciders[TRUMP:]])
    search = _new_search(usual, standard, settings.worlds, odds, rules, infer=settings.infer)
    search.playouts.has_beginners = settings.hedge
    searching = _searching(search, rules, (usual, standard))
    each = zip(DECISION_SWITCHES, usual.deciders, strict=True)
    return [searching if settings[name] else plain for name, plain in each]


def master(
    settings: Any,
    weights: LearnedWeights,
    learned: Player,
    quick: Player,
    standard: Player,
    options: Options,
) -> list[Decider]:
    learner, rules = learned.deciders[CARD].settings, options.rules()
    beliefs = {name: settings[name] for name in ("trust", "late_trust", "doubt")}
    opinion = Opinion.new(learner=learner, place=weights.record("place"), **beliefs)
    advises = Decider(cast(Any, give_opinion.built_for(rules.copies)), opinion)
    # Its own moves go through the opinion's learner, so that the opinion has their worths.
    own = [replace(each, settings=opinion.learner) for each in learned.deciders[SEND:]]
    usual = replace(learned, deciders=[*learned.deciders[:SEND], *own])
    search = _new_search(
        usual, standard, settings.worlds, weights.match_table(options), rules, infer=True
    )
    search.opinion, search.opinion_settings = cast(Any, advises.decide).address, address_of(opinion)
    search.late_turn -= SEATS * settings.late_tricks
    search.late.worlds, search.late.lineup = settings.late_worlds, line_up([quick] * SEATS)
    search.sampler.is_told, search.moves.likeness = settings.places, _LIKENESS
    searching = _searching(search, rules, (advises, usual, learned, quick, standard))
    call, name_trump, *plain, _ = learned.deciders
    wanted = settings.search_send, settings.search_return
    gifts = (searching if searches else own for searches, own in zip(wanted, plain, strict=True))
    return [call, name_trump, *gifts, searching]


def slowness(settings: Mapping[str, int]) -> int:
    """A decision takes at least one block of the engine, however few the worlds."""
    worlds = settings["worlds"]
    if "late_worlds" in settings:
        worlds = worlds // 4 + settings["late_worlds"] * settings["late_tricks"] ** 2 // 2
    return 16 * max(worlds, 32)
