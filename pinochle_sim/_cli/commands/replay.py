"""`pinsim replay`."""

from typing import Annotated

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.options import Json
from pinochle_sim._cli.output import show


def replay(
    run: Annotated[str, Argument(metavar="RUN", help="A folder from simulate or compare.")],
    hand: Annotated[
        str, Option(metavar="N", help="The hand's number, from 0. pinsim stats --list finds some.")
    ],
    match: Annotated[
        str | None, Option(metavar="M", help="In a run of matches, the match's number, from 0.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        Option(
            metavar="FILE",
            help="One of the run's bot files that you trust. It is run even if it has changed, "
            "or lies inside the run's folder. Name any exec:COMMAND that played in the same way.",
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Show one hand of a run, from the deal to the scorecard."""
    result = ps.replay(run, hand, match, bot=bot)
    show(result, json=json)
