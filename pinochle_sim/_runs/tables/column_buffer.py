"""A table that is filled a batch at a time, in memory that polars can then use as it is."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from pinochle_sim._jit.structs import Array
from pinochle_sim._runs.tables.reused_memory import ReusedMemory

Columns = Mapping[str, Array]

# Numbers are 64 bits wide because polars lets narrower arithmetic wrap without a word.
# Parquet packs them just as small.
NUMBER = pl.Int64()


class ColumnBuffer:
    """Any column but a `NUMBER` is a flag, or an enum whose codes past the last stand for null."""

    def __init__(
        self,
        schema: Mapping[str, pl.DataType],
        expected_height: int,
        memory: ReusedMemory | None = None,
    ) -> None:
        self._schema, self._height = schema, 0
        self._columns = self._room_for(expected_height, memory or ReusedMemory())

    def _room_for(self, height: int, memory: ReusedMemory) -> dict[str, Array]:
        # One large array gets huge pages, and so far fewer page faults than one for each column.
        numbers = iter(
            memory.empty("numbers", ([*self._schema.values()].count(NUMBER), height), np.int64)
        )
        self._room = height
        return {
            name: next(numbers) if dtype == NUMBER else np.empty(height, np.uint8)
            for name, dtype in self._schema.items()
        }

    def add(self, batch: Columns) -> None:
        """Its columns may have any one shape, and are read in order."""
        start, stop = self._height, self._height + next(iter(batch.values())).size
        if stop > self._room:
            old, self._columns = self._columns, self._room_for(2 * stop, ReusedMemory())
            for name, column in self._columns.items():
                column[:start] = old[name][:start]
        for name, column in self._columns.items():
            column[start:stop].reshape(batch[name].shape)[...] = batch[name]
        self._height = stop

    def table(self) -> pl.DataFrame:
        return pl.DataFrame([self._series(name, dtype) for name, dtype in self._schema.items()])

    def _series(self, name: str, dtype: pl.DataType) -> pl.Series:
        values = self._columns[name][: self._height]
        if isinstance(dtype, pl.Enum):
            return pl.Series(name, values).cat.to(dtype, strict=False)
        return pl.Series(name, values if dtype == NUMBER else values.view(np.bool_))


def joined(pieces: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([piece[name] for piece in pieces]) for name in (pieces or [{}])[0]}
