"""How `pinsim calibrate` shows what it found."""

import shlex
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import polars as pl
from rich.console import RenderableType

from pinochle_sim._bots.estimators import BASELINES, ESTIMATOR
from pinochle_sim._calibration.calibrate import AUDITED, BEFORE, LOG, MODEL, SIMPLE
from pinochle_sim._calibration.calibration import SIMPLE_FILE, Calibration
from pinochle_sim._calibration.judging import BINS
from pinochle_sim._cli import display
from pinochle_sim._runs.intervals import Estimate

_TITLES = {BEFORE: "Before", SIMPLE: "Refitted formula", MODEL: "Model", AUDITED: "Value"}
_MEASURES = {
    "calibration_error": "Calibration error",
    "brier": "Brier score",
    "log_loss": "Log loss",
    "estimate_reached": "Estimate reached",
}
_FEWEST_TO_SHOW = 30


def as_json(result: Calibration) -> dict[str, Any]:
    found: dict[str, Any] = {"out": str(result.out), "seed": result.seed}
    found["contracts"] = result._manifest.tallies["contracts"]
    if result.model:
        found |= {"model": str(result.model), "weights": result.weights}
    tables = ("scores", "reliability", "bias", "margins")
    return found | {name: getattr(result, name).to_dicts() for name in tables}


def sections(result: Calibration, rules: str) -> Iterator[RenderableType]:
    """`rules` is the flags that another command needs, to play the same game."""
    manifest = result._manifest
    bots, from_log = manifest.bots, manifest.detail == LOG
    contracts = f"{manifest.tallies['contracts']:,} contracts"
    contracts += " from the log" if from_log else f" of {bots['table']['name']}'s"
    title = f"An audit of {bots[AUDITED]['name']}, on {contracts}" if AUDITED in bots else ""
    if result._model:
        fit = result._model.fit
        title = f"A model after {fit['refits']} refits, judged on {contracts} that it never saw"
    yield display.heading(
        title,
        display.rules_line(manifest.rules, None if from_log else manifest.seed, matches=False),
    )
    if AUDITED in bots:
        yield _make_rates(result.scores)
    if _has_formula(bots):
        yield (
            "A formula gives no chances, so below it has the curve that fits it best, found "
            "afterwards. That hides any constant error in its estimate."
        )
    yield _scores(result.scores)
    yield _reliability(result.reliability)
    yield from _bias(result.bias)
    if result.margins.height:
        yield _margins(result.margins, bots["table"]["name"])
    if result.model and result.formula:
        ask = f"pinsim bid HAND --model {shlex.quote(str(result.model))} {rules}"
        yield display.heading("The refitted formula, for your best suit", result.formula)
        yield (
            f"Saved in {result.out}. Ask it with: {ask.strip()}\n"
            f"The model as a bot: standard:estimator={result.model}\n"
            f"The formula as a bot: {result.model.with_name(SIMPLE_FILE)}"
        )
    else:
        yield f"Saved in {result.out}"


def _has_formula(bots: Mapping[str, Any]) -> bool:
    return AUDITED not in bots or bots[AUDITED]["settings"][ESTIMATOR] in (SIMPLE, *BASELINES)


def _make_rates(scores: pl.DataFrame) -> RenderableType:
    rows = (
        (row["of"].capitalize(), f"{row['contracts']:,}", *display.percent(_estimate(row, "value")))
        for row in scores.filter(measure="make_rate").iter_rows(named=True)
    )
    return display.table(("Beside its estimate", "Contracts", "Made", "95% interval"), rows)


def _estimate(row: Mapping[str, Any], name: str) -> Estimate:
    return Estimate(row[name], row["ci_low"], row["ci_high"])


def _side_by_side(
    table: pl.DataFrame, keys: list[str], cell: Callable[[Mapping[str, Any]], str]
) -> tuple[list[str], dict[tuple[Any, ...], list[str]]]:
    """The estimators' titles, and for each value of the keys a cell for each of them."""
    rows: dict[tuple[Any, ...], list[str]] = {}
    for row in table.iter_rows(named=True):
        rows.setdefault(tuple(row[key] for key in keys), []).append(cell(row))
    return [_TITLES[name] for name in table["estimator"].unique(maintain_order=True)], rows


def _give_or_take(row: Mapping[str, Any], name: str, style: str) -> str:
    value, reach = row[name], display.reach(_estimate(row, name))
    return f"{value:{style}} {display.plus_or_minus()}{reach:{style.lstrip('+z')}}"


def _scores(scores: pl.DataFrame) -> RenderableType:
    def cell(row: Mapping[str, Any]) -> str:
        return _give_or_take(row, "value", ".1%" if row["measure"] == "estimate_reached" else ".4f")

    shown = (pl.col("of") == "all") | (pl.col("measure") == "calibration_error")
    shown &= pl.col("contracts") >= _FEWEST_TO_SHOW
    ordered = scores.filter(shown).sort(
        pl.col("measure") != "calibration_error", maintain_order=True
    )
    titles, rows = _side_by_side(ordered, ["of", "measure", "contracts"], cell)
    return display.table(
        ("", "Contracts", *titles),
        (
            (_MEASURES[measure] if of == "all" else f"  {of}", f"{count:,}", *cells)
            for (of, measure, count), cells in rows.items()
        ),
    )


def _reliability(table: pl.DataFrame) -> RenderableType:
    last = table.filter(pl.col("estimator") == pl.col("estimator").last())
    rows = (
        (
            f"{row['bin'] / BINS:.0%} to {(row['bin'] + 1) / BINS:.0%}",
            f"{row['contracts']:,}",
            f"{row['chance']:.1%}",
            *display.percent(_estimate(row, "make_rate")),
        )
        for row in last.iter_rows(named=True)
    )
    title = "The model's chance" if last["estimator"][0] == MODEL else "Its chance"
    return display.table((title, "Contracts", "Said", "Made", "95% interval"), rows)


def _bias(bias: pl.DataFrame) -> Iterator[RenderableType]:
    in_points = "points" in bias["measure"]
    shown = bias.filter(
        pl.col("measure") == ("points" if in_points else "chance"),
        pl.col("contracts") >= _FEWEST_TO_SHOW,
    )
    style = "+z.1f" if in_points else "+z.1%"
    titles, rows = _side_by_side(
        shown, ["by", "level", "contracts"], lambda row: _give_or_take(row, "bias", style)
    )
    what = "Estimate less total" if in_points else "Chance less make rate"
    yield display.table(
        (what, "Contracts", *titles),
        (
            ("All" if by == "all" else f"  {by.replace('_', ' ')} {level}", f"{count:,}", *cells)
            for (by, level, count), cells in rows.items()
        ),
    )


def _margins(margins: pl.DataFrame, against: str) -> RenderableType:
    rows = (
        (
            "Bidding by it" if row["estimator"] == AUDITED else _TITLES[row["estimator"]],
            f"{row['deals']:,}",
            *display.number(_estimate(row, "margin"), "+"),
        )
        for row in margins.iter_rows(named=True)
    )
    return display.table((f"Against {against}", "Deals", "Points a hand", "95% interval"), rows)
