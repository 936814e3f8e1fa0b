"""`pinsim tune`."""

from typing import Annotated, Unpack

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleSetOptions
from pinochle_sim._cli.options import BOT_HELP, Json, Seed, Workers, size_option
from pinochle_sim._cli.output import show


def tune(
    bot: Annotated[str, Argument(metavar="BOT", help=f"Where to start: {BOT_HELP}")] = "standard",
    settings: Annotated[
        list[str] | None,
        Option(metavar="A,B,...", help="The settings to change. Default: those worth tuning."),
    ] = None,
    win_rate: Annotated[
        str | None,
        Option(
            metavar="P",
            help="Find instead the strength of the bot dial that wins this share of matches, "
            "like 0.3, under each set of rules.",
        ),
    ] = None,
    against: Annotated[
        str | None, Option(metavar="BOT", help="Whom that level is to play. Default: club.")
    ] = None,
    deals: Annotated[str | None, size_option("The most deals to spend.", "100M")] = None,
    matches: Annotated[
        str | None,
        Option(
            metavar="N",
            help="Spend this many matches instead, and tune for winning them. "
            "With --win-rate, how many confirm each level: 6000 by default.",
        ),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    out: Annotated[str, Option(metavar="FILE", help="A new file for the bot.")] = "tuned.toml",
    json: Json = False,
    **options: Unpack[RuleSetOptions],
) -> None:
    """Search for better settings, confirm them on fresh deals, and save them as a bot."""
    result = ps.tune(
        bot,
        settings=settings,
        win_rate=win_rate,
        against=against,
        deals=deals,
        matches=matches,
        seed=seed,
        workers=workers,
        out=out,
        **options,
    )
    show(result, json=json)
