"""`pinsim compare`."""

from contextlib import nullcontext
from typing import Annotated

from typer import Argument, Option

from pinochle_sim._cli.options import (
    BOT_HELP,
    Dealer,
    Deals,
    Fix,
    ForcedBid,
    ForcedBidder,
    ForcedTrump,
    Json,
    Matches,
    MinBid,
    PassCards,
    Rules,
    Seed,
    Target,
    Workers,
)


def compare(
    a: Annotated[str, Argument(metavar="A", help=BOT_HELP)],
    b: Annotated[str, Argument(metavar="B", help="The bot that A is measured against.")],
    deals: Deals = None,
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
    top: Annotated[str, Option(metavar="N", help="List the N pairs that differ most.")] = "0",
    seed: Seed = None,
    workers: Workers = None,
    out: Annotated[
        str | None, Option(metavar="DIR", help="Store every pair in this new or empty folder.")
    ] = None,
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
    """Measure one bot against another, on a million deals played from both sides."""
    from pinochle_sim._cli import display, folders, verdict
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._lab.compare import expected_count, read_duel, with_extras
    from pinochle_sim._lab.comparison import Comparison
    from pinochle_sim._rules.house import read_options
    from pinochle_sim._runs.counts import read_workers
    from pinochle_sim._runs.jobs import carry_out
    from pinochle_sim._runs.setups import read_setup
    from pinochle_sim._runs.storage import Memory

    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    setup = read_setup(options, fix, dealer, bidder, bid, trump)
    duel = read_duel((a, b), deals, matches, seed, options, setup, open_ended=precision is not None)
    duel = with_extras(duel, precision, by or (), top, stored=out is not None)
    cores = read_workers(workers)
    place = nullcontext(Memory()) if out is None else folders.claimed(out, duel.manifest())
    with place as storage, Meter(duel.plan.count, duel.plan.unit) as meter:
        manifest = carry_out(
            duel, storage, cores, lambda now: meter.show(now.done, expected_count(duel, now))
        )
    result = Comparison(manifest, storage)
    if json:
        display.show_json(verdict.as_json(result, manifest))
    else:
        display.show(*verdict.sections(result, manifest))
