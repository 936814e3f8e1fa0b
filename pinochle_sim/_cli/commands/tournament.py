"""`pinsim tournament`."""

from math import comb
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from pinochle_sim._cli.options import (
    BOT_HELP,
    Deals,
    Json,
    Matches,
    MinBid,
    PassCards,
    Rules,
    Seed,
    Target,
    Workers,
)

if TYPE_CHECKING:
    from pinochle_sim._lab.tournament import Standing


def tournament(
    bots: Annotated[list[str], Argument(metavar="BOT", help=f"Two or more, each {BOT_HELP}")],
    deals: Deals = None,
    matches: Matches = None,
    seed: Seed = None,
    workers: Workers = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Rank bots by a round robin, in which every two meet on the same 200,000 deals."""
    from pinochle_sim._cli.display import heading, interval_keys, show, show_json
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._lab.series import Series
    from pinochle_sim._lab.tournament import DEFAULT_DEALS, read_entrants, round_robin
    from pinochle_sim._rules.house import read_options
    from pinochle_sim._runs.counts import read_seed, read_workers
    from pinochle_sim._runs.plan import MATCHES, read_size
    from pinochle_sim._runs.words import rules_line

    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    entrants = read_entrants(bots, options)
    unit, count = read_size("deals", deals, matches, DEFAULT_DEALS, entrants)
    drawn, cores = read_seed(seed), read_workers(workers)
    with Meter(count * comb(len(entrants), 2), unit) as meter:
        standings = round_robin(entrants, unit, count, drawn, Series(cores, meter.show))

    if json:
        key = "win_rate" if unit == MATCHES else "margin"
        ranking = [
            {
                "bot": standing.name,
                **interval_keys(key, standing.overall),
                "against": {other: interval_keys(key, e) for other, e in standing.against.items()},
            }
            for standing in standings
        ]
        show_json({unit: count, "seed": drawn, "ranking": ranking})
    else:
        title = f"{len(entrants)} bots: every two play {count:,} {unit} from both sides"
        show(heading(title, rules_line(options.by_name(), drawn, matches=unit == MATCHES)))
        _show_tables(standings, matches=unit == MATCHES)


def _show_tables(standings: "list[Standing]", *, matches: bool) -> None:
    from pinochle_sim._cli.display import console, show, table
    from pinochle_sim._runs.words import edge

    ranks = [str(rank) for rank in range(1, len(standings) + 1)]
    ranking = [
        (rank, each.name, *edge(each.overall, matches=matches))
        for rank, each in zip(ranks, standings, strict=True)
    ]
    cross = [
        (rank, *(_cell(row, column.name, matches=matches) for column in standings))
        for rank, row in zip(ranks, standings, strict=True)
    ]
    measure = "Matches won" if matches else "Points a hand"
    console().print()
    show(
        table(("", "Bot", f"{measure}, mean", "95% interval"), ranking, left=(1,)),
        f"{measure} for each row against each column, and the reach of the 95% interval:",
        table(("", *ranks), cross),
    )


def _cell(standing: "Standing", other: str, *, matches: bool) -> str:
    from pinochle_sim._cli.display import reach
    from pinochle_sim._runs.words import edge

    if other == standing.name:
        return "-"
    result = standing.against[other]
    return f"{edge(result, matches=matches)[0]} ({reach(result) * (100 if matches else 1):.2f})"
