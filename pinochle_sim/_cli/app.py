"""The list of commands."""

from collections.abc import Callable
from typing import Annotated

import typer

from pinochle_sim._cli.advise import advise
from pinochle_sim._cli.bid import bid
from pinochle_sim._cli.bots import bots
from pinochle_sim._cli.cache import cache
from pinochle_sim._cli.calibrate import calibrate
from pinochle_sim._cli.compare import compare
from pinochle_sim._cli.export import export
from pinochle_sim._cli.help import Command, Group
from pinochle_sim._cli.meld import meld
from pinochle_sim._cli.odds import odds
from pinochle_sim._cli.options import TAKES_A_HAND
from pinochle_sim._cli.play import play
from pinochle_sim._cli.replay import replay
from pinochle_sim._cli.report import report
from pinochle_sim._cli.rules import rules
from pinochle_sim._cli.simulate import simulate
from pinochle_sim._cli.stats import stats
from pinochle_sim._cli.streams import guarded
from pinochle_sim._cli.sweep import sweep
from pinochle_sim._cli.tournament import tournament
from pinochle_sim._cli.tune import tune
from pinochle_sim._cli.verify import verify
from pinochle_sim._version import __version__

_BY_PURPOSE: dict[str, tuple[Callable[..., None], ...]] = {
    "Play bots against each other": (simulate, compare, tournament, sweep, tune),
    "Read a run": (stats, report, replay, verify),
    "Bid": (bid, calibrate, export),
    "At the table": (advise, play),
    "Look up": (meld, odds, bots, rules),
    "Upkeep": (cache,),
}

app = typer.Typer(
    cls=Group,
    epilog="Start with: pinsim simulate. For a command's options: pinsim COMMAND --help.",
    context_settings={"help_option_names": ["--help", "-h"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for purpose, commands in _BY_PURPOSE.items():
    for command in commands:
        settings = TAKES_A_HAND if command in (bid, advise, meld, odds) else None
        register = app.command(cls=Command, rich_help_panel=purpose, context_settings=settings)
        register(guarded(command))


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"pinsim {__version__}")
        raise typer.Exit


@app.callback()
def _pinsim(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play millions of hands of partnership Pinochle, bot against bot, and get answers."""
