"""Four players working through a range of hands or matches at one table."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pinochle_sim._engine.faults import Blunder, illegal_decision, raised_by
from pinochle_sim._engine.lineup import Player, line_up, passes
from pinochle_sim._engine.schedule import Schedule, end_block, play_blocks, start_block
from pinochle_sim._engine.steps import ALL_LEGAL, accept, apply, observe
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import DECISIONS, DONE, Answers
from pinochle_sim._rules.options import Rules


class Sitting:
    def __init__(
        self, rules: Rules, seated: Sequence[Player], seed: int, numbers: range, *, matches: bool
    ) -> None:
        self.table = new_table(rules, seed)
        self._seated = seated
        self._lineup = line_up(seated)
        self._schedule = Schedule.new(matches=matches, next=numbers.start, stop=numbers.stop)

    def play(self, sheets: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
        """Play on into `sheets`, and return those filled: none once the range is finished."""
        table, schedule = self.table, self._schedule
        if self._lineup is not None:
            try:
                play_blocks(table, self._lineup, schedule, sheets)
            except Exception:
                if not schedule.in_block:  # Else it is a bot's, and comes up again below.
                    raise
            if not schedule.in_block:
                return sheets[: schedule.filled]
        elif not start_block(table, schedule):
            return sheets[:0]
        else:
            schedule.filled = 0

        # The same steps from Python: for bots written in it, and to explain a compiled bot's fault.
        try:
            self._play_out()
        except Blunder as blunder:
            error = blunder.explained(table, self._seated, in_match=schedule.matches)
            raise error from blunder.__cause__
        end_block(table, schedule, sheets[schedule.filled])
        return sheets[: schedule.filled]

    def _play_out(self) -> None:
        table, view, answers = self.table, self.table.views, Answers.new()
        deciders = [passes(self._seated, phase) for phase in range(DECISIONS)]
        while view.phase != DONE:
            for decider, seats in deciders[view.phase].items():
                observe(table, seats)
                try:
                    decider.decide(view, decider.settings, answers)
                except Blunder:
                    raise
                except Exception as error:
                    raise raised_by(decider, view, error) from error
                accept(table, answers)
            lane = apply(table)
            if lane != ALL_LEGAL:
                raise illegal_decision(table, lane)
