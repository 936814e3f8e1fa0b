"""`pinsim meld`."""

from typing import Annotated

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.options import Deck, Hand, Json, Rules, hand_text
from pinochle_sim._cli.output import show


def meld(
    hand: Hand,
    trump: Annotated[
        str | None,
        Option(metavar="SUIT", help="S, H, D or C, or its name. Default: preview all four."),
    ] = None,
    deck: Deck = None,
    rules: Rules = None,
    json: Json = False,
) -> None:
    """Count the meld in a hand, and list the cards that it shows."""
    result = ps.meld(hand_text(hand), trump, deck=deck, rules=rules)
    show(result, json=json)
