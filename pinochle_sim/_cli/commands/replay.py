"""`pinsim replay`."""

from typing import Annotated

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.options import Deck, InMatch, Json, Rules, RunOrRecord, TrustedBots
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
    deck: Deck = None,
    rules: Rules = None,
    json: Json = False,
) -> None:
    """Show a hand or a match of a run, or a game record, from the deal to the scorecard."""
    result = ps.replay(run, hand, match, bot=bot, save=save, deck=deck, rules=rules)
    show(result, json=json)
