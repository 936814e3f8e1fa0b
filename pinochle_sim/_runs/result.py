"""What every kind of result has in common."""

from pathlib import Path

from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.storage import Source


class Result:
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
