"""House rules: reading them from a file, a mapping or flags, and writing them out."""

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pinochle_sim._errors import InputError, blaming, listed, note, quoted
from pinochle_sim._files import entries, read_path, read_toml
from pinochle_sim._rules.options import (
    COUNTERS,
    KEEP_MELD,
    MELD_RANGE,
    MELD_VALUES,
    MELDS,
    MIN_BIDS,
    PASS_CARDS,
    TARGETS,
    Options,
)
from pinochle_sim._values import choose, describe, number_in, one_word, whole_number, yes_or_no

RulesSource = str | os.PathLike[str] | Mapping[str, Any] | None
"""A rules file, or a mapping with the same names."""


class Rule(NamedTuple):
    meaning: str
    values: range | tuple[Any, ...]


_SWITCH = (False, True)
_RULES = {
    "min_bid": Rule("The lowest bid, and a stuck dealer's.", MIN_BIDS),
    "pass_cards": Rule("How many cards go each way in the exchange.", PASS_CARDS),
    "target": Rule("The score that wins a match.", TARGETS),
    "opening_bid": Rule("Whether the first bid must be just the minimum.", ("minimum", "any")),
    "all_pass": Rule(
        "After three passes the dealer is stuck; or it may pass too, and nobody scores.",
        ("stick", "pass_out"),
    ),
    "throw_in": Rule(
        "Do not play a contract that meld plus 250 cannot reach. The defenders keep their meld.",
        _SWITCH,
    ),
    "must_beat": Rule(
        "When a player who can beat the trick must: always, only with a trump, or never.",
        ("always", "trump", "never"),
    ),
    "counters": Rule("Points for an ace, ten, king, queen and jack taken.", COUNTERS),
    "keep_meld": Rule("What a side must take to keep its meld.", KEEP_MELD),
    "spare_cards": Rule("A spare trump king or queen adds 40 to a run.", _SWITCH),
}
NAMES = (*_RULES, *MELDS)


def read_options(rules: RulesSource = None, **flags: object) -> Options:
    """The default rules, changed by `rules` and then by any flags that are not None."""
    options = Options()
    if isinstance(rules, Mapping):
        options = changed(options, rules)
    elif rules is not None:
        path = read_path(rules, "rules file")
        document = read_toml(path)
        with blaming(path):
            options = changed(options, document)
    return changed(options, {name: value for name, value in flags.items() if value is not None})


def changed(options: Options, changes: Mapping[str, Any]) -> Options:
    values: dict[str, Any] = options.by_name()
    for typed, value in entries(changes, "meld"):
        name = choose("rule", typed, NAMES)
        values[name] = _read_value(name, value)
    meld = tuple(values.pop(name) for name in MELDS)
    return replace(options, meld=meld, **values)


def _read_value(name: str, typed: object) -> int | str:
    if name in MELDS:
        return number_in(typed, MELD_RANGE, name)
    allowed = _RULES[name].values
    if allowed is _SWITCH:
        return yes_or_no(typed, name)
    if not isinstance(allowed[0], int):
        return one_word(typed, list(map(str, allowed)), name)
    number = whole_number(typed, name)
    if not isinstance(allowed, range):
        if number not in allowed:
            raise InputError(f"{name} must be {listed(allowed)}, not {quoted(number)}.")
        return number
    if number < allowed.start and number * 10 in allowed:
        if name == "min_bid":
            note(f"Reading a minimum bid of {number} as {number * 10}: a run is 150 here, not 15.")
            return number * 10
        hint = f" You probably mean {number * 10}: a run is 150 here, not 15."
    else:
        hint = f" The nearest is {min(allowed, key=lambda valid: abs(valid - number))}."
    return number_in(number, allowed, name, hint)


def as_file(options: Options) -> str:
    return "\n".join(_lines(options.by_name()))


def _lines(values: Mapping[str, int | str]) -> Iterator[str]:
    yield "# A table's rules, for --rules FILE. Whatever is left out keeps its default."
    for name, (meaning, allowed) in _RULES.items():
        choices = (
            describe(allowed) if isinstance(allowed, range) else listed(map(json.dumps, allowed))
        )
        yield from ("", f"# {meaning}", f"# Use {choices}.", f"{name} = {json.dumps(values[name])}")
    yield ""
    yield f"# Meld values, each {describe(MELD_RANGE)}. A double scores at least two singles."
    for kind in MELD_VALUES:
        yield from (f"{name} = {values[name]}" for name in (kind, f"double_{kind}"))


def house_rules(values: Mapping[str, Any]) -> list[str]:
    """The rules that are not the usual ones, but for the three that have flags."""
    usual = Options().by_name()
    return [name for name in NAMES[3:] if values[name] != usual[name]]
