"""`pinsim stats`."""

from typing import Annotated

from typer import Argument, Option

from pinochle_sim._cli.options import Json
from pinochle_sim._errors import InputError

_ASK, _OUTPUT = "The question", "Output"


def _many(metavar: str, meaning: str) -> object:
    return Option(metavar=metavar, help=meaning, rich_help_panel=_ASK, show_default=False)


def stats(
    runs: Annotated[
        list[str] | None, Argument(metavar="RUN", help="Folders from simulate.")
    ] = None,
    by: Annotated[
        list[str] | None,
        _many("COLUMN", "Cut by a column, like stuck or aces,trump_length; bid:50 makes bands."),
    ] = None,
    where: Annotated[
        list[str] | None, _many("SQL", "Count only some hands: \"bid >= 300 and trump = 'H'\".")
    ] = None,
    show: Annotated[
        list[str] | None,
        _many("COLUMN", "What to measure, like set,side_meld or 'total >= 330'; share; at_least."),
    ] = None,
    topic: Annotated[
        list[str] | None,
        _many(
            "NAME",
            "Ready-made tables: meld, exchange, run_cards, dead, tricks, match_length, "
            "match_score; or bid_success, set_rates, meld_frequency.",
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
            metavar="table|json|csv|parquet",
            help="Default: as --out ends, or else table.",
            rich_help_panel=_OUTPUT,
        ),
    ] = None,
    out: Annotated[
        str | None, Option(metavar="FILE", help="Save it in a new file.", rich_help_panel=_OUTPUT)
    ] = None,
    json: Json = False,
) -> None:
    """Print a run's main tables, or answer any other question about its hands."""
    from pinochle_sim._cli.answers import asking
    from pinochle_sim._cli.answers.output import read_output, show_columns
    from pinochle_sim._runs.plan import HANDS, MATCHES
    from pinochle_sim._stats.query import TypedQuery

    if columns:
        show_columns(json=json)
        return
    if not runs:
        raise InputError("Name the folder of a run, like: pinsim stats runs/a")
    if list_ and (topic or by):
        raise InputError("--list shows single hands, so it takes neither --by nor --topic.")
    if limit is not None and not list_:
        raise InputError("--limit goes only with --list. Add that, or leave it out.")
    if topic and matches:
        raise InputError("A topic knows what it counts. Leave out --matches.")
    typed, rows = TypedQuery(where or (), by or (), show or ()), MATCHES if matches else HANDS
    output = read_output(format, out, json=json)
    if list_:
        asking.ask_for_list(runs, rows, typed, limit, output)
    elif topic or not (any(typed) or matches):
        asking.ask_topics(runs, topic or (), typed, output)
    else:
        asking.ask(runs, rows, typed, output)
