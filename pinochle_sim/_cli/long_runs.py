from typing import Annotated

from typer import Option

_LONG = "Long runs"
Resume = Annotated[
    bool,
    Option(
        "--resume",
        help="Finish, mend or extend the run in --out. Options left out are as they were.",
        rich_help_panel=_LONG,
    ),
]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Play on this Dask cluster.", rich_help_panel=_LONG),
]
