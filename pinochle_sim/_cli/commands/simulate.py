"""`pinsim simulate`."""

from typing import Annotated, Unpack

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.new_folder import or_new_folder
from pinochle_sim._cli.option_groups import DealOptions
from pinochle_sim._cli.options import (
    BOT_HELP,
    Json,
    Matches,
    Resume,
    RunFolder,
    Scheduler,
    Seed,
    StartingScore,
    Workers,
    size_option,
)
from pinochle_sim._cli.output import show

_OneSeat = Annotated[
    str | None, Option(metavar="BOT", help="In place of its side's bot.", rich_help_panel="Seats")
]


def simulate(
    hands: Annotated[str | None, size_option("Separate hands to play, like 2M.", "1M")] = None,
    matches: Matches = None,
    score: StartingScore = None,
    ns: Annotated[
        str | None, Option(metavar="BOT", help=f"North and South: {BOT_HELP} Default: standard.")
    ] = None,
    ew: Annotated[
        str | None, Option(metavar="BOT", help="East and West. Default: standard.")
    ] = None,
    north: _OneSeat = None,
    east: _OneSeat = None,
    south: _OneSeat = None,
    west: _OneSeat = None,
    seed: Seed = None,
    workers: Workers = None,
    out: RunFolder = None,
    detail: Annotated[
        str | None,
        Option(
            metavar="summary|hands|full",
            help="Keep the main tables, a row per hand too (the default), or every card and call.",
        ),
    ] = None,
    swap: Annotated[
        str | None,
        Option(
            metavar="SEAT:CHANGE",
            help="Measure what a card is worth, like S:9H=AH, S:ace or S:run. Each deal is played "
            "with that change and without it.",
            rich_help_panel="Fixed hands",
        ),
    ] = None,
    resume: Resume = False,
    scheduler: Scheduler = None,
    json: Json = False,
    **options: Unpack[DealOptions],
) -> None:
    """Play hands or matches, print what happened, and save the run as Parquet."""
    result = ps.simulate(
        hands,
        matches=matches,
        score=score,
        ns=ns,
        ew=ew,
        north=north,
        east=east,
        south=south,
        west=west,
        seed=seed,
        workers=workers,
        out=out if resume else or_new_folder(out),
        detail=detail,
        swap=swap,
        resume=resume,
        scheduler=scheduler,
        **options,
    )
    show(result, json=json)
