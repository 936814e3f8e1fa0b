"""Where compiled kernels are kept, under a key that changes whenever they would.

Numba notices an edit only in a kernel's own file, not in its callees or constants. So each cache
folder is named for the source of the kernel's layer and of every layer that it may import. In it,
a kernel is one file that starts with its own checksum, since damaged machine code may still load.
"""

import hashlib
import os
import re
import shutil
import sys
import time
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from pinochle_sim._files import write_whole

# Every package that has compiled code, lowest first, as in the import contract in pyproject.toml.
LAYERS = (
    "_jit",
    "_rules",
    "_engine",
    "_bid_model",
    "_bots",
    "_odds",
    "_runs",
    "_lab",
    "_bidding",
    "_position",
    "_calibration",
)
_PACKAGE = Path(__file__).parents[1]
# Editors and file systems leave others, such as .#deal.py and ._deal.py.
_SOURCE_PATH = re.compile(r"([\w-]+/)*[\w-]+\.(py|json)")
_FOLDER_PREFIX = "kernels-"
_KEY_DIGITS = 20
_SUFFIX = ".kernel"
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_KEEP_UNUSED_SECONDS = 14 * 24 * 3600


def source_digest(module: str) -> str | None:
    """A hash of all that a module's kernels can be built from; None if that is not known."""
    package, _, rest = module.partition(".")
    layer = rest.partition(".")[0]
    return layer_digest(layer) if package == _PACKAGE.name and layer in LAYERS else None


@cache
def layer_digest(layer: str) -> str:
    """A hash of a layer's source and that of the layers below, the same on every platform."""
    depth = LAYERS.index(layer)
    below = layer_digest(LAYERS[depth - 1]) if depth else ""
    return hashlib.sha256(f"{below}{folder_digest(_PACKAGE / layer)}".encode()).hexdigest()


def folder_digest(folder: Path = _PACKAGE) -> str:
    """A hash of the code and the shipped models in a folder of the package."""
    digest = hashlib.sha256()
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    for path in sorted(filter(_SOURCE_PATH.fullmatch, paths)):
        source = (folder / path).read_bytes().replace(b"\r\n", b"\n")
        digest.update(b"%s\0%s\0" % (path.encode(), source))
    return digest.hexdigest()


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

    def __init__(self, name: str, sources: str, toolchain: str) -> None:
        folder = _open_folder(sources, toolchain)
        self._path = folder / f"{name}{_SUFFIX}" if folder else None

    @property
    def writable(self) -> bool:
        return self._path is not None and os.access(self._path.parent, os.W_OK)

    def read(self) -> bytes | None:
        """Exactly what was written, or else None."""
        if self._path is None:
            return None
        try:
            stored = self._path.read_bytes()
        except OSError:
            return None
        checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        return code if checksum == hashlib.sha256(code).digest() else None

    def write(self, code: bytes) -> None:
        """All at once, since other processes may be reading or writing the same kernel."""
        if self._path is None:
            return
        stored = hashlib.sha256(code).digest() + code
        with suppress(OSError):
            self._path.parent.mkdir(exist_ok=True)  # It may have been cleared meanwhile.
            write_whole(self._path, stored, by_way_of=f"{uuid.uuid4().hex}.tmp")


class Build(NamedTuple):
    """A folder of one layer's kernels, from one version of the source, CPU and toolchain."""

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
def _open_folder(sources: str, toolchain: str) -> Path | None:
    parent = root()
    if parent is None:
        return None
    key = hashlib.sha256(repr((sources, toolchain, sys.version)).encode())
    folder = parent / f"{_FOLDER_PREFIX}{key.hexdigest()[:_KEY_DIGITS]}"
    with suppress(OSError):  # A folder that cannot be written may still be read.
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        _prune()
    return folder


def _prune() -> None:
    for folder in _folders():
        with suppress(OSError):  # Another process may be pruning too.
            if time.time() - folder.stat().st_mtime > _KEEP_UNUSED_SECONDS:
                shutil.rmtree(folder)
