"""Where a command's run goes, and what is said when it is stopped."""

import itertools
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pinochle_sim._errors import PinsimError, note
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.reader import RESUMABLE
from pinochle_sim._runs.store.resume import resume_command
from pinochle_sim._runs.store.writer import Writer


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which stops a run just as Ctrl-C does."""


def _terminate(*_: object) -> None:
    raise _Terminated


def new_folder() -> Path:
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    names = itertools.chain([stamp], (f"{stamp}-{n}" for n in itertools.count(2)))
    return next(path for name in names if not os.path.lexists(path := Path("runs", name)))


@contextmanager
def claimed(out: str | None, manifest: Manifest, *, resume: bool = False) -> Iterator[Writer]:
    folder = Writer(new_folder() if out is None else out, manifest, resume=resume)
    usual = signal.signal(signal.SIGTERM, _terminate)
    try:
        yield folder
    except KeyboardInterrupt as stop:
        note(_stopped(folder))
        if isinstance(stop, _Terminated):  # Whoever sent it expects to see it in the exit status.
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTERM)
        raise
    except PinsimError:
        if folder.saved.done and not folder.saved.finished:
            note(_stopped(folder))
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)


def _stopped(folder: Writer) -> str:
    kept = folder.saved
    if not kept.done:
        return "Stopped, with nothing to keep."
    said = (
        f"Stopped. The first {kept.done:,} {kept.unit}, seed {kept.seed}, are kept in {folder.path}"
    )
    can_go_on = kept.kind in RESUMABLE and not kept.finished
    return f"{said}\nTo go on: {resume_command(kept, folder.path)}" if can_go_on else said
