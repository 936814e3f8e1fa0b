"""Keeping hands that are at different stages, and bringing those at one stage to a table.

The engine's lanes move in lockstep, and an environment's hands do not. So each hand is kept as a
row of numbers, and is copied to a lane only for its next step.
"""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np

from pinochle_sim._engine.lanes import LANES, Row
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, CARD, MAX_CALLS
from pinochle_sim._jit.bits import as_index, only_if
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Array, Ints, Struct, Structs, address_of, as_array
from pinochle_sim._rules.cards import Cards
from pinochle_sim._rules.decks import MOST_CARDS, MOST_TRICKS
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS

_OF_TABLE = ("has_trump", "luck", "notes")
_OF_VIEW = (
    *("seat", "dealer", "bid", "bidder", "passed", "have_bid", "bid_after", "call_count", "trump"),
    *("meld", "led", "winning", "winner", "trick_points", "counters", "tricks", "lacks"),
)


_MOST_FACTS = 256


class Keeping(Struct):
    """Where a kept hand's numbers belong on the table, and which hands are there now."""

    plays: int
    leaders: int
    calls: int
    width: int
    """The column at which each history starts, after the facts, and the one at which all end."""
    most_calls: int
    """In any auction so far."""
    count: int
    rows: Row
    places: Annotated[Ints, _MOST_FACTS + MOST_CARDS + MOST_TRICKS + MAX_CALLS]
    """For each column, its first lane among the table's words."""


@kernel
def _load(
    kept: Structs[int], keeping: Keeping, first: int, count: int, words: Structs[int]
) -> None:
    for lane in range(keeping.count):
        start = keeping.rows[lane] * keeping.width
        for column in range(as_index(first), as_index(first + count)):
            words[as_index(keeping.places[column] + lane)] = kept[as_index(start + column)]


@kernel
def _save(
    words: Structs[int], keeping: Keeping, first: int, count: int, kept: Structs[int]
) -> None:
    for lane in range(keeping.count):
        start = keeping.rows[lane] * keeping.width
        for column in range(as_index(first), as_index(first + count)):
            kept[as_index(start + column)] = words[as_index(keeping.places[column] + lane)]


@kernel
def load(
    kept: Structs[int], keeping: Keeping, played: int, with_history: int, words: Structs[int]
) -> None:
    """Without the history, it has only the cards of the present trick."""
    skipped = only_if(not with_history, played - played % SEATS)
    _load(kept, keeping, 0, keeping.plays, words)
    _load(kept, keeping, keeping.plays + skipped, played - skipped, words)
    if with_history:
        _load(kept, keeping, keeping.leaders, played // SEATS + 1, words)
        _load(kept, keeping, keeping.calls, keeping.most_calls, words)


@kernel
def save(words: Structs[int], keeping: Keeping, phase: int, turn: int, kept: Structs[int]) -> None:
    """After a move that was made in that phase and turn."""
    _save(words, keeping, 0, keeping.plays, kept)
    if phase == CALL:
        keeping.most_calls = max(keeping.most_calls, turn + 1)
        _save(words, keeping, keeping.calls + turn, 1, kept)
    elif phase == CARD:
        _save(words, keeping, keeping.plays + turn, 1, kept)
        _save(words, keeping, keeping.leaders + turn // SEATS, int(turn % SEATS == 0), kept)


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
        self._table, self.words = table, as_array(table).view(np.int32)
        histories = (
            view.plays[: deck.pack_size],
            view.leaders,
            view.calls[: len(options.bids) + SEATS],
        )
        groups = [[*self._places_of(*facts)], *([*self._places_of(each)] for each in histories)]
        plays, leaders, calls, width = np.cumsum([len(group) for group in groups]).tolist()
        keeping: Any = Keeping.new(plays=plays, leaders=leaders, calls=calls, width=width)
        keeping.places[:width], self.keeping = np.concatenate(groups), keeping
        self.numbers = np.zeros(hands * width, np.int32)

    @property
    def contents(self) -> tuple[Array, int]:
        return self.numbers, int(self.keeping.most_calls)

    @contents.setter
    def contents(self, contents: tuple[Array, int]) -> None:
        self.numbers[:], self.keeping.most_calls = contents

    def choose(self, rows: Array) -> None:
        """Give these hands the lanes."""
        self.keeping.count, self.keeping.rows[: len(rows)] = len(rows), rows

    def _places_of(self, *fields: Array) -> Iterator[int]:
        """Where each of their rows starts among the table's words."""
        for field in fields:
            start = (field.ctypes.data - address_of(self._table)) // field.itemsize
            yield from range(start, start + field.size, LANES)
