"""`pinsim sweep`."""

from typing import Annotated

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.new_folder import or_new_folder
from pinochle_sim._cli.options import (
    BOT_HELP,
    Deck,
    Json,
    Matches,
    MinBid,
    PassCards,
    Rules,
    RunFolder,
    Seed,
    Target,
    Workers,
    size_option,
)
from pinochle_sim._cli.output import show


def sweep(
    axes: Annotated[
        list[str],
        Argument(
            metavar="NAME=VALUES",
            help="A setting or a rule, with a list or a range: feed=king,ten boldness=-40:40:20",
        ),
    ],
    bot: Annotated[
        str, Option("--bot", metavar="BOT", help=f"The bot to vary: {BOT_HELP}")
    ] = "standard",
    against: Annotated[
        str | None, Option(metavar="BOT", help="Its opponent. Default: the same bot, unvaried.")
    ] = None,
    deals: Annotated[str | None, size_option("Deals to play from both sides.", "200k")] = None,
    matches: Matches = None,
    seed: Seed = None,
    workers: Workers = None,
    out: RunFolder = None,
    deck: Deck = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Try settings or rules over a range, each on the same deals."""
    result = ps.sweep(
        axes,
        bot=bot,
        against=against,
        deals=deals,
        matches=matches,
        seed=seed,
        workers=workers,
        out=or_new_folder(out),
        deck=deck,
        rules=rules,
        min_bid=min_bid,
        pass_cards=pass_cards,
        target=target,
    )
    show(result, json=json)
