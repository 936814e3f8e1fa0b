"""`pinsim cache`."""

from typing import Annotated

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.options import Json
from pinochle_sim._cli.output import show


def cache(
    clear: Annotated[
        bool, Option("--clear", help="Remove the compiled code. The next run compiles again.")
    ] = False,
    warm: Annotated[
        bool, Option("--warm", help="Compile everything now, as for a server or a container image.")
    ] = False,
    json: Json = False,
) -> None:
    """Show where compiled code is kept and how much there is, clear it, or fill it."""
    result = ps.cache(clear=clear, warm=warm)
    show(result, json=json)
