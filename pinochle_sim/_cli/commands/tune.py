"""`pinsim tune`."""

from typing import Annotated

from typer import Argument, Option

from pinochle_sim._cli.options import (
    BOT_HELP,
    Json,
    MinBid,
    PassCards,
    Rules,
    Seed,
    Target,
    Workers,
    size_option,
)
from pinochle_sim._errors import note


def tune(
    bot: Annotated[str, Argument(metavar="BOT", help=f"Where to start: {BOT_HELP}")] = "standard",
    settings: Annotated[
        list[str] | None,
        Option(metavar="A,B,...", help="The settings to change. Default: those worth tuning."),
    ] = None,
    deals: Annotated[str | None, size_option("The most deals to spend.", "100M")] = None,
    matches: Annotated[
        str | None,
        Option(metavar="N", help="Spend this many matches instead, and tune for winning them."),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    out: Annotated[str, Option(metavar="FILE", help="A new file for the bot.")] = "tuned.toml",
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Search for better settings, confirm them on fresh deals, and save them as a bot."""
    from pinochle_sim._bots.catalog import Bot
    from pinochle_sim._bots.parse import as_file, new_bot_file, read_bot
    from pinochle_sim._cli import display
    from pinochle_sim._cli.printing import tune as printing
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._data.formats import rules_line
    from pinochle_sim._files import write_new
    from pinochle_sim._lab import tune as search
    from pinochle_sim._lab.runner import Runner
    from pinochle_sim._rules.text.house import read_options
    from pinochle_sim._runs.counts import read_seed, read_workers
    from pinochle_sim._runs.plan import MATCHES, read_size

    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    start = read_bot(bot, options)
    names = search.read_names(settings or (), start)
    unit, budget = read_size("deals", deals, matches, search.DEFAULT_DEALS, [start])
    drawn, cores, path = read_seed(seed), read_workers(workers), new_bot_file(out)
    leaders = [start]

    def report(leader: Bot) -> None:
        moved = search.changes(leaders[-1], leader)
        note("Ahead: " + ", ".join(f"{name}={value}" for name, (_, value) in moved.items()))
        leaders.append(leader)

    try:
        with Meter(budget, unit) as meter:
            tuning = search.tune(
                start, names, (unit, budget), drawn, Runner(cores, meter.show), report
            )
    except KeyboardInterrupt:
        note(f"Stopped. The best so far, unconfirmed, is {leaders[-1].name}")
        raise

    winner = tuning.best if tuning.confirmed else start
    remarks = [
        printing.finding(tuning, start),
        rules_line(options.by_name(), drawn, matches=unit == MATCHES),
    ]
    write_new(path, as_file(winner, path, remarks))
    if json:
        display.show_json(printing.as_json(tuning, winner, drawn, path))
    else:
        display.show(*printing.sections(tuning, start, remarks, path))
