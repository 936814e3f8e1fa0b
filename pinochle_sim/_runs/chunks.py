"""Playing one chunk of a run. Workers, and their number, change nothing in it."""

import hashlib
import io
from collections.abc import Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from threading import Event

import polars as pl

from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.schedule import Sitting
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._runs import rows
from pinochle_sim._runs.plan import FULL, SUMMARY, Plan
from pinochle_sim._runs.tables import hands_played, matches_played
from pinochle_sim._runs.tallies import Counts, Scratch, Tallies, named, tally
from pinochle_sim._runs.transcript import Transcript

# Large enough for a good Parquet file, and small enough to be a fraction of a second's work.
_HANDS_IN_CHUNK, _HANDS_IN_FULL_CHUNK = 2**18, 2**15
# These scoresheets fit in the L2 cache, and a stop is noticed between batches.
_BLOCKS_IN_BATCH = 32


@dataclass(frozen=True)
class Parquet:
    """A file's contents, made by a worker so that the writer has only to write."""

    rows: int
    data: bytes
    sha256: str

    @classmethod
    def of(cls, table: pl.DataFrame) -> "Parquet":
        file = io.BytesIO()
        table.write_parquet(file, compression="zstd", compression_level=1)
        return cls(table.height, file.getvalue(), hashlib.sha256(file.getbuffer()).hexdigest())


@dataclass(frozen=True)
class Chunk:
    numbers: range
    tallies: Tallies
    parts: dict[str, Parquet]
    """Its part of the `hands` table and of the `matches` table, where the plan has those."""


def play_chunk(plan: Plan, numbers: range, stop: Event) -> Chunk:
    counts, scratch = Counts.new(), Scratch.new()
    transcript = Transcript() if plan.detail == FULL else None
    hands, matches = [], []
    for sheets in _batches(plan.sitting(numbers), transcript):
        if stop.is_set():
            raise CancelledError
        tally(sheets, scratch, counts, plan.matches)
        if plan.detail != SUMMARY:
            hands.append(rows.hand_columns(sheets))
        if plan.matches:
            matches.append(rows.match_columns(sheets))

    parts = {}
    if hands:
        text = transcript.columns() if transcript else None
        parts["hands"] = Parquet.of(rows.hands_table(hands, text, matches=plan.matches))
    if matches:
        parts["matches"] = Parquet.of(rows.matches_table(matches))
    return Chunk(numbers, named(counts), parts)


def _batches(sitting: Sitting, transcript: Transcript | None) -> Iterator[rows.Array]:
    """Scoresheets, a batch at a time. Each batch overwrites the last."""
    sheets = Scoresheet.array(_BLOCKS_IN_BATCH)
    while True:
        if transcript is None:
            filled = len(sitting.play(sheets))
        else:  # The history stays on the table, so it must be copied after every block.
            filled = 0
            while filled < len(sheets) and len(sitting.play(sheets[filled : filled + 1])):
                transcript.add(sitting.table, sheets[filled])
                filled += 1
        if not filled:
            return
        yield sheets[:filled]


def size_chunks(plan: Plan, stop: Event) -> int:
    """How many hands or matches make a chunk. It plays a block, and so compiles what is needed.

    A match may last 5 hands or 1,000, so only a trial tells how many fit in memory.
    """
    trial = play_chunk(plan, range(min(plan.count, LANES)), stop).tallies
    hands = _HANDS_IN_FULL_CHUNK if plan.detail == FULL else _HANDS_IN_CHUNK
    if not plan.matches:
        return hands
    fitting = hands * matches_played(trial) // hands_played(trial)
    return max(LANES, fitting // LANES * LANES)
