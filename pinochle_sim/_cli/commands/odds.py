"""`pinsim odds`."""

from typing import Annotated, Unpack

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import HAND_HELP, Json, Seed, refuse_options
from pinochle_sim._cli.output import show


def odds(
    hand: Annotated[
        list[str] | None,
        Argument(metavar="HAND", help=f"Your hand, to see how rare its meld is. {HAND_HELP}"),
    ] = None,
    cards: Annotated[
        list[str] | None,
        Option(
            "--cards",
            metavar="CARDS",
            help="With a hand: who else holds all or any of these, like 'JH AD'. "
            "Name a card twice for both copies.",
        ),
    ] = None,
    table: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="With no hand: melds for each meld, totals for every total of meld, "
            "or shapes for suit lengths. With --auction: the bot that the players are like.",
        ),
    ] = None,
    trump: Annotated[
        str | None,
        Option(
            metavar="SUIT|none|best",
            help="For totals, or a hand's meld: a suit named beforehand, no trump, "
            "or the suit that melds most.",
        ),
    ] = None,
    auction: Annotated[
        str | None,
        Option(metavar="CALLS", help="Where the cards lie after these calls, like '250 P'."),
    ] = None,
    seed: Seed = None,
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Count the exact odds of melds, suit shapes and who holds a card."""
    refuse_options(hand or [])
    result = ps.odds(
        hand,
        cards=cards,
        table=table,
        trump=trump,
        auction=auction,
        seed=seed,
        **options,
    )
    show(result, json=json)
