"""`pinsim review`."""

from typing import Annotated, Unpack

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import (
    Effort,
    InMatch,
    Json,
    Others,
    RunOrRecord,
    Seed,
    TrustedBots,
    Workers,
    Worlds,
    You,
)
from pinochle_sim._cli.output import show


def review(
    run: RunOrRecord,
    seat: Annotated[str, Option("--seat", metavar="SEAT", help="Whose decisions to judge.")] = "S",
    hand: Annotated[
        str | None, Option(metavar="N", help="Review only the hand with this number.")
    ] = None,
    match: InMatch = None,
    hands: Annotated[
        str | None,
        Option(metavar="N", help="How many of a run's hands to look through. Default: 100."),
    ] = None,
    table: Others = None,
    you: You = None,
    effort: Effort = None,
    worlds: Worlds = None,
    out: Annotated[
        str | None, Option(metavar="FILE", help="Write a page that steps through the tricks.")
    ] = None,
    bot: TrustedBots = None,
    seed: Seed = None,
    workers: Workers = None,
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Find the mistakes in a game that has been played, or a bot's costliest ones in a run."""
    result = ps.review(
        run,
        seat,
        hand=hand,
        match=match,
        hands=hands,
        table=table,
        you=you,
        effort=effort,
        worlds=worlds,
        out=out,
        bot=bot,
        seed=seed,
        workers=workers,
        **options,
    )
    show(result, json=json)
