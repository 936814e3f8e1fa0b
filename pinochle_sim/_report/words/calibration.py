"""A calibration's title, and the names of what it judges."""

from collections.abc import Mapping
from typing import Any

from pinochle_sim._bots.estimators import BASELINES, ESTIMATOR
from pinochle_sim._calibration.calibrate import AUDITED, BEFORE, LOG, MODEL, SIMPLE
from pinochle_sim._calibration.metrics import BINS
from pinochle_sim._calibration.result import BAD_ROWS
from pinochle_sim._data.formats import plural, rules_line
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._runs.store.manifest import Manifest

ESTIMATORS = {BEFORE: "Before", SIMPLE: "Refitted formula", MODEL: "Model"}
SCORES = {
    "calibration_error": "Calibration error",
    "brier": "Brier score",
    "log_loss": "Log loss",
    "estimate_reached": "Estimate reached",
}
BIASES = {"points": "Estimate less total", "chance": "Chance less make rate"}


def heading(manifest: Manifest, fitted: str = "A model") -> list[str]:
    bots, from_log = manifest.bots, manifest.detail == LOG
    contracts = f"{manifest.tallies['contracts']:,} contracts"
    contracts += " from the log" if from_log else f" of {bots['table']['name']}'s"
    return [
        f"An audit of {bots[AUDITED]['name']}, on {contracts}"
        if AUDITED in bots
        else f"{fitted}, judged on {contracts} that it never saw",
        rules_line(manifest.rules, None if from_log else manifest.seed, matches=False),
        *_left_out(manifest),
    ]


def _left_out(manifest: Manifest) -> list[str]:
    if not (count := manifest.asked.get(BAD_ROWS)):
        return []
    return [f"It leaves out {plural(count, 'row')} that could not be read, which may bias it"]


def caveat(manifest: Manifest) -> str:
    """What must be said before the chances are shown, if any of them are a formula's."""
    bots = manifest.bots
    if AUDITED in bots and bots[AUDITED]["settings"][ESTIMATOR] not in (SIMPLE, *BASELINES):
        return ""
    return (
        "A formula gives no chances, so below it has the curve that fits it best, found "
        "afterwards. That hides any constant error in its estimate."
    )


def estimate_in(row: Mapping[str, Any], name: str) -> Estimate:
    return Estimate(row[name], row["ci_low"], row["ci_high"])


def tenth(number: int) -> str:
    return f"{number / BINS:.0%} to {(number + 1) / BINS:.0%}"
