"""`pinsim export`."""

from typing import Annotated

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.options import (
    Confidence,
    Deck,
    Json,
    MinBid,
    Model,
    Others,
    PassCards,
    Rules,
    Target,
)
from pinochle_sim._cli.output import show


def export(
    bot: Annotated[
        str | None,
        Option(
            "--bot", metavar="BOT", help="Export this bot, such as club:skill=2, for a browser."
        ),
    ] = None,
    model: Model = None,
    table: Others = None,
    confidence: Confidence = None,
    out: Annotated[
        str, Option(metavar="DIR", help="A folder for the files, or the module's own name.")
    ] = "pinochle-bid",
    cases: Annotated[str, Option(metavar="N", help="Hands or moves in the fixture.")] = "200",
    deck: Deck = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Write the bid model, or a whole bot, as a JavaScript module with its types."""
    result = ps.export(
        model,
        bot=bot,
        table=table,
        confidence=confidence,
        out=out,
        cases=cases,
        deck=deck,
        rules=rules,
        min_bid=min_bid,
        pass_cards=pass_cards,
        target=target,
    )
    show(result, json=json)
