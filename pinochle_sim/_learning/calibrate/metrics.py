"""How well forecasts came true, as tables. docs/reference.md gives their columns."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import UNKNOWN, Estimate, Z
from pinochle_sim._hands.bid_state import PARTNER, as_one, is_stuck
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.calibrate.forecasts import Contracts, Forecast
from pinochle_sim._rules.cards import ACES, MOST_COPIES, SUITS
from pinochle_sim._rules.decks import DOUBLE, SINGLE, Deck
from pinochle_sim._rules.seats import SEATS

BINS = 10
_HIGH_BIDS = {SINGLE: 350, DOUBLE: 65}
_MELD_BANDS = {SINGLE: (0, 50, 100, 150, 200, 300), DOUBLE: (0, 15, 20, 30, 40, 60)}
_OVER_ESTIMATE = {SINGLE: (-49, -9, 10, 50, 100), DOUBLE: (-9, -2, 3, 10, 20)}

Row = tuple[Any, ...]
_INTERVAL = {"ci_low": pl.Float64, "ci_high": pl.Float64}
_SCHEMAS: dict[str, dict[str, Any]] = {
    "reliability": {"bin": pl.Int64, "contracts": pl.Int64, "made": pl.Int64}
    | {"chance": pl.Float64, "make_rate": pl.Float64, **_INTERVAL},
    "scores": {"of": pl.String, "measure": pl.String, "contracts": pl.Int64}
    | {"value": pl.Float64, **_INTERVAL},
    "bias": {"by": pl.String, "level": pl.String, "measure": pl.String, "contracts": pl.Int64}
    | {"bias": pl.Float64, **_INTERVAL},
}


def judge(
    contracts: Contracts, forecasts: Mapping[str, Forecast], deck: Deck
) -> dict[str, pl.DataFrame]:
    rows_of: dict[str, Callable[[Contracts, Forecast], Iterator[Row]]] = {
        "reliability": _reliability,
        "scores": partial(_scores, deck),
        "bias": partial(_bias, deck),
    }
    return {
        table: pl.DataFrame(
            [(name, *row) for name, said in forecasts.items() for row in rows(contracts, said)],
            {"estimator": pl.String, **_SCHEMAS[table]},
            orient="row",
        )
        for table, rows in rows_of.items()
    }


def mean_of(values: Array) -> Estimate:
    if len(values) < 2:
        return Estimate(float(values[0]), -math.inf, math.inf) if len(values) else UNKNOWN
    mean = float(values.mean())
    reach = intervals.student_t(len(values) - 1) * values.std(ddof=1) / math.sqrt(len(values))
    return Estimate(mean, mean - float(reach), mean + float(reach))


def _bin_of(chance: Array) -> Array:
    return (chance * BINS).astype(int).clip(max=BINS - 1)


def calibration_error(chance: Array, made: Array) -> Estimate:
    """The gap between the chance and the rate in each bin, averaged over contracts."""
    value = float(np.abs(np.bincount(_bin_of(chance), chance - made)).sum()) / len(chance)
    # Luck alone leaves a gap in every bin, and the lower end allows for that.
    spreads = np.sqrt(np.bincount(_bin_of(chance), (chance - made) ** 2)) / len(chance)
    luck, reach = math.sqrt(2 / math.pi) * spreads.sum(), Z * np.linalg.norm(spreads)
    return Estimate(value, max(value - float(luck + reach), 0.0), min(value + float(reach), 1.0))


def _reliability(contracts: Contracts, said: Forecast) -> Iterator[Row]:
    bins = _bin_of(said.chance)
    for number in np.unique(bins).tolist():
        made, chance = contracts.made[bins == number], said.chance[bins == number]
        count = int(made.sum())
        yield number, len(made), count, chance.mean(), *intervals.rate(count, len(made))


def _band_names(deck: Deck) -> tuple[str, ...]:
    far_under, under, over, well_over, far_over = map(abs, _OVER_ESTIMATE[deck])
    return (
        f"bid {far_under + 1} or more under",
        f"bid {under + 1} to {far_under} under",
        f"bid within {under}",
        f"bid {over} to {well_over - 1} over",
        f"bid {well_over} to {far_over - 1} over",
        f"bid {far_over} or more over",
    )


def _scores(deck: Deck, contracts: Contracts, said: Forecast) -> Iterator[Row]:
    every = as_one(contracts.states)
    position = every.position
    subsets = {
        "all": position > 0,
        "stuck": is_stuck(every),
        **{f"position {turn}": position == turn for turn in range(1, SEATS + 1)},
        f"bid {_HIGH_BIDS[deck]}+": contracts.bid >= _HIGH_BIDS[deck],
    }
    for name, among in subsets.items():
        chance, made = said.chance[among], contracts.made[among]
        if len(made):
            yield name, "calibration_error", len(made), *calibration_error(chance, made)
            yield name, "brier", len(made), *mean_of((chance - made) ** 2)
            yield name, "log_loss", len(made), *mean_of(-np.log(np.where(made, chance, 1 - chance)))
    bands = np.searchsorted(_OVER_ESTIMATE[deck], contracts.bid - said.total, side="right")
    for band in np.unique(bands).tolist():
        made = contracts.made[bands == band]
        yield (
            _band_names(deck)[band],
            "make_rate",
            len(made),
            *intervals.rate(int(made.sum()), len(made)),
        )
    if known := int(np.isfinite(contracts.total).sum()):
        reached = int((contracts.total >= said.total).sum())
        yield "all", "estimate_reached", known, *intervals.rate(reached, known)


def _cuts(
    deck: Deck, contracts: Contracts, said: Forecast
) -> Iterator[tuple[str, Array, Callable[[int], str]]]:
    """Each cut's name, each contract's level, and how a level is written."""
    every = as_one(contracts.states)

    def held(faces: Array | int) -> Array:
        return np.asarray(np.bitwise_count(contracts.states[:MOST_COPIES] & faces).sum(0, int))

    def meld(band: int) -> str:
        low, *higher = _MELD_BANDS[deck][band:]
        return f"{low}-{higher[0] - 1}" if higher else f"{low}+"

    has_bid, passed = every.have_bid >> PARTNER & 1, every.passed >> PARTNER & 1
    yield "all", np.zeros_like(has_bid), lambda _: "all"
    yield "meld", np.searchsorted(_MELD_BANDS[deck], said.meld_in_hand, side="right") - 1, meld
    yield "aces", held(ACES), str
    yield "trump_length", held(np.array(SUITS)[contracts.trump]), str
    yield "position", every.position, str
    yield "partner", np.where(has_bid, 2, passed), ("to call", "passed", "bid").__getitem__


def _bias(deck: Deck, contracts: Contracts, said: Forecast) -> Iterator[Row]:
    errors = {"points": said.total - contracts.total, "chance": said.chance - contracts.made}
    for by, levels, label in _cuts(deck, contracts, said):
        for level in np.flatnonzero(np.bincount(levels)).tolist():
            for measure, error in errors.items():
                known = error[(levels == level) & np.isfinite(error)]
                if len(known):
                    yield by, label(level), measure, len(known), *mean_of(known)
