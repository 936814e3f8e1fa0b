"""Finding, for each hand's number, a deal that meets a condition and allows a swap.

Hand number h is tried as it would be dealt in match 0, then in match 4, 8 and so on, and the first
deal that fits is kept. So every fitting deal is equally likely, the dealer is the usual one, and a
hand can be found again from its number alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.stopping import check_stop
from pinochle_sim._hands.card_swap import Swap
from pinochle_sim._hands.deal_setup import Setup
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_NAMES, SEATS, seat_after
from pinochle_sim._runs.deals.facts import COLUMNS, DEALT, FACTS, MEANINGS, DealColumn, described
from pinochle_sim._runs.deals.measure import CARDS, Counted, Deals, Holders
from pinochle_sim._runs.expressions.select import selected
from pinochle_sim._runs.expressions.terms import Vocabulary, cannot_work_out, read_term

RAREST = 100_000
"""A condition must be met by about one deal in so many."""
_DEALS_AT_ONCE = 2**16
_ENOUGH_TO_TELL, _TRIAL_SEED = 30, 0
_SPARE = 0.04
"""A hand gets so many tries at once that it has this chance of fitting. Later ones are wasted."""

_BEFORE_AUCTION = {name: column for name, column in COLUMNS.items() if not column.needs} | {
    f"meld_{seat.lower()}": COLUMNS[f"best_meld_{seat.lower()}"] for seat in SEAT_NAMES
}
"""Nothing has been shown yet, so a seat's meld can only be its best."""
_OWN_FACTS = [fact for fact in (*FACTS, "meld") if f"{fact}_s" in _BEFORE_AUCTION]
_LISTED = [name for names in MEANINGS for name in names if f"{name.lower()}_s" in _BEFORE_AUCTION]
_HINTS = {
    **dict.fromkeys((*COLUMNS, *FACTS), "It is known only after the auction, so ask pinsim stats."),
    **{fact: f"Say whose, as in {fact}_s." for fact in _OWN_FACTS},
    "dealer": "To choose the dealer, use --dealer.",
}


class _Description:
    """An expression in facts of the deal."""

    def __init__(self, typed: str, columns: Mapping[str, DealColumn], example: str) -> None:
        listing = (
            "A deal is described by the cards as dealt. Each column ends in _n, _e, _s or _w, for "
            f"its seat, or in _ns or _ew: {', '.join(_LISTED)}."
        )
        text = [name for name, column in columns.items() if column.fact == DEALT]
        self.term = read_term(typed, Vocabulary(columns, text, example, listing, _HINTS))
        self._columns = {name: columns[name] for name in self.term.columns}

    def of(self, deals: Deals) -> pl.Series:
        try:
            rows = described(deals, self._columns).lazy()
            return selected(rows, [self.term]).collect().to_series()
        except pl.exceptions.PolarsError as error:
            raise cannot_work_out(self.term.name, self.term.advice, error) from None

    def refuse(self, option: str, why: str) -> InputError:
        return InputError(f"{option} {quoted(self.term.name)} {why}. {self.term.advice}")


@lru_cache(maxsize=16)
def _condition(given: str) -> _Description:
    return _Description(given, _BEFORE_AUCTION, "run_s and aces_n = 0")


@lru_cache(maxsize=16)
def _feature(swap: Swap) -> _Description:
    """A name with no seat is about the seat that swaps."""
    ending = f"_{SEAT_NAMES[swap.seat].lower()}"
    own = {
        name.removesuffix(ending): each
        for name, each in _BEFORE_AUCTION.items()
        if name.endswith(ending)
    }
    typed = swap.feature + "s" * (f"{swap.feature}s" in own and swap.feature not in own)
    return _Description(typed, _BEFORE_AUCTION | own, "S:aces, S:run or S:9H=AH")


@dataclass(frozen=True)
class DealSearch:
    setup: Setup
    options: Options
    seed: int

    def matches_for(self, hands: Array) -> Array:
        """For each hand, the match in which it is dealt to fit."""
        found, waiting = np.zeros(len(hands), np.int64), np.arange(len(hands))
        tries = max(round(_SPARE * one_deal_in(self.setup, self.options)), 1)
        while len(waiting):
            check_stop()
            # The last few hands get more tries each, or a round would be mostly overhead.
            each = min(max(tries, _DEALS_AT_ONCE // 16 // len(waiting)), _DEALS_AT_ONCE)
            now, later = np.split(waiting, [_DEALS_AT_ONCE // each])
            matches = found[now, None] + np.arange(each) * SEATS
            fits = self.fit(matches.ravel(), np.repeat(hands[now], each)).reshape(-1, each)
            has_fit = fits.any(axis=1)
            found[now] += SEATS * np.where(has_fit, fits.argmax(axis=1), each)
            waiting = np.concatenate([now[~has_fit], later])
        return found

    def fit(self, matches: Array, hands: Array) -> Array:
        """Whether each of these deals will do."""
        given, swap, fits = self.setup.given, self.setup.swap, np.ones(len(hands), bool)

        def deals(*, swapped: bool = False) -> Deals:
            preset = self.setup.preset(swapped=swapped)
            return Deals(self.options.rules(), self.seed, preset, match=matches, hand=hands)

        if given:
            fits &= _meet(_condition(given), deals())
        if swap and swap.feature:  # A deal that allows no swap gains nothing.
            fits &= _gain(_feature(swap), deals(), deals(swapped=True))
        elif swap:
            fits &= _allow(swap, deals())
        return fits


def _meet(condition: _Description, deals: Deals) -> Array:
    met = condition.of(deals)
    if met.dtype != pl.Boolean:
        raise condition.refuse("--given", "is not true or false")
    return met.fill_null(False).to_numpy()


def _allow(swap: Swap, deals: Deals) -> Array:
    own, *others = (Holders(seat_after(swap.seat, steps)) for steps in range(SEATS))
    asked = [
        (own, Counted(CARDS, swap.gives)),
        *((who, Counted(CARDS, swap.takes)) for who in others),
    ]
    held = deals.count(asked) > 0
    return np.asarray(held[0] & held[1:].any(axis=0))


def _gain(feature: _Description, as_dealt: Deals, swapped: Deals) -> Array:
    before, after = feature.of(as_dealt), feature.of(swapped)
    if not (before.dtype == pl.Boolean or before.dtype.is_numeric()):
        raise feature.refuse("--swap", "is not a number, nor true or false")
    return (after > before).fill_null(False).to_numpy()


@lru_cache(maxsize=16)
def one_deal_in(setup: Setup, options: Options) -> float:
    """Roughly how rare a fitting deal is. The trial has a seed of its own, so all runs agree."""
    search, met, tried = DealSearch(setup, options, _TRIAL_SEED), 0, 0
    while met < _ENOUGH_TO_TELL and tried < _ENOUGH_TO_TELL * RAREST:
        hands = np.arange(tried, tried + _DEALS_AT_ONCE)
        met, tried = met + int(search.fit(np.zeros_like(hands), hands).sum()), tried + len(hands)
    if met < _ENOUGH_TO_TELL:
        named = setup.by_name()
        asked = (f"--{name} {quoted(named[name])}" for name in ("given", "swap") if name in named)
        how = "is too rare" if met else "is impossible, or too rare"
        raise InputError(
            f"{' with '.join(asked)} {how}: {met} of {tried:,} deals met it, and about one in "
            f"{RAREST:,} must. In simulate and compare, --fix deals a seat some exact cards."
        )
    return tried / met
