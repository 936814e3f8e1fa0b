"""The pieces that every kind of run is played in."""

import hashlib
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._jit.structs import Array
from pinochle_sim._runs.plan import Plan
from pinochle_sim._runs.tables.tallies import Tallies
from pinochle_sim._runs.tables.transcript import Transcript

_MOST_WORK = 2**18
"""In hands of `standard`. A chunk of slow bots has fewer hands, so that progress still shows."""
_TRIALS_IN_CHUNK = 16
# These scoresheets fit in the L2 cache, and a stop is noticed between batches.
_BLOCKS_IN_BATCH = 32


@dataclass(frozen=True)
class File:
    """A file's contents, made by a worker so that the writer has only to write."""

    rows: int
    data: bytes
    sha256: str

    @classmethod
    def of(cls, data: bytes, rows: int = 0) -> "File":
        return cls(rows, data, hashlib.sha256(data).hexdigest())

    @classmethod
    def parquet(cls, table: pl.DataFrame) -> "File":
        file = io.BytesIO()
        # Hands are random, so a part's least and greatest values would help no reader to skip it.
        table.write_parquet(
            file,
            compression="zstd",
            compression_level=1,
            statistics=False,
            row_group_size=max(table.height, 1),  # Each further group has dictionaries of its own.
        )
        return cls.of(file.getvalue(), table.height)


@dataclass(frozen=True)
class Chunk:
    tallies: Tallies
    parts: dict[str, File]
    """Its part of each table that has a row for every hand, match or pair."""
    standouts: list[dict[str, Any]] = field(default_factory=list)
    """Rows that may deserve a place in the manifest."""


def batches(
    plan: Plan, numbers: range, effort: Tallies, transcript: Transcript | None = None
) -> Iterator[Array]:
    """Play a range, and give its scoresheets a batch at a time. Each overwrites the last.

    At the end, the bots' counts of their searches are added to `effort`.
    """
    driver = plan.driver(numbers, keeps_history=transcript is not None)
    sheets = Scoresheet.array(1 if any(bot.is_slow for bot in plan.bots) else _BLOCKS_IN_BATCH)
    while True:
        check_stop()
        if transcript is None:
            filled = len(driver.play(sheets))
        else:  # The history stays on the table, so it must be copied after every block.
            filled = 0
            while filled < len(sheets) and len(one := driver.play(sheets[filled : filled + 1])):
                transcript.add(driver.table, one[0])
                filled += 1
        if not filled:
            effort.update(driver.effort())
            return
        yield sheets[:filled]


def trial_numbers(plan: Plan) -> range:
    affordable = max(_MOST_WORK // plan.slowness // _TRIALS_IN_CHUNK, 2)
    return range(min(plan.count, LANES, affordable))


def chunk_size(plan: Plan, hands: int, hands_in_trial: int) -> int:
    """How many units make about so many hands. A match may last 5 or 1,000, hence the trial."""
    wanted = min(hands, _MOST_WORK // plan.slowness)
    fitting = wanted * len(trial_numbers(plan)) // hands_in_trial
    return fitting // LANES * LANES or max(fitting, 1)
