"""`pinsim sweep`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from pinochle_sim._cli.options import (
    BOT_HELP,
    Deals,
    Json,
    Matches,
    MinBid,
    PassCards,
    Rules,
    RunFolder,
    Seed,
    Target,
    Workers,
)

if TYPE_CHECKING:
    from rich.table import Table

    from pinochle_sim._lab.sweep import Point
    from pinochle_sim._runs.manifest import Manifest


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
    deals: Deals = None,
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
    """Try settings or rules over a range, each on the same 200,000 deals."""
    from pinochle_sim._cli import display, folders
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._lab.series import Series
    from pinochle_sim._lab.sweep import read_sweep
    from pinochle_sim._report.words.sweep import heading
    from pinochle_sim._rules.house import read_options
    from pinochle_sim._runs.counts import read_workers

    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    job = read_sweep(axes, (bot, against), deals, matches, seed, options)
    cores = read_workers(workers)
    plan, points, manifest = job.plan, job.points, job.manifest()
    with folders.claimed(out, manifest) as folder, Meter(manifest.count, plan.unit) as meter:
        results = job.carry_out(folder, Series(cores, meter.show))
    if json:
        rows = job.table(results).to_dicts()
        display.show_json(
            {plan.unit: plan.count, "seed": plan.seed, "out": str(folder.path), "rows": rows}
        )
        return
    display.show(
        display.heading(*heading(manifest, points[0].values)),
        _table(points, results),
        f"Saved in {folder.path / 'sweep.parquet'}",
    )


def _table(points: "list[Point]", results: "list[Manifest]") -> "Table":
    from pinochle_sim._cli.display import table
    from pinochle_sim._lab.sweep import figures
    from pinochle_sim._report.words.sweep import MEASURES, as_typed

    # As much as fits in a terminal. A bot has no lead over itself, so that leaves room for more.
    found = [figures(result) for result in results]
    shown = ["win_rate" if "win_rate" in found[0] else "margin", "set_rate"]
    if all(point.bot == point.opponent for point in points):
        shown = ["set_rate", "match_hands" if "match_hands" in found[0] else "mean_bid"]
    rows = [
        [*map(as_typed, point.values.values())]
        + [cell for name in shown for cell in MEASURES[name].words(each[name])]
        for point, each in zip(points, found, strict=True)
    ]
    titles = [title for name in shown for title in (MEASURES[name].title, "95% interval")]
    return table((*points[0].values, *titles), rows, left=())
