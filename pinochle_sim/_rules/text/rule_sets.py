"""Several sets of rules at once: every way to combine some files and some lists of values."""

import math
import re
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from pinochle_sim._base.errors import InputError, each_note_once
from pinochle_sim._base.values import Whole, several
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import RulesSource, read_options

SomeRules = RulesSource | Iterable[RulesSource]
SomeValues = Whole | Iterable[Whole] | None
MOST_RULE_SETS = 100


def read_rule_sets(rules: SomeRules, deck: object, **flags: SomeValues) -> list[Options]:
    """The first of each list comes first."""
    sources = [rules] if isinstance(rules, Mapping) else several(rules) or [None]
    axes: list[list[Any]] = [
        sources,
        *(_values_in(name, typed) or [None] for name, typed in flags.items()),
    ]
    if (count := math.prod(map(len, axes))) > MOST_RULE_SETS:
        raise InputError(f"That makes {count:,} sets of rules, and the most is {MOST_RULE_SETS}.")
    with each_note_once():
        found = [
            read_options(source, deck=deck, **dict(zip(flags, values, strict=True)))
            for source, *values in product(*axes)
        ]
    if len({each.deck for each in found}) > 1:
        raise InputError("Those rules are for both decks. Take one deck at a time.")
    return list(dict.fromkeys(found))


def varying(rule_sets: Iterable[Options]) -> list[str]:
    """The names of the rules in which they differ."""
    first, *others = (each.by_name() for each in rule_sets)
    return [name for name in first if any(each[name] != first[name] for each in others)]


def _values_in(name: str, typed: SomeValues) -> list[object]:
    """Commas part the values, but for the one in a target such as 1,500."""
    value = r"\b(?:\d|10),\d{3}\b|[^,\s]+" if name == "target" else r"[^,\s]+"
    lists = (
        re.findall(value, each) or [each] if isinstance(each, str) else [each]
        for each in several(typed)
    )
    return [each for values in lists for each in values]
