"""`pinsim tune`."""

from typing import Annotated, Unpack

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import BOT_HELP, Json, Seed, Workers, size_option
from pinochle_sim._cli.output import show


def tune(
    bot: Annotated[str, Argument(metavar="BOT", help=f"Where to start: {BOT_HELP}")] = "standard",
    settings: Annotated[
        list[str] | None,
        Option(metavar="A,B,...", help="The settings to change. Default: those worth tuning."),
    ] = None,
    deals: Annotated[str | None, size_option("The most deals to spend.", "100M")] = None,
    matches: Annotated[
        str | None,
        Option(metavar="N", help="Spend this many matches instead, and tune for winning them."),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    out: Annotated[str, Option(metavar="FILE", help="A new file for the bot.")] = "tuned.toml",
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Search for better settings, confirm them on fresh deals, and save them as a bot."""
    result = ps.tune(
        bot,
        settings=settings,
        deals=deals,
        matches=matches,
        seed=seed,
        workers=workers,
        out=out,
        **options,
    )
    show(result, json=json)
