"""Worlds that explain what the other players have done, by sequential Monte Carlo.

Many deals are drawn, each with a seating, and the evidence is brought in by degrees. At each degree
the deals are drawn again by their weights, and then moved apart. So the same evidence that places
the cards also says which seating is likely.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.stopping import check_stop
from pinochle_sim._engine.lineup import Lineup
from pinochle_sim._engine.view import CALL, View
from pinochle_sim._jit.bits import bit
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.seats import EVERY_SEAT, NORTH, SEATS, side_of
from pinochle_sim._search.worlds.hearing import new_hearing
from pinochle_sim._search.worlds.replay import ReplayedDeals, missed_exchange
from pinochle_sim._search.worlds.sampler import new_sampler
from pinochle_sim._search.worlds.swaps import Chains, move_worlds
from pinochle_sim._search.worlds.world import World, by_seating, deal_worlds

_MOST_FOR_EACH, _MOST_AT_ONCE = 16, 2**19
"""The most fresh deals to weigh for each world that is wanted, and in all."""
_MOST_DRAWS = 32
_STEPS, _STEPS_APART, _HARVESTS = 16, 24, 4
"""The steps at each degree; then those between the worlds that one chain gives, and how many."""
_FEWEST_CHAINS = 512


class WorldFinder:
    """For one position, which North sees."""

    def __init__(
        self,
        view: View,
        lineups: Sequence[Lineup],
        priors: Sequence[int],
        seed: int,
        *,
        reads_sizes: bool,
    ) -> None:
        """The lineups are of quick bots, and `priors` says how common each is."""
        self._view, self._lineups, self._chance = view, lineups, np.random.default_rng(seed)
        self._priors, self._chain = np.array(priors), Chains.new(luck=seed % 2**32)
        calls = np.asarray(view.calls)[: view.call_count[0], 0].tolist()
        hearing = new_hearing(calls, EVERY_SEAT & ~bit(NORTH), reads_sizes=reads_sizes)
        self._replay = ReplayedDeals.new(hearing=hearing)
        self._replay.table.views.rules = view.rules

    def find(self, wanted: int) -> Array:
        """They are in the order of their seatings."""
        view = self._view
        has_evidence = view.phase > CALL or view.turn or view.rules.misdeal_nines
        has_forgotten = missed_exchange(view) and side_of(view.bidder[0]) == side_of(NORTH)
        worlds = self._refined(wanted) if has_evidence and not has_forgotten else None
        if worlds is None:  # The bots' own moves cannot lead here, so go by the cards alone.
            worlds = self._dealt(wanted, infer=True)
        worlds["luck"][:, NORTH] = self._luck(wanted)
        return worlds

    def _luck(self, *shape: int) -> Array:
        return self._chance.integers(2**31, size=shape)

    def _dealt(self, count: int, *, infer: bool) -> Array:
        """If it finds too few, it repeats them."""
        sampler, worlds = (
            new_sampler(self._view.rules, _MOST_DRAWS, infer=infer),
            World.array(count),
        )
        self._view.luck[0] = self._luck(1)[0]
        found = deal_worlds(self._view, sampler, worlds)
        if not found:
            sampler.draws = _MOST_AT_ONCE * _MOST_DRAWS // count
            found = deal_worlds(self._view, sampler, worlds)
        if not found:
            raise InputError(
                "No deal of the hidden cards was found that fits this position. Check the meld, "
                "or leave out a seat's."
            )
        worlds["family"] = self._luck(count)
        worlds = worlds if found == count else worlds[np.arange(count) % found]
        worlds["seating"], worlds["luck"] = (
            self._draw(self._priors, len(worlds)),
            self._luck(len(worlds), SEATS),
        )
        self._replay.constraints = sampler.constraints
        return worlds

    def _draw(self, weights: Array, count: int) -> Array:
        """Evenly through the weights, which keeps their order and adds the least noise."""
        ends = np.cumsum(weights)
        marks = (np.arange(count) + self._chance.random()) * (ends[-1] / count)
        return np.asarray(np.searchsorted(ends, marks, side="right").clip(max=len(ends) - 1))

    def _refined(self, wanted: int) -> Array | None:
        chains = min(wanted, max(wanted // _HARVESTS, _FEWEST_CHAINS))
        worlds = self._weighed(max(wanted, 2 * chains))
        needed = wanted * len(worlds) / max(_effective_size(_if_possible(worlds)), 1)
        if needed <= min(_MOST_FOR_EACH * wanted, _MOST_AT_ONCE):  # Fresh deals fit often enough.
            worlds = self._weighed(int(needed)) if needed > len(worlds) else worlds
            if _if_possible(worlds).any():
                return np.asarray(worlds[self._draw(_if_possible(worlds), wanted)])
        percent = 0
        while percent < 100:
            more = _next_degree(worlds, 100 - percent, min(chains, len(worlds) // 2))
            worlds, percent = worlds[self._draw(_weights(worlds, more), chains)], percent + more
            self._move(worlds, _STEPS, percent)
        harvests = []
        for _ in range(-(-wanted // chains)):
            self._move(worlds, _STEPS_APART, percent)
            harvests.append(worlds[worlds["conflicts"] == 0])
        found = np.concatenate(harvests, dtype=worlds.dtype)
        if len(found) < wanted / _MOST_FOR_EACH:
            return None
        found = found[np.argsort(found["seating"], kind="stable")]
        return found.take(self._draw(np.ones(len(found)), wanted))

    def _weighed(self, count: int) -> Array:
        worlds = self._dealt(count, infer=False)
        self._move(worlds, 0, 0, shuffles=missed_exchange(self._view))
        return worlds

    def _move(self, worlds: Array, steps: int, percent: int, *, shuffles: bool = False) -> None:
        chain = self._chain
        chain.steps, chain.percent, chain.shuffles = steps, percent, shuffles
        for seating, span in by_seating(worlds):
            check_stop()
            self._replay.table.extent = self._lineups[seating].extent
            move_worlds(self._view, self._replay, self._lineups[seating], chain, worlds[span])


def _weights(worlds: Array, percent: int) -> Array:
    oddness = worlds["oddness"] - worlds["oddness"].min()
    return np.asarray(np.exp2(np.arange(oddness.max() + 1) * (-percent / 100))[oddness])


def _if_possible(worlds: Array) -> Array:
    return np.asarray(_weights(worlds, 100) * (worlds["conflicts"] == 0))


def _effective_size(weights: Array) -> float:
    """How many worlds of equal weight would tell as much."""
    return float(weights.sum() ** 2 / (weights @ weights)) if weights.any() else 0.0


def _next_degree(worlds: Array, most: int, size: int) -> int:
    """The most evidence, in percent, that leaves the worlds worth so many."""
    fewer = bisect_left(
        range(1, most + 1),
        True,
        key=lambda percent: _effective_size(_weights(worlds, percent)) < size,
    )
    return max(fewer, 1)
