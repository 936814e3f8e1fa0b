"""`pinsim calibrate`."""

from typing import Annotated, Unpack

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.new_folder import or_new_folder
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import BOT_HELP, Json, RunFolder, Seed, Workers, size_option
from pinochle_sim._cli.output import show

_AUDIT = "Auditing"


def calibrate(
    bot: Annotated[
        str | None,
        Option(
            "--bot",
            metavar="BOT",
            help=f"Who plays, and first bids: {BOT_HELP}",
            show_default="the --table, or standard",
        ),
    ] = None,
    hands: Annotated[str | None, size_option("The size of the fit or the audit.", "1.5M")] = None,
    audit: Annotated[
        str | None,
        Option(
            metavar="ESTIMATOR",
            help="Fit nothing, and judge this: simple, calibrated, winners, aces, points, a model, "
            "or your own weights, like standard:side_ace=20.",
            rich_help_panel=_AUDIT,
        ),
    ] = None,
    table: Annotated[
        str | None,
        Option(
            metavar="BOT",
            help="Audit the model that bid --table BOT uses, with --audit calibrated or --log.",
            rich_help_panel=_AUDIT,
        ),
    ] = None,
    log: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Real contracts, with the columns hand, calls, trump, bid and made: CSV, .xlsx, "
            "JSON Lines or Parquet. Without --audit, it also makes a model for those players.",
            rich_help_panel=_AUDIT,
        ),
    ] = None,
    skip_bad_rows: Annotated[
        bool,
        Option(
            "--skip-bad-rows",
            help="Leave out the log's rows that cannot be read, and count them.",
            rich_help_panel=_AUDIT,
        ),
    ] = False,
    seed: Seed = None,
    workers: Workers = None,
    out: RunFolder = None,
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Fit a bid model to simulated play and judge it on fresh deals, or audit an estimator."""
    result = ps.calibrate(
        bot,
        hands=hands,
        audit=audit,
        table=table,
        log=log,
        skip_bad_rows=skip_bad_rows,
        seed=seed,
        workers=workers,
        out=or_new_folder(out),
        **options,
    )
    show(result, json=json)
