"""House rules: reading them from a file, a mapping or flags, and writing them out."""

import json
import os
from collections.abc import Container, Iterator, Mapping, Sequence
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
from pinochle_sim._rules.text.calls import DIVISOR, SCALE, scale_of
from pinochle_sim._values import as_typed, choose, describe, one_word, whole_number, yes_or_no

RulesSource = str | os.PathLike[str] | Mapping[str, Any] | None
"""A rules file, or a mapping with the same names."""


class Rule(NamedTuple):
    meaning: str
    values: range | tuple[Any, ...]


_SWITCH = (False, True)
_SMALL_SHARE = 0.4  # Of a meld's usual value. It takes in a pinochle of 15, meant as 150.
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
    given = {name: value for name, value in flags.items() if value is not None}
    options = changed(options, given)
    # A mapping alone may be a stored run's rules, which nobody has just typed.
    was_typed = not isinstance(rules, Mapping) or "min_bid" in given
    if was_typed and (small := _small_melds(options.by_name())):
        note(
            f"Taking {_as_lines(small)} as written, though {SCALE}. "
            f"If your table divides every score by ten, write {_as_lines(small, DIVISOR)}."
        )
    return options


def changed(options: Options, changes: Mapping[str, Any]) -> Options:
    given: dict[str, Any] = {}
    for typed, value in entries(changes, "meld", "rules"):
        name = choose("rule", typed, NAMES)
        given[name] = _read_value(name, value)
    values: dict[str, Any] = options.by_name() | given
    if values["min_bid"] not in MIN_BIDS:
        values |= _on_full_scale(given, values)
    meld = tuple(values.pop(name) for name in MELDS)
    return replace(options, meld=meld, **values)


def _read_value(name: str, typed: object) -> int | str:
    allowed: Sequence[Any] = MELD_RANGE if name in MELDS else _RULES[name].values
    if allowed is _SWITCH:
        return yes_or_no(typed, name)
    if isinstance(allowed[0], str):
        return one_word(typed, allowed, name)
    number = whole_number(typed, name)
    if number in allowed or (name == "min_bid" and number * scale_of(number) in allowed):
        return number
    hint = f"The nearest is {min(allowed, key=lambda valid: abs(valid - number))}."
    if name == "target" and number < allowed[0] and number * DIVISOR in allowed:
        hint = f"You probably mean {number * DIVISOR}: {SCALE}."
    raise InputError(f"{name} must be {_choices(allowed)}, not {quoted(number)}. {hint}")


def _on_full_scale(given: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, int]:
    """A minimum bid of 25 can only mean 250, and it shows that a run of 15 beside it means 150.

    Full values stay, since people edit just a few lines of the file that `pinsim rules` writes.
    """
    bid, usual = given["min_bid"], Options().by_name()
    small = {name: value for name, value in _small_melds(values).items() if name in given}
    if not small:
        note(f"Reading a minimum bid of {bid} as {bid * DIVISOR}: {SCALE}.")
        return {"min_bid": bid * DIVISOR}
    full = {name: value * DIVISOR for name, value in ({"min_bid": bid} | small).items()}
    others = (name for name in MELDS if name in given and name not in small)
    kept = {name: given[name] for name in others if given[name] not in (0, usual[name])}
    note(
        f"These rules divide scores by ten, but {SCALE}. Reading them as {_as_lines(full)}. "
        f"{f'Taking {_as_lines(kept)} as written. ' if kept else ''}"
        f"To have every value taken as written, put min_bid = {bid * DIVISOR}."
    )
    return full


def _small_melds(values: Mapping[str, Any]) -> dict[str, int]:
    """The meld values that look as if they were divided by ten."""
    small = {}
    for kind, (usual_one, usual_two) in MELD_VALUES.items():
        one, two = values[kind], values[f"double_{kind}"]
        if 0 < one < usual_one * _SMALL_SHARE:
            small[kind], one = one, one * DIVISOR
        # Many tables give a double no bonus, and that is far under the usual value too.
        if 0 < two < min(usual_two * _SMALL_SHARE, 2 * one) and two * DIVISOR in MELD_RANGE:
            small[f"double_{kind}"] = two
    return small


def _as_lines(values: Mapping[str, int], times: int = 1) -> str:
    return listed((f"{name} = {value * times}" for name, value in values.items()), "and")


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


def rules_line(
    rules: dict[str, Any], seed: int | None, *, matches: bool, but: Container[str] = ()
) -> str:
    """The rules in force and the seed, leaving out the rules in `but`."""
    said = {
        "min_bid": f"minimum bid {rules['min_bid']}",
        "pass_cards": f"{rules['pass_cards'] or 'no'} cards passed",
        **({"target": f"matches to {rules['target']}"} if matches else {}),
        **{name: f"{name}={as_typed(rules[name])}" for name in house_rules(rules)},
        **({} if seed is None else {"seed": f"seed {seed}"}),
    }
    return f"With {', '.join(words for name, words in said.items() if name not in but)}"
