"""Feeding numbered hands or matches through the lanes, block after block."""

from pinochle_sim._engine.lanes import LANES, LongRow
from pinochle_sim._engine.lineup import Lineup, play_out
from pinochle_sim._engine.preset import Preset, start_hands
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.table import Table
from pinochle_sim._jit.bits import only_if
from pinochle_sim._jit.compile import Long, inline, kernel
from pinochle_sim._jit.structs import Struct, Structs
from pinochle_sim._rules.scoring import UNDECIDED
from pinochle_sim._rules.seats import SIDES

ILLEGAL = -1
"""What `play_blocks` returns if it stopped at an illegal decision."""


class Schedule(Struct):
    """The numbers that have yet to enter a lane."""

    matches: bool
    next: Long
    stop: Long
    blocks: Long
    """How many blocks of separate hands have been dealt."""
    in_block: bool
    """Whether a block is dealt and not yet scored."""
    preset: Preset


class Sources(Struct):
    """For a block of separate hands, the match in which each is dealt, where that is not 0."""

    match: LongRow


@kernel
def _take_matches(table: Table, sources: Sources) -> None:
    for lane in range(LANES):
        table.match[lane] = sources.match[lane]


@inline
def _seat_hands(table: Table, schedule: Schedule, sources: Structs[Sources]) -> bool:
    first = schedule.next
    if schedule.blocks < len(sources):
        _take_matches(table, sources[schedule.blocks])
    schedule.blocks += 1
    for lane in range(LANES):
        table.hand[lane] = first + lane
        table.live[lane] = only_if(first + lane < schedule.stop, 1)
    schedule.next += LANES
    return first < schedule.stop


@inline
def _seat_matches(table: Table, schedule: Schedule) -> bool:
    """Start a new match in each free lane. Return whether any lane is in use."""
    in_use = False
    for lane in range(LANES):
        if not table.live[lane] and schedule.next < schedule.stop:
            table.live[lane], table.match[lane], table.hand[lane] = 1, schedule.next, 0
            for side in range(SIDES):
                table.views.score[side, lane] = schedule.preset.score[side]
            schedule.next += 1
        in_use |= table.live[lane] != 0
    return in_use


@inline
def _carry_forward(table: Table, sheet: Scoresheet) -> None:
    for lane in range(LANES):
        table.live[lane] = only_if(sheet.outcome[lane] == UNDECIDED, table.live[lane])
        table.hand[lane] += 1
        for side in range(SIDES):
            table.views.score[side, lane] = sheet.totals[side, lane]


@kernel
def start_block(table: Table, schedule: Schedule, sources: Structs[Sources]) -> bool:
    """Start the next block, unless the schedule has run out."""
    if schedule.matches:
        schedule.in_block = _seat_matches(table, schedule)
    else:
        schedule.in_block = _seat_hands(table, schedule, sources)
    if schedule.in_block:
        start_hands(table, schedule.preset)
    return schedule.in_block


@kernel
def end_block(table: Table, schedule: Schedule, sheet: Scoresheet) -> None:
    score_hands(table, sheet)
    if schedule.matches:
        _carry_forward(table, sheet)
    schedule.in_block = False


@kernel
def play_blocks(
    table: Table,
    lineup: Lineup,
    schedule: Schedule,
    sources: Structs[Sources],
    sheets: Structs[Scoresheet],
) -> int:
    """Fill a scoresheet for each block until either runs out, and say how many."""
    filled = 0
    while filled < len(sheets) and start_block(table, schedule, sources):
        if not play_out(table, lineup):
            return ILLEGAL
        end_block(table, schedule, sheets[filled])
        filled += 1
    return filled
