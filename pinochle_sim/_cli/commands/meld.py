"""`pinsim meld`."""

from typing import Annotated, Unpack

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import DeckOptions
from pinochle_sim._cli.options import Hand, Json, hand_text
from pinochle_sim._cli.output import show


def meld(
    hand: Hand,
    trump: Annotated[
        str | None,
        Option(metavar="SUIT", help="S, H, D or C, or its name. Default: preview all four."),
    ] = None,
    json: Json = False,
    **options: Unpack[DeckOptions],
) -> None:
    """Count the meld in a hand, and list the cards that it shows."""
    result = ps.meld(hand_text(hand), trump, **options)
    show(result, json=json)
