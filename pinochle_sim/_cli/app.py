"""The list of commands."""

from collections.abc import Callable
from typing import Annotated

import typer

from pinochle_sim._base.version import __version__
from pinochle_sim._cli.commands.advise import advise
from pinochle_sim._cli.commands.bid import bid
from pinochle_sim._cli.commands.bots import bots
from pinochle_sim._cli.commands.cache import cache
from pinochle_sim._cli.commands.calibrate import calibrate
from pinochle_sim._cli.commands.compare import compare
from pinochle_sim._cli.commands.export import export
from pinochle_sim._cli.commands.meld import meld
from pinochle_sim._cli.commands.odds import odds
from pinochle_sim._cli.commands.play import play
from pinochle_sim._cli.commands.replay import replay
from pinochle_sim._cli.commands.report import report
from pinochle_sim._cli.commands.review import review
from pinochle_sim._cli.commands.rules import rules
from pinochle_sim._cli.commands.serve import serve
from pinochle_sim._cli.commands.simulate import simulate
from pinochle_sim._cli.commands.stats import stats
from pinochle_sim._cli.commands.strategy import strategy
from pinochle_sim._cli.commands.sweep import sweep
from pinochle_sim._cli.commands.tournament import tournament
from pinochle_sim._cli.commands.train import train
from pinochle_sim._cli.commands.tune import tune
from pinochle_sim._cli.commands.verify import verify
from pinochle_sim._cli.guard import guarded
from pinochle_sim._cli.help import Command, CommandGroup
from pinochle_sim._cli.option_groups import with_group_spelt_out
from pinochle_sim._cli.options import TAKES_A_HAND

_BY_PURPOSE: dict[str, tuple[Callable[..., None], ...]] = {
    "Play bots against each other": (simulate, compare, tournament, sweep, tune, train),
    "Read a run": (stats, report, replay, verify),
    "Bid": (bid, calibrate),
    "At the table": (strategy, advise, play, review),
    "For other programs": (export, serve),
    "Look up": (meld, odds, bots, rules),
    "Upkeep": (cache,),
}

app = typer.Typer(
    cls=CommandGroup,
    epilog="Start with: pinsim simulate. For a command's options: pinsim COMMAND --help.",
    context_settings={"help_option_names": ["--help", "-h"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    suggest_commands=False,
)
for purpose, commands in _BY_PURPOSE.items():
    for command in commands:
        settings = TAKES_A_HAND if command in (bid, advise, meld, odds) else None
        register = app.command(cls=Command, rich_help_panel=purpose, context_settings=settings)
        register(guarded(with_group_spelt_out(command)))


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
