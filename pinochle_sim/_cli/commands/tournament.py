"""`pinsim tournament`."""

from math import comb
from typing import Annotated

from typer import Argument

from pinochle_sim._cli.options import (
    BOT_HELP,
    Json,
    Matches,
    MinBid,
    PassCards,
    Rules,
    Seed,
    Target,
    Workers,
    size_option,
)


def tournament(
    bots: Annotated[list[str], Argument(metavar="BOT", help=f"Two or more, each {BOT_HELP}")],
    deals: Annotated[str | None, size_option("Deals to play from both sides.", "200k")] = None,
    matches: Matches = None,
    seed: Seed = None,
    workers: Workers = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Rank bots by a round robin, in which every two meet on the same deals."""
    from pinochle_sim._cli import display
    from pinochle_sim._cli.printing import tournament as printing
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._lab.runner import Runner
    from pinochle_sim._lab.tournament import DEFAULT_DEALS, read_entrants, round_robin
    from pinochle_sim._rules.text.house import read_options
    from pinochle_sim._runs.counts import read_seed, read_workers
    from pinochle_sim._runs.plan import read_size

    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    entrants = read_entrants(bots, options)
    unit, count = read_size("deals", deals, matches, DEFAULT_DEALS, entrants)
    drawn, cores = read_seed(seed), read_workers(workers)
    with Meter(count * comb(len(entrants), 2), unit) as meter:
        standings = round_robin(entrants, unit, count, drawn, Runner(cores, meter.show))
    if json:
        display.show_json(printing.as_json(standings, unit, count, drawn))
    else:
        display.show(*printing.sections(standings, unit, count, drawn, options))
