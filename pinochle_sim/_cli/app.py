"""The list of commands."""

import typer

from pinochle_sim._cli.meld import meld
from pinochle_sim._cli.options import TAKES_A_HAND
from pinochle_sim._cli.simulate import simulate

app = typer.Typer(
    help="Play millions of hands of partnership Pinochle, bot against bot, and get answers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(simulate)
app.command(context_settings=TAKES_A_HAND)(meld)
