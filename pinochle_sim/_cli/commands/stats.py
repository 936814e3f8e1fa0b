"""`pinsim stats`."""

from typing import Annotated

from typer import Argument, Option

import pinochle_sim as ps
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.values import plain_name
from pinochle_sim._cli.options import Json
from pinochle_sim._cli.output import show

_ASK, _OUTPUT = "The question", "Output"


def _many(metavar: str, meaning: str, *flag: str) -> object:
    return Option(*flag, metavar=metavar, help=meaning, rich_help_panel=_ASK, show_default=False)


def stats(
    runs: Annotated[
        list[str] | None, Argument(metavar="RUN", help="Folders from simulate or sweep.")
    ] = None,
    by: Annotated[
        list[str] | None,
        _many("COLUMN", "Cut by a column, like stuck or aces,trump_length; bid:50 makes bands."),
    ] = None,
    where: Annotated[
        list[str] | None, _many("SQL", "Count only some hands: \"bid >= 300 and trump = 'H'\".")
    ] = None,
    measures: Annotated[
        list[str] | None,
        _many(
            "COLUMN",
            "What to measure, like set,side_meld or 'total >= 330'; share; at_least.",
            "--show",
        ),
    ] = None,
    topic: Annotated[
        list[str] | None,
        _many(
            "NAME",
            "Ready-made tables: meld, exchange, run_cards, dead, tricks, match_length, "
            "match_score; or overview, bid_success, set_rates, meld_frequency.",
        ),
    ] = None,
    matches: Annotated[
        bool, Option("--matches", help="Count matches, not hands.", rich_help_panel=_ASK)
    ] = False,
    columns: Annotated[
        bool, Option("--columns", help="List every column, with its meaning.", rich_help_panel=_ASK)
    ] = False,
    list_: Annotated[
        bool, Option("--list", help="List the hands, to replay.", rich_help_panel=_OUTPUT)
    ] = False,
    limit: Annotated[
        str | None,
        Option(
            metavar="N",
            help="The most to list. Default: 20 on screen, else 1M.",
            rich_help_panel=_OUTPUT,
        ),
    ] = None,
    format: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="table, markdown, json, csv, parquet, png or svg. Default: as --out ends, or "
            "else table.",
            rich_help_panel=_OUTPUT,
        ),
    ] = None,
    out: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Save it in a new file. One that ends in .png or .svg is a chart.",
            rich_help_panel=_OUTPUT,
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Print a run's main tables, or answer any other question about its hands."""
    if out is None:
        if json and plain_name(format or "json") != "json":
            raise InputError(f"Choose either --json or --format {plain_name(format)}.")
        format = "json" if json else format or "table"
    result = ps.stats(
        runs,
        by=by,
        where=where,
        show=measures,
        topic=topic,
        matches=matches,
        columns=columns,
        list=list_,
        limit=limit,
        format=format,
        out=out,
    )
    show(result, json=json)
