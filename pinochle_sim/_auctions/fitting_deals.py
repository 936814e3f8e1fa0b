"""Finding deals on which a table of bots would have made some calls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pinochle_sim._auctions.forced_auction import (
    BID_ON,
    Bids,
    ForcedBlock,
    ForcedTable,
    Forcing,
    ask_at,
    bids_in_python,
    open_block,
)
from pinochle_sim._bid_model.jumps import is_jump
from pinochle_sim._bots.catalog import Bot, seat
from pinochle_sim._engine.lanes import LANES, Row, SeatCards, cards_at, set_cards_at
from pinochle_sim._engine.lineup import Lineup
from pinochle_sim._engine.steps import dictate
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import MAX_CALLS
from pinochle_sim._errors import InputError, note
from pinochle_sim._jit.bits import narrow, only_if, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.records import Array, Record, Records
from pinochle_sim._rules.auction import PASS, bid_before, lowest_bid
from pinochle_sim._rules.cards import Cards
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import NORTH, SEATS
from pinochle_sim._runs.execute.threads import Threads

TRIES_A_DEAL, FEWEST_TRIES = 40, 2_000_000
"""It gives up after trying so many deals for each that was asked for."""
_TRIES_IN_PART = 2**15


class Hearing(Record):
    forcing: Forcing
    jumps_show_meld: bool
    north_is_known: bool
    """Then its calls say nothing more of its cards."""


class Fits(Record):
    lanes: Row
    dealt: SeatCards


@inline
def _hear_call(
    table: Table, bidders: Lineup, call: int, is_coded: bool, bids: Bids, fits: Fits
) -> bool:
    """Rule out the deals on which the bot would not make this call. Return if any is left.

    Unless the size of a bid is a code, it is enough that the bot would go that high.
    """
    left, before = narrow(0), bid_before(call, table.views.rules)
    for lane in range(LANES):
        bids.row[lane] = pick((call == PASS) | is_coded, table.views.bid[lane], before)
    ask_at(table, bidders, bids)
    for lane in range(LANES):
        agrees = (bids.row[lane] == call) | (not is_coded) & (min(bids.row[lane], call) != PASS)
        fits.lanes[lane] = only_if(agrees, fits.lanes[lane])
        left = narrow(left | fits.lanes[lane])
    return left != 0


@inline
def _is_code(call: int, high_bid: int, rules: Rules) -> bool:
    """Whether a first call's size says something, if only that there is no meld to show."""
    raised = narrow(call - lowest_bid(high_bid, rules) + rules.counter)
    if rules.meld_bids_under:
        return call < rules.meld_bids_under
    return raised == rules.counter or is_jump(raised)


@inline
def _hear_calls(table: Table, bidders: Lineup, hearing: Hearing, bids: Bids, fits: Fits) -> None:
    high_bid, view = narrow(0), table.views
    lead = narrow(0)  # A lane that was not a misdeal, to tell whose turn it is.
    for lane in range(LANES):
        fits.lanes[lane] = table.deciding[lane]
        lead = max(lead, only_if(table.deciding[lane] != 0, lane))
    for turn in range(hearing.forcing.call_count):
        call = hearing.forcing.calls[turn]
        is_coded = hearing.jumps_show_meld and turn < SEATS and _is_code(call, high_bid, view.rules)
        is_hidden = view.seat[lead] != NORTH or not hearing.north_is_known
        if is_hidden and not _hear_call(table, bidders, call, is_coded, bids, fits):
            return
        dictate(table, call)
        high_bid = max(high_bid, call)


@kernel
def _find_fitting(
    table: Table,
    bidders: Lineup,
    hearing: Hearing,
    blocks: Records[ForcedBlock],
    found: Records[Fits],
) -> None:
    for block in range(len(blocks)):
        fits = found[block]
        open_block(table, blocks[block])
        for who in range(SEATS):
            for lane in range(LANES):
                set_cards_at(fits.dealt, who, lane, cards_at(table.dealt, who, lane))
        _hear_calls(table, bidders, hearing, blocks[block].bids, fits)


class FittingDeals(NamedTuple):
    numbers: Array
    hands: Array
    """By deal, by seat, and then by the fields of `Cards`."""


@dataclass(frozen=True)
class Calls:
    """The start of an auction, as North heard it at a table of one bot."""

    bot: Bot
    calls: Sequence[int]
    position: int
    """North's."""
    hand: Cards | None
    seed: int
    score: tuple[int, int] = (0, 0)

    def __post_init__(self) -> None:
        if bids_in_python(self.bot):
            raise InputError(
                f"The bot {self.bot.name!r} bids in plain Python, and only compiled bidding works "
                "here. Add :bidding=standard to its name, or compile its call and name_trump."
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
                f"{tried}, there is none on which {self.bot.name} would make those calls. {remedy}"
            )
        if found < wanted:
            note(f"{tried}, only {found:,} fit the calls.")
        return FittingDeals(*map(np.concatenate, zip(*parts, strict=True)))

    def table(self) -> ForcedTable:
        return ForcedTable(seat(self.bot, self.bot), self.bot.options.rules(), self.seed)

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
        forced, blocks = self.table(), self.blocks(numbers)
        assert forced.bidders is not None
        found, known = Fits.array(len(blocks)), self.hand is not None
        hearing = Hearing.new(
            forcing=self.forcing, jumps_show_meld=self.bot.shows_meld, north_is_known=known
        )
        _find_fitting(forced.table, forced.bidders, hearing, blocks, found)
        fits, dealt = found["lanes"] != 0, found["dealt"]
        hands = np.stack([dealt[copy].swapaxes(1, 2)[fits] for copy in Cards._fields], axis=-1)
        return FittingDeals(numbers[fits.ravel()], hands)
