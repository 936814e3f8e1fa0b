"""What `pinsim calibrate` prints."""

import shlex
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import polars as pl
from rich.console import RenderableType

from pinochle_sim._calibration.calibrate import AUDITED, LOG, MODEL
from pinochle_sim._calibration.result import SIMPLE_FILE, Calibration
from pinochle_sim._cli import display
from pinochle_sim._data.formats import number, percent
from pinochle_sim._present.document import FEWEST_TO_TELL
from pinochle_sim._report.words import calibration as words
from pinochle_sim._report.words.calibration import estimate_in

_TITLES = words.ESTIMATORS | {AUDITED: "Value"}


def as_json(result: Calibration) -> dict[str, Any]:
    found: dict[str, Any] = {"out": str(result.out), "seed": result.seed}
    found["contracts"] = result._manifest.tallies["contracts"]
    if result._manifest.detail == LOG:
        found["bad_rows"] = result.bad_rows
    if result.model:
        found |= {"model": str(result.model), "weights": result.weights}
    tables = ("scores", "reliability", "bias", "margins")
    return found | {name: getattr(result, name).to_dicts() for name in tables}


def sections(result: Calibration, rules: str) -> Iterator[RenderableType]:
    """`rules` is the flags that another command needs, to play the same game."""
    manifest, bots = result._manifest, result._manifest.bots
    fitted = f"A model after {result._model.fit['refits']} refits" if result._model else ""
    yield display.heading(*words.heading(manifest, fitted))
    if AUDITED in bots:
        yield _make_rates(result.scores)
    yield words.caveat(manifest)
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


def _make_rates(scores: pl.DataFrame) -> RenderableType:
    rows = (
        (row["of"].capitalize(), f"{row['contracts']:,}", *percent(estimate_in(row, "value")))
        for row in scores.filter(measure="make_rate").iter_rows(named=True)
    )
    return display.table(("Beside its estimate", "Contracts", "Made", "95% interval"), rows)


def _side_by_side(
    table: pl.DataFrame, keys: list[str], cell: Callable[[Mapping[str, Any]], str]
) -> tuple[list[str], dict[tuple[Any, ...], list[str]]]:
    """The estimators' titles, and for each value of the keys a cell for each of them."""
    rows: dict[tuple[Any, ...], list[str]] = {}
    for row in table.iter_rows(named=True):
        rows.setdefault(tuple(row[key] for key in keys), []).append(cell(row))
    return [_TITLES[name] for name in table["estimator"].unique(maintain_order=True)], rows


def _give_or_take(row: Mapping[str, Any], name: str, style: str) -> str:
    value, reach = row[name], display.reach(estimate_in(row, name))
    return f"{value:{style}} {display.plus_or_minus()}{reach:{style.lstrip('+z')}}"


def _scores(scores: pl.DataFrame) -> RenderableType:
    def cell(row: Mapping[str, Any]) -> str:
        return _give_or_take(row, "value", ".1%" if row["measure"] == "estimate_reached" else ".4f")

    shown = (pl.col("of") == "all") | (pl.col("measure") == "calibration_error")
    shown &= pl.col("contracts") >= FEWEST_TO_TELL
    ordered = scores.filter(shown).sort(
        pl.col("measure") != "calibration_error", maintain_order=True
    )
    titles, rows = _side_by_side(ordered, ["of", "measure", "contracts"], cell)
    return display.table(
        ("", "Contracts", *titles),
        (
            (words.SCORES[measure] if of == "all" else f"  {of}", f"{count:,}", *cells)
            for (of, measure, count), cells in rows.items()
        ),
    )


def _reliability(table: pl.DataFrame) -> RenderableType:
    last = table.filter(pl.col("estimator") == pl.col("estimator").last())
    rows = (
        (
            words.tenth(row["bin"]),
            f"{row['contracts']:,}",
            f"{row['chance']:.1%}",
            *percent(estimate_in(row, "make_rate")),
        )
        for row in last.iter_rows(named=True)
    )
    title = "The model's chance" if last["estimator"][0] == MODEL else "Its chance"
    return display.table((title, "Contracts", "Said", "Made", "95% interval"), rows)


def _bias(bias: pl.DataFrame) -> Iterator[RenderableType]:
    measure = "points" if "points" in bias["measure"] else "chance"
    shown = bias.filter(
        pl.col("measure") == measure,
        pl.col("contracts") >= FEWEST_TO_TELL,
    )
    style = "+z.1f" if measure == "points" else "+z.1%"
    titles, rows = _side_by_side(
        shown, ["by", "level", "contracts"], lambda row: _give_or_take(row, "bias", style)
    )
    yield display.table(
        (words.BIASES[measure], "Contracts", *titles),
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
            *number(estimate_in(row, "margin"), "+"),
        )
        for row in margins.iter_rows(named=True)
    )
    return display.table((f"Against {against}", "Deals", "Points a hand", "95% interval"), rows)
