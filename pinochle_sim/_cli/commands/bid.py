"""`pinsim bid`."""

from typing import Annotated, Any, Unpack

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._base.errors import InputError, note
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import (
    BOT_HELP,
    HAND_HELP,
    Confidence,
    Effort,
    Json,
    Model,
    Others,
    Score,
    Seed,
    Workers,
    You,
    hand_text,
)
from pinochle_sim._cli.output import show

_CHECK, _FILE = "Checking by simulation", "Many hands"


def bid(
    hand: Annotated[list[str] | None, Argument(metavar="HAND", help=HAND_HELP)] = None,
    auction: Annotated[
        str, Option(metavar="CALLS", help="The calls before your turn, like '250 P 260'.")
    ] = "",
    score: Score = None,
    confidence: Confidence = None,
    table: Others = None,
    you: You = None,
    effort: Effort = None,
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
            help=f"Who plays them: {BOT_HELP} Default: as --table.",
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
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Say how high to bid a hand, and how likely each bid is to be made."""
    text = hand_text(hand or [])
    if bool(hand) == (file is not None):
        raise InputError("Give either a hand, like A9.AATKQ.KQ9.AJ, or --file with many.")
    shared: dict[str, Any] = {"score": score, "confidence": confidence, "model": model, **options}
    shared |= {"table": table, "you": you, "effort": effort}
    if file is not None:
        if simulate is not None or bot is not None:
            raise InputError("--simulate checks one hand, so it and --bot cannot go with --file.")
        found = ps.suggest_bids(file, auction, out=out, **shared)
        show(found, json=json)
        if faults := found.faults:
            note("\n".join(faults))
            raise InputError(
                f"{len(faults):,} of the {found.table.height:,} rows of '{file}' could not be "
                "read. "
                "They are in the table, with no advice."
            )
        return
    if out is not None:
        raise InputError("--out goes only with --file. To keep one hand's advice, use --json.")
    advice = ps.suggest_bid(
        text,
        auction,
        simulate=simulate,
        bot=bot,
        seed=seed,
        workers=workers,
        **shared,
    )
    show(advice, json=json)
