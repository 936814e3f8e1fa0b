"""Keeping hands that are at different stages, and bringing those at one stage to a table.

The engine's lanes move in lockstep, and an environment's hands do not. So each hand is kept as a
row of numbers, and is copied to a lane only for its next step.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, CARD
from pinochle_sim._jit.bits import as_index
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Array, Structs, address_of, as_array
from pinochle_sim._rules.cards import Cards
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS

_OF_TABLE = ("has_trump", "luck", "notes")
_OF_VIEW = (
    *("seat", "dealer", "bid", "bidder", "passed", "have_bid", "bid_after", "call_count", "trump"),
    *("meld", "led", "winning", "winner", "trick_points", "counters", "tricks", "lacks"),
)


@kernel
def _load(
    kept: Structs[int],
    starts: Structs[int],
    columns: Structs[int],
    places: Structs[int],
    words: Structs[int],
) -> None:
    for lane in range(len(starts)):
        for each in range(len(columns)):
            words[as_index(places[each] + lane)] = kept[as_index(starts[lane] + columns[each])]


@kernel
def _save(
    words: Structs[int],
    starts: Structs[int],
    columns: Structs[int],
    places: Structs[int],
    kept: Structs[int],
) -> None:
    for lane in range(len(starts)):
        for each in range(len(columns)):
            kept[as_index(starts[lane] + columns[each])] = words[as_index(places[each] + lane)]


class KeptHands:
    def __init__(self, table: Table, options: Options, hands: int) -> None:
        whole: Any = table
        view, deck = whole.views, options.deck
        cards = (
            whole.hands,
            whole.sent,
            whole.returned,
            whole.answers.cards,
            view.shown,
            view.played,
        )
        facts = [*(whole[name] for name in _OF_TABLE), *(view[name] for name in _OF_VIEW)]
        facts += [each[copy] for each in cards for copy in Cards._fields[: deck.copies]]
        self._table, self._words = table, as_array(table).view(np.int32)
        histories = (
            view.plays[: deck.pack_size],
            view.leaders,
            view.calls[: len(options.bids) + SEATS],
        )
        groups = [[*self._places_of(*facts)], *([*self._places_of(each)] for each in histories)]
        self._places = np.array([place for group in groups for place in group], np.int32)
        ends = np.cumsum([len(group) for group in groups])
        self._facts, self._plays, self._leaders, self._calls = np.split(
            np.arange(ends[-1]), ends[:-1]
        )
        self._kept = np.zeros(hands * len(self._places), np.int32)
        self._to_load, self._to_save = cache(self._columns_to_load), cache(self._columns_to_save)
        self._most_calls = 0

    @property
    def contents(self) -> tuple[Array, int]:
        return self._kept, self._most_calls

    @contents.setter
    def contents(self, contents: tuple[Array, int]) -> None:
        self._kept[:], self._most_calls = contents

    def load(self, rows: Array, phase: int, turn: int, *, with_history: bool) -> None:
        """Without the history, it has only the cards of the present trick."""
        columns = self._to_load(turn * (phase == CARD), self._most_calls if with_history else None)
        _load(self._kept, rows * len(self._places), *columns, self._words)

    def save(self, rows: Array, phase: int, turn: int) -> None:
        """After a move that was made in that phase and turn."""
        self._most_calls = max(self._most_calls, (turn + 1) * (phase == CALL))
        _save(self._words, rows * len(self._places), *self._to_save(phase, turn), self._kept)

    def _places_of(self, *fields: Array) -> Iterator[int]:
        """Where each of their rows starts among the table's words."""
        for field in fields:
            start = (field.ctypes.data - address_of(self._table)) // field.itemsize
            yield from range(start, start + field.size, LANES)

    def _columns_to_load(self, played: int, calls: int | None) -> tuple[Array, Array]:
        if calls is None:
            return self._with_places(self._plays[played - played % SEATS : played])
        leaders = self._leaders[: played // SEATS + 1]
        return self._with_places(self._plays[:played], leaders, self._calls[:calls])

    def _columns_to_save(self, phase: int, turn: int) -> tuple[Array, Array]:
        if phase == CARD:
            return self._with_places(
                self._plays[[turn]], self._leaders[[turn // SEATS]][: turn % SEATS == 0]
            )
        return self._with_places(self._calls[[turn]][: phase == CALL])

    def _with_places(self, *history: Array) -> tuple[Array, Array]:
        columns = np.concatenate([self._facts, *history]).astype(np.int32)
        return columns, self._places[columns]
