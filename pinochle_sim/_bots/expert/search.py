"""The search: every move is tried in the same worlds, and those that fall behind are dropped."""

from collections.abc import Sequence
from typing import Annotated, Any

from pinochle_sim._bots.expert.candidates import MOST_MOVES, Moves, list_moves, move_at
from pinochle_sim._bots.expert.card_weights import PERCENT, SIGN_PERCENT
from pinochle_sim._bots.expert.playouts import Contenders, Playouts, enter_all, play_contenders
from pinochle_sim._bots.expert.sampler import (
    FEWEST_DRAWS,
    MOST_DRAWS,
    Sampler,
    sample,
    start_sampling,
)
from pinochle_sim._bots.expert.settings import DECISION_SWITCHES, ExpertSettings
from pinochle_sim._bots.moves import move_in
from pinochle_sim._engine.lanes import LANES, Lane, set_cards_in
from pinochle_sim._engine.lineup import Decider, Effort, Player, extent_read_by, line_up
from pinochle_sim._engine.view import CALL, DECISIONS, RETURN, SEND, Answers, View
from pinochle_sim._jit.bits import clip, narrow, only_if, pick
from pinochle_sim._jit.compile import Index, call_at, inline, kernel
from pinochle_sim._jit.records import Ints, Record, address_of
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import EW, NS, SEATS

_MATCH_BONUS = 100
"""In counters: what it is worth to win the match with this hand, or what it costs to lose it."""

_FIRST_ROUND = 16
"""Every move gets at least so many worlds. Each later round adds half as many again."""
_FEWEST_WORLDS = 8
_FEWEST_GIFTS = 8


class Search(Record):
    """The search's working memory. Nothing in it carries over from one decision to the next."""

    settings: ExpertSettings
    usual: Annotated[Ints, DECISIONS, "int64"]
    usual_settings: Annotated[Ints, DECISIONS, "int64"]
    """What it would do without search, by address."""
    effort: Effort
    bonus: int
    moves: Moves
    contenders: Contenders
    totals: Annotated[Ints, MOST_MOVES, "int64"]
    """Each move's worth, summed over the worlds so far."""
    head_starts: Annotated[Ints, MOST_MOVES]
    """What those sums start from."""
    sampler: Sampler
    playouts: Playouts


@inline
def match_bonus(view: View, lane: Lane) -> int:
    """Separate hands are played at 0-0, and only their points count."""
    in_match = view.score[NS, lane] != 0 or view.score[EW, lane] != 0
    return only_if(in_match, _MATCH_BONUS * view.rules.counter)


@inline
def _worth(search: Search, world: Index, move: Index) -> int:
    results = search.playouts.results
    net = results.ours[move, world] - results.theirs[move, world]
    return net + search.bonus * results.match[move, world]


@inline
def _play_round(view: View, lane: Lane, search: Search, start: int, stop: int) -> int:
    """Play the contenders in some more worlds, and return the move that then leads."""
    contenders, leader = search.contenders, search.contenders.moves[0]
    play_contenders(
        view, lane, search.sampler.worlds, (start, stop), search.moves, contenders, search.playouts
    )
    for entry in range(contenders.count):
        move = contenders.moves[entry]
        for world in range(start, stop):
            search.totals[move] += _worth(search, world, move)
        leader = pick(search.totals[move] > search.totals[leader], move, leader)
    return leader


@inline
def _drop_the_beaten(search: Search, leader: int, worlds: int) -> None:
    """Drop each move that trails by about 1.4 standard errors, or has never differed at all."""
    contenders, left = search.contenders, 0
    for entry in range(contenders.count):
        move, squares = contenders.moves[entry], 0
        for world in range(worlds):
            squares += (_worth(search, world, leader) - _worth(search, world, move)) ** 2
        if move == leader or (search.totals[leader] - search.totals[move]) ** 2 < 2 * squares:
            contenders.moves[left] = move
            left += 1
    contenders.count = left


