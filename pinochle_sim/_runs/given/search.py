"""Finding, for each hand's number, a deal that meets a condition.

Hand number h is tried as it would be dealt in match 0, then in match 4, 8 and so on, and the first
deal that fits is kept. So every fitting deal is equally likely, the dealer is the usual one, and a
hand can be found again from its number alone.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import polars as pl

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.stopping import check_stop
from pinochle_sim._engine.lanes import LANES, cards_at, set_cards_at
from pinochle_sim._engine.preset import Preset, deal_hands
from pinochle_sim._engine.table import Table, new_table
from pinochle_sim._engine.view import BY_PLACE
from pinochle_sim._hands.deal_setup import Setup
from pinochle_sim._jit.bits import as_index
from pinochle_sim._jit.compile import Long, kernel
from pinochle_sim._jit.structs import Array, Structs
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._runs.expressions.select import selected
from pinochle_sim._runs.expressions.terms import Term, cannot_work_out, read_term
from pinochle_sim._runs.given.columns import VOCABULARY, Dealt, described

RAREST = 100_000
"""A condition must be met by about one deal in so many."""
_DEALS_AT_ONCE = 2**16
_ENOUGH_TO_TELL, _TRIAL_SEED = 30, 0
_SPARE = 0.04
"""A hand gets so many tries at once that it has this chance of fitting. Later ones are wasted."""


@kernel
def _deal_block(table: Table, preset: Preset, dealt: Dealt) -> None:
    deal_hands(table, preset)
    for seat in range(SEATS):
        for lane in range(LANES):
            set_cards_at(dealt.hands, seat, lane, cards_at(table.hands, seat, lane))


@kernel
def _deal_blocks(
    table: Table,
    preset: Preset,
    matches: Structs[Long],
    hands: Structs[Long],
    dealt: Structs[Dealt],
) -> None:
    for block in range(len(dealt)):
        start = as_index(block * LANES)
        for lane in range(min(LANES, len(hands) - block * LANES)):
            at = as_index(start + lane)
            table.match[lane], table.hand[lane] = matches[at], hands[at]
        _deal_block(table, preset, dealt[block])


@dataclass(frozen=True)
class DealSearch:
    setup: Setup
    options: Options
    seed: int

    def matches_for(self, hands: range) -> Array:
        """For each hand, the match in which it is dealt to fit."""
        found, waiting = np.zeros(len(hands), np.int64), np.arange(len(hands))
        tries = max(round(_SPARE * one_deal_in(self.setup, self.options)), 1)
        while len(waiting):
            check_stop()
            # The last few hands get more tries each, or a round would be mostly overhead.
            each = min(max(tries, _DEALS_AT_ONCE // 16 // len(waiting)), _DEALS_AT_ONCE)
            now, later = np.split(waiting, [_DEALS_AT_ONCE // each])
            matches = found[now, None] + np.arange(each) * SEATS
            fits = self.fit(matches.ravel(), np.repeat(hands.start + now, each)).reshape(-1, each)
            has_fit = fits.any(axis=1)
            found[now] += SEATS * np.where(has_fit, fits.argmax(axis=1), each)
            waiting = np.concatenate([now[~has_fit], later])
        return found

    def fit(self, matches: Array, hands: Array) -> Array:
        """Whether each of these deals meets the condition."""
        table, preset, dealt = self._memory
        blocks, term = -(-len(hands) // LANES), self._term
        _deal_blocks(table, preset, matches, hands, dealt[:blocks])
        rows = described(dealt[:blocks], term.columns, self.options.rules())
        try:
            fits = selected(rows.lazy(), [term]).collect().to_series()
        except pl.exceptions.PolarsError as error:
            raise cannot_work_out(term.name, term.advice, error) from None
        if fits.dtype != pl.Boolean:
            raise InputError(f"--given {quoted(term.name)} is not true or false. {term.advice}")
        return (fits.fill_null(False) if fits.has_nulls() else fits).to_numpy()[: len(hands)]

    @cached_property
    def _term(self) -> Term:
        return read_term(self.setup.given, VOCABULARY)

    @cached_property
    def _memory(self) -> tuple[Table, Preset, Array]:
        table, blocks = new_table(self.options.rules(), self.seed), _DEALS_AT_ONCE // LANES
        table.extent = BY_PLACE
        preset = self.setup.preset()
        return table, preset, Dealt.array(blocks)


@lru_cache(maxsize=16)
def one_deal_in(setup: Setup, options: Options) -> float:
    """Roughly how rare the condition is. The trial has a seed of its own, so all runs agree."""
    search, met, tried = DealSearch(setup, options, _TRIAL_SEED), 0, 0
    while met < _ENOUGH_TO_TELL and tried < _ENOUGH_TO_TELL * RAREST:
        hands = np.arange(tried, tried + _DEALS_AT_ONCE)
        met, tried = met + int(search.fit(np.zeros_like(hands), hands).sum()), tried + len(hands)
    if met < _ENOUGH_TO_TELL:
        how = "is too rare" if met else "is impossible, or too rare"
        raise InputError(
            f"--given {quoted(setup.given)} {how}: {met} of {tried:,} deals met it, and about one "
            f"in {RAREST:,} must. To deal a seat some exact cards, use --fix, which may go with it."
        )
    return tried / met
