"""What `verify` found, and what to do about it."""

from pathlib import Path
from typing import Any

from pinochle_sim._present.document import Document, Findings, Grid, Heading, Verbatim
from pinochle_sim._present.formats import plural
from pinochle_sim._present.result import Result
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.reader import RESUMABLE
from pinochle_sim._runs.store.resume import resume_command

UNLISTED, MISCOUNTED = "unlisted", "miscounted"
_MISCOUNTS_SHOWN = 5


class Verification(Result):
    """The results of `verify`."""

    def __init__(
        self, manifest: Manifest, path: Path, faults: dict[str, str], miscounts: list[str]
    ) -> None:
        self._manifest, self._path = manifest, path
        self._faults, self._miscounts = faults, miscounts

    def __repr__(self) -> str:
        return f"<Verification of {self._path}: {'sound' if self.ok else 'damaged'}>"

    @property
    def ok(self) -> bool:
        return not self._faults

    @property
    def faults(self) -> dict[str, str]:
        """What is wrong with each file that is not as it was written."""
        return dict(self._faults)

    @property
    def miscounts(self) -> list[str]:
        """Each way in which the manifest disagrees with the files."""
        return list(self._miscounts)

    def _json(self) -> dict[str, Any]:
        return {
            "run": self._path,
            "ok": self.ok,
            "kind": self._manifest.kind,
            "finished": self._manifest.finished,
            "parts": len(self._manifest.parts),
            "faults": [{"path": path, "fault": fault} for path, fault in self._faults.items()],
            "miscounts": self._miscounts,
        }

    def _document(self) -> Document:
        manifest, more = self._manifest, len(self._miscounts) - _MISCOUNTS_SHOWN
        state = "" if manifest.finished else "unfinished "
        what = f"The {state}{manifest.kind} of {manifest.done:,} {manifest.unit} in {self._path}"
        if self.ok:
            yield Heading(f"{what} is sound: {plural(len(manifest.parts), 'part')} checked.")
        else:
            yield Heading(f"{what} is damaged.")
            yield Grid(("File", "Fault"), [*self._faults.items()], left=(0, 1))
        if UNLISTED in self._faults.values():
            yield "Move any unlisted file away: other programs would read it as part of the run."
        if not self._miscounts:
            yield from self._remedy()
            return
        yield "The manifest does not agree with the run's own files:"
        yield Findings(self._miscounts[:_MISCOUNTS_SHOWN] + [f"and {more:,} more"] * (more > 0))
        yield "The summary comes from the manifest. Restore it from a copy, or play the run again."

    def _remedy(self) -> Document:
        manifest = self._manifest
        is_damaged = any(fault != UNLISTED for fault in self._faults.values())
        if manifest.kind not in RESUMABLE:
            yield "Restore those from a copy, or play it again." * is_damaged
        elif aims := ["make those again"] * is_damaged + ["finish it"] * (not manifest.finished):
            yield Verbatim(f"To {' and '.join(aims)}: {resume_command(manifest, self._path)}")
