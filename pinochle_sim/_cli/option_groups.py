"""Options that come in groups. A command takes a whole group as `**options: Unpack[Group]`."""

import inspect
from collections.abc import Callable
from typing import Annotated, TypedDict, get_args, get_type_hints

from typer import Option

_RULES, _FIXED = "Rules", "Fixed hands"
DeckName = Annotated[
    str | None,
    Option(
        metavar="single|double",
        help="The game. Default: as in --rules, or single.",
        rich_help_panel=_RULES,
    ),
]


class DeckOptions(TypedDict):
    deck: DeckName
    rules: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="House rules: a file like the one that pinsim rules prints, or a preset: "
            "racehorse, pagat, bicycle or pagat-double.",
            rich_help_panel=_RULES,
        ),
    ]


class RuleOptions(DeckOptions):
    min_bid: Annotated[
        str | None,
        Option(
            metavar="N",
            help="The minimum bid. Default: as in --rules, or 250 (double deck: 50).",
            rich_help_panel=_RULES,
        ),
    ]
    pass_cards: Annotated[
        str | None,
        Option(
            metavar="N",
            help="Cards passed each way, 0 to 4. Default: as in --rules, or 4 (double deck: 0).",
            rich_help_panel=_RULES,
        ),
    ]
    target: Annotated[
        str | None,
        Option(
            metavar="N",
            help="The score that wins a match. Default: as in --rules, or 1500 (double deck: 500).",
            rich_help_panel=_RULES,
        ),
    ]


def _several(metavar: str, meaning: str) -> object:
    return Option(metavar=metavar, help=meaning, rich_help_panel=_RULES)


class RuleSetOptions(TypedDict):
    deck: DeckName
    rules: Annotated[
        list[str] | None,
        _several("FILE", "House rules, as a file or a preset. Repeat it for several."),
    ]
    min_bid: Annotated[list[str] | None, _several("N,...", "The minimum bids, like 250,200,150.")]
    pass_cards: Annotated[list[str] | None, _several("N,...", "The cards passed, like 4,3,0.")]
    target: Annotated[list[str] | None, _several("N,...", "The targets, like 1500,1000.")]


class DealOptions(RuleOptions):
    fix: Annotated[
        list[str] | None,
        Option(
            metavar="SEAT=CARDS",
            help="Cards that a seat is always dealt, like S=A9.AATKQ.KQ9.AJ or N='AS AS'. "
            "Repeat it for other seats.",
            rich_help_panel=_FIXED,
        ),
    ]
    given: Annotated[
        list[str] | None,
        Option(
            metavar="CONDITION",
            help="Play only deals that meet this, like 'run_s and aces_n = 0'.",
            rich_help_panel=_FIXED,
        ),
    ]
    dealer: Annotated[
        str | None, Option(metavar="SEAT", help="It deals every hand.", rich_help_panel=_FIXED)
    ]
    bid: Annotated[
        str | None,
        Option(metavar="N", help="Play this contract, with no auction.", rich_help_panel=_FIXED),
    ]
    bidder: Annotated[
        str | None,
        Option(
            metavar="SEAT",
            help="Whose contract it is. Default: the one seat with fixed cards.",
            rich_help_panel=_FIXED,
        ),
    ]
    trump: Annotated[
        str | None,
        Option(
            metavar="SUIT", help="Its trump. Default: the bot's choice.", rich_help_panel=_FIXED
        ),
    ]


def with_group_spelt_out(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads a command's signature, and takes no `**options`."""
    signature = inspect.signature(command)
    *named, last = signature.parameters.values()
    if last.kind is last.VAR_KEYWORD:
        hints = get_type_hints(get_args(last.annotation)[0], include_extras=True)
        named += [
            inspect.Parameter(name, last.KEYWORD_ONLY, default=None, annotation=hint)
            for name, hint in hints.items()
        ]
        command.__signature__ = signature.replace(parameters=named)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in named}
    return command
