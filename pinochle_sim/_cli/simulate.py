"""`pinsim simulate`."""

import itertools
import os
import time
from pathlib import Path
from typing import Annotated

from typer import Option

from pinochle_sim._cli.options import Json, MinBid, PassCards, Seed, Target, Workers
from pinochle_sim._errors import note

_BOTS = "random, easy or standard, with any settings: NAME:key=value,..."


def simulate(
    hands: Annotated[
        str | None, Option(metavar="N", help="Separate hands to play, like 2M. Default: 1M.")
    ] = None,
    matches: Annotated[str | None, Option(metavar="N", help="Play whole matches instead.")] = None,
    ns: Annotated[str, Option(metavar="BOT", help=f"North and South: {_BOTS}")] = "standard",
    ew: Annotated[str, Option(metavar="BOT", help="East and West.")] = "standard",
    seed: Seed = None,
    workers: Workers = None,
    out: Annotated[
        str | None,
        Option(metavar="DIR", help="A new or empty folder. Default: a new one under runs/."),
    ] = None,
    detail: Annotated[
        str,
        Option(
            metavar="summary|hands|full",
            help="Keep the main tables, a row per hand too, or every card and call as well.",
        ),
    ] = "hands",
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Play hands or matches, print what happened, and save the run as Parquet."""
    from pinochle_sim._cli import display, summary
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._rules.options import read_options
    from pinochle_sim._runs.counts import read_workers
    from pinochle_sim._runs.plan import read_plan
    from pinochle_sim._runs.simulate import carry_out, folder_for

    options = read_options(min_bid, pass_cards, target)
    plan = read_plan(hands, matches, ns, ew, seed, detail, options)
    cores = read_workers(workers)
    folder = folder_for(plan, _new_folder() if out is None else out)
    try:
        with Meter(plan.count, plan.unit) as meter:
            manifest = carry_out(plan, folder, cores, lambda so_far: meter.show(so_far.done))
    except KeyboardInterrupt:
        kept = f"{folder.saved:,} {plan.unit}, seed {plan.seed}, are kept in {folder.path}"
        note(f"Stopped. The first {kept}." if folder.saved else "Stopped, with nothing to keep.")
        raise
    if json:
        display.show_json(summary.as_json(manifest, folder.path))
    else:
        display.show(*summary.sections(manifest, folder.path, meter.seconds))


def _new_folder() -> Path:
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    names = itertools.chain([stamp], (f"{stamp}-{n}" for n in itertools.count(2)))
    return next(path for name in names if not os.path.lexists(path := Path("runs", name)))
