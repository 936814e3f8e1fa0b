"""What one module offers: some named levels and a hint, under each of some sets of rules."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from pinochle_sim._advice.adviser import read_adviser
from pinochle_sim._base.errors import InputError, each_note_once, quoted
from pinochle_sim._base.values import several
from pinochle_sim._bots.bot import Bot, built_in
from pinochle_sim._bots.catalog import LEARNED
from pinochle_sim._bots.house_rule_notes import note_methods
from pinochle_sim._bots.parse import parse_bot
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import MINIMUM, Options
from pinochle_sim._search.bid_model.model_file import Model

MOST_LEVELS = 12
_USUAL_CHOICES = {"min_bid": (250, 200, 150), "pass_cards": (4, 3, 0), "target": (1500, 1000)}
_NAMED = re.compile(r"([^=:]*)=(.*)", re.DOTALL)


class Offer(NamedTuple):
    """Under one set of rules."""

    options: Options
    levels: Mapping[str, Bot]
    model: Model
    hints: Bot
    """It gives the hints for the exchange and the cards."""


class Asked(NamedTuple):
    """As the user gave them."""

    levels: Mapping[str, object]
    is_one_bot: bool
    """Whether it is a single bot with no name of its own."""
    models: Sequence[object]
    table: object


def read_levels(typed: object) -> tuple[dict[str, object], bool]:
    """Each level's bot, and whether there is just one, with no name."""
    if isinstance(typed, Mapping):
        pairs = [(str(name).strip(), bot) for name, bot in typed.items()]
    else:
        splits = (
            (each, isinstance(each, str) and _NAMED.fullmatch(each)) for each in several(typed)
        )
        pairs = [
            (parts[1].strip(), parts[2]) if parts else (str(each), each) for each, parts in splits
        ]
    if not 0 < len(pairs) <= MOST_LEVELS:
        raise InputError(f"A module holds 1 to {MOST_LEVELS} levels, not {len(pairs)}.")
    names = [name for name, _ in pairs]
    for name in (name for name in names if not name or names.count(name) > 1):
        raise InputError(
            f"Each level needs a name of its own, as in easy=club:skill=1, not {quoted(name)}."
        )
    return dict(pairs), len(pairs) == 1 and names[0] == str(pairs[0][1])


def offers(asked: Asked, rule_sets: Sequence[Options], fixed: Sequence[str]) -> list[Offer]:
    """For the rules that were named, and for each usual choice among those that are not `fixed`."""
    with each_note_once():
        usual = [each for named in rule_sets for each in _usual_choices(named, fixed)]
        for model in asked.models:
            _check_used(model, usual)
        found = {options: _offer(asked, options) for options in rule_sets}
        for options in usual:
            with suppress(InputError):  # A user's model or weights may not fit these.
                found[options] = found.get(options) or _offer(asked, options)
    return list(found.values())


def _check_used(model: object, rule_sets: Sequence[Options]) -> None:
    """Or a misspelt name would be passed over, as if its model were for other rules."""
    for options in rule_sets[1:]:
        with suppress(InputError):
            model_under(options, [model], None)
            return
    model_under(rule_sets[0], [model], None)


def _usual_choices(options: Options, fixed: Sequence[str]) -> list[Options]:
    """A rule that a file has changed stays as it is."""
    names = [
        name
        for name in _USUAL_CHOICES
        if name not in fixed and getattr(options, name) == getattr(options.usual, name)
    ]
    names = names if options.deck is SINGLE else []
    names = [name for name in names if name != "min_bid" or options.stuck_bid == MINIMUM]
    choices = product(*(_USUAL_CHOICES[name] for name in names))
    return [replace(options, **dict[str, Any](zip(names, each, strict=True))) for each in choices]


def _offer(asked: Asked, options: Options) -> Offer:
    levels = {name: _exportable(typed, options) for name, typed in asked.levels.items()}
    has_networks = any(part.has_networks for bot in levels.values() for part in bot.parts)
    # The networks would make a small module fifteen times as large.
    hints = "standard" if asked.is_one_bot and not has_networks else LEARNED
    return Offer(
        options, levels, model_under(options, asked.models, asked.table), built_in(hints, options)
    )


def _exportable(typed: object, options: Options) -> Bot:
    bot = parse_bot(typed, options)
    if bot.has_own_code:
        raise InputError(
            f"{bot.name!r} has code of its own, and only pinsim's bots can be exported. They may "
            "have any settings."
        )
    note_methods(bot)
    return bot


def model_under(options: Options, models: Sequence[object], table: object) -> Model:
    """The first of the user's that fits these rules. With none, the one for the table."""
    for typed in models[:-1]:
        with suppress(InputError):
            return model_under(options, [typed], table)
    model = read_adviser(
        options, table, model=models[-1] if models else None
    ).bidder.estimator.model
    if model is None:
        raise InputError("Only a model can be exported. Name one from pinsim calibrate as --model.")
    return model
