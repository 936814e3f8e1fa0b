"""`pinsim train`."""

from typing import Annotated, Unpack

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import Json, Seed, Workers
from pinochle_sim._cli.output import show


def train(
    out: Annotated[str, Option(metavar="DIR", help="A folder for the bot.")] = "trained",
    against: Annotated[
        list[str] | None,
        Option(metavar="BOT", help="An opponent; repeat it for several. Default: a mix of bots."),
    ] = None,
    rounds: Annotated[
        str | None, Option(metavar="N", help="Each plays about 41,000 hands. Default: 30.")
    ] = None,
    width: Annotated[
        str | None,
        Option(metavar="N", help="The networks' size: a multiple of 64, up to 384. Default: 256."),
    ] = None,
    start: Annotated[
        str | None,
        Option(metavar="BOT", help="Start from its networks, as in --start learned."),
    ] = None,
    vary_rules: Annotated[
        bool,
        Option("--vary-rules", help="Also train for the other usual minimum bids and exchanges."),
    ] = False,
    deals: Annotated[
        str | None, Option(metavar="N", help="Deals for each closing comparison. Default: 100k.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on from the checkpoint in --out.")] = False,
    seed: Seed = None,
    workers: Workers = None,
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Train a bot like learned, for your own rules and opponents. It takes some minutes."""
    result = ps.train(
        out,
        against=against,
        rounds=rounds,
        width=width,
        start=start,
        vary_rules=vary_rules,
        deals=deals,
        resume=resume,
        seed=seed,
        workers=workers,
        **options,
    )
    show(result, json=json)
