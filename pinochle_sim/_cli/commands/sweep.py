"""`pinsim sweep`."""

from typing import Annotated, Unpack

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.new_folder import or_new_folder
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import (
    BOT_HELP,
    Json,
    Matches,
    RunFolder,
    Seed,
    StartingScore,
    Workers,
    size_option,
)
from pinochle_sim._cli.output import show


def sweep(
    axes: Annotated[
        list[str],
        Argument(
            metavar="NAME=VALUES",
            help="A setting or a rule, with a list or a range: feed=king,ten boldness=-40:40:20. "
            "The bots may vary too: bot=club,standard,learned against=easy,club",
        ),
    ],
    bot: Annotated[
        str | None,
        Option("--bot", metavar="BOT", help=f"The bot to vary: {BOT_HELP} Default: standard."),
    ] = None,
    against: Annotated[
        str | None, Option(metavar="BOT", help="Its opponent. Default: the same bot, unvaried.")
    ] = None,
    deals: Annotated[str | None, size_option("Deals to play from both sides.", "200k")] = None,
    matches: Matches = None,
    score: StartingScore = None,
    seed: Seed = None,
    workers: Workers = None,
    out: RunFolder = None,
    report: Annotated[
        bool, Option("--report", help="Also make its page of findings and charts, in its folder.")
    ] = False,
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Try settings, rules or bots over a range, each on the same deals."""
    result = ps.sweep(
        axes,
        bot=bot,
        against=against,
        deals=deals,
        matches=matches,
        score=score,
        seed=seed,
        workers=workers,
        out=or_new_folder(out),
        report=report,
        **options,
    )
    show(result, json=json)
