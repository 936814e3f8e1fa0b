"""`pinsim report`."""

from typing import Annotated

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._cli.options import Json
from pinochle_sim._cli.output import show


def report(
    runs: Annotated[
        list[str],
        Argument(
            metavar="RUN",
            help="A folder from simulate, compare, sweep or calibrate. Several runs stand side by "
            "side.",
        ),
    ],
    out: Annotated[
        str | None,
        Option(metavar="FILE", help="The page. Default: report.html, beside a single run."),
    ] = None,
    charts: Annotated[
        str | None, Option(metavar="DIR", help="Also save each chart as a picture in this folder.")
    ] = None,
    form: Annotated[
        str | None, Option("--format", metavar="png|svg", help="Of the pictures. Default: png.")
    ] = None,
    json: Json = False,
) -> None:
    """Make one HTML page of a result, with findings and charts, that opens with no network."""
    result = ps.report(runs, out, charts=charts, format=form)
    show(result, json=json)
