"""What a bid is worth. That depends on how far the seat will go on, so every limit is tried."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.auction import bid_after
from pinochle_sim._rules.cards import Cards, Suit
from pinochle_sim._rules.options import Options
from pinochle_sim._search.outcomes import MovePlan, lead_at
from pinochle_sim._search.playouts import AT_ANY_PRICE

Play = Callable[[MovePlan, Array | slice], Array]
"""It gives a plan's outcomes in some of the worlds."""

EVERY_WORLD = slice(None)
_FEWEST_CONTESTED = 0.05
"""Once the bidding goes on in a smaller share of the worlds, they are too few to judge it by."""
_FEWEST_WINNING = 1 / 8
"""A bid that would seldom win the auction is judged by this share of the cheapest contracts."""
_LIMITS_TO_TRY = np.linspace(0.005, 0.995, 100)
"""As quantiles of the totals. The best limit is always just what some hands come to."""
_TIE_BREAK = 0.05
"""Where the seat will seldom hold the contract, suits differ little. It should name its best."""


class Declared:
    """What the seat makes with one trump, if it outbids everyone."""

    def __init__(self, outcomes: Array, counter: int) -> None:
        self.outcomes, self._counter = outcomes, counter
        self._cheap = int(np.quantile(outcomes["bid"], _FEWEST_WINNING, method="higher"))

    def won_by(self, bid: int) -> Array:
        """The outcomes where that bid is enough to win the auction."""
        return np.asarray(self.outcomes[self.outcomes["bid"] <= max(bid, self._cheap)])

    def chances(self, bids: Array) -> Array:
        return np.asarray(self._chances.take(-(-bids // self._counter), mode="clip"))

    @cached_property
    def _chances(self) -> Array:
        """For every whole number of counters. A sample alone makes nothing certain."""
        price, totals = self.outcomes["bid"], self.outcomes["total"] // self._counter
        first = np.where(price <= self._cheap, 0, -(-price // self._counter))
        size, is_made = totals.max() + 2, totals >= first
        won = np.bincount(first, minlength=size)[:size].cumsum()
        starts, ends = (np.bincount(at[is_made], minlength=size) for at in (first, totals + 1))
        return _never_rising(((starts - ends).cumsum() + 0.5) / (won + 1), won)


def _never_rising(rates: Array, counts: Array) -> Array:
    """Isotonic regression: each rise is pooled with the rates before it."""
    pools: list[tuple[float, int, int]] = []
    for rate, count in zip(rates.tolist(), counts.tolist(), strict=True):
        length = 1
        while pools and pools[-1][0] < rate:
            last, weight, more = pools.pop()
            rate = (rate * count + last * weight) / (count + weight)
            count, length = count + weight, length + more
        pools.append((rate, count, length))
    return np.repeat([rate for rate, *_ in pools], [length for *_, length in pools])


class _Level(NamedTuple):
    limit: int
    contested: Array
    """The worlds in which the limit before would have been outbid."""
    if_dropped: float
    """The net score in those, under that limit."""
    worth: dict[Suit, float]
    """Over all the worlds."""


class Bidding:
    """One bid now, and then the least bids up to the best limit, in each suit."""

    def __init__(
        self, call: int, suits: Sequence[Suit], passing: Array, play: Play, options: Options
    ) -> None:
        """`passing` has the outcomes of a pass."""
        self._call, self._options, self._pass_worth = call, options, passing["worth"].mean()
        self.contracts = {
            suit: Declared(
                play(MovePlan(Cards(call), AT_ANY_PRICE, suit), EVERY_WORLD), options.deck.counter
            )
            for suit in suits
        }
        self._levels = list(self._climb(passing, play))

    def _climb(self, passing: Array, play: Play) -> Iterator[_Level]:
        """A higher limit changes only the worlds in which the last one was outbid."""
        outcomes, contested = passing.copy(), np.arange(len(passing))
        for limit in self._limits_to_try():
            if len(contested) < _FEWEST_CONTESTED * len(outcomes):
                return
            if_dropped = (outcomes["ours"][contested] - outcomes["theirs"][contested]).mean()
            outcomes[contested] = play(MovePlan(Cards(self._call), limit), contested)
            declares, worth = outcomes["declares"] != 0, outcomes["worth"]
            by_suit = {
                suit: np.where(declares, each.outcomes["worth"], worth).mean()
                for suit, each in self.contracts.items()
            }
            yield _Level(limit, contested, if_dropped, by_suit)
            contested = np.flatnonzero(outcomes["dropped_out"])

    def _limits_to_try(self) -> list[int]:
        totals = np.concatenate([each.outcomes["total"] for each in self.contracts.values()])
        bids = np.array(self._options.bids)
        likely = bids[
            np.searchsorted(bids, np.quantile(totals, _LIMITS_TO_TRY), side="right").clip(1) - 1
        ]
        return [self._call, *np.unique(likely[likely > self._call]).tolist()]

    def gain(self, suit: Suit) -> float:
        """Over a pass."""
        return float(self._best_level(suit).worth[suit] - self._pass_worth)

    def _best_level(self, suit: Suit) -> _Level:
        return max(self._levels, key=lambda level: level.worth[suit])

    @cached_property
    def trump(self) -> Suit:
        def merit(suit: Suit) -> float:
            return self.gain(suit) + _TIE_BREAK * float(
                self.contracts[suit].outcomes["worth"].mean()
            )

        return max(self.contracts, key=merit)

    def limit(self, suit: Suit) -> int:
        """Beyond the last level, it supposes that the same opponents go on bidding."""
        best = self._best_level(suit)
        if best is not self._levels[-1]:
            return best.limit
        higher = self._options.bids[bisect_right(self._options.bids, best.limit) :]
        count = bisect_left(higher, True, key=lambda bid: self._late_gain(suit, bid) <= 0)
        return higher[count - 1] if count else best.limit

    def _late_gain(self, suit: Suit, bid: int) -> float:
        last, rules = self._levels[-1], self._options.rules()
        return lead_at(bid, rules, self.contracts[suit].outcomes[last.contested]) - last.if_dropped

    def cost_of_stopping(self, suit: Suit, limit: int) -> float:
        """What a lower limit, or with 0 a pass, gives up in the worlds where it is outbid."""
        below = bisect_right([level.limit for level in self._levels], limit)
        if below == len(self._levels):
            return self._late_gain(suit, int(bid_after(limit, self._options.rules())))
        worth = self._levels[below - 1].worth[suit] if below else self._pass_worth
        share = len(self._levels[below].contested) / len(self._levels[0].contested)
        return float(self._best_level(suit).worth[suit] - worth) / share

    @property
    def plan(self) -> MovePlan:
        return MovePlan(Cards(self._call), self.limit(self.trump), self.trump)
