"""Where a new run goes, and what is said of it if it is stopped."""

from collections.abc import Iterator
from contextlib import contextmanager

from pinochle_sim._base.errors import PinsimError, note, note_stop
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.reader import RESUMABLE
from pinochle_sim._runs.store.resume import resume_command
from pinochle_sim._runs.store.storage import Memory, Storage
from pinochle_sim._runs.store.writer import Writer


@contextmanager
def storage_for(out: object, manifest: Manifest, *, resume: bool = False) -> Iterator[Storage]:
    """The folder `out`, or with none, memory."""
    if out is None:
        yield Memory()
        return
    folder = Writer(out, manifest, resume=resume)
    try:
        yield folder
    except KeyboardInterrupt as stop:
        note_stop(stop, _stopped(folder))
        raise
    except PinsimError:
        if folder.saved.done and not folder.saved.finished:
            note(_stopped(folder))
        raise


def _stopped(folder: Writer) -> str:
    kept = folder.saved
    if not kept.done:
        return "Stopped, with nothing to keep."
    said = (
        f"Stopped. The first {kept.done:,} {kept.unit}, seed {kept.seed}, are kept in {folder.path}"
    )
    can_go_on = kept.kind in RESUMABLE and not kept.finished
    return f"{said}\nTo go on: {resume_command(kept, folder.path)}" if can_go_on else said
