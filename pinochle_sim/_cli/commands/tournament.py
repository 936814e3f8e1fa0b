"""`pinsim tournament`."""

from typing import Annotated

from typer import Argument

import pinochle_sim as ps
from pinochle_sim._cli.options import (
    BOT_HELP,
    Deck,
    Json,
    Matches,
    MinBid,
    PassCards,
    Rules,
    Seed,
    Target,
    Workers,
    size_option,
)
from pinochle_sim._cli.output import show


def tournament(
    bots: Annotated[list[str], Argument(metavar="BOT", help=f"Two or more, each {BOT_HELP}")],
    deals: Annotated[str | None, size_option("Deals to play from both sides.", "200k")] = None,
    matches: Matches = None,
    seed: Seed = None,
    workers: Workers = None,
    deck: Deck = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Rank bots by a round robin, in which every two meet on the same deals."""
    result = ps.tournament(
        bots,
        deals=deals,
        matches=matches,
        seed=seed,
        workers=workers,
        deck=deck,
        rules=rules,
        min_bid=min_bid,
        pass_cards=pass_cards,
        target=target,
    )
    show(result, json=json)
