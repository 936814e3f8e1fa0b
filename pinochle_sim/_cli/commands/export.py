"""`pinsim export`."""

from typing import Annotated, Unpack

from typer import Option

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import Confidence, Json, Model, Others
from pinochle_sim._cli.output import show


def export(
    bot: Annotated[
        str | None,
        Option(
            "--bot", metavar="BOT", help="Export this bot, such as club:skill=2, for a browser."
        ),
    ] = None,
    model: Model = None,
    table: Others = None,
    confidence: Confidence = None,
    out: Annotated[
        str, Option(metavar="DIR", help="A folder for the files, or the module's own name.")
    ] = "pinochle-bid",
    cases: Annotated[str, Option(metavar="N", help="Hands or moves in the fixture.")] = "200",
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Write the bid model, or a whole bot, as a JavaScript module with its types."""
    result = ps.export(
        model, bot=bot, table=table, confidence=confidence, out=out, cases=cases, **options
    )
    show(result, json=json)
