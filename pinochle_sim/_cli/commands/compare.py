"""`pinsim compare`."""

from typing import Annotated, Unpack

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import DealOptions
from pinochle_sim._cli.options import (
    BOT_HELP,
    Json,
    Matches,
    Resume,
    Scheduler,
    Seed,
    StartingScore,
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
    score: StartingScore = None,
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
    json: Json = False,
    **options: Unpack[DealOptions],
) -> None:
    """Measure one bot against another, on deals that are played from both sides."""
    result = ps.compare(
        a,
        b,
        deals=deals,
        matches=matches,
        score=score,
        precision=precision,
        by=by,
        top=top,
        seed=seed,
        workers=workers,
        out=out,
        resume=resume,
        scheduler=scheduler,
        **options,
    )
    show(result, json=json)