@inline
def _best_move(view: View, lane: Lane, search: Search) -> int:
    """The best of the moves, or the first if too few worlds can be found."""
    contenders, budget, done, leader = (
        search.contenders,
        search.settings.worlds,
        narrow(0),
        narrow(0),
    )
    search.bonus = match_bonus(view, lane)
    enter_all(contenders, search.moves)
    for move in range(contenders.count):
        search.totals[move] = search.head_starts[move]
    while contenders.count > 1 and done < budget:
        # A block costs the same however few of its lanes are used, so a round fills its last.
        blocks = (contenders.count * max(done // 2, _FIRST_ROUND) + LANES - 1) // LANES
        wanted = min(done + blocks * LANES // contenders.count, budget)
        found = sample(view, lane, search.sampler, wanted)
        if found < min(wanted, _FEWEST_WORLDS):
            search.effort.fallbacks += 1
            break
        leader, done = _play_round(view, lane, search, done, found), found
        if found < wanted:
            break
        _drop_the_beaten(search, leader, done)
    return leader


@inline
def ask_usual(view: View, search: Search, answers: Answers) -> None:
    call_at(search.usual[view.phase], view, search.usual_settings[view.phase], answers)


@inline
def list_candidates(view: View, lane: Lane, search: Search, answers: Answers) -> None:
    """The move that is in the answers comes first."""
    # Returns differ widely, so many are worth a look. Sends differ little, and need more worlds.
    gifts = clip(
        search.settings.worlds // pick(view.phase == SEND, 8, 2), _FEWEST_GIFTS, MOST_MOVES
    )
    list_moves(view, lane, move_in(answers, lane, view.phase), gifts, search.moves)


@kernel
def search_candidates(view: View, lane: Lane, search: Search, answers: Answers) -> None:
    if search.moves.count == 1:
        return
    search.effort.searches += 1
    if not start_sampling(view, lane, search.sampler, search.playouts.table):
        search.effort.fallbacks += 1
        return
    best = move_at(search.moves, _best_move(view, lane, search))
    if view.phase in (SEND, RETURN):
        set_cards_in(answers.cards, lane, best)
    else:
        answers.choice[lane] = best.once


@kernel
def decide(view: View, search: Search, answers: Answers) -> None:
    ask_usual(view, search, answers)
    for lane in range(LANES):
        if view.asked[lane]:
            list_candidates(view, lane, search, answers)
            search_candidates(view, lane, search, answers)


def new_search(settings: Any, usual: Sequence[Decider], standard: Player, rules: Rules) -> Search:
    """It holds only the addresses of `usual` and `standard`, which must be kept alive."""
    search: Any = Search.new(settings=settings)
    for phase, decider in enumerate(usual):
        compiled: Any = decider.decide
        search.usual[phase] = compiled.address
        search.usual_settings[phase] = address_of(decider.settings)
    search.playouts.table.views.rules = rules
    seat_in_playouts(search, standard)
    search.playouts.hedge, sampler = settings.hedge, search.sampler
    sampler.infer, sampler.standard = settings.infer, standard.deciders[CALL].settings
    sampler.draws = clip(settings.worlds // 8, FEWEST_DRAWS, MOST_DRAWS)
    sampler.card_weights.percent = PERCENT
    sampler.card_weights.sign_percent = SIGN_PERCENT[rules.copies]
    return search  # type: ignore[no-any-return]


def seat_in_playouts(search: Any, player: Player) -> None:
    """At all four seats. It must be compiled, read no history of the play, and be kept alive."""
    search.playouts.lineup = line_up([player] * SEATS)
    search.playouts.table.extent = extent_read_by([player])


def deciders(
    settings: Any, usual: Sequence[Decider], standard: Player, rules: Rules
) -> list[Decider]:
    """They share one search, so each table needs its own."""
    search = new_search(settings, usual, standard, rules)
    build = decide.built_for(rules.copies)
    searching = Decider(build, search, uses=(usual, standard), effort=search.effort)
    each = zip(DECISION_SWITCHES, usual, strict=True)
    return [searching if settings[switch] else plain for switch, plain in each]
