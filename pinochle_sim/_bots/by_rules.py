"""The blocks of a bot file that give settings for one set of rules each."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pinochle_sim._base.errors import InputError, note
from pinochle_sim._base.files import entries
from pinochle_sim._base.values import plain_name
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._rules.text.rule_list import FLAGGED, NAMES
from pinochle_sim._rules.text.write_rules import house_rules, rules_line

UNDER = "under"


def settings_under(blocks: object, options: Options, path: Path) -> dict[str, Any]:
    """Those of the block for these rules, or else of the nearest."""
    if not isinstance(blocks, list) or not all(isinstance(each, Mapping) for each in blocks):
        raise InputError(f"Start each block of rules and settings with the line [[{UNDER}]].")
    found: dict[Options, dict[str, Any]] = {}
    for block in blocks:
        values = {plain_name(key): value for key, value in entries(block)}
        rules = read_options({name: values.pop(name) for name in NAMES if name in values})
        if found.setdefault(rules, values) is not values:
            raise InputError(f"Two blocks are {_in_words(rules)}.")
    if not found:
        return {}
    nearest = min(found, key=lambda rules: _distance(rules, options))
    if nearest != options:
        note(f"'{path}' has no block for these rules, and uses that {_in_words(nearest)}.")
    return found[nearest]


def block_for(options: Options, settings: Mapping[str, object]) -> Iterator[str]:
    values = options.by_name()
    names = ["deck"] * (options.deck is not SINGLE) + [*FLAGGED, *house_rules(values)]
    yield f"[[{UNDER}]]"
    for name, value in ({name: values[name] for name in names} | dict(settings)).items():
        yield f"{name} = {json.dumps(value)}"


def _distance(one: Options, other: Options) -> tuple[int, ...]:
    """The exchange changes a bot's results most, and the target least."""
    ours, theirs = one.by_name(), other.by_name()
    return (
        one.deck is not other.deck,
        abs(one.pass_cards - other.pass_cards),
        abs(one.min_bid - other.min_bid),
        sum(ours[name] != theirs.get(name) for name in ours),
    )


def _in_words(options: Options) -> str:
    return rules_line(options.by_name(), None, matches=True).replace("With", "for", 1)
