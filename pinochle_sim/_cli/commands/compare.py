"""`pinsim compare`."""

from typing import Annotated

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.options import (
    BOT_HELP,
    Dealer,
    Deck,
    Fix,
    ForcedBid,
    ForcedBidder,
    ForcedTrump,
    Given,
    Json,
    Matches,
    MinBid,
    PassCards,
    Resume,
    Rules,
    Scheduler,
    Seed,
    Target,
    Workers,
    size_option,
)
from pinochle_sim._cli.output import show


def compare(
    a: Annotated[str | None, Argument(metavar="A", help=BOT_HELP)] = None,
    b: Annotated[
        str | None, Argument(metavar="B", help="The bot that A is measured against.")
    ] = None,
    deals: Annotated[str | None, size_option("Deals to play from both sides.", "1M")] = None,
    matches: Matches = None,
    precision: Annotated[
        float | None,
        Option(
            metavar="X",
            help="Play until the interval is at most X wide: points a hand, or with --matches "
            "percentage points. --deals or --matches is then the most to play.",
        ),
    ] = None,
    by: Annotated[
        list[str] | None,
        Option(metavar="FACT", help="Cut the margin by meld, position, aces, length or run_cards."),
    ] = None,
    top: Annotated[
        str | None, Option(metavar="N", help="List the N pairs that differ most.")
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    out: Annotated[
        str | None,
        Option(metavar="DIR", help="A new or empty folder for every pair. Default: save none."),
    ] = None,
    resume: Resume = False,
    scheduler: Scheduler = None,
    fix: Fix = None,
    given: Given = None,
    dealer: Dealer = None,
    bid: ForcedBid = None,
    bidder: ForcedBidder = None,
    trump: ForcedTrump = None,
    deck: Deck = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Measure one bot against another, on deals that are played from both sides."""
    result = ps.compare(
        a,
        b,
        deals=deals,
        matches=matches,
        precision=precision,
        by=by,
        top=top,
        seed=seed,
        workers=workers,
        out=out,
        resume=resume,
        scheduler=scheduler,
        given=given or None,
        fix=fix,
        dealer=dealer,
        bidder=bidder,
        bid=bid,
        trump=trump,
        deck=deck,
        rules=rules,
        min_bid=min_bid,
        pass_cards=pass_cards,
        target=target,
    )
    show(result, json=json)
