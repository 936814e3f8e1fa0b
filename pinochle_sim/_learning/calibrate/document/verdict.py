"""Whether an estimator's chances can be trusted, and where they cannot."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import polars as pl

from pinochle_sim._base.errors import listed
from pinochle_sim._base.intervals import Estimate, apart, direction
from pinochle_sim._bots.estimators import BASELINES, ESTIMATOR
from pinochle_sim._learning.calibrate.document.judgement import (
    ESTIMATORS,
    SCORES,
    Judgement,
    estimate_in,
    tenth,
)
from pinochle_sim._present.document import FEWEST_TO_TELL
from pinochle_sim._present.formats import (
    allowing_for_looks,
    in_points,
    number,
    percent,
    plural,
    stated,
)
from pinochle_sim._runs.store.calibration_names import AUDITED, BEFORE, MODEL, SIMPLE
from pinochle_sim._runs.store.manifest import Manifest

TOLERANCE = 0.03
"""A chance can be trusted if it is within so much of how often such contracts are made."""
_MOST_NAMED = 3
_GROUPS = {
    "all": "over all contracts",
    "meld": "with {} meld in hand",
    "aces": "with {} aces",
    "trump_length": "with {} trumps",
    "position": "in turn {} of the auction",
    "partner": "when partner has {}",
}


class _Miss(NamedTuple):
    where: str
    contracts: int
    error: Estimate
    """The chance that was given, less the rate at which they were made."""

    def __str__(self) -> str:
        how = "high" if self.error.value > 0 else "low"
        size = f"{100 * abs(self.error.value):.0f} percentage points too {how}"
        return f"{self.where} ({size}, on {plural(self.contracts, 'contract')})"


def findings(manifest: Manifest, judged: Judgement) -> Iterator[str]:
    audited = manifest.bots.get(AUDITED)
    if audited is None:
        yield from of_chances("The model's", judged.of(MODEL))
        yield from _changes(judged.of(BEFORE), judged.of(MODEL))
    elif audited["settings"][ESTIMATOR] in (SIMPLE, *BASELINES):
        yield from _of_formula(judged)
    else:
        yield from of_chances("Its", judged)
        yield _against_guessing(judged)
    yield from _at_the_table(judged.margins, manifest.bots["table"]["name"])
    if SIMPLE in judged.scores["estimator"]:
        yield (
            "A formula gives no chances, so it is judged by the curve that fits it best, found "
            "afterwards. That hides any constant error in its estimate."
        )


def of_chances(whose: str, judged: Judgement) -> Iterator[str]:
    error, misses = judged.overall("calibration_error"), _misses(judged)
    if error.low > TOLERANCE:
        verdict = f"{whose} chances cannot be trusted."
    elif misses and error.value > TOLERANCE:
        verdict = f"{whose} chances cannot be trusted for some hands."
    elif misses:
        verdict = f"{whose} chances can be trusted for most hands, but not for all."
    elif error.high <= TOLERANCE:
        verdict = f"{whose} chances can be trusted."
    else:
        verdict = (
            f"There are too few contracts to tell whether {whose.lower()} chances can be trusted."
        )
    yield (
        f"{verdict} On average, a chance is {_as_percentage_points(error)} away from how often "
        "such "
        "contracts are made."
    )
    if misses:
        yield f"They are furthest out {listed(misses[:_MOST_NAMED], 'and')}."
    elif error.high <= TOLERANCE:
        yield (
            f"For no kind of hand are they clearly out by over {100 * TOLERANCE:.0f} percentage "
            "points."
        )


def _as_percentage_points(share: Estimate) -> str:
    return stated(*number(Estimate(*(100 * each for each in share))), "percentage points")


def _of_formula(judged: Judgement) -> Iterator[str]:
    yield (
        "A formula gives no chances, so there are none to trust. The tables judge it by the curve "
        "that fits it best, found afterwards, which hides any constant error in its estimate."
    )
    for row in judged.bias.filter(by="all", measure="points").iter_rows(named=True):
        bias = estimate_in(row, "bias")
        how = ("not clearly too high or too low", "too high", "too low")[direction(bias, 1)]
        yield (
            f"Its estimate of the side's total is {how}. On average, the estimate less the real "
            f"total is {stated(*in_points(bias, '+'), 'points')}."
        )
    if misses := _misses(judged):
        yield f"Even that curve cannot be trusted {listed(misses[:_MOST_NAMED], 'or')}."
    yield _against_guessing(judged)


def _misses(judged: Judgement) -> list[_Miss]:
    """The groups that are out by more than the tolerance and by more than luck, the worst first."""
    groups = [
        *map(_of_tenth, judged.reliability.iter_rows(named=True)),
        *map(_of_kind, judged.bias.filter(measure="chance").iter_rows(named=True)),
    ]
    groups = [group for group in groups if group.contracts >= FEWEST_TO_TELL]
    out = [g for g in groups if abs(g.error.value) > TOLERANCE and direction(g.error, len(groups))]
    return sorted(out, key=lambda miss: -abs(miss.error.value))


def _of_tenth(row: Mapping[str, Any]) -> _Miss:
    value, high, low = (row["chance"] - made for made in estimate_in(row, "make_rate"))
    return _Miss(f"where it says {tenth(row['bin'])}", row["contracts"], Estimate(value, low, high))


def _of_kind(row: Mapping[str, Any]) -> _Miss:
    where = _GROUPS[row["by"]].format(row["level"].replace("to call", "yet to call"))
    where = where.replace(" 1 aces", " 1 ace")
    return _Miss(where, row["contracts"], estimate_in(row, "bias"))


def _against_guessing(judged: Judgement) -> str:
    made, contracts = judged.reliability.select("made", "contracts").sum().row(0)
    share = made / contracts
    brier, blind = judged.overall("brier"), share * (1 - share)
    claim = (
        "This audit cannot tell whether it does better or worse",
        "It does worse",
        "It does better",
    )[direction(brier, 1, blind)]
    return (
        f"{claim} than giving every contract the same chance of {share:.0%}. Its Brier "
        f"score, the mean squared error of its chances, is {stated(*number(brier))} against "
        f"{number(brier._replace(value=blind))[0]}."
    )


def _changes(before: Judgement, after: Judgement) -> Iterator[str]:
    for measure, write in (("calibration_error", percent), ("brier", number)):
        old, new = before.overall(measure), after.overall(measure)
        change = "better than" if new.value < old.value else "worse than"
        change = change if apart(old, new) else "not clearly changed from"
        what = "calibration error" if measure == "calibration_error" else SCORES[measure]
        yield (
            f"The model's {what} is {change} before: {stated(*write(new))} against "
            f"{stated(*write(old))}."
        )


def _at_the_table(margins: pl.DataFrame, against: str) -> Iterator[str]:
    for row in margins.reverse().iter_rows(named=True):
        lead = estimate_in(row, "margin")
        sign = direction(lead, margins.height)
        verb = ("does not clearly beat or lose to", "beats", "loses to")[sign]
        what = (
            "it" if row["estimator"] == AUDITED else f"the {ESTIMATORS[row['estimator']].lower()}"
        )
        yield (
            f"Bidding by {what} {verb} {against}: its lead is "
            f"{stated(*in_points(lead, '+'), 'points a hand')} over {row['deals']:,} deals."
        ) + allowing_for_looks(seems_clear=direction(lead, 1) != sign)
