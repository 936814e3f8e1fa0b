"""`pinsim verify`."""

from typing import TYPE_CHECKING

from typer import Exit

from pinochle_sim._cli.options import AnyRun, Json

if TYPE_CHECKING:
    from pinochle_sim._runs.manifest import Manifest


def verify(
    run: AnyRun,
    json: Json = False,
) -> None:
    """Check every part of a run against its manifest."""
    from pinochle_sim._cli import display
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._runs.folder import open_folder
    from pinochle_sim._runs.manifest import chunk_in
    from pinochle_sim._runs.words import plural

    manifest, folder = open_folder(run)
    faults: dict[str, str] = {}
    with Meter(len(manifest.parts), "parts") as meter:
        for done, part in enumerate(manifest.parts):
            meter.show(done)
            faults |= {each.path: fault for each, fault in folder.damaged([part]).items()}
    # The last parts of an unfinished run may have been written and not yet recorded.
    strays = [p for p in folder.unlisted(manifest) if manifest.finished or chunk_in(p) is None]
    faults |= dict.fromkeys(strays, "unlisted")

    parts, out = len(manifest.parts), str(folder.path)
    if json:
        found = [{"path": path, "fault": fault} for path, fault in faults.items()]
        about = {"kind": manifest.kind, "finished": manifest.finished, "parts": parts}
        display.show_json({"run": out, "ok": not faults, **about, "faults": found})
    else:
        state = "" if manifest.finished else "unfinished "
        what = f"The {state}{manifest.kind} of {manifest.done:,} {manifest.unit} in {out}"
        verdict = "is damaged." if faults else f"is sound: {plural(parts, 'part')} checked."
        display.show(
            display.heading(f"{what} {verdict}"),
            display.table(("File", "Fault"), faults.items(), left=(0, 1)) if faults else None,
            "Move any unlisted file away: other programs would read it as part of the run."
            * bool(strays),
            _remedy(manifest, out, is_damaged=len(faults) > len(strays)),
        )
    if faults:
        raise Exit(1)


def _remedy(manifest: "Manifest", out: str, *, is_damaged: bool) -> str:
    from pinochle_sim._runs.folder import RESUMABLE
    from pinochle_sim._runs.resuming import resume_command

    if manifest.kind not in RESUMABLE:
        return "Restore those from a copy, or play it again." * is_damaged
    aims = ["make those again"] * is_damaged + ["finish it"] * (not manifest.finished)
    return f"To {' and '.join(aims)}: {resume_command(manifest, out)}" if aims else ""
