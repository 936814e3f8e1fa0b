"""Moving a block of hands on by one step, and saying at what stage that leaves each.

A stage is one number: who acts, the phase, and the turn. In the exchange, the turn is how many
cards are chosen.
"""

from typing import Annotated

from pinochle_sim._engine.auction import close_auction
from pinochle_sim._engine.lanes import LANES, Lane, set_cards_in
from pinochle_sim._engine.lineup import Lineup, ask_seats
from pinochle_sim._engine.preset import Preset, start_hands
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import ALL_LEGAL, apply, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.tricks import take_up_play
from pinochle_sim._engine.view import CALL, CARD, DECISIONS, DONE, RETURN, SEND, TRUMP
from pinochle_sim._jit.bits import has_bit, only_if
from pinochle_sim._jit.compile import Long, inline, kernel
from pinochle_sim._jit.structs import Ints, Struct, Structs
from pinochle_sim._learning.environment.encoding import (
    ACTIONS,
    FEATURES,
    Byte,
    take_action,
    write_legal,
    write_observation,
)
from pinochle_sim._learning.environment.kept_hands import Keeping, load, save
from pinochle_sim._rules.cards import no_cards

TURNS, PHASES = 2**13, 8
UNDEALT, CLOSING = 0, (CALL + 2) * TURNS - 1
"""A hand that is `CLOSING` has ended its auction, while others in its block had not."""
LEARNERS = PHASES * TURNS
"""Added to the stage when the learner is on turn. The rest are in the order that they come."""


class HandState(Struct):
    number: Long
    stage: int
    seat: int
    is_done: int
    reward_ns: int
    reward_ew: int


class Stepping(Struct):
    learners: Annotated[Ints, DECISIONS]
    """For each phase, the seats at which the learner decides."""
    stride: Long
    """From the number of one hand to that of the next in its row."""
    preset: Preset
    sheet: Scoresheet


@inline
def stage_of(phase: int, turn: int) -> int:
    return (phase + 1) * TURNS + turn


@kernel
def take_up(
    table: Table, hands: Structs[HandState], keeping: Keeping, phase: int, turn: int
) -> None:
    """Get the hands that have just been loaded ready to go on."""
    view = table.views
    view.phase, view.turn = phase, only_if(phase not in (SEND, RETURN), turn)
    for lane in range(LANES):
        table.live[lane] = table.deciding[lane] = lane < keeping.count
        view.legal[lane] = 0  # These are left from other hands, and are not always written again.
        for row in (view.sent, view.returned, view.with_partner):
            set_cards_in(row, lane, no_cards())
    for lane in range(keeping.count):
        table.hand[lane] = hands[keeping.rows[lane]].number
    if phase == CARD:
        take_up_play(table, table.views.rules)


@inline
def _start_gifts(table: Table) -> None:
    for lane in range(LANES):
        set_cards_in(table.answers.cards, lane, no_cards())


@kernel
def deal(table: Table, stepping: Stepping) -> None:
    start_hands(table, stepping.preset)
    _start_gifts(table)


@kernel
def close(table: Table) -> None:
    close_auction(table)
    table.views.phase, table.views.turn = TRUMP, 0


@kernel
def apply_answers(table: Table) -> int:
    lane = apply(table)
    if lane == ALL_LEGAL:
        _start_gifts(table)
    return lane


@kernel
def ask_bots(table: Table, lineup: Lineup) -> None:
    ask_seats(table, lineup)


@inline
def _finish(stepping: Stepping, lane: Lane, hand: HandState) -> None:
    if not hand.is_done:  # Any further hand in this step is one in which the learner had no move.
        hand.reward_ns = stepping.sheet.score[0, lane]
        hand.reward_ew = stepping.sheet.score[1, lane]
    hand.number, hand.stage, hand.is_done = hand.number + stepping.stride, UNDEALT, 1


@kernel
def settle(
    table: Table,
    stepping: Stepping,
    keeping: Keeping,
    chosen: int,
    hands: Structs[HandState],
    observations: Structs[Byte],
    legal: Structs[Byte],
) -> None:
    """Note each hand's stage, and write what a learner that is on turn sees.

    `chosen` is how many cards of an unfinished gift are in the answers.
    """
    view, is_scored = table.views, False
    if view.phase != DONE:
        observe(table, stepping.learners[view.phase])
    for lane in range(keeping.count):
        row = keeping.rows[lane]
        hand = hands[row]
        if view.phase == CALL and not table.deciding[lane]:
            hand.stage = CLOSING
        elif view.phase == DONE or not table.deciding[lane]:
            if not is_scored:
                score_hands(table, stepping.sheet)
                is_scored = True
            _finish(stepping, lane, hand)
        else:
            hand.stage, hand.seat = stage_of(view.phase, view.turn + chosen), view.seat[lane]
            if has_bit(stepping.learners[view.phase], hand.seat):
                hand.stage += LEARNERS
                write_observation(table, lane, observations, row * FEATURES)
                write_legal(table, lane, legal, row * ACTIONS)


@kernel
def _take_actions(table: Table, keeping: Keeping, actions: Structs[int], turn: int) -> int:
    """Return how many cards of an unfinished gift are then chosen."""
    for lane in range(keeping.count):
        take_action(table, lane, actions[keeping.rows[lane]])
    if table.views.phase in (SEND, RETURN) and turn + 1 < table.views.rules.pass_cards:
        return turn + 1
    apply_answers(table)
    return 0


@inline
def _choose_block(
    by_stage: Structs[int], first: int, hands: Structs[HandState], keeping: Keeping
) -> int:
    """Give the lanes to the next hands that are at one stage, and return that stage."""
    stage, keeping.count = hands[by_stage[first]].stage, 0
    for place in range(first, min(first + LANES, len(by_stage))):
        if hands[by_stage[place]].stage == stage:
            keeping.rows[keeping.count] = by_stage[place]
            keeping.count += 1
    return stage


@kernel
def move_learners(
    by_stage: Structs[int],
    actions: Structs[int],
    table: Table,
    words: Structs[int],
    keeping: Keeping,
    kept: Structs[int],
    stepping: Stepping,
    hands: Structs[HandState],
    observations: Structs[Byte],
    legal: Structs[Byte],
) -> None:
    """One kernel for every block, since calling each step from Python would take as long again."""
    first = 0
    while first < len(by_stage):
        phase, turn = divmod(
            _choose_block(by_stage, first, hands, keeping) - LEARNERS - TURNS, TURNS
        )
        load(kept, keeping, only_if(phase == CARD, turn), 0, words)
        take_up(table, hands, keeping, phase, turn)
        chosen = _take_actions(table, keeping, actions, turn)
        save(words, keeping, phase, turn, kept)
        settle(table, stepping, keeping, chosen, hands, observations, legal)
        first += keeping.count
