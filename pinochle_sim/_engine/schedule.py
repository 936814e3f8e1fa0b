"""Feeding numbered hands or matches through the lanes, block after block."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pinochle_sim._engine.deal import deal
from pinochle_sim._engine.faults import illegal_decision
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Lineup, Player, line_up, play_out
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import ALL_LEGAL, begin
from pinochle_sim._engine.table import Table
from pinochle_sim._jit.bits import only_if
from pinochle_sim._jit.compile import Long, inline, kernel
from pinochle_sim._jit.records import Record, Records
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.scoring import UNDECIDED
from pinochle_sim._rules.seats import SIDES


class Schedule(Record):
    """The numbers that have yet to enter a lane."""

    matches: bool
    next: Long
    stop: Long
    fault: int


@inline
def _seat_hands(table: Table, schedule: Schedule) -> bool:
    first = schedule.next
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
                table.views.score[side, lane] = 0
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
def play_blocks(
    table: Table, lineup: Lineup, schedule: Schedule, sheets: Records[Scoresheet]
) -> int:
    """Fill a scoresheet for each block, until the sheets or the schedule run out. Count them."""
    for block in range(len(sheets)):
        if not (
            _seat_matches(table, schedule) if schedule.matches else _seat_hands(table, schedule)
        ):
            return block
        deal(table)
        begin(table)
        schedule.fault = play_out(table, lineup)
        if schedule.fault != ALL_LEGAL:
            return block
        score_hands(table, sheets[block])
        if schedule.matches:
            _carry_forward(table, sheets[block])
    return len(sheets)


class Sitting:
    """Four players working through a range of hands or matches at one table."""

    def __init__(
        self, rules: Rules, seated: Sequence[Player], seed: int, numbers: range, *, matches: bool
    ) -> None:
        self.table = Table.new(seed=np.uint64(seed).view(np.int64))
        self.table.views.rules = rules
        self._seated = seated
        self._lineup = line_up(seated)
        self._schedule = Schedule.new(
            matches=matches, next=numbers.start, stop=numbers.stop, fault=ALL_LEGAL
        )

    def play(self, sheets: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
        """Play on into `sheets`, and return those filled: none once the range is finished."""
        schedule = self._schedule
        filled = play_blocks(self.table, self._lineup, schedule, sheets)
        if schedule.fault != ALL_LEGAL:
            raise illegal_decision(
                self.table, schedule.fault, self._seated, in_match=schedule.matches
            )
        return sheets[:filled]
