"""The page of a calibration or an audit."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import polars as pl

from pinochle_sim._calibration.calibrate import AUDITED, BEFORE, MODEL
from pinochle_sim._data.formats import number, percent, stated
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._present.document import (
    FEWEST_TO_TELL,
    INTERVAL,
    Chart,
    Measure,
    Page,
    Point,
    TextTable,
    apart,
)
from pinochle_sim._report.stored import read_table
from pinochle_sim._report.words import calibration as words
from pinochle_sim._report.words.calibration import estimate_in
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.reader import Folder

_TITLES = words.ESTIMATORS | {AUDITED: "Audited"}
_SUBJECTS = {name: f"the {title.lower()}" for name, title in words.ESTIMATORS.items()}
_MADE, _LEAD = Measure("Made", rate=True), Measure("Points a hand", even=0)
_CUTS = {"meld": "Meld in hand", "trump_length": "Trump length"}


def page(manifest: Manifest, folder: Folder) -> Page:
    reliability, scores, bias, margins = (
        read_table(manifest, folder, name) for name in ("reliability", "scores", "bias", "margins")
    )
    overall, against = scores.filter(of="all"), manifest.bots["table"]["name"]
    findings = [*_margin_findings(margins, against), *_score_findings(overall)]
    findings += filter(None, [words.caveat(manifest)])
    diagonal = _reliability(reliability)
    charts = [diagonal, _gaps(diagonal), *(_bias(bias, by) for by in _CUTS)]
    charts.append(_make_rates(scores) if AUDITED in manifest.bots else _margins(margins, against))
    return Page(words.heading(manifest), findings, charts, {"The scores": [_scores(overall)]})


def _margin_findings(margins: pl.DataFrame, against: str) -> Iterator[str]:
    for row in margins.reverse().iter_rows(named=True):
        lead = estimate_in(row, "margin")
        verb = "beats" if lead.low > 0 else "loses to"
        verb = "does not clearly differ from" if lead.low <= 0 <= lead.high else verb
        yield (
            f"Bidding by {_SUBJECTS.get(row['estimator'], 'it')} {verb} {against}: its lead is "
            f"{_LEAD.stated(lead, 'points a hand')} over {row['deals']:,} deals."
        )


def _score_findings(overall: pl.DataFrame) -> Iterator[str]:
    for measure, write in (("calibration_error", percent), ("brier", number)):
        rows = overall.filter(measure=measure).iter_rows(named=True)
        found = {row["estimator"]: estimate_in(row, "value") for row in rows}
        what = "calibration error" if measure == "calibration_error" else words.SCORES[measure]
        if AUDITED in found:
            yield f"Its {what} is {stated(*write(found[AUDITED]))}. Lower is better."
            continue
        before, after = found[BEFORE], found[MODEL]
        change = "better than" if after.value < before.value else "worse than"
        change = change if apart(before, after) else "not clearly changed from"
        yield (
            f"The model's {what} is {change} before: {stated(*write(after))} against "
            f"{stated(*write(before))}."
        )


def _reliability(table: pl.DataFrame) -> Chart:
    points = [
        Point(
            words.tenth(row["bin"]),
            estimate_in(row, "make_rate"),
            {"Said": f"{row['chance']:.1%}", "Count": row["made"], "Contracts": row["contracts"]},
            x=row["chance"],
            series=_TITLES[row["estimator"]],
        )
        for row in table.iter_rows(named=True)
    ]
    return Chart(
        "reliability",
        "Reliability" if AUDITED in table["estimator"] else "Reliability, before and after",
        "How often contracts were made, by the chance that they were given. True chances lie on "
        "the diagonal.",
        "Chance given",
        _MADE,
        points,
        series="Estimator",
        scale="diagonal",
        by_chance=True,
    )


def _gaps(reliability: Chart) -> Chart:
    """Any fair estimator hugs the diagonal, so they can be told apart only by what is left over."""
    points = [
        point._replace(
            estimate=Estimate(*(made - (point.x or 0) for made in point.estimate)),
            drawn=int(point.counts["Contracts"]) >= FEWEST_TO_TELL,
        )
        for point in reliability.points
    ]
    return replace(
        reliability,
        name="reliability-gaps",
        title="The gap from the diagonal",
        note=f"The same, magnified, where there are {FEWEST_TO_TELL} contracts or more. Below "
        "zero, the chance that was given is too hopeful.",
        measure=Measure("Made less chance", rate=True, even=0),
        points=points,
        scale="fitted",
    )


def _bias(table: pl.DataFrame, by: str) -> Chart:
    measure = "points" if "points" in table["measure"] else "chance"
    points = [
        Point(
            row["level"],
            estimate_in(row, "bias"),
            {"Contracts": row["contracts"]},
            series=_TITLES[row["estimator"]],
        )
        for row in table.filter(by=by, measure=measure).iter_rows(named=True)
        if row["contracts"] >= FEWEST_TO_TELL
    ]
    return Chart(
        f"bias-by-{by.replace('_', '-')}",
        f"Bias by {_CUTS[by].lower()}",
        f"Above zero is too hopeful. Levels with under {FEWEST_TO_TELL} contracts are left out.",
        _CUTS[by],
        Measure(words.BIASES[measure], rate=measure == "chance", even=0),
        points,
        series="Estimator",
    )


def _make_rates(scores: pl.DataFrame) -> Chart:
    points = [
        Point(row["of"].capitalize(), estimate_in(row, "value"), {"Contracts": row["contracts"]})
        for row in scores.filter(measure="make_rate").iter_rows(named=True)
    ]
    return Chart(
        "make-rate",
        "Make rate beside the estimate",
        "Contracts, by how far the bid was under or over the estimate of the side's total.",
        "Beside its estimate",
        _MADE,
        points,
        scale="from zero",
    )


def _margins(margins: pl.DataFrame, against: str) -> Chart:
    points = [
        Point(_TITLES[row["estimator"]], estimate_in(row, "margin"), {"Deals": row["deals"]})
        for row in margins.iter_rows(named=True)
    ]
    note = f"The lead over {against} from the bidding alone, with each deal played from both sides."
    return Chart("lead", "At the table", note, "Bidding by", _LEAD, points)


def _scores(overall: pl.DataFrame) -> TextTable:
    def cells(row: Mapping[str, Any]) -> tuple[str, ...]:
        write = number if row["measure"] in ("brier", "log_loss") else percent
        names = words.SCORES[row["measure"]], _TITLES[row["estimator"]]
        return *names, *write(estimate_in(row, "value")), f"{row['contracts']:,}"

    rows = [row for name in words.SCORES for row in overall.filter(measure=name).to_dicts()]
    return TextTable(("", "Estimator", "", INTERVAL, "Contracts"), [*map(cells, rows)], left=(0, 1))
