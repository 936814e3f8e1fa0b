"""What `pinsim verify` prints."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from pinochle_sim._cli.display import heading, table
from pinochle_sim._data.formats import plural
from pinochle_sim._runs.store.reader import RESUMABLE
from pinochle_sim._runs.store.resume import resume_command
from pinochle_sim._verification.verify import UNLISTED, Verification

_MISCOUNTS_SHOWN = 5


def as_json(result: Verification) -> dict[str, Any]:
    manifest, folder = result.run
    return {
        "run": str(folder.path),
        "ok": not result.faults,
        "kind": manifest.kind,
        "finished": manifest.finished,
        "parts": len(manifest.parts),
        "faults": [{"path": path, "fault": fault} for path, fault in result.faults.items()],
        "miscounts": result.miscounts,
    }


def sections(result: Verification) -> Iterator[RenderableType]:
    (manifest, folder), faults = result.run, result.faults
    state = "" if manifest.finished else "unfinished "
    what = f"The {state}{manifest.kind} of {manifest.done:,} {manifest.unit} in {folder.path}"
    if faults:
        yield heading(f"{what} is damaged.")
        yield table(("File", "Fault"), faults.items(), left=(0, 1))
    else:
        yield heading(f"{what} is sound: {plural(len(manifest.parts), 'part')} checked.")
    if UNLISTED in faults.values():
        yield "Move any unlisted file away: other programs would read it as part of the run."
    yield _miscounts(result.miscounts) if result.miscounts else _remedy(result)


def _miscounts(found: list[str]) -> str:
    more = len(found) - _MISCOUNTS_SHOWN
    return "\n".join(
        [
            "The manifest does not agree with the run's own files:",
            *(f"- {each}" for each in found[:_MISCOUNTS_SHOWN]),
            *[f"- and {more:,} more"] * (more > 0),
            "The summary comes from the manifest. Restore it from a copy, or play the run again.",
        ]
    )


def _remedy(result: Verification) -> str:
    manifest, folder = result.run
    is_damaged = any(fault != UNLISTED for fault in result.faults.values())
    if manifest.kind not in RESUMABLE:
        return "Restore those from a copy, or play it again." * is_damaged
    aims = ["make those again"] * is_damaged + ["finish it"] * (not manifest.finished)
    return f"To {' and '.join(aims)}: {resume_command(manifest, folder.path)}" if aims else ""
