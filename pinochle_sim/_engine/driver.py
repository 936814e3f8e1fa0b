"""Four players working through a range of hands or matches at one table."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NoReturn

import numpy as np

from pinochle_sim._engine.faults import BotError, engine_fault, illegal_decision, raised_by
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import (
    Decider,
    Player,
    can_skip_raises,
    extent_read_by,
    line_up,
    passes,
)
from pinochle_sim._engine.preset import Preset
from pinochle_sim._engine.schedule import (
    ILLEGAL,
    Schedule,
    Sources,
    end_block,
    play_blocks,
    start_block,
)
from pinochle_sim._engine.steps import ALL_LEGAL, accept, apply, observe
from pinochle_sim._engine.table import Table, new_table
from pinochle_sim._engine.view import DECISIONS, DONE, TRUMP, Answers
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import Seats


class Driver:
    def __init__(
        self,
        rules: Rules,
        seated: Sequence[Player],
        seed: int,
        numbers: range,
        *,
        matches: bool,
        preset: Preset | None = None,
        keeps_history: bool = False,
        dealt_in: Array | None = None,
    ) -> None:
        """`dealt_in` gives, for each separate hand, the match whose deal it takes."""
        self._sources = Sources.array(0 if dealt_in is None else -(-len(dealt_in) // LANES))
        if dealt_in is not None:
            self._sources["match"] = np.resize(dealt_in, self._sources["match"].shape)
        self.table = new_table(rules, seed)
        self.table.extent = extent_read_by(seated)
        self.table.keeps_history = keeps_history
        self.table.skips_raises = can_skip_raises(seated) and not keeps_history
        self._seated = seated
        self._schedule = Schedule.new(matches=matches, next=numbers.start, stop=numbers.stop)
        if preset is not None:
            self._schedule.preset = preset
        self._lineup = line_up(seated)

    def play(self, sheets: Array) -> Array:
        """Play on into `sheets`, and return those filled: none once the range is finished."""
        table, schedule = self.table, self._schedule
        if self._lineup is not None:
            try:
                filled = play_blocks(table, self._lineup, schedule, self._sources, sheets)
            except Exception as error:
                self._find_who_raised(error)
            if filled == ILLEGAL:
                with blaming_bots(table, self._seated, in_match=schedule.matches):
                    raise illegal_decision(table, apply(table))
            return sheets[:filled]
        if not start_block(table, schedule, self._sources):
            return sheets[:0]
        play_out_in_python(table, self._seated, in_match=schedule.matches)
        end_block(table, schedule, sheets[0])
        return sheets[:1]

    def _find_who_raised(self, error: Exception) -> NoReturn:
        """If a user's bot raised it, it comes up again when that bot is asked, with its lane."""
        table, schedule = self.table, self._schedule
        if schedule.in_block and table.views.phase != DONE:
            deciders = passes(self._seated, table.views.phase)
            users = {each: seats for each, seats in deciders.items() if each.source}
            with blaming_bots(table, self._seated, in_match=schedule.matches):
                ask_in_python(table, users, Answers.new())
        raise engine_fault(table, error) from error

    def effort(self) -> Counter[str]:
        """The bots' searches so far, and their fallbacks."""
        counts: Counter[str] = Counter()
        for decider in {decider for player in self._seated for decider in player.deciders}:
            if (own := decider.counts) is not None:
                counts.update(searches=int(own.searches), fallbacks=int(own.fallbacks))
        return +counts


def play_out_in_python(
    table: Table,
    seated: Sequence[Player],
    *,
    in_match: bool = False,
    overrule: Callable[[], None] | None = None,
) -> None:
    """The steps of `play_out`, for plain Python bots. `overrule` may change a call or a trump."""
    view, answers = table.views, Answers.new()
    deciders = [passes(seated, phase) for phase in range(DECISIONS)]
    with blaming_bots(table, seated, in_match=in_match):
        while view.phase != DONE:
            ask_in_python(table, deciders[view.phase], answers)
            if view.phase <= TRUMP and overrule:
                overrule()
            lane = apply(table)
            if lane != ALL_LEGAL:
                raise illegal_decision(table, lane)


def ask_in_python(table: Table, deciders: Mapping[Decider, Seats], answers: Answers) -> None:
    view = table.views
    for decider, seats in deciders.items():
        observe(table, seats)
        try:
            decider.decide(view, decider.settings, answers)
        except BotError:
            raise
        except Exception as error:
            raise raised_by(decider, view, error) from error
        accept(table, answers)


@contextmanager
def blaming_bots(table: Table, seated: Sequence[Player], *, in_match: bool) -> Iterator[None]:
    try:
        yield
    except BotError as fault:
        raise fault.explained(table, seated, in_match=in_match) from fault.__cause__
