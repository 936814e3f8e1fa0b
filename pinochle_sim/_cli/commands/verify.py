"""`pinsim verify`."""

from typer import Exit

import pinochle_sim as ps
from pinochle_sim._cli.options import AnyRun, Json
from pinochle_sim._cli.output import show


def verify(
    run: AnyRun,
    json: Json = False,
) -> None:
    """Check every part of a run against its manifest, and the manifest's counts against them."""
    result = ps.verify(run)
    show(result, json=json)
    if not result.ok:
        raise Exit(1)
