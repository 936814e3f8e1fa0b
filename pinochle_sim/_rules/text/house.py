"""Reading house rules from a file, a mapping or flags."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pinochle_sim._base.errors import InputError, blaming, note, quoted
from pinochle_sim._base.files import entries, read_path, read_toml
from pinochle_sim._base.values import choose, exact_number, one_word, whole_number, yes_or_no
from pinochle_sim._rules.decks import DECKS, DOUBLE, SINGLE, Deck
from pinochle_sim._rules.options import (
    BIG_STEP,
    BY_ONES_TO,
    MELD_RANGES,
    MIN_BIDS,
    MINIMUM,
    USUAL,
    Options,
)
from pinochle_sim._rules.text.calls import SCALE, scale_of
from pinochle_sim._rules.text.rule_list import IN_POINTS, NAMES, PRESETS, SWITCH, names_in, rules_of
from pinochle_sim._rules.text.rule_scale import DOUBLE_SCALE, note_other_scale, on_full_scale
from pinochle_sim._rules.text.scale import DIVISOR, points, written_small
from pinochle_sim._rules.text.write_rules import choices_in

RulesSource = str | os.PathLike[str] | Mapping[str, Any] | None
"""A rules file, a preset's name, or a mapping with the same names as a file."""


def read_options(rules: RulesSource = None, **flags: object) -> Options:
    """The default rules of a deck, changed by `rules` and then by any flags that are not None."""
    given = {name: value for name, value in flags.items() if value is not None}
    deck = _read_deck(given.pop("deck")) if "deck" in given else None
    options = changed(_read_source(rules, deck), given)
    # A mapping alone may be a stored run's rules, which nobody has just typed.
    if not isinstance(rules, Mapping) or "min_bid" in given:
        note_other_scale(options)
    return options


def _read_deck(typed: object) -> Deck:
    return DECKS[one_word(typed, [*DECKS], "deck")]


def _read_source(rules: RulesSource, deck: Deck | None) -> Options:
    if rules is None or isinstance(rules, Mapping):
        return _from_defaults(rules or {}, deck)
    path = read_path(rules, "rules file")
    is_word = isinstance(rules, str) and re.fullmatch(r"\s*[\w-]+\s*", rules)
    if is_word and not os.path.isfile(path):  # noqa: PTH113 - Path's own may raise.
        preset = PRESETS[choose("rules file or preset", rules, [*PRESETS])]
        return _from_defaults({"deck": SINGLE.name} | preset, deck)
    document = read_toml(path)
    if not document:
        note(f"'{path}' sets no rule, so the defaults hold.")
    with blaming(path):
        return _from_defaults(document, deck)


def _from_defaults(changes: Mapping[str, Any], deck: Deck | None) -> Options:
    return changed(USUAL[deck or _read_deck(_by_rule(changes).get("deck", SINGLE.name))], changes)


def _by_rule(changes: Mapping[str, Any]) -> dict[str, Any]:
    return {choose("rule", key, NAMES): value for key, value in entries(changes, "meld", "rules")}


def changed(options: Options, changes: Mapping[str, Any]) -> Options:
    if not changes:
        return options
    typed, deck = _by_rule(changes), options.deck
    _check_deck(typed, deck)
    is_small = yes_or_no(typed.get("small_scale", options.small_scale), "small_scale")
    # A stored run's rules are at full size even so, as their minimum bid shows.
    in_tenths = is_small and (exact_number(typed.get("min_bid")) or 0) < MIN_BIDS[deck].start
    given = {name: _read_value(name, typed[name], deck, in_tenths=in_tenths) for name in typed}
    values: dict[str, Any] = options.by_name() | given
    if values["min_bid"] not in MIN_BIDS[deck]:
        values |= on_full_scale(given, values)
    with written_small(in_tenths):
        values["stuck_bid"] = _checked_stuck_bid(values["stuck_bid"], values["min_bid"], deck)
    meld = tuple(values.pop(name) for name in deck.melds)
    values |= {"deck": deck, "meld": meld}
    options = replace(options, **values)
    if options.min_bid not in options.bids:
        raise InputError(
            f"min_bid is {options.min_bid}, but a bid above {BY_ONES_TO} is a multiple of "
            f'{BIG_STEP}. Change it, or put bid_steps = "ones".'
        )
    return options


def _check_deck(typed: Mapping[str, Any], deck: Deck) -> None:
    other = DOUBLE if deck is SINGLE else SINGLE
    if _read_deck(typed.get("deck", deck.name)) is other:
        raise InputError(
            f"These are rules of {other.name} deck, and the game is {deck.name} deck. "
            "Leave out --deck, or give rules for that game."
        )
    for name in typed.keys() - names_in(deck):
        raise InputError(
            f"{name} is a rule of {other.name} deck, and the game is {deck.name} deck. "
            f'Leave it out, or put deck = "{other.name}".'
        )


def _read_value(name: str, typed: object, deck: Deck, *, in_tenths: bool) -> int | str:
    allowed: Sequence[Any] = (
        MELD_RANGES[deck] if name in deck.melds else rules_of(deck)[name].values
    )
    if allowed is SWITCH:
        return yes_or_no(typed, name)
    if isinstance(allowed[0], str):
        return one_word(typed, allowed, name)
    if name == "stuck_bid" and exact_number(typed) is None:
        return one_word(typed, (MINIMUM,), "stuck_bid, if it is no number,")
    if in_tenths and name in IN_POINTS:
        return _read_tenth(name, typed, allowed)
    number = whole_number(typed, name, for_list=f" To try several, use pinsim sweep {name}=A,B.")
    is_bid = name in ("min_bid", "stuck_bid")
    if number in allowed or (is_bid and number * scale_of(number, USUAL[deck]) in allowed):
        return number
    hint = f"The nearest is {min(allowed, key=lambda valid: abs(valid - number))}."
    if deck is SINGLE and name == "target" and number < allowed[0] and number * DIVISOR in allowed:
        hint = f"You probably mean {number * DIVISOR}: {SCALE}."
    if deck is DOUBLE and number % DIVISOR == 0 and number // DIVISOR in allowed[5:]:
        hint = f"You probably mean {number // DIVISOR}: {DOUBLE_SCALE}."
    raise InputError(f"{name} must be {choices_in(allowed)}, not {quoted(number)}. {hint}")


def _read_tenth(name: str, typed: object, allowed: Sequence[int]) -> int:
    number = exact_number(typed)
    if number is None or number * DIVISOR % 1 or int(number * DIVISOR) not in allowed:
        with written_small(True):
            choices = choices_in(allowed, in_points=True)
        raise InputError(f"With small_scale, {name} must be {choices}, not {quoted(typed)}.")
    return int(number * DIVISOR)


def _checked_stuck_bid(bid: int | str, min_bid: int, deck: Deck) -> int | str:
    if isinstance(bid, str) or bid == min_bid:
        return MINIMUM
    if bid > min_bid:
        raise InputError(
            f"stuck_bid is {points(bid)}, and cannot be above min_bid, which is {points(min_bid)}."
        )
    if bid % deck.counter:
        raise InputError(f"stuck_bid is {bid}. You probably mean {bid * DIVISOR}: {SCALE}.")
    return bid
