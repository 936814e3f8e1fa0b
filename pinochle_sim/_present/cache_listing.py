"""What compiled code is kept, and clearing it."""

import time
from pathlib import Path
from typing import Any

from pinochle_sim._base.errors import PinsimError
from pinochle_sim._base.files import in_bytes
from pinochle_sim._base.threads import Threads
from pinochle_sim._jit import cache as store
from pinochle_sim._jit.cache import Build
from pinochle_sim._present.document import Document, Grid
from pinochle_sim._present.result import Result


def cache(*, clear: bool = False, warm: bool = False) -> "CacheContents":
    """Say where compiled code is kept and how much there is.

    Args:
        clear: Remove it first.
        warm: Compile every part of pinsim, for both decks, so that no command has to.
    """
    freed = _bytes(store.builds()) if clear else 0
    if clear:
        store.clear()
    builds = store.builds()
    if clear and builds:
        raise PinsimError(
            f"Cannot remove '{builds[0].path}'. Check that you may write there, and that no run "
            "is compiling."
        )
    if warm:
        with Threads(1) as worker:
            worker.run(_compile_everything)
    return CacheContents(store.root(), store.builds(), freed)


def _compile_everything() -> None:
    from pinochle_sim._jit.ahead import compile_ahead, every_kernel  # These import numpy.
    from pinochle_sim._rules.decks import DECKS

    kernels = every_kernel()
    builds = [each.built_for(deck.copies) for deck in DECKS.values() for each in kernels]
    compile_ahead(builds)
    if not store.builds():
        raise PinsimError("Nothing could be kept. Set PINSIM_CACHE_DIR to a writable folder.")


class CacheContents(Result):
    """The results of `cache`."""

    def __init__(self, root: Path | None, builds: list[Build], freed: int) -> None:
        self._root, self._builds, self._freed = root, builds, freed

    def __repr__(self) -> str:
        return f"<Cache of {in_bytes(_bytes(self._builds))} in {self._root}>"

    def _json(self) -> dict[str, Any]:
        return {
            "folder": self._root,
            "bytes": _bytes(self._builds),
            "freed_bytes": self._freed,
            "builds": list(map(_as_json, self._builds)),
        }

    def _document(self) -> Document:
        if self._root is None:
            yield "There is no home folder, so nothing is kept. Set PINSIM_CACHE_DIR to a folder."
        elif self._freed:
            yield f"Removed {in_bytes(self._freed)} of compiled code from {self._root}"
        elif self._builds:
            columns = ("Folder", "Part", "Kernels", "Size", "Last used")
            yield f"{in_bytes(_bytes(self._builds))} of compiled code is kept in {self._root}"
            yield Grid(columns, list(map(_row, self._builds)), left=(0, 1, 4))
            yield "To remove it: pinsim cache --clear"
        else:
            yield f"There is no compiled code in {self._root}"


def _as_json(build: Build) -> dict[str, Any]:
    return {
        "name": build.path.name,
        "part": _part(build),
        "kernels": build.kernels,
        "bytes": build.bytes,
        "last_used": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(build.last_used)),
    }


def _row(build: Build) -> list[str]:
    used = time.strftime("%Y-%m-%d %H:%M", time.localtime(build.last_used))
    return [build.path.name, _part(build) or "-", str(build.kernels), in_bytes(build.bytes), used]


def _part(build: Build) -> str | None:
    return build.layer and build.layer.lstrip("_")


def _bytes(builds: list[Build]) -> int:
    return sum(build.bytes for build in builds)
