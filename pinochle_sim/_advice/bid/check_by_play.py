"""Checking advice by playing the very hand, on deals that fit the calls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from pinochle_sim._advice.bid.suggest import BidAdvice
from pinochle_sim._advice.fitting_deals import Calls
from pinochle_sim._base import intervals
from pinochle_sim._base.counts import read_count, read_seed
from pinochle_sim._base.errors import InputError, note, quoted
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.other_players import read_other_players
from pinochle_sim._bots.seating import threads_for
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._hands.bid_state import hand_of
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.calibrate.forced_auction import ForcedTable, Outcomes
from pinochle_sim._rules.cards import SUITS
from pinochle_sim._rules.text.notation import SUIT_LETTERS

MOST_DEALS = 2_000_000
_DEALS_IN_PART = 2**13
_REMEDY = "Leave out --simulate, or name a --bot that bids like that."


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

    heard: Calls
    deals: int

    def play(self, cores: int, watch: Callable[[int], None]) -> Checked:
        parts, bots = list[list[Outcomes]](), self.heard.others.like
        with Threads(threads_for(bots, cores)) as workers:
            numbers = self.heard.find(self.deals, workers, lambda n: watch(n // 2), _REMEDY).numbers
            size = LANES if bots[0].is_slow else _DEALS_IN_PART
            starts = range(0, len(numbers), size)
            played = workers.map(self._play, (numbers[at : at + size] for at in starts))
            for done, part in enumerate(played, start=1):
                parts += part
                watch((self.deals + min(done * size, self.deals)) // 2)
        by_suit = (Outcomes.joined(suit) for suit in zip(*parts, strict=True))
        return Checked(len(numbers), self.heard.seed, dict(zip(SUIT_LETTERS, by_suit, strict=True)))

    def _play(self, numbers: Array) -> list[list[Outcomes]]:
        return [self._play_at(*each) for each in self.heard.tables(numbers)]

    def _play_at(self, forced_table: ForcedTable, numbers: Array) -> list[Outcomes]:
        blocks, by_suit = self.heard.blocks(numbers), []
        for number, suit in enumerate(SUITS):
            blocks["trump"] = suit
            played = forced_table.play(self.heard.forcing, blocks, len(numbers))
            in_suit = (played.declares != 0) & (played.trump == number)
            by_suit.append(played._replace(states=played.states[:0]).where(in_suit))
        return by_suit


def read_check(advice: BidAdvice, deals: object, bot: object, seed: object) -> Check:
    count, player = read_count(deals, "deals"), read_other_players(bot, advice._options)
    if count > MOST_DEALS:
        raise InputError(f"A hand can be checked on at most {MOST_DEALS:,} deals, not {count:,}.")
    state = advice._state
    heard = Calls(
        player, advice._calls, state.position, hand_of(state), read_seed(seed), advice._score
    )
    if advice.table not in (None, player.name):
        note(f"The advice assumes {quoted(advice.table)}, and not {player.name!r}.")
    return Check(heard, count)
