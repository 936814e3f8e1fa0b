"""The search: the moves race over the same worlds, and those that fall behind drop out."""

from collections.abc import Sequence
from typing import Annotated, Any

from pinochle_sim._bots.expert.candidates import MOST_MOVES, Moves, list_moves, move_at
from pinochle_sim._bots.expert.card_weights import PERCENT, TELL_PERCENT
from pinochle_sim._bots.expert.playouts import Field, Playouts, enter_all, play_field
from pinochle_sim._bots.expert.sampler import (
    FEWEST_DRAWS,
    MOST_DRAWS,
    Sampler,
    sample,
    start_sampling,
)
from pinochle_sim._bots.expert.settings import DECISION_SWITCHES, Settings
from pinochle_sim._bots.moves import move_in
from pinochle_sim._engine.lanes import LANES, Lane, set_cards_in
from pinochle_sim._engine.lineup import Decider, Effort, Player, line_up
from pinochle_sim._engine.view import CALL, DECISIONS, RETURN, SEND, Answers, View
from pinochle_sim._jit.bits import clip, narrow, only_if, pick
from pinochle_sim._jit.compile import call_at, inline, kernel
from pinochle_sim._jit.records import Ints, Record, address_of
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import EW, NS, SEATS

_MATCH_BONUS = 1000
"""What it is worth to win the match with this hand, beyond the points; and to lose it, the cost."""

_FIRST_HEAT = 16
"""Every move gets at least so many worlds. Each later heat adds half as many again."""
_FEWEST_WORLDS = 8
_FEWEST_GIFTS = 8


class Mind(Record):
    """Room to think in. Nothing in it carries over from one decision to the next."""

    settings: Settings
    usual: Annotated[Ints, DECISIONS, "int64"]
    usual_settings: Annotated[Ints, DECISIONS, "int64"]
    """What it would do without search, by address."""
    effort: Effort
    bonus: int
    moves: Moves
    field: Field
    totals: Annotated[Ints, MOST_MOVES, "int64"]
    """Each move's worth, summed over the worlds so far."""
    sampler: Sampler
    playouts: Playouts


@inline
def match_bonus(view: View, lane: Lane) -> int:
    """Separate hands are played at 0-0, and only their points count."""
    return only_if(view.score[NS, lane] != 0 or view.score[EW, lane] != 0, _MATCH_BONUS)


@inline
def _worth(mind: Mind, world: int, move: int) -> int:
    results = mind.playouts.results
    net = results.ours[world, move] - results.theirs[world, move]
    return net + mind.bonus * results.match[world, move]


@inline
def _run_heat(view: View, lane: Lane, mind: Mind, start: int, stop: int) -> int:
    """Play the field in some more worlds, and return the move that then leads."""
    field, leader = mind.field, mind.field.moves[0]
    play_field(view, lane, mind.sampler.worlds, (start, stop), mind.moves, field, mind.playouts)
    for entry in range(field.count):
        move = field.moves[entry]
        for world in range(start, stop):
            mind.totals[move] += _worth(mind, world, move)
        leader = pick(mind.totals[move] > mind.totals[leader], move, leader)
    return leader


@inline
def _drop_the_beaten(mind: Mind, leader: int, worlds: int) -> None:
    """Drop each move that trails by about 1.4 standard errors, or has never differed at all."""
    field, left = mind.field, 0
    for entry in range(field.count):
        move, squares = field.moves[entry], 0
        for world in range(worlds):
            squares += (_worth(mind, world, leader) - _worth(mind, world, move)) ** 2
        if move == leader or (mind.totals[leader] - mind.totals[move]) ** 2 < 2 * squares:
            field.moves[left] = move
            left += 1
    field.count = left


@inline
def _race(view: View, lane: Lane, mind: Mind) -> int:
    """The best of the moves, or the first if too few worlds can be found."""
    field, budget, done, leader = mind.field, mind.settings.worlds, narrow(0), narrow(0)
    mind.bonus = match_bonus(view, lane)
    enter_all(field, mind.moves)
    for move in range(field.count):
        mind.totals[move] = 0
    while field.count > 1 and done < budget:
        # A block costs the same however few of its lanes are used, so a heat fills its last.
        blocks = (field.count * max(done // 2, _FIRST_HEAT) + LANES - 1) // LANES
        wanted = min(done + blocks * LANES // field.count, budget)
        found = sample(view, lane, mind.sampler, wanted)
        if found < min(wanted, _FEWEST_WORLDS):
            mind.effort.fallbacks += 1
            break
        leader, done = _run_heat(view, lane, mind, done, found), found
        if found < wanted:
            break
        _drop_the_beaten(mind, leader, done)
    return leader


@inline
def ask_usual(view: View, mind: Mind, answers: Answers) -> None:
    call_at(mind.usual[view.phase], view, mind.usual_settings[view.phase], answers)


@inline
def _search(view: View, lane: Lane, mind: Mind, answers: Answers) -> None:
    # Returns differ widely, so many are worth a look. Sends differ little, and need more worlds.
    gifts = clip(mind.settings.worlds // pick(view.phase == SEND, 8, 2), _FEWEST_GIFTS, MOST_MOVES)
    list_moves(view, lane, move_in(answers, lane, view.phase), gifts, mind.moves)
    if mind.moves.count == 1:
        return
    mind.effort.searches += 1
    if not start_sampling(view, lane, mind.sampler, mind.playouts.table):
        mind.effort.fallbacks += 1
        return
    best = move_at(mind.moves, _race(view, lane, mind))
    if view.phase in (SEND, RETURN):
        set_cards_in(answers.cards, lane, best)
    else:
        answers.choice[lane] = best.once


@kernel
def decide(view: View, mind: Mind, answers: Answers) -> None:
    ask_usual(view, mind, answers)
    for lane in range(LANES):
        if view.asked[lane]:
            _search(view, lane, mind, answers)


def new_mind(settings: Any, usual: Sequence[Decider], standard: Player, rules: Rules) -> Mind:
    """It holds only the addresses of `usual` and `standard`, which must be kept alive."""
    mind: Any = Mind.new(settings=settings)
    for phase, decider in enumerate(usual):
        compiled: Any = decider.decide
        mind.usual[phase] = compiled.address
        mind.usual_settings[phase] = address_of(decider.settings)
    mind.playouts.lineup, mind.playouts.table.views.rules = line_up([standard] * SEATS), rules
    mind.playouts.hedge, sampler = settings.hedge, mind.sampler
    sampler.infer, sampler.standard = settings.infer, standard.deciders[CALL].settings
    sampler.draws = clip(settings.worlds // 8, FEWEST_DRAWS, MOST_DRAWS)
    sampler.leanings.percent, sampler.leanings.tell_percent = PERCENT, TELL_PERCENT
    return mind  # type: ignore[no-any-return]


def deciders(
    settings: Any, usual: Sequence[Decider], standard: Player, rules: Rules
) -> list[Decider]:
    """They share one mind, so each table needs its own."""
    mind = new_mind(settings, usual, standard, rules)
    searching = Decider(decide, mind, uses=(usual, standard), effort=mind.effort)
    each = zip(DECISION_SWITCHES, usual, strict=True)
    return [searching if settings[switch] else plain for switch, plain in each]
