"""What every result that is kept in a folder has in common, and opening one to read it."""

import os
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import polars as pl

from pinochle_sim._base.errors import InputError, listed
from pinochle_sim._base.files import as_text
from pinochle_sim._present.document import Caution, Document
from pinochle_sim._present.result import Result
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.store.manifest import CALIBRATION, COMPARISON, SIMULATION, SWEEP, Manifest
from pinochle_sim._runs.store.reader import open_folder
from pinochle_sim._runs.store.storage import Source, scan_parts


class StoredResult(Result):
    def __init__(self, manifest: Manifest, storage: Source) -> None:
        self._manifest = manifest
        self._storage = storage

    @property
    def seed(self) -> int:
        return self._manifest.seed

    @property
    def out(self) -> Path | None:
        """Its folder, if it has one."""
        return self._storage.path

    @property
    def finished(self) -> bool:
        """If not, every figure covers what was played before it stopped."""
        return self._manifest.finished

    @property
    def searches(self) -> int:
        """How many decisions `expert` searched."""
        return self._manifest.tallies["searches"]

    @property
    def fallbacks(self) -> int:
        """In how many of those it found no world to search, and played as `standard` would."""
        return self._manifest.tallies["fallbacks"]

    def _table(self, name: str) -> pl.DataFrame:
        parts = [part for part in self._manifest.parts if part.path == f"{name}.parquet"]
        if not parts:
            raise InputError(
                f"The manifest in '{self.out}' lists no {name}.parquet. Play it again."
            )
        return scan_parts(self._storage, parts).collect()

    @property
    def _is_small_scale(self) -> bool:
        return self._manifest.options.small_scale

    def _document(self) -> Document:
        yield from self._report()
        yield from self._closing()

    def _report(self) -> Document:
        manifest = self._manifest
        heading, *rest = self._content()
        yield heading
        if not self.finished:
            extent = f"{manifest.done:,} of {manifest.count:,} {manifest.unit}"
            yield Caution(f"Unfinished: this covers the first {extent}.")
        yield from rest if manifest.done else ()

    @abstractmethod
    def _content(self) -> Document:
        """What can be told from the stored files alone."""

    def _closing(self) -> Document:
        """What to tell whoever has just made it, and not the reader of a report."""
        return [f"Saved in {self.out}"] if self.out else []


_RESULTS = {
    SIMULATION: "pinochle_sim._runs.run:Run",
    COMPARISON: "pinochle_sim._lab.comparison:Comparison",
    SWEEP: "pinochle_sim._lab.sweep:Sweep",
    CALIBRATION: "pinochle_sim._learning.calibrate.result:Calibration",
}
"""By name, since each kind of folder belongs to the package that writes it."""


def result_in(manifest: Manifest, source: Source) -> Any:
    return resolve_name(_RESULTS[manifest.kind])(manifest, source)


RunSource = str | os.PathLike[str] | StoredResult
"""A folder, or a result that is already at hand."""


@dataclass(frozen=True)
class Stored:
    """A result of any kind, opened so that something else can be worked out from it."""

    name: str
    manifest: Manifest
    source: Source
    swept: Mapping[str, Any] = field(default_factory=dict)
    """For one row of a sweep, its values."""

    @property
    def options(self) -> Options:
        return self.manifest.options


def open_run(run: RunSource, *kinds: str, unnamed: str = "run") -> Stored:
    """It must be of one of these kinds, if any are given. `unnamed` is for one with no folder."""
    if not isinstance(run, StoredResult):
        manifest, folder = open_folder(run, *kinds)
        return Stored(as_text(folder.path), manifest, folder)
    if kinds and run._manifest.kind not in kinds:
        raise InputError(f"That is a {run._manifest.kind}, and this takes a {listed(kinds)}.")
    return Stored(as_text(run.out or unnamed), run._manifest, run._storage)
