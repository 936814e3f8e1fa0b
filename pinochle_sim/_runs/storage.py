"""Where a run's files go: a folder, in which each is written whole or not at all, or memory."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol, Self

import polars as pl

from pinochle_sim._errors import InputError, PinsimError, listed, note
from pinochle_sim._files import read_path
from pinochle_sim._runs.manifest import (
    CALIBRATION,
    COMPARISON,
    NAME,
    SIMULATION,
    SWEEP,
    Manifest,
    Part,
    read_manifest,
)

# A long run's manifest grows, so saving it is held to this share of the time.
_SAVING_SHARE = 0.02
_READERS = {
    SIMULATION: "pinsim stats or load_run",
    COMPARISON: "pinsim report or load_comparison",
    SWEEP: "pinsim report or a Parquet reader",
    CALIBRATION: "pinsim report or a Parquet reader",
}


class Storage(Protocol):
    @property
    def path(self) -> Path | None: ...
    def write(self, name: str, data: bytes) -> None: ...
    def checkpoint(self, manifest: Manifest) -> None: ...
    def close(self, manifest: Manifest) -> None: ...
    def sources(self, parts: Sequence[Part]) -> list[Path] | list[bytes]: ...


class Memory:
    path = None

    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}

    def write(self, name: str, data: bytes) -> None:
        self._files[name] = data

    def checkpoint(self, manifest: Manifest) -> None:
        """Nothing here outlives the process, so there is nothing to save."""

    close = checkpoint

    def sources(self, parts: Sequence[Part]) -> list[bytes]:
        return [self._files[part.path] for part in parts]


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._root = path.absolute()  # The working directory may change while a `Run` lives.
        self.saved = 0
        """How many hands or matches the manifest on disk records."""
        self._made_here = False
        self._next_save = 0.0

    @classmethod
    def claimed(cls, typed: object, manifest: Manifest) -> Self:
        """Take a new or empty folder. Of two processes that try at once, one fails."""
        folder = cls(read_path(typed, "folder"))
        folder._claim(manifest)
        return folder

    def _claim(self, manifest: Manifest) -> None:
        taken = InputError(
            f"The folder '{self.path}' is not empty, and a run never overwrites or mixes with "
            "other files. Choose a new folder."
        )
        try:
            self._made_here = not self._root.exists()
            if not self._made_here and not self._root.is_dir():
                raise InputError(f"'{self.path}' is a file. Choose a new folder for the run.")
            self._root.mkdir(parents=True, exist_ok=True)
            if any(self._root.iterdir()):
                raise taken
            with (self._root / NAME).open("xb") as file:
                file.write(manifest.encode())
        except OSError as error:
            if isinstance(error, FileExistsError) and self._root.is_dir():
                raise taken from None
            raise InputError(
                f"Cannot write to the folder '{self.path}': {error.strerror}. Choose another."
            ) from None

    def write(self, name: str, data: bytes) -> None:
        path = self._root / name
        unfinished = path.with_name(f".{path.name}.tmp")
        try:
            path.parent.mkdir(exist_ok=True)
            with unfinished.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        except OSError as error:
            raise PinsimError(
                f"Cannot write '{self.path / name}': {error.strerror}. "
                "Make room, or choose another folder. Any finished parts are kept."
            ) from None
        finally:
            with suppress(OSError):
                unfinished.unlink()

    def checkpoint(self, manifest: Manifest) -> None:
        start = time.monotonic()
        if start >= self._next_save:
            self._save(manifest)
            self._next_save = start + (time.monotonic() - start) / _SAVING_SHARE

    def _save(self, manifest: Manifest) -> None:
        self.write(NAME, manifest.encode())
        self.saved = manifest.done

    def close(self, manifest: Manifest) -> None:
        """Save the manifest. If nothing was played, leave the folder free for another try."""
        if manifest.chunks_done:
            self._save(manifest)
            return
        with suppress(OSError):
            (self._root / NAME).unlink()
            for table in self._root.iterdir():
                table.rmdir()
            if self._made_here:
                self._root.rmdir()

    def sources(self, parts: Sequence[Part]) -> list[Path]:
        """The parts' paths. Polars would skip an empty file in silence, so sizes are checked."""
        for part in parts:
            path = self._root / part.path
            if not path.is_file() or path.stat().st_size != part.bytes:
                fault = "is not the size that it was written" if path.is_file() else "is missing"
                raise InputError(f"The run in '{self.path}' is damaged: {part.path} {fault}.")
        return [self._root / part.path for part in parts]


def open_folder(typed: object, *kinds: str) -> tuple[Manifest, Folder]:
    path = read_path(typed, "folder")
    manifest = read_manifest(path)
    if manifest.kind not in kinds:
        reader = _READERS.get(manifest.kind, "a newer pinochle-sim")
        raise InputError(
            f"'{path}' holds a {manifest.kind}, not a {listed(kinds)}. Open it with {reader}."
        )
    if not manifest.finished:
        note(
            f"The run in '{path}' is unfinished: it holds {manifest.done:,} of "
            f"{manifest.count:,} {manifest.unit}."
        )
    return manifest, Folder(path)


def parts_of(manifest: Manifest, table: str) -> list[Part]:
    """One for each chunk, in order."""
    return [part for part in manifest.parts if part.path.startswith(f"{table}/")]


def scan_parts(storage: Storage, parts: Sequence[Part]) -> pl.LazyFrame:
    return pl.scan_parquet(storage.sources(parts), glob=False, hive_partitioning=False)


def scan(storage: Storage, manifest: Manifest, table: str, if_empty: pl.Schema) -> pl.LazyFrame:
    parts = parts_of(manifest, table)
    return scan_parts(storage, parts) if parts else pl.LazyFrame(schema=if_empty)
