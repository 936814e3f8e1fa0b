"""Finding deals on which a table of bots would have made some calls."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pinochle_sim._base.errors import InputError, note
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.other_players import OtherPlayers
from pinochle_sim._bots.seating import seat
from pinochle_sim._engine.lanes import LANES, Row, SeatCards, cards_at, set_cards_at
from pinochle_sim._engine.lineup import Lineup
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import MAX_CALLS
from pinochle_sim._jit.bits import bit, only_if
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Array, Struct, Structs
from pinochle_sim._learning.calibrate.forced_auction import (
    BID_ON,
    ForcedBlock,
    ForcedTable,
    Forcing,
    bids_in_python,
    open_block,
)
from pinochle_sim._rules.cards import Cards
from pinochle_sim._rules.seats import EVERY_SEAT, NORTH, SEATS
from pinochle_sim._search.worlds.hearing import Hearing, hear_calls, new_hearing

TRIES_A_DEAL, FEWEST_TRIES = 40, 2_000_000
"""It gives up after trying so many deals for each that was asked for."""
_TRIES_IN_PART = 2**15


class Fits(Struct):
    lanes: Row
    dealt: SeatCards


@kernel
def _find_fitting(
    table: Table,
    bidders: Lineup,
    hearing: Hearing,
    blocks: Structs[ForcedBlock],
    found: Structs[Fits],
) -> None:
    for block in range(len(blocks)):
        fits = found[block]
        open_block(table, blocks[block])
        for lane in range(LANES):  # A misdeal is heard with the rest, and then left out.
            fits.lanes[lane], table.deciding[lane] = table.deciding[lane], 1
            for who in range(SEATS):
                set_cards_at(fits.dealt, who, lane, cards_at(table.dealt, who, lane))
        hear_calls(table, bidders, hearing)
        for lane in range(LANES):
            fits.lanes[lane] = only_if(hearing.oddness[lane] == 0, fits.lanes[lane])


class FittingDeals(NamedTuple):
    numbers: Array
    hands: Array
    """By deal, by seat, and then by the fields of `Cards`."""


@dataclass(frozen=True)
class Calls:
    """The start of an auction, as North heard it at a table of one bot, or of a mix."""

    others: OtherPlayers
    calls: Sequence[int]
    position: int
    """North's."""
    hand: Cards | None
    seed: int
    score: tuple[int, int] = (0, 0)

    def __post_init__(self) -> None:
        if any(map(bids_in_python, self.others.like)):
            raise InputError(
                f"The bot {self.others.name!r} bids in plain Python, and only compiled bidding "
                "works here. Add :bidding=standard to its name, or compile its call and name_trump."
            )

    def find(
        self, wanted: int, workers: Threads, watch: Callable[[int], None], remedy: str
    ) -> FittingDeals:
        starts = range(0, max(wanted * TRIES_A_DEAL, FEWEST_TRIES), _TRIES_IN_PART)
        parts, found = [], 0
        for deals in workers.map(self._fitting, starts):
            parts.append([each[: wanted - found] for each in deals])
            found += len(parts[-1][0])
            watch(found)
            if found == wanted:
                break
        tried = f"Of {len(starts) * _TRIES_IN_PART:,} deals"
        if not found:
            raise InputError(
                f"{tried}, there is none on which {self.others.name} would make those calls. "
                + remedy
            )
        if found < wanted:
            note(f"{tried}, only {found:,} fit the calls.")
        return FittingDeals(*map(np.concatenate, zip(*parts, strict=True)))

    def tables(self, numbers: Array) -> Iterator[tuple[ForcedTable, Array]]:
        """The deals take turns at each bot's table."""
        for turn, bot in enumerate(bots := self.others.like):
            if len(own := numbers[numbers // SEATS % len(bots) == turn]):
                yield ForcedTable(seat(bot, bot), bot.options.rules(), self.seed), own

    @cached_property
    def forcing(self) -> Forcing:
        calls = np.pad(np.array(self.calls, np.int32), (0, MAX_CALLS - len(self.calls)))
        return Forcing.new(kind=BID_ON, call_count=len(self.calls), calls=calls)

    def blocks(self, numbers: Array) -> Array:
        blocks = ForcedBlock.array(-(-len(numbers) // LANES))
        blocks["hand"] = np.resize(numbers, blocks["hand"].shape)
        for copy, faces in (self.hand or Cards(0))._asdict().items():
            blocks["fixed"][copy][:, NORTH] = faces
        blocks["score"] = np.array(self.score)[:, None]
        return blocks

    def _fitting(self, first: int) -> FittingDeals:
        # A hand's number names its dealer, and so North's position.
        numbers = np.arange(first, first + _TRIES_IN_PART) * SEATS + -self.position % SEATS
        parts = zip(*(self._fitting_at(*each) for each in self.tables(numbers)), strict=True)
        numbers, hands = map(np.concatenate, parts)
        return FittingDeals(np.sort(numbers), hands[np.argsort(numbers)])

    def _fitting_at(self, forced: ForcedTable, numbers: Array) -> FittingDeals:
        assert forced.bidders is not None
        blocks, reads_sizes = self.blocks(numbers), any(bot.shows_meld for bot in self.others.like)
        judged = EVERY_SEAT if self.hand is None else EVERY_SEAT & ~bit(NORTH)
        hearing, found = (
            new_hearing(self.calls, judged, reads_sizes=reads_sizes),
            Fits.array(len(blocks)),
        )
        _find_fitting(forced.table, forced.bidders, hearing, blocks, found)
        fits = np.flatnonzero(found["lanes"].ravel()[: len(numbers)])
        copies = (found["dealt"][copy].swapaxes(1, 2).reshape(-1, SEATS) for copy in Cards._fields)
        return FittingDeals(numbers[fits], np.stack([each[fits] for each in copies], axis=-1))
