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
    json: Json = False,
) -> None:
    """Show where compiled code is kept and how much there is, or clear it."""
    result = ps.cache(clear=clear)
    show(result, json=json)
