"""`pinsim export`."""

from typing import Annotated, Unpack

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleSetOptions
from pinochle_sim._cli.options import Confidence, Json, Others
from pinochle_sim._cli.output import show


def export(
    bot: Annotated[
        list[str] | None,
        Option(
            metavar="[NAME=]BOT",
            help="A level for the browser, like easy=club:skill=1. Repeat it for several.",
        ),
    ] = None,
    model: Annotated[
        list[str] | None,
        Option(
            metavar="FILE",
            help="A model from pinsim calibrate. With --bot, repeat it for other rules.",
        ),
    ] = None,
    table: Others = None,
    confidence: Confidence = None,
    out: Annotated[
        str, Option(metavar="DIR", help="A folder for the files, or the module's own name.")
    ] = "pinochle-bid",
    cases: Annotated[str, Option(metavar="N", help="Hands or moves in the fixture.")] = "200",
    json: Json = False,
    **options: Unpack[RuleSetOptions],
) -> None:
    """Write the suggested bid, or a table's bots with it, as a JavaScript module with its types."""
    result = ps.export(
        model, bot=bot, table=table, confidence=confidence, out=out, cases=cases, **options
    )
    show(result, json=json)
