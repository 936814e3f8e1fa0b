"""`pinsim serve`."""

from typing import Annotated, Unpack

from typer import Argument

import pinochle_sim as ps
from pinochle_sim._cli import streams
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import BOT_HELP


def serve(
    bot: Annotated[str, Argument(metavar="BOT", help=BOT_HELP)] = "standard",
    **options: Unpack[RuleOptions],
) -> None:
    """Answer another program's requests with a bot's moves, as JSON lines on stdin and stdout."""
    ps.serve(bot, answers=streams.results(), **options)
