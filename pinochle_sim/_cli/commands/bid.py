"""`pinsim bid`."""

import atexit
import gc
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from pinochle_sim._cli.options import (
    BOT_HELP,
    HAND_HELP,
    Json,
    MinBid,
    Model,
    PassCards,
    Rules,
    Score,
    Seed,
    Target,
    Workers,
    hand_text,
)
from pinochle_sim._errors import InputError, note

if TYPE_CHECKING:
    from pinochle_sim._bidding.check_by_play import Checked
    from pinochle_sim._bidding.suggest import BidAdvice
    from pinochle_sim._bots.catalog import Bot

_CHECK, _FILE = "Checking by simulation", "Many hands"


def bid(
    hand: Annotated[list[str] | None, Argument(metavar="HAND", help=HAND_HELP)] = None,
    auction: Annotated[
        str, Option(metavar="CALLS", help="The calls before your turn, like '250 P 260'.")
    ] = "",
    score: Score = None,
    model: Model = None,
    simulate: Annotated[
        str | None,
        Option(
            metavar="N", help="Play the hand on N deals that fit the calls.", rich_help_panel=_CHECK
        ),
    ] = None,
    bot: Annotated[
        str | None,
        Option(
            "--bot",
            metavar="BOT",
            help=f"Who plays them: {BOT_HELP} Default: standard.",
            rich_help_panel=_CHECK,
        ),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    file: Annotated[
        str | None,
        Option(
            "--file",
            metavar="FILE",
            help="A hand on each line, or a table with the columns hand and auction: CSV, .xlsx, "
            "JSON Lines or Parquet.",
            rich_help_panel=_FILE,
        ),
    ] = None,
    out: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Save their table as a new .csv or .parquet.",
            rich_help_panel=_FILE,
        ),
    ] = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Say how high to bid a hand, and how likely each bid is to be made."""
    from pinochle_sim._bidding.suggest import advise_on_bid, read_adviser
    from pinochle_sim._cli import display
    from pinochle_sim._cli.printing import bid as printing
    from pinochle_sim._rules.text.house import read_options

    text = hand_text(hand or [])
    if bool(hand) == (file is not None):
        raise InputError("Give either a hand, like A9.AATKQ.KQ9.AJ, or --file with many.")
    if file is not None and simulate is not None:
        raise InputError("--simulate checks one hand, so it cannot go with --file.")
    if out is not None and file is None:
        raise InputError("--out goes only with --file. To keep one hand's advice, use --json.")
    if bot is not None and simulate is None:
        raise InputError("--bot goes only with --simulate. To change the advice, use --model.")
    bidder = read_adviser(
        model, read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    )
    if file is not None:
        _advise_file(file, out, bidder, (auction, score), json=json)
        return
    if bot is None:
        # Collecting Numba's objects at exit is a tenth of the wait. A user's bot might need it.
        atexit.register(gc.freeze)
    said = advise_on_bid(text, auction, score, bidder)
    checked = None if simulate is None else _check(said, simulate, bot or "standard", seed, workers)
    if json:
        display.show_json(printing.as_json(said, checked))
    else:
        display.show(*printing.sections(said, checked))


def _check(said: "BidAdvice", deals: str, bot: str, seed: object, workers: object) -> "Checked":
    from pinochle_sim._bidding.check_by_play import read_check
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._runs.counts import read_workers

    check, cores = read_check(said, deals, bot, seed), read_workers(workers)
    with Meter(check.deals, "deals") as meter:
        return check.play(cores, meter.show)


def _advise_file(
    file: str, out: str | None, bidder: "Bot", usual: tuple[str, str | None], *, json: bool
) -> None:
    from pinochle_sim._bidding.batch import advise_file
    from pinochle_sim._cli import display
    from pinochle_sim._cli.printing import bid as printing
    from pinochle_sim._data.formats import plural
    from pinochle_sim._data.table_files import encoded, new_table_file
    from pinochle_sim._files import read_path, write_new

    source, path = read_path(file, "file of hands"), None if out is None else new_table_file(out)
    table, faults = advise_file(source, bidder, *usual)
    if path is not None:
        write_new(path, encoded(table, path.suffix.lower()))
    if json:
        rows = {"rows": table.to_dicts()} if path is None else {"out": str(path)}
        display.show_json({"hands": table.height, "bad_rows": len(faults), **rows})
    elif path is None:
        display.show_text(printing.many(table))
    else:
        display.show(f"Saved {plural(table.height, 'row')} in {path}")
    if faults:
        note("\n".join(faults))
        raise InputError(
            f"{len(faults):,} of the {table.height:,} rows of '{source}' could not be read. "
            "They are in the table, with no advice."
        )
