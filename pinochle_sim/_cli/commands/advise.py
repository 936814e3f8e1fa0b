"""`pinsim advise`."""

from typing import Annotated, Unpack

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import (
    HAND_HELP,
    Effort,
    Json,
    Others,
    Score,
    Seed,
    Worlds,
    You,
    hand_text,
)
from pinochle_sim._cli.output import show


def _fact(metavar: str, meaning: str) -> object:
    return Option(metavar=metavar, help=meaning, rich_help_panel="Position")


def advise(
    hand: Annotated[list[str] | None, Argument(metavar="HAND", help=HAND_HELP)] = None,
    seat: Annotated[str | None, _fact("SEAT", "Your seat. Default: S.")] = None,
    trump: Annotated[str | None, _fact("SUIT", "Leave it out to have the suits ranked.")] = None,
    bidder: Annotated[str | None, _fact("SEAT", "Who holds the contract.")] = None,
    bid: Annotated[str | None, _fact("N", "The contract.")] = None,
    auction: Annotated[
        str | None, _fact("CALLS", "Every call, like '250 P 260 P P', in place of --bid.")
    ] = None,
    dealer: Annotated[str | None, _fact("SEAT", "With --auction, in place of --bidder.")] = None,
    sent: Annotated[str | None, _fact("CARDS", "What your side's bidder was sent.")] = None,
    returned: Annotated[str | None, _fact("CARDS", "What your side's bidder gave back.")] = None,
    meld_n: Annotated[
        str | None, _fact("CARDS", "North's meld: its cards, its points or none.")
    ] = None,
    meld_e: Annotated[str | None, _fact("CARDS", "East's.")] = None,
    meld_s: Annotated[str | None, _fact("CARDS", "South's. Your own can be left out.")] = None,
    meld_w: Annotated[str | None, _fact("CARDS", "West's.")] = None,
    plays: Annotated[
        str | None, _fact("CARDS", "Every card played, in order; x if forgotten.")
    ] = None,
    score: Score = None,
    table: Others = None,
    you: You = None,
    effort: Effort = None,
    file: Annotated[
        str | None,
        Option(
            "--file",
            metavar="FILE",
            help="A game record, or the position in lines like trump = H.",
        ),
    ] = None,
    worlds: Worlds = None,
    top: Annotated[str, Option(metavar="N", help="The most choices to print.")] = "12",
    seed: Seed = None,
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Rank your choices at any point in a hand, by expected score."""
    shown = {"N": meld_n, "E": meld_e, "S": meld_s, "W": meld_w}
    result = ps.advise(
        hand_text(hand or []) or None,
        seat=seat,
        trump=trump,
        bid=bid,
        bidder=bidder,
        dealer=dealer,
        auction=auction,
        sent=sent,
        returned=returned,
        meld={who: cards for who, cards in shown.items() if cards is not None},
        plays=plays,
        score=score,
        table=table,
        you=you,
        effort=effort,
        file=file,
        worlds=worlds,
        top=top,
        seed=seed,
        **options,
    )
    show(result, json=json)
