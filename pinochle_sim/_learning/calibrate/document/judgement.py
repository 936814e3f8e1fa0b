"""A calibration's stored tables, and the words for what is in them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import polars as pl

from pinochle_sim._base.intervals import Estimate
from pinochle_sim._learning.calibrate.metrics import BINS
from pinochle_sim._runs.store.calibration_names import AUDITED, BEFORE, MODEL, SIMPLE

ESTIMATORS = {BEFORE: "Before", SIMPLE: "Refitted formula", MODEL: "Model", AUDITED: "Audited"}
SCORES = {
    "calibration_error": "Calibration error",
    "brier": "Brier score",
    "log_loss": "Log loss",
    "estimate_reached": "Estimate reached",
}
BIASES = {"points": "Estimate less total", "chance": "Chance less make rate"}


class Judgement(NamedTuple):
    scores: pl.DataFrame
    reliability: pl.DataFrame
    bias: pl.DataFrame
    margins: pl.DataFrame

    def of(self, estimator: str) -> "Judgement":
        return Judgement(*(table.filter(estimator=estimator) for table in self))

    def overall(self, measure: str) -> Estimate:
        """Of the first estimator."""
        return estimate_in(
            self.scores.filter(of="all", measure=measure).row(0, named=True), "value"
        )


def bias_measure(bias: pl.DataFrame) -> str:
    """A log may not give the totals that were made, and then only the chances can be judged."""
    return "points" if "points" in bias["measure"] else "chance"


def estimate_in(row: Mapping[str, Any], name: str) -> Estimate:
    return Estimate(row[name], row["ci_low"], row["ci_high"])


def tenth(number: int) -> str:
    return f"{number / BINS:.0%} to {(number + 1) / BINS:.0%}"
