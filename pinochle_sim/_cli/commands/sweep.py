"""`pinsim sweep`."""

from typing import Annotated

from typer import Argument, Option

from pinochle_sim._cli.options import (
    BOT_HELP,
    Json,
    Matches,
    MinBid,
    PassCards,
    Rules,
    RunFolder,
    Seed,
    Target,
    Workers,
    size_option,
)


def sweep(
    axes: Annotated[
        list[str],
        Argument(
            metavar="NAME=VALUES",
            help="A setting or a rule, with a list or a range: feed=king,ten boldness=-40:40:20",
        ),
    ],
    bot: Annotated[
        str, Option("--bot", metavar="BOT", help=f"The bot to vary: {BOT_HELP}")
    ] = "standard",
    against: Annotated[
        str | None, Option(metavar="BOT", help="Its opponent. Default: the same bot, unvaried.")
    ] = None,
    deals: Annotated[str | None, size_option("Deals to play from both sides.", "200k")] = None,
    matches: Matches = None,
    seed: Seed = None,
    workers: Workers = None,
    out: RunFolder = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Try settings or rules over a range, each on the same deals."""
    from pinochle_sim._cli import display, folders
    from pinochle_sim._cli.printing import sweep as printing
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._lab.runner import Runner
    from pinochle_sim._lab.sweep import read_sweep
    from pinochle_sim._rules.text.house import read_options
    from pinochle_sim._runs.counts import read_workers

    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    job = read_sweep(axes, (bot, against), deals, matches, seed, options)
    cores = read_workers(workers)
    manifest = job.manifest()
    with folders.claimed(out, manifest) as folder, Meter(manifest.count, manifest.unit) as meter:
        results = job.play(folder, Runner(cores, meter.show))
    if json:
        display.show_json(printing.as_json(job, results, folder.path))
    else:
        display.show(*printing.sections(job, results, folder.path))
