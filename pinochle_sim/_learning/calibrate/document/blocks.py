"""The document of a calibration or an audit."""

from collections.abc import Callable, Mapping
from typing import Any

import polars as pl

from pinochle_sim._base.intervals import reach_of
from pinochle_sim._bots.estimators import CALIBRATED, ESTIMATOR
from pinochle_sim._learning.calibrate.document import charts
from pinochle_sim._learning.calibrate.document.judgement import (
    BIASES,
    ESTIMATORS,
    SCORES,
    Judgement,
    bias_measure,
    estimate_in,
    tenth,
)
from pinochle_sim._learning.calibrate.document.verdict import findings
from pinochle_sim._present.document import (
    FEWEST_TO_TELL,
    INTERVAL,
    Document,
    Findings,
    Grid,
    Heading,
    OnPage,
)
from pinochle_sim._present.formats import percent, plural
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.store.calibration_names import AUDITED, BAD_ROWS, LOG, MODEL, PLAYERS, TABLE
from pinochle_sim._runs.store.manifest import Manifest


def blocks(manifest: Manifest, judged: Judgement) -> Document:
    diagonal = charts.reliability(judged.reliability, brief=reliability_table(judged.reliability))
    yield _heading(manifest)
    yield Findings(list(findings(manifest, judged)))
    yield diagonal
    yield OnPage(
        lambda: [charts.gaps(diagonal), *(charts.bias(judged.bias, by) for by in charts.CUTS)]
    )
    if AUDITED in manifest.bots:
        yield charts.make_rates(judged.scores)
    else:
        yield charts.margins(judged.margins, manifest.bots["table"]["name"])
    yield from (_scores(judged.scores), _bias(judged.bias))


def _heading(manifest: Manifest) -> Heading:
    bots, from_log = manifest.bots, manifest.detail == LOG
    players = manifest.asked.get(PLAYERS, bots["table"]["name"])
    contracts = f"{manifest.tallies['contracts']:,} contracts"
    contracts += " from the log" if from_log else f" bid by {players}"
    lines = [rules_line(manifest.rules, None if from_log else manifest.seed, matches=False)]
    if count := manifest.asked.get(BAD_ROWS):
        lines += [f"It leaves out {plural(count, 'row')} that could not be read, which may bias it"]
    if AUDITED in bots:
        name = bots[AUDITED]["name"]
        if name == f"standard:{ESTIMATOR}={CALIBRATED}":
            name = f"the model for a table of {manifest.asked.get(TABLE, 'standard')}"
        return Heading(f"An audit of {name}, on {contracts}", lines)
    return Heading(f"A model, judged on {contracts} that it never saw", lines)


def _side_by_side(
    table: pl.DataFrame, keys: list[str], cell: Callable[[Mapping[str, Any]], str]
) -> tuple[list[str], dict[tuple[Any, ...], list[str]]]:
    """The estimators' titles, and for each value of the keys a cell for each of them."""
    rows: dict[tuple[Any, ...], list[str]] = {}
    for row in table.iter_rows(named=True):
        rows.setdefault(tuple(row[key] for key in keys), []).append(cell(row))
    return [ESTIMATORS[name] for name in table["estimator"].unique(maintain_order=True)], rows


def _give_or_take(row: Mapping[str, Any], name: str, style: str) -> str:
    value, reach = row[name], reach_of(estimate_in(row, name))
    return f"{value:{style}} ±{reach:{style.lstrip('+z')}}"


def _scores(scores: pl.DataFrame) -> Grid:
    def cell(row: Mapping[str, Any]) -> str:
        return _give_or_take(row, "value", ".1%" if row["measure"] == "estimate_reached" else ".4f")

    shown = (pl.col("of") == "all") | (pl.col("measure") == "calibration_error")
    shown &= pl.col("contracts") >= FEWEST_TO_TELL
    ordered = scores.filter(shown).sort(
        pl.col("measure") != "calibration_error", maintain_order=True
    )
    titles, rows = _side_by_side(ordered, ["of", "measure", "contracts"], cell)
    return Grid(
        ("", "Contracts", *titles),
        [
            (SCORES[measure] if of == "all" else f"  {of}", f"{count:,}", *cells)
            for (of, measure, count), cells in rows.items()
        ],
        title="Scores, of which the first three are errors: lower is better",
    )


def reliability_table(table: pl.DataFrame) -> Grid:
    last = table.filter(pl.col("estimator") == pl.col("estimator").last())
    rows = (
        (
            tenth(row["bin"]),
            f"{row['contracts']:,}",
            f"{row['chance']:.1%}",
            *percent(estimate_in(row, "make_rate")),
        )
        for row in last.iter_rows(named=True)
    )
    title = "The model's chance" if last["estimator"][0] == MODEL else "Its chance"
    return Grid(
        (title, "Contracts", "Mean chance", "Made", INTERVAL), list(rows), title="Reliability"
    )


def _bias(bias: pl.DataFrame) -> Grid:
    measure = bias_measure(bias)
    shown = bias.filter(
        pl.col("measure") == measure,
        pl.col("contracts") >= FEWEST_TO_TELL,
    )
    style = "+z.1f" if measure == "points" else "+z.1%"
    titles, rows = _side_by_side(
        shown, ["by", "level", "contracts"], lambda row: _give_or_take(row, "bias", style)
    )
    return Grid(
        (BIASES[measure], "Contracts", *titles),
        [
            ("All" if by == "all" else f"  {by.replace('_', ' ')} {level}", f"{count:,}", *cells)
            for (by, level, count), cells in rows.items()
        ],
        title="Bias: above zero is too hopeful",
    )
