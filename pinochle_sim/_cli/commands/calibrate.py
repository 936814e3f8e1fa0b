"""`pinsim calibrate`."""

import shlex
from typing import Annotated

from typer import Option

from pinochle_sim._cli.options import (
    BOT_HELP,
    Json,
    MinBid,
    PassCards,
    Rules,
    RunFolder,
    Seed,
    Target,
    Workers,
    size_option,
)

_AUDIT = "Auditing"


def calibrate(
    bot: Annotated[
        str, Option("--bot", metavar="BOT", help=f"Who plays, and first bids: {BOT_HELP}")
    ] = "standard",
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
    log: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Real contracts, with the columns hand, calls, trump, bid and made: CSV, .xlsx, "
            "JSON Lines or Parquet.",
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
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Fit a bid model to simulated play and judge it on fresh deals, or audit an estimator."""
    from pinochle_sim._calibration.calibrate import read_calibration
    from pinochle_sim._cli import display, folders
    from pinochle_sim._cli.printing import calibrate as printing
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._rules.text.house import read_options
    from pinochle_sim._runs.counts import read_workers

    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    job = read_calibration(bot, hands, audit, log, seed, options, skip_bad_rows=skip_bad_rows)
    cores = read_workers(workers)
    with (
        folders.claimed(out, job.manifest()) as folder,
        Meter(job.stages, "stages", rate=False) as meter,
    ):
        meter.show(0)
        result = job.execute(folder, cores, meter.show)
    if json:
        display.show_json(printing.as_json(result))
    else:
        flags = {"--rules": rules, "--pass-cards": pass_cards}
        typed = [word for flag in flags.items() if flag[1] is not None for word in flag]
        display.show(*printing.sections(result, shlex.join(map(str, typed))))
