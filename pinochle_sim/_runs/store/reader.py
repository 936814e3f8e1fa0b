"""Reading a run's folder, and trusting no part of it that has not been checked."""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from pinochle_sim._base.counts import usable_cores
from pinochle_sim._base.errors import InputError, listed, note, quoted
from pinochle_sim._base.files import read_path
from pinochle_sim._base.threads import Threads
from pinochle_sim._runs.store.journal import JOURNAL, caught_up
from pinochle_sim._runs.store.manifest import (
    CALIBRATION,
    COMPARISON,
    FORMAT_VERSION,
    NAME,
    SIMULATION,
    SWEEP,
    Manifest,
    Part,
    decode,
)

RESUMABLE = (SIMULATION, COMPARISON)
_READERS = {
    SIMULATION: "pinsim stats, simulate --resume or load_run",
    COMPARISON: "pinsim report, compare --resume or load_comparison",
    SWEEP: "pinsim stats, pinsim report or a Parquet reader",
    CALIBRATION: "pinsim report or a Parquet reader",
}


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._root = path.absolute()  # The working directory may change while a `Run` lives.
        self._sound: set[tuple[Part, int]] = set()
        """The parts whose hashes were right, and when each was last modified."""

    def damaged(self, parts: Sequence[Part], *, by_size: bool = False) -> dict[Part, str]:
        """What is wrong with each part that is not as it was written."""
        with Threads(usable_cores()) as threads:
            faults = threads.map(partial(self._fault_in, by_size=by_size), parts)
            return {part: fault for part, fault in zip(parts, faults, strict=True) if fault}

    def _fault_in(self, part: Part, *, by_size: bool) -> str | None:
        try:
            with (self._root / part.path).open("rb") as file:
                status = (self._root / part.path).stat()
                if status.st_size < part.bytes:
                    return "truncated" if status.st_size else "empty"
                if status.st_size > part.bytes:
                    return "altered"
                if by_size or (part, status.st_mtime_ns) in self._sound:
                    return None
                if hashlib.file_digest(file, "sha256").hexdigest() != part.sha256:
                    return "altered"
        except (FileNotFoundError, NotADirectoryError):
            return "missing"
        except OSError:
            return "unreadable"
        self._sound.add((part, status.st_mtime_ns))
        return None

    def check(self, parts: Sequence[Part], *, by_size: bool = False) -> None:
        for part, fault in self.damaged(parts, by_size=by_size).items():
            raise InputError(
                f"The run in '{self.path}' is damaged: {part.path} is {fault}. "
                "Run pinsim verify on it to see all the damage, and how to mend it."
            )

    def sources(self, parts: Sequence[Part]) -> list[str] | list[bytes]:
        """Polars would skip an empty file in silence, and read flipped bits as data."""
        self.check(parts)
        paths = [self._root / part.path for part in parts]
        try:  # It also takes a path to be UTF-8, whatever the locale.
            return [os.fsencode(path).decode() for path in paths]
        except UnicodeDecodeError:
            return [path.read_bytes() for path in paths]

    def unlisted(self, manifest: Manifest) -> list[str]:
        """Files that a reader of `hands/*.parquet` or the like would take for part of the run."""
        files = (
            file for table in manifest.row_tables for file in (self._root / table).glob("*.parquet")
        )
        found = {file.relative_to(self._root).as_posix() for file in files}
        return sorted(found - {part.path for part in manifest.parts})


def open_folder(typed: object, *kinds: str) -> tuple[Manifest, Folder]:
    """A run of one of these kinds, or with none given of any."""
    path = read_path(typed, "folder")
    manifest = read_manifest(path, *kinds)
    if not manifest.finished:
        note(
            f"The run in '{path}' is unfinished: it holds {manifest.done:,} of "
            f"{manifest.count:,} {manifest.unit}."
        )
    return manifest, Folder(path)


def read_manifest(folder: Path, *kinds: str) -> Manifest:
    manifest = _read(folder)
    if manifest.kind not in _READERS:
        raise InputError(
            f"'{folder}' holds a {quoted(manifest.kind)}, which this release does not know. "
            "Upgrade pinochle-sim."
        )
    if kinds and manifest.kind not in kinds:
        raise InputError(
            f"'{folder}' holds a {manifest.kind}, not a {listed(kinds)}. "
            f"Open it with {_READERS[manifest.kind]}."
        )
    return manifest


def _read(folder: Path) -> Manifest:
    path, journal = folder / NAME, b""
    try:
        document = json.loads(path.read_bytes())
        version = document["format_version"]
        if version == FORMAT_VERSION:
            with suppress(FileNotFoundError):
                journal = (folder / JOURNAL).read_bytes()
            return decode(caught_up(document, journal))
    except (FileNotFoundError, NotADirectoryError):
        why = f"it has no {NAME}" if folder.is_dir() else "there is no such folder"
        why = "it is a file, and a run is a whole folder" if folder.is_file() else why
        raise InputError(
            f"'{folder}' is not a pinsim run: {why}. "
            "Name a folder that simulate, compare, sweep or calibrate wrote."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read '{path}': {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"'{path}' is damaged, or is not a pinsim run's manifest. "
            "Restore it from a copy, or play the run again."
        ) from None
    raise InputError(
        f"The run in '{folder}' has format version {quoted(version)}, and this release reads "
        f"version {FORMAT_VERSION}. Upgrade pinochle-sim."
    )
