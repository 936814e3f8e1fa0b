"""`pinsim serve`."""

from typing import Annotated

from typer import Argument

import pinochle_sim as ps
from pinochle_sim._cli import streams
from pinochle_sim._cli.options import BOT_HELP, Deck, MinBid, PassCards, Rules, Target


def serve(
    bot: Annotated[str, Argument(metavar="BOT", help=BOT_HELP)] = "standard",
    deck: Deck = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
) -> None:
    """Answer another program's requests with a bot's moves, as JSON lines on stdin and stdout."""
    ps.serve(
        bot,
        answers=streams.results(),
        deck=deck,
        rules=rules,
        min_bid=min_bid,
        pass_cards=pass_cards,
        target=target,
    )
