"""The list of commands."""

import typer

from pinochle_sim._cli.advise import advise
from pinochle_sim._cli.bid import bid
from pinochle_sim._cli.bots import bots
from pinochle_sim._cli.calibrate import calibrate
from pinochle_sim._cli.compare import compare
from pinochle_sim._cli.export import export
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

app = typer.Typer(
    help="Play millions of hands of partnership Pinochle, bot against bot, and get answers.",
    context_settings={"help_option_names": ["--help", "-h"]},
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (simulate, compare, tournament, sweep, tune):
    app.command(rich_help_panel="Play")(guarded(command))
for reader in (stats, report, replay):
    app.command(rich_help_panel="Read a run")(guarded(reader))
app.command(rich_help_panel="Bid", context_settings=TAKES_A_HAND)(guarded(bid))
for maker in (calibrate, export):
    app.command(rich_help_panel="Bid")(guarded(maker))
app.command(rich_help_panel="At the table", context_settings=TAKES_A_HAND)(advise)
app.command(rich_help_panel="At the table")(guarded(play))
for counter in (meld, odds):
    app.command(rich_help_panel="Look up", context_settings=TAKES_A_HAND)(counter)
for listing in (bots, rules):
    app.command(rich_help_panel="Look up")(listing)
