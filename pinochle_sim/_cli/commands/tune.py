"""`pinsim tune`."""

from typing import Annotated

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.options import (
    BOT_HELP,
    Deck,
    Json,
    MinBid,
    PassCards,
    Rules,
    Seed,
    Target,
    Workers,
    size_option,
)
from pinochle_sim._cli.output import show


def tune(
    bot: Annotated[str, Argument(metavar="BOT", help=f"Where to start: {BOT_HELP}")] = "standard",
    settings: Annotated[
        list[str] | None,
        Option(metavar="A,B,...", help="The settings to change. Default: those worth tuning."),
    ] = None,
    deals: Annotated[str | None, size_option("The most deals to spend.", "100M")] = None,
    matches: Annotated[
        str | None,
        Option(metavar="N", help="Spend this many matches instead, and tune for winning them."),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    out: Annotated[str, Option(metavar="FILE", help="A new file for the bot.")] = "tuned.toml",
    deck: Deck = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Search for better settings, confirm them on fresh deals, and save them as a bot."""
    result = ps.tune(
        bot,
        settings=settings,
        deals=deals,
        matches=matches,
        seed=seed,
        workers=workers,
        out=out,
        deck=deck,
        rules=rules,
        min_bid=min_bid,
        pass_cards=pass_cards,
        target=target,
    )
    show(result, json=json)
