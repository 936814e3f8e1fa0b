"""Names and values as people type them, on a command line, in a file or in Python."""

import operator
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from pinochle_sim._errors import InputError, listed, nearest, quoted

_NUMBER = re.compile(
    r"[+-]?(\d{1,3}([, ]\d{3}){1,9}|\d{1,30}(_\d{1,3}){0,9})(\.\d{0,30})?([eE]\+?\d\d?)?", re.ASCII
)
_AS_IN_ACCOUNTS = re.compile(r"^\((.+)\)$|^(.+)-$")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?\d{1,3}\.\d{3}")
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def plain_name(typed: object) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", str(typed)).strip().lower())


def choose(kind: str, typed: object, names: Sequence[str]) -> str:
    """The name that was typed, in any letter case, or an error that suggests the nearest."""
    if plain_name(typed) in names:
        return plain_name(typed)
    hint = nearest(plain_name(typed), names)
    choices = f" Choose {listed(names)}." if len(names) < 10 or not hint else ""
    raise InputError(f"There is no {kind} {quoted(typed)}.{hint}{choices}")


def choose_some(kind: str, typed: object, names: Sequence[str]) -> tuple[str, ...]:
    """The distinct names that were typed, as a list or with commas between."""
    items = typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
    words = [word for item in items for word in str(item).split(",") if word.strip()]
    return tuple(dict.fromkeys(choose(kind, word, names) for word in words))


def one_word(typed: object, words: Sequence[str], what: str) -> str:
    word = plain_name(re.sub(r"\s*/\s*", "/", str(typed)))
    if word not in words:
        hint = nearest(word, words)
        raise InputError(f"{what} must be {listed(words)}, not {quoted(typed)}.{hint}")
    return word


def yes_or_no(typed: object, what: str) -> bool:
    if plain_name(typed) not in _YES + _NO:
        raise InputError(f"{what} must be true or false, not {quoted(typed)}.")
    return plain_name(typed) in _YES


def whole_number(typed: Any, what: str) -> int:
    if isinstance(typed, str | float):
        text = unicodedata.normalize("NFKC", str(typed)).strip().replace("\u2212", "-")
        text = _AS_IN_ACCOUNTS.sub(r"-\1\2", text)
        if _NUMBER.fullmatch(text) and not _THOUSANDS_OR_DECIMALS.fullmatch(text):
            number = Decimal(re.sub("[, _]", "", text))
            if number == int(number):
                return int(number)
    elif hasattr(typed, "__index__") and not isinstance(typed, bool):
        return operator.index(typed)
    raise InputError(f"{what} must be a whole number, not {quoted(typed)}.")


def number_in(typed: object, allowed: range, what: str) -> int:
    number = whole_number(typed, what)
    if number not in allowed:
        raise InputError(f"{what} must be {describe(allowed)}, not {quoted(number)}.")
    return number


def describe(allowed: range) -> str:
    kind = "" if allowed.step == 1 else f"a multiple of {allowed.step} "
    return f"{kind}from {allowed[0]:,} to {allowed[-1]:,}"
