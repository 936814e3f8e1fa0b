"""Each row of a sweep as a run at summary detail: that of its play with the varied bot as NS."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from pinochle_sim._base.errors import InputError
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._rules.text.write_rules import written
from pinochle_sim._runs.result import Stored
from pinochle_sim._runs.store.manifest import SIMULATION
from pinochle_sim._runs.store.storage import scan_parts
from pinochle_sim._runs.tables.summaries import TABLES, main_table
from pinochle_sim._runs.tables.tallies import Tallies

BOT, AGAINST = "bot", "against"
"""The axes whose values are bots."""
_RUNS, _KEPT = "runs", ("swept", "rules", "bots", "tallies")


def label_of(swept: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={written(name, value)}" for name, value in swept.items())


def with_swept(table: pl.DataFrame, swept: Sequence[Mapping[str, Any]]) -> pl.DataFrame:
    """With each row's values first. A rule may have the name of one of the table's own columns."""
    values = pl.DataFrame(swept, infer_schema_length=None, strict=False)
    renamed = {name: f"swept_{name}" for name in values.columns if name in (*table.columns, "run")}
    return values.rename(renamed).hstack(table) if values.width else table


def tables_of(runs: Sequence[Stored]) -> Iterator[tuple[str, pl.DataFrame]]:
    """What a sweep stores of them."""
    for name in TABLES:
        each = [main_table(name, run.manifest.tallies, run.options.deck) for run in runs]
        swept = [
            run.swept for run, table in zip(runs, each, strict=True) for _ in range(table.height)
        ]
        yield name, with_swept(pl.concat(each), swept)
    kept = (
        (run.swept, run.manifest.rules, run.manifest.bots, run.manifest.tallies) for run in runs
    )
    yield _RUNS, pl.DataFrame([[*map(json.dumps, row)] for row in kept], _KEPT, orient="row")


def row_as_run(sweep: Stored, swept: Mapping[str, Any], **played: Any) -> Stored:
    """`played` has its rules, its bots by seat, and its tallies."""
    whole = sweep.manifest
    manifest = replace(
        whole,
        kind=SIMULATION,
        count=whole.chunk_size,
        chunks_done=1,
        finished=True,
        asked={},
        parts=(),
        **played,
    )
    return Stored(label_of(swept), manifest, sweep.source, swept)


def rows_as_runs(sweep: Stored) -> Iterator[Stored]:
    parts = [part for part in sweep.manifest.parts if part.path == f"{_RUNS}.parquet"]
    if not parts:
        raise InputError(
            f"The sweep in '{sweep.name}' did not keep each row's main tables. pinsim report "
            "shows what it did keep, and the command that plays it again."
        )
    for row in scan_parts(sweep.source, parts).collect().iter_rows():
        swept, rules, bots, tallies = map(json.loads, row)
        rules = read_options(rules).by_name()
        yield row_as_run(sweep, swept, rules=rules, bots=bots, tallies=Tallies(tallies))
