"""Checking advice by playing the very hand, on deals that fit the calls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pinochle_sim._auctions.forced_auction import (
    BID_ON,
    Bids,
    ForcedBlock,
    ForcedTable,
    Forcing,
    Outcomes,
    ask_at,
    check_bidders,
    open_block,
)
from pinochle_sim._bid_model.bid_state import BidState, hand_of
from pinochle_sim._bidding.suggest import BidAdvice
from pinochle_sim._bots.catalog import Bot, seat
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._data import intervals
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._engine.lanes import LANES, Row
from pinochle_sim._engine.lineup import Lineup
from pinochle_sim._engine.steps import dictate
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import MAX_CALLS
from pinochle_sim._errors import InputError, note, quoted
from pinochle_sim._jit.bits import narrow, only_if, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.records import Array, Record, Records
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.cards import SUITS
from pinochle_sim._rules.options import BID_STEP
from pinochle_sim._rules.seats import EW, NORTH, NS, SEATS
from pinochle_sim._rules.text.notation import SUIT_LETTERS
from pinochle_sim._runs.counts import read_count, read_seed
from pinochle_sim._runs.execute.threads import Threads

MOST_DEALS = 2_000_000
TRIES_A_DEAL, FEWEST_TRIES = 40, 2_000_000
"""It gives up after trying so many deals for each that was asked for."""

_TRIES_IN_PART, _DEALS_IN_PART = 2**15, 2**13


class Fits(Record):
    lanes: Row


@inline
def _replay_calls(table: Table, bidders: Lineup, call: int, bids: Bids, fits: Fits) -> bool:
    """Rule out the deals on which the bot would not make this call. Return if any is left."""
    left = narrow(0)
    for lane in range(LANES):  # Bots never jump, so ask whether it would go that high.
        bids.row[lane] = pick(call == PASS, table.views.bid[lane], call - BID_STEP)
    ask_at(table, bidders, bids)
    for lane in range(LANES):
        fits.lanes[lane] = only_if((bids.row[lane] == PASS) == (call == PASS), fits.lanes[lane])
        left = narrow(left | fits.lanes[lane])
    return left != 0


@kernel
def _find_fitting(
    table: Table,
    bidders: Lineup,
    forcing: Forcing,
    blocks: Records[ForcedBlock],
    found: Records[Fits],
) -> None:
    for block in range(len(blocks)):
        open_block(table, blocks[block])
        for turn in range(forcing.call_count):
            call, bids = forcing.calls[turn], blocks[block].bids
            if table.views.seat[0] != NORTH and not _replay_calls(
                table, bidders, call, bids, found[block]
            ):
                break
            dictate(table, call)


@dataclass(frozen=True)
class Checked:
    deals: int
    seed: int
    by_suit: Mapping[str, Outcomes]

    def make_rate(self, suit: str, bid: int) -> tuple[int, Estimate]:
        """On how many deals a bid would have won the auction, and how often it was then made."""
        played = self.by_suit[suit]
        wins = played.bid <= bid
        count, made = (int(np.count_nonzero(each)) for each in (wins, wins & (played.total >= bid)))
        return count, intervals.rate(made, count)

    def total(self, suit: str) -> Estimate:
        return intervals.mean_of(self.by_suit[suit].total)


@dataclass(frozen=True)
class Check:
    """North holds the hand. On each deal it outbids the others, and plays every suit as trump."""

    bot: Bot
    state: BidState
    calls: Sequence[int]
    deals: int
    seed: int

    def play(self, cores: int, watch: Callable[[int], None]) -> Checked:
        parts = []
        with Threads(1 if self.bot.in_python else cores) as workers:
            numbers = self._find_deals(workers, watch)
            size = LANES if self.bot.is_slow else _DEALS_IN_PART
            starts = range(0, len(numbers), size)
            for part in workers.map(self._play, (numbers[at : at + size] for at in starts)):
                parts.append(part)
                watch((self.deals + min(len(parts) * size, self.deals)) // 2)
        by_suit = (Outcomes.joined(suit) for suit in zip(*parts, strict=True))
        return Checked(len(numbers), self.seed, dict(zip(SUIT_LETTERS, by_suit, strict=True)))

    def _find_deals(self, workers: Threads, watch: Callable[[int], None]) -> Array:
        starts = range(0, max(self.deals * TRIES_A_DEAL, FEWEST_TRIES), _TRIES_IN_PART)
        parts, found = [], 0
        for numbers in workers.map(self._fitting, starts):
            parts.append(numbers[: self.deals - found])
            found += len(parts[-1])
            watch(found // 2)
            if found == self.deals:
                return np.concatenate(parts)
        tried = f"Of {len(starts) * _TRIES_IN_PART:,} deals"
        if not found:
            raise InputError(
                f"{tried}, there is none on which {self.bot.name} would make those calls. "
                "Leave out --simulate, or name a --bot that bids like that."
            )
        note(f"{tried}, only {found:,} fit the calls. Ask for more to try more.")
        return np.concatenate(parts)

    def _table(self) -> ForcedTable:
        return ForcedTable(seat(self.bot, self.bot), self.bot.options.rules(), self.seed)

    @cached_property
    def _forcing(self) -> Forcing:
        calls = np.pad(np.array(self.calls, np.int32), (0, MAX_CALLS - len(self.calls)))
        return Forcing.new(kind=BID_ON, call_count=len(self.calls), calls=calls)

    def _blocks(self, numbers: Array) -> Array:
        blocks, state = ForcedBlock.array(-(-len(numbers) // LANES)), self.state
        blocks["hand"] = np.resize(numbers, blocks["hand"].shape)
        blocks["fixed"]["once"][:, NORTH], blocks["fixed"]["twice"][:, NORTH] = hand_of(state)
        for side, need in ((NS, state.our_need), (EW, state.their_need)):
            blocks["score"][:, side] = self.bot.options.winning_score - need
        return blocks

    def _fitting(self, first: int) -> Array:
        # A hand's number names its dealer, and so North's position.
        numbers = np.arange(first, first + _TRIES_IN_PART) * SEATS + -self.state.position % SEATS
        forced_table, blocks = self._table(), self._blocks(numbers)
        found = Fits.array(len(blocks))
        found["lanes"] = 1
        _find_fitting(forced_table.table, forced_table.bidders, self._forcing, blocks, found)
        return numbers[found["lanes"].ravel() != 0]  # type: ignore[no-any-return]

    def _play(self, numbers: Array) -> list[Outcomes]:
        forced_table, blocks, by_suit = self._table(), self._blocks(numbers), []
        for number, suit in enumerate(SUITS):
            blocks["trump"] = suit
            played = forced_table.play(self._forcing, blocks, len(numbers))
            in_suit = (played.declares != 0) & (played.trump == number)
            by_suit.append(played._replace(states=played.states[:0]).where(in_suit))
        return by_suit


def read_check(advice: BidAdvice, deals: object, bot: object, seed: object) -> Check:
    count, player = read_count(deals, "deals"), read_bot(bot, advice._bidder.options)
    if count > MOST_DEALS:
        raise InputError(f"A hand can be checked on at most {MOST_DEALS:,} deals, not {count:,}.")
    check_bidders(seat(player, player))
    model = advice._bidder.estimator.model
    if model is not None and model.bot["name"] != player.name:
        note(f"The model was fitted to {quoted(model.bot['name'])}, not to {player.name!r}.")
    return Check(player, advice._state, advice._calls, count, read_seed(seed))
