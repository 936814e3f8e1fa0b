"""`pinsim compare`."""

from contextlib import nullcontext
from typing import Annotated

from typer import Argument, Option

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
    Scheduler,
    Seed,
    Target,
    Workers,
    size_option,
)


def compare(
    a: Annotated[str | None, Argument(metavar="A", help=BOT_HELP)] = None,
    b: Annotated[
        str | None, Argument(metavar="B", help="The bot that A is measured against.")
    ] = None,
    deals: Annotated[str | None, size_option("Deals to play from both sides.", "1M")] = None,
    matches: Matches = None,
    precision: Annotated[
        float | None,
        Option(
            metavar="X",
            help="Play until the interval is at most X wide: points a hand, or with --matches "
            "percentage points. --deals or --matches is then the most to play.",
        ),
    ] = None,
    by: Annotated[
        list[str] | None,
        Option(metavar="FACT", help="Cut the margin by meld, position, aces, length or run_cards."),
    ] = None,
    top: Annotated[
        str | None, Option(metavar="N", help="List the N pairs that differ most.")
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    out: Annotated[
        str | None,
        Option(metavar="DIR", help="A new or empty folder for every pair. Default: save none."),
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
    """Measure one bot against another, on deals that are played from both sides."""
    typed = dict(locals())
    from pinochle_sim._cli import display, folders
    from pinochle_sim._cli.printing import compare as printing
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._lab.compare import read_paired_play
    from pinochle_sim._lab.comparison import Comparison
    from pinochle_sim._runs.execute.executor import read_workers_or_cluster
    from pinochle_sim._runs.execute.jobs import execute
    from pinochle_sim._runs.store.storage import Memory

    paired, where = read_paired_play(typed), read_workers_or_cluster(workers, scheduler)
    place = (
        nullcontext(Memory())
        if out is None
        else folders.claimed(out, paired.manifest(), resume=resume)
    )
    with place as storage, Meter(paired.plan.count, paired.plan.unit) as meter:
        manifest = execute(
            paired, storage, where, lambda now: meter.show(now.done, paired.expected_count(now))
        )
    result = Comparison(manifest, storage)
    if json:
        display.show_json(printing.as_json(result, manifest))
    else:
        display.show(*printing.sections(result, manifest))
