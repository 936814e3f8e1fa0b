"""Writing a run's folder so that it can be stopped at any moment. One process writes at a time.

A file is whole or absent, and is recorded only once it is on disk.
"""

import itertools
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from pinochle_sim._base.errors import InputError, PinsimError, note
from pinochle_sim._base.files import NO_ROOM, in_bytes, read_path, write_whole
from pinochle_sim._runs.store.journal import JOURNAL, line_for
from pinochle_sim._runs.store.manifest import NAME, Manifest, part_path
from pinochle_sim._runs.store.reader import RESUMABLE, Folder, read_manifest
from pinochle_sim._runs.store.resume import manifest_to_resume

_LOCK = ".pinsim-lock"
_SAVING_SHARE = 0.02
"""Of the time. Between saves of the manifest, chunks go in the journal."""


def _unfinished(name: str) -> str:
    return f".{name}.tmp"


class Writer(Folder):
    """It takes a new or empty folder or, with `resume`, one that holds the same run."""

    def __init__(self, typed: object, wanted: Manifest, *, resume: bool = False) -> None:
        super().__init__(read_path(typed, "folder"))
        self.found: Manifest | None = None
        self.resumed: Manifest | None = None
        self.saved = wanted
        """What a reader of the folder would find now."""
        self._lock = FileLock(self._root / _LOCK, timeout=0, thread_local=False)
        self._written: set[str] = set()
        """The files that were written before anything was recorded."""
        self._made_here, self._next_save = not os.path.lexists(self._root), 0.0
        try:
            self._take(resume=resume)
        except OSError as error:
            raise InputError(
                f"Cannot write to the folder '{self.path}': {error.strerror}. Choose another."
            ) from None
        try:
            self._begin(wanted, resume=resume)
        except BaseException:
            self._leave()
            raise

    def _take(self, *, resume: bool) -> None:
        if not self._made_here and not self._root.is_dir():
            raise InputError(f"'{self.path}' is a file. Choose a new folder for the run.")
        self._root.mkdir(parents=True, exist_ok=True)
        if not (self._root / _LOCK).exists():  # Put no lock among somebody's files.
            self._check_free(resume=resume)
        try:
            self._lock.acquire()
        except Timeout:
            raise InputError(
                f"Another process is writing to '{self.path}'. Wait for it to end, or choose "
                "another folder."
            ) from None

    def _check_free(self, *, resume: bool) -> None:
        names = {path.name for path in self._root.iterdir()} - {_LOCK, _unfinished(NAME)}
        if names and not (resume and NAME in names):
            go_on = ", or add --resume to go on with the run in it" * (
                NAME in names and self.saved.kind in RESUMABLE
            )
            raise InputError(
                f"The folder '{self.path}' is not empty, and a run never overwrites or mixes with "
                f"other files. Choose a new folder{go_on}."
            )

    def _begin(self, wanted: Manifest, *, resume: bool) -> None:
        self._check_free(resume=resume)
        if (self._root / NAME).exists():
            self.saved = self.found = read_manifest(self.path, wanted.kind)
            self.resumed = manifest_to_resume(self.found, wanted, self.path)
            self._check_links()
        else:
            self.save(wanted)

    def _check_links(self) -> None:
        """A link to a file is only ever replaced, but one to a folder would be written through."""
        folders = (part.path.rpartition("/")[0] for part in self.saved.parts)
        for folder in {*self.saved.row_tables, *folders}:
            if not (self._root / folder).resolve().is_relative_to(self._root.resolve()):
                raise InputError(
                    f"'{self.path / folder}' is a link that leads out of the run's folder, and "
                    "pinsim writes nothing there. Put the real folder in its place."
                )

    def expect(self, size: int) -> None:
        with suppress(OSError):
            if size > (free := shutil.disk_usage(self._root).free):
                note(
                    f"Warning: this run needs about {in_bytes(size)} more, and the disk of "
                    f"'{self.path}' has {in_bytes(free)} free. It will stop when that is full, and "
                    "can be resumed. To need less, ask for less detail."
                )

    @contextmanager
    def _writing(self, name: str) -> Iterator[Path]:
        try:
            yield self._root / name
        except OSError as error:
            can_resume = self.saved.kind in RESUMABLE and self.saved.done
            remedy = "and then go on with --resume" if can_resume else "or choose another folder"
            first = "Make room" if error.errno in NO_ROOM else "Put that right"
            raise PinsimError(
                f"Cannot write '{self.path / name}': {error.strerror}. {first}, {remedy}."
            ) from None

    def write(self, name: str, data: bytes) -> None:
        with self._writing(name) as path:
            path.parent.mkdir(exist_ok=True)
            write_whole(path, data, by_way_of=_unfinished(path.name))
        if not self.saved.chunks_done:
            self._written.add(name)

    def checkpoint(self, manifest: Manifest) -> None:
        """Record one more chunk."""
        start = time.monotonic()
        if start >= self._next_save:
            self.save(manifest)
            self._next_save = start + (time.monotonic() - start) / _SAVING_SHARE
            return
        with self._writing(JOURNAL) as path, path.open("ab") as file:
            file.write(line_for(manifest, manifest.parts[len(self.saved.parts) :]))
        self.saved = manifest

    def save(self, manifest: Manifest) -> None:
        self.write(NAME, manifest.encode())
        # The main tables of a run that is being extended no longer describe it.
        outdated = [part.path for part in self.saved.parts] if self.saved.finished else []
        self.saved = manifest
        self._remove([JOURNAL, *set(outdated) - {part.path for part in manifest.parts}])

    def close(self, manifest: Manifest) -> None:
        """If nothing was ever played, the folder is left free for another try."""
        # A run that did not move keeps its manifest, which its own release can then still read.
        is_as_found = manifest == self.found == self.saved and not (self._root / JOURNAL).exists()
        try:
            if manifest.chunks_done and not is_as_found:
                self.save(manifest)
        finally:
            self._sweep()
            self._leave()

    def _sweep(self) -> None:
        """Remove what this process or a killed one was in the middle of."""
        tables = self.saved.row_tables
        for table in () if self.resumed and self.resumed.finished else tables:
            unrecorded = (part_path(table, at) for at in itertools.count(self.saved.chunks_done))
            self._remove([*itertools.takewhile(lambda at: (self._root / at).exists(), unrecorded)])
        for pattern in (
            _unfinished("*.parquet"),
            *(f"{t}/{_unfinished('part-*')}" for t in tables),
        ):
            self._remove([str(path) for path in self._root.glob(pattern)])
        if not self.saved.chunks_done:
            self._remove([NAME, *self._written])
            for table in tables:
                with suppress(OSError):
                    (self._root / table).rmdir()

    def _leave(self) -> None:
        self._remove([_LOCK])  # While it is still held, or two others might each lock one.
        self._lock.release()
        if self._made_here:
            with suppress(OSError):  # It has a run in it.
                self._root.rmdir()

    def _remove(self, names: list[str]) -> None:
        for name in names:
            with suppress(OSError):
                (self._root / name).unlink()
