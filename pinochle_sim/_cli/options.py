"""Options and arguments that mean the same in every command."""

import re
from typing import Annotated

from typer import Argument, Option

from pinochle_sim._base.errors import InputError, quoted

Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[
    str | None, Option(metavar="N", help="Fixes every deal and decision. Default: a fresh one.")
]
Workers = Annotated[
    str | None, Option(metavar="N", help="Cores to use; it changes no result. Default: all.")
]

Matches = Annotated[str | None, Option(metavar="N", help="Play whole matches instead.")]
RunFolder = Annotated[
    str | None, Option(metavar="DIR", help="A new or empty folder. Default: a new one under runs/.")
]
StartingScore = Annotated[
    str | None, Option(metavar="NS,EW", help="The score at which each match starts, like 900,1200.")
]
AnyRun = Annotated[
    str, Argument(metavar="RUN", help="A folder from simulate, compare, sweep or calibrate.")
]
RunOrRecord = Annotated[
    str, Argument(metavar="RUN|FILE", help="A folder from simulate or compare, or a game record.")
]
InMatch = Annotated[
    str | None, Option(metavar="M", help="In a run of matches, the match's number, from 0.")
]
TrustedBots = Annotated[
    list[str] | None,
    Option(
        metavar="FILE",
        help="One of the run's bot files that you trust. It is run even if it has changed, "
        "or lies inside the run's folder. Name any exec:COMMAND that played in the same way.",
    ),
]
Score = Annotated[
    str | None, Option(metavar="US,THEM", help="The score in the match, like 1200,900.")
]
Model = Annotated[
    str | None,
    Option(
        metavar="FILE",
        help="A model from pinsim calibrate, or its folder. Default: the one for --table.",
    ),
]
Others = Annotated[
    str | None,
    Option(metavar="BOT", help="What the other three are like, such as club. Default: mixed."),
]
You = Annotated[
    str | None, Option(metavar="BOT", help="Who makes your later moves, such as club:skill=2.")
]
Effort = Annotated[
    str | None, Option(metavar="quick|normal|deep", help="How hard to think. Default: normal.")
]
Worlds = Annotated[
    str | None,
    Option(
        metavar="N", help="Deals of the hidden cards to try each choice on. Default: by --effort."
    ),
]
Confidence = Annotated[
    str | None,
    Option(metavar="P", help="Make the limit the highest bid with this chance, like 0.7 or 70%."),
]
BOT_HELP = "NAME[:key=value,...], a file or exec:COMMAND; see pinsim bots."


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


HAND_HELP = "Like A9.AATKQ.KQ9.AJ, or 'AS 9S AH AH TH KH QH KD QD 9D AC JC'."
Hand = Annotated[list[str], Argument(metavar="HAND", help=HAND_HELP)]
# A hand that is void in spades may start with a dash.
TAKES_A_HAND = {"ignore_unknown_options": True}


def size_option(meaning: str, usual: str) -> object:
    return Option(metavar="N", help=f"{meaning} Default: {usual}, or fewer for slow bots.")


def hand_text(words: list[str]) -> str:
    refuse_options(words)
    return " ".join(words)


def refuse_options(words: list[str]) -> None:
    for word in words:
        is_hand = re.fullmatch("(-[ATKQJ910]*){3}", word.upper())  # With dashes, and no spades.
        if re.match("--?[A-Za-z]", word) and not is_hand:
            raise InputError(f"There is no option {quoted(word)}. See --help.")
