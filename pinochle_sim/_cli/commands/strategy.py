"""`pinsim strategy`."""

from typing import Annotated, Unpack

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import Json, Seed, Workers
from pinochle_sim._cli.output import show


def strategy(
    out: Annotated[
        str, Option(metavar="DIR", help="A folder for the page, the bots and the tables.")
    ] = "strategy",
    table: Annotated[
        str | None,
        Option(metavar="BOT", help="What the opponents are like, such as club. Default: mixed."),
    ] = None,
    hands: Annotated[
        str, Option(metavar="N", help="The hands that each part rests on, from 2k to 2M.")
    ] = "200k",
    seed: Seed = None,
    workers: Workers = None,
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Work out a card to take to the table: how to count, pass and lead. It takes two minutes."""
    result = ps.strategy(out, table=table, hands=hands, seed=seed, workers=workers, **options)
    show(result, json=json)
