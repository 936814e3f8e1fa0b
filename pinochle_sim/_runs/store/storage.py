"""Where a run's files go, and where they are read from: a folder, or memory."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import polars as pl

from pinochle_sim._base.errors import PinsimError
from pinochle_sim._runs.plan import PAIRS
from pinochle_sim._runs.store.manifest import Manifest, Part


class Source(Protocol):
    @property
    def path(self) -> Path | None: ...
    def sources(self, parts: Sequence[Part]) -> list[str] | list[bytes]: ...


class Storage(Source, Protocol):
    @property
    def found(self) -> Manifest | None:
        """The run as it was stored, if it is being taken up again."""

    @property
    def resumed(self) -> Manifest | None:
        """The same, with the count that is wanted now."""

    def damaged(self, parts: Sequence[Part]) -> dict[Part, str]: ...
    def expect(self, size: int) -> None:
        """Warn if there is no room for so many more bytes."""

    def write(self, name: str, data: bytes) -> None: ...
    def save(self, manifest: Manifest) -> None: ...
    def checkpoint(self, manifest: Manifest) -> None: ...
    def close(self, manifest: Manifest) -> None: ...


class Memory:
    path = found = resumed = None

    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}

    def damaged(self, parts: Sequence[Part]) -> dict[Part, str]:
        return {}

    def expect(self, size: int) -> None:
        """A run that is too large for memory is refused before it starts."""

    def write(self, name: str, data: bytes) -> None:
        self._files[name] = data

    def checkpoint(self, manifest: Manifest) -> None:
        """Nothing here outlives the process, so there is nothing to save."""

    save = close = checkpoint

    def sources(self, parts: Sequence[Part]) -> list[bytes]:
        return [self._files[part.path] for part in parts]


def scan_parts(source: Source, parts: Sequence[Part]) -> pl.LazyFrame:
    return pl.scan_parquet(source.sources(parts), glob=False, hive_partitioning=False)


def scan(source: Source, manifest: Manifest, table: str, if_empty: pl.Schema) -> pl.LazyFrame:
    parts = manifest.parts_of(table)
    rows = sum(part.rows for part in parts)
    if rows >= 2**32 and pl.get_index_type() == pl.UInt32:
        raise PinsimError(
            f"There are {rows:,} {table}, and this build of polars miscounts past {2**32 - 1:,} "
            'rows. Run pip install "polars[rt64]" and start Python again, or read the Parquet '
            "files with DuckDB." + " pinsim stats has no such limit." * (table != PAIRS)
        )
    return scan_parts(source, parts) if parts else pl.LazyFrame(schema=if_empty)
