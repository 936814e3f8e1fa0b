"""`pinsim replay`."""

from typing import Annotated, Unpack

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import DeckOptions
from pinochle_sim._cli.options import InMatch, Json, RunOrRecord, TrustedBots
from pinochle_sim._cli.output import show


def replay(
    run: RunOrRecord,
    hand: Annotated[
        str | None,
        Option(
            metavar="N",
            help="The hand's number. A run counts from 0, and pinsim stats --list finds some.",
        ),
    ] = None,
    match: InMatch = None,
    bot: TrustedBots = None,
    save: Annotated[
        str | None, Option(metavar="FILE", help="Write it to this new file, as a game record.")
    ] = None,
    json: Json = False,
    **options: Unpack[DeckOptions],
) -> None:
    """Show a hand or a match of a run, or a game record, from the deal to the scorecard."""
    result = ps.replay(run, hand, match, bot=bot, save=save, **options)
    show(result, json=json)
