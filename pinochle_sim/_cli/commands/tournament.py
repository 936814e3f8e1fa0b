"""`pinsim tournament`."""

from typing import Annotated, Unpack

from typer import Argument

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleSetOptions
from pinochle_sim._cli.options import BOT_HELP, Json, Matches, Seed, Workers, size_option
from pinochle_sim._cli.output import show


def tournament(
    bots: Annotated[list[str], Argument(metavar="BOT", help=f"Two or more, each {BOT_HELP}")],
    deals: Annotated[str | None, size_option("Deals to play from both sides.", "200k")] = None,
    matches: Matches = None,
    seed: Seed = None,
    workers: Workers = None,
    json: Json = False,
    **options: Unpack[RuleSetOptions],
) -> None:
    """Rank bots by a round robin, in which every two meet on the same deals."""
    result = ps.tournament(
        bots, deals=deals, matches=matches, seed=seed, workers=workers, **options
    )
    show(result, json=json)
