"""Where a command's run goes, and what is said when it is stopped."""

import itertools
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pinochle_sim._errors import note
from pinochle_sim._runs.manifest import Manifest
from pinochle_sim._runs.storage import Folder


def new_folder() -> Path:
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    names = itertools.chain([stamp], (f"{stamp}-{n}" for n in itertools.count(2)))
    return next(path for name in names if not os.path.lexists(path := Path("runs", name)))


@contextmanager
def claimed(out: str | None, manifest: Manifest) -> Iterator[Folder]:
    folder = Folder.claimed(new_folder() if out is None else out, manifest)
    try:
        yield folder
    except KeyboardInterrupt:
        kept = f"{folder.saved:,} {manifest.unit}, seed {manifest.seed}, are kept in {folder.path}"
        note(f"Stopped. The first {kept}." if folder.saved else "Stopped, with nothing to keep.")
        raise
