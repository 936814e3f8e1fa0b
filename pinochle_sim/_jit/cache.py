"""Where compiled kernels are kept.

There is a folder for each package and toolchain. In it, a kernel is one file that is named for
its key. The file starts with its own checksum, since damaged machine code may still load.
"""

import hashlib
import os
import shutil
import sys
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from pinochle_sim._base.errors import note
from pinochle_sim._base.files import write_whole

_FOLDER_PREFIX = "kernels-"
_KEY_DIGITS = 20
_SUFFIX = ".kernel"
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_KEEP_UNUSED_SECONDS = 14 * 24 * 3600
watcher = ContextVar[Callable[[int, int], None] | None]("watcher", default=None)
"""While the cache is filled, it sees how many kernels are compiled, and of how many."""


def root() -> Path | None:
    """The folder that holds the whole cache; None if none is chosen and there is no home."""
    if chosen := os.environ.get("PINSIM_CACHE_DIR"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 - Path's own may raise.
    if numbas := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(numbas, "pinsim").absolute()
    try:
        return user_cache_path("pinsim", appauthor=False)
    except RuntimeError:
        return None


class Slot:
    """One kernel's place in the cache. No fault here may stop a run: it just compiles again."""

    _has_announced = False

    def __init__(self, name: str, key: str, toolchain: str) -> None:
        folder = _open_folder(name.partition(".")[0], toolchain)
        self._path = folder / f"{name}-{key}{_SUFFIX}" if folder else None

    @property
    def writable(self) -> bool:
        return self._path is not None and os.access(self._path.parent, os.W_OK)

    @property
    def is_filled(self) -> bool:
        return self._path is not None and os.path.exists(self._path)  # noqa: PTH110

    def read(self) -> bytes | None:
        """Exactly what was written, or else None."""
        if self._path is None:
            return None
        try:
            stored = self._path.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(self._path)  # So that it is not pruned.
        checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        return code if checksum == hashlib.sha256(code).digest() else None

    def announce_compiling(self) -> None:
        if not Slot._has_announced:
            Slot._has_announced = True
            how_often = (
                "The result is kept for next time"
                if self.writable
                else "Set PINSIM_CACHE_DIR to a writable folder to keep it"
            )
            note(f"Compiling for this CPU, which can take half a minute. {how_often}.")

    def write(self, code: bytes) -> None:
        """All at once, since other processes may be reading or writing the same kernel."""
        if self._path is None:
            return
        stored = hashlib.sha256(code).digest() + code
        with suppress(OSError):
            self._path.parent.mkdir(exist_ok=True)  # It may have been cleared meanwhile.
            write_whole(self._path, stored, by_way_of=f"{uuid.uuid4().hex}.tmp")


class Build(NamedTuple):
    """A folder of one package's kernels, for one CPU and toolchain."""

    path: Path
    layer: str | None
    kernels: int
    bytes: int
    last_used: float


def builds() -> list[Build]:
    """What the cache holds, the last used first."""
    found = []
    for folder in _folders():
        with suppress(OSError):  # Another process may be changing it.
            names = [path.name for path in folder.glob(f"*{_SUFFIX}")]
            layer = names[0].partition(".")[0] if names else None
            size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
            found.append(Build(folder, layer, len(names), size, folder.stat().st_mtime))
    return sorted(found, key=lambda build: build.last_used, reverse=True)


def clear() -> None:
    """Remove what can be removed. The root may be shared, so only pinsim's own folders go."""
    for folder in _folders():
        shutil.rmtree(folder, ignore_errors=True)


def _folders() -> list[Path]:
    if parent := root():
        with suppress(OSError):
            named = parent.glob(f"{_FOLDER_PREFIX}{'[0-9a-f]' * _KEY_DIGITS}")
            return [path for path in named if path.is_dir() and not path.is_symlink()]
    return []


@cache
def _open_folder(package: str, toolchain: str) -> Path | None:
    parent = root()
    if parent is None:
        return None
    key = hashlib.sha256(repr((package, toolchain, sys.version)).encode())
    folder = parent / f"{_FOLDER_PREFIX}{key.hexdigest()[:_KEY_DIGITS]}"
    with suppress(OSError):  # A folder that cannot be written may still be read.
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        _prune(folder)
    return folder


def _prune(in_use: Path) -> None:
    """Remove the folders, and the kernels in this one, that have long gone unused."""
    for path in (*_folders(), *in_use.iterdir()):
        with suppress(OSError):  # Another process may be pruning too.
            if time.time() - path.stat().st_mtime > _KEEP_UNUSED_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
