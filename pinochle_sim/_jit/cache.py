"""Where compiled kernels are kept, under a key that changes whenever they would.

Numba notices an edit only in a kernel's own file, not in its callees or constants. So each cache
folder is named for the source of the kernel's layer and of every layer that it may import.
"""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

# Lowest first. The import contract in pyproject.toml keeps a layer from using a later one.
LAYERS = (
    "_jit",
    "_rules",
    "_engine",
    "_estimator",
    "_bots",
    "_runs",
    "_lab",
    "_odds",
    "_advice",
    "_calibration",
)
_PACKAGE = Path(__file__).parents[1]
_FOLDER_PREFIX = "kernels-"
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
    digest = hashlib.sha256(layer_digest(LAYERS[depth - 1]).encode() if depth else b"")
    paths = (path.relative_to(_PACKAGE).as_posix() for path in (_PACKAGE / layer).rglob("*.py"))
    for path in sorted(paths):
        digest.update(f"{path}\0{(_PACKAGE / path).read_text(encoding='utf-8')}\0".encode())
    return digest.hexdigest()


def root() -> Path:
    if chosen := os.environ.get("PINSIM_CACHE_DIR"):
        return Path(chosen)
    if numbas := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(numbas, "pinsim")
    return user_cache_path("pinsim", appauthor=False)


@cache
def open_folder(sources: str, toolchain: str) -> Path | None:
    """The writable folder for kernels built from `sources`, or None to run uncached."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    key = hashlib.sha256(repr((sources, toolchain, sys.version, settings)).encode())
    folder = root() / f"{_FOLDER_PREFIX}{key.hexdigest()[:20]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    _prune(folder.parent)
    return folder


def _prune(parent: Path) -> None:
    for folder in parent.glob(f"{_FOLDER_PREFIX}{'[0-9a-f]' * 20}"):
        with suppress(OSError):  # Another process may be pruning too.
            if time.time() - folder.stat().st_mtime > _KEEP_UNUSED_SECONDS:
                shutil.rmtree(folder)
