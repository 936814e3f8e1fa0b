"""The charts of a calibration or an audit."""

from dataclasses import replace

import polars as pl

from pinochle_sim._base.intervals import Estimate
from pinochle_sim._learning.calibrate.document.judgement import (
    BIASES,
    ESTIMATORS,
    bias_measure,
    estimate_in,
    tenth,
)
from pinochle_sim._present.document import FEWEST_TO_TELL, Chart, Grid, Measure, Point
from pinochle_sim._runs.store.calibration_names import AUDITED

CUTS = {"meld": "Meld in hand", "trump_length": "Trump length"}
_MADE, _LEAD = Measure("Made", rate=True), Measure("Points a hand", even=0)


def reliability(table: pl.DataFrame, brief: Grid) -> Chart:
    points = [
        Point(
            tenth(row["bin"]),
            estimate_in(row, "make_rate"),
            {
                "Mean chance": f"{row['chance']:.1%}",
                "Count": row["made"],
                "Contracts": row["contracts"],
            },
            x=row["chance"],
            series=ESTIMATORS[row["estimator"]],
            drawn=row["contracts"] >= FEWEST_TO_TELL,
        )
        for row in table.iter_rows(named=True)
    ]
    return Chart(
        "reliability",
        "Reliability" if AUDITED in table["estimator"] else "Reliability, before and after",
        "How often contracts were made, by the chance that they were given. True chances lie on "
        f"the diagonal. Groups of fewer than {FEWEST_TO_TELL} contracts are not drawn.",
        "Chance given",
        _MADE,
        points,
        series="Estimator",
        scale="diagonal",
        by_chance=True,
        brief=brief,
    )


def gaps(diagonal: Chart) -> Chart:
    """Any fair estimator hugs the diagonal, so they can be told apart only by what is left over."""
    points = [
        point._replace(estimate=Estimate(*(made - (point.x or 0) for made in point.estimate)))
        for point in diagonal.points
    ]
    return replace(
        diagonal,
        name="reliability-gaps",
        title="The gap from the diagonal",
        note="This is the same chart, magnified. Below zero, a chance is too hopeful.",
        measure=Measure("Made less chance", rate=True, even=0),
        points=points,
        scale="fitted",
    )


def bias(table: pl.DataFrame, by: str) -> Chart:
    measure = bias_measure(table)
    points = [
        Point(
            row["level"],
            estimate_in(row, "bias"),
            {"Contracts": row["contracts"]},
            series=ESTIMATORS[row["estimator"]],
        )
        for row in table.filter(by=by, measure=measure).iter_rows(named=True)
        if row["contracts"] >= FEWEST_TO_TELL
    ]
    return Chart(
        f"bias-by-{by.replace('_', '-')}",
        f"Bias by {CUTS[by].lower()}",
        f"Above zero is too hopeful. Levels with under {FEWEST_TO_TELL} contracts are left out.",
        CUTS[by],
        Measure(BIASES[measure], rate=measure == "chance", even=0),
        points,
        series="Estimator",
    )


def make_rates(scores: pl.DataFrame) -> Chart:
    points = [
        Point(row["of"].capitalize(), estimate_in(row, "value"), {"Contracts": row["contracts"]})
        for row in scores.filter(measure="make_rate").iter_rows(named=True)
    ]
    return Chart(
        "make-rate",
        "Make rate beside the estimate",
        "Contracts are grouped by how far the bid was under or over the estimate of the side's "
        "total.",
        "The bid against the estimate",
        _MADE,
        points,
        scale="from zero",
    )


def margins(table: pl.DataFrame, against: str) -> Chart:
    points = [
        Point(ESTIMATORS[row["estimator"]], estimate_in(row, "margin"), {"Deals": row["deals"]})
        for row in table.iter_rows(named=True)
    ]
    note = (
        f"This is the lead over {against} from the bidding alone. Each deal is played from both "
        "sides."
    )
    return Chart("lead", f"Against {against}", note, "Bidding by", _LEAD, points)
