"""House rules: reading them from a file, a mapping or flags, and writing them out."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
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
    SCALE,
    TARGETS,
    Options,
)
from pinochle_sim._values import choose, describe, one_word, whole_number, yes_or_no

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
FLAGGED = ("min_bid", "pass_cards", "target")
"""The rules that commands also take as flags."""


def read_options(rules: RulesSource = None, **flags: object) -> Options:
    """The default rules, changed by `rules` and then by any flags that are not None."""
    options = Options()
    if isinstance(rules, Mapping):
        options = changed(options, rules)
    elif rules is not None:
        path = read_path(rules, "rules file")
        document = read_toml(path)
        if not document:
            note(f"'{path}' sets no rule, so the defaults hold.")
        with blaming(path):
            options = changed(options, document)
    return changed(options, {name: value for name, value in flags.items() if value is not None})


def changed(options: Options, changes: Mapping[str, Any]) -> Options:
    values: dict[str, Any] = options.by_name()
    for typed, value in entries(changes, "meld", "rules"):
        name = choose("rule", typed, NAMES)
        values[name] = _read_value(name, value)
    meld = tuple(values.pop(name) for name in MELDS)
    return replace(options, meld=meld, **values)


def _read_value(name: str, typed: object) -> int | str:
    allowed: Sequence[Any] = MELD_RANGE if name in MELDS else _RULES[name].values
    if allowed is _SWITCH:
        return yes_or_no(typed, name)
    if isinstance(allowed[0], str):
        return one_word(typed, allowed, name)
    number = whole_number(typed, name)
    if number in allowed:
        return number
    if name == "min_bid" and number * 10 in allowed:
        note(f"Reading a minimum bid of {number} as {number * 10}: {SCALE}.")
        return number * 10
    hint = f"The nearest is {min(allowed, key=lambda valid: abs(valid - number))}."
    if name == "target" and number < allowed[0] and number * 10 in allowed:
        hint = f"You probably mean {number * 10}: {SCALE}."
    raise InputError(f"{name} must be {_choices(allowed)}, not {quoted(number)}. {hint}")


def _choices(allowed: Sequence[Any]) -> str:
    return describe(allowed) if isinstance(allowed, range) else listed(map(json.dumps, allowed))


def as_file(options: Options) -> str:
    return "\n".join(_lines(options.by_name()))


def _lines(values: Mapping[str, int | str]) -> Iterator[str]:
    yield "# A table's rules, for --rules FILE. Whatever is left out keeps its default."
    for name, (meaning, allowed) in _RULES.items():
        yield from (
            "",
            f"# {meaning}",
            f"# Use {_choices(allowed)}.",
            f"{name} = {json.dumps(values[name])}",
        )
    yield ""
    yield f"# Meld values, each {describe(MELD_RANGE)}. A double scores at least two singles."
    for kind in MELD_VALUES:
        yield from (f"{name} = {values[name]}" for name in (kind, f"double_{kind}"))


def house_rules(values: Mapping[str, Any]) -> list[str]:
    """The rules that are not the usual ones, but for the three that have flags."""
    usual = Options().by_name()
    return [name for name in NAMES if name not in FLAGGED and values[name] != usual[name]]
