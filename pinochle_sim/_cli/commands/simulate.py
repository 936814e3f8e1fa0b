"""`pinsim simulate`."""

from typing import Annotated

from typer import Option

from pinochle_sim._cli.options import (
    BOT_HELP,
    Dealer,
    Fix,
    ForcedBid,
    ForcedBidder,
    ForcedTrump,
    Json,
    Matches,
    MinBid,
    PassCards,
    Resume,
    Rules,
    RunFolder,
    Scheduler,
    Seed,
    Target,
    Workers,
    size_option,
)

_OneSeat = Annotated[
    str | None, Option(metavar="BOT", help="In place of its side's bot.", rich_help_panel="Seats")
]


def simulate(
    hands: Annotated[str | None, size_option("Separate hands to play, like 2M.", "1M")] = None,
    matches: Matches = None,
    ns: Annotated[
        str | None, Option(metavar="BOT", help=f"North and South: {BOT_HELP} Default: standard.")
    ] = None,
    ew: Annotated[
        str | None, Option(metavar="BOT", help="East and West. Default: standard.")
    ] = None,
    north: _OneSeat = None,
    east: _OneSeat = None,
    south: _OneSeat = None,
    west: _OneSeat = None,
    seed: Seed = None,
    workers: Workers = None,
    out: RunFolder = None,
    detail: Annotated[
        str | None,
        Option(
            metavar="summary|hands|full",
            help="Keep the main tables, a row per hand too (the default), or every card and call.",
        ),
    ] = None,
    resume: Resume = False,
    scheduler: Scheduler = None,
    fix: Fix = None,
    dealer: Dealer = None,
    bid: ForcedBid = None,
    bidder: ForcedBidder = None,
    trump: ForcedTrump = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Play hands or matches, print what happened, and save the run as Parquet."""
    typed = dict(locals())
    from pinochle_sim._cli import display, folders
    from pinochle_sim._cli.printing import simulate as printing
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._runs.execute.executor import read_workers_or_cluster
    from pinochle_sim._runs.execute.jobs import execute
    from pinochle_sim._runs.simulate import read_simulation

    job, where = read_simulation(typed), read_workers_or_cluster(workers, scheduler)
    with (
        folders.claimed(out, job.manifest(), resume=resume) as folder,
        Meter(job.plan.count, job.plan.unit) as meter,
    ):
        manifest = execute(job, folder, where, lambda so_far: meter.show(so_far.done))
    if json:
        display.show_json(printing.as_json(manifest, folder.path))
    else:
        display.show(*printing.sections(manifest, folder.resumed, folder.path, meter.seconds))
