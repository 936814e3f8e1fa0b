"""Names and values as people type them, on a command line, in a file or in Python."""

import math
import operator
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Number
from typing import Any

from pinochle_sim._base.errors import InputError, listed, nearest, quoted

Whole = int | str
"""A whole number, or the text of one."""

STRAY_MARKS = str.maketrans("", "", "\ufeff\u200b\x1a")
"""What editors leave in a file unseen: a byte-order mark, a zero-width space, an end mark."""
PLAIN_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")
"""It undoes a word processor's curly quotes and no-break spaces."""

_PLAIN_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-" * 7)
_EMOJI_SELECTORS = "\ufe0e\ufe0f"
_NUMBER = re.compile(
    r"(?P<digits>[+-]?(\d{1,3}([, ]\d{3}){1,9}|\d{1,9999}(_\d{1,30}){0,9}|(?=\.\d))"
    r"(\.\d{0,30})?(e[+-]?\d{1,3})?) ?(?P<unit>[kmb]?)",
    re.ASCII,
)
_LIST = re.compile(r"[+-]?\d+(?:(?:, ?| )[+-]?\d+)+", re.ASCII)
# No list would have a number like the 000 of 10,000, and 1,500 is far likelier to be one number.
_PLAINLY_GROUPED = re.compile(r"[+-]?(?:[1-9]\b|[1-9].*[, ]0\d\d)")
_UNITS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_AS_IN_ACCOUNTS = re.compile(r"^\((.+)\)$|^(.+)-$")
_PLAIN_DIGITS = re.compile("[0-9]{1,9}")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?\d{1,3}\.\d{3}")
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def cleaned(typed: object) -> str:
    """Typed or pasted text as a plain keyboard would give it, with nothing invisible in it."""
    text = str(typed)
    if text.isascii():
        return text
    visible = (c for c in text if unicodedata.category(c) != "Cf" and c not in _EMOJI_SELECTORS)
    return unicodedata.normalize("NFKC", "".join(visible)).translate(PLAIN_QUOTES | _PLAIN_DASHES)


def plain_name(typed: object) -> str:
    return re.sub(r"[\s-]+", "_", cleaned(typed).strip().lower())


def choose(kind: str, typed: object, names: Sequence[str]) -> str:
    """The name that was typed, in any letter case, or an error that suggests the nearest."""
    if plain_name(typed) in names:
        return plain_name(typed)
    hint = nearest(plain_name(typed), names)
    choices = f" Choose {listed(names)}." if len(names) < 10 or not hint else ""
    raise InputError(f"There is no {kind} {quoted(typed)}.{hint}{choices}")


def choose_some(kind: str, typed: object, names: Sequence[str]) -> tuple[str, ...]:
    """The distinct names that were typed, as a list or with commas between."""
    words = [word for item in several(typed) for word in str(item).split(",") if word.strip()]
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


def exact_number(typed: Any, *, with_units: bool = False) -> Fraction | None:
    """A number such as -1,500, 0.25 or 2e6, and `with_units` such as 2M. None if it is not one.

    Only a count, which takes units, may be as like a list as 250,200 is.
    """
    if isinstance(typed, bool):
        return None
    if hasattr(typed, "__index__"):
        return Fraction(operator.index(typed))
    text = _AS_IN_ACCOUNTS.sub(r"-\1\2", cleaned(typed).strip().lower())
    found = _NUMBER.fullmatch(text) if isinstance(typed, str | Number) else None
    if not found or (found["unit"] and not with_units):
        return None
    is_grouped = re.search("[, ]", found["digits"])
    if is_grouped and not with_units and not _PLAINLY_GROUPED.match(text):
        return None
    return Fraction(Decimal(re.sub("[, _]", "", found["digits"]))) * _UNITS[found["unit"]]


def whole_number(typed: object, what: str, *, with_units: bool = False, for_list: str = "") -> int:
    """`for_list` is the remedy for someone who gave several."""
    if type(typed) is int:
        return typed
    if isinstance(typed, str) and _PLAIN_DIGITS.fullmatch(typed):  # A log has a million of these.
        return int(typed)
    number = exact_number(typed, with_units=with_units)
    if number is None and not with_units and _LIST.fullmatch(cleaned(typed).strip()):
        raise InputError(
            f"{what} must be one whole number, and {quoted(typed)} reads as a list. Give just one, "
            f"with no comma or space in it.{for_list}"
        )
    # Some write 1.000 for one, and others for a thousand.
    if number is None or number % 1 or _THOUSANDS_OR_DECIMALS.fullmatch(cleaned(typed).strip()):
        examples = ", such as 2000000, 2,000,000, 2e6 or 2M" if with_units else ""
        raise InputError(f"{what} must be a whole number{examples}, not {quoted(typed)}.")
    return int(number)


def number_in(typed: object, allowed: range, what: str) -> int:
    number = whole_number(typed, what)
    if number not in allowed:
        raise InputError(f"{what} must be {describe(allowed)}, not {quoted(number)}.")
    return number


def describe(allowed: range) -> str:
    kind = "" if allowed.step == 1 else f"a multiple of {allowed.step} "
    return f"{kind}from {allowed[0]:,} to {allowed[-1]:,}"


def several(typed: object) -> list[Any]:
    """One thing, a list of them or None, as a list."""
    if isinstance(typed, Iterable) and not isinstance(typed, str | bytes):
        return list(typed)
    return [] if typed is None else [typed]


def as_typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_chance(typed: object, what: str) -> float:
    """A chance such as 0.7, 70% or 70."""
    text = cleaned(typed).strip()
    number = exact_number(text.removesuffix("%"))
    chance = math.nan if number is None else float(number)
    chance /= 100 if text.endswith("%") or (chance >= 2 and chance.is_integer()) else 1
    if not 0 < chance <= 1:
        raise InputError(
            f"{what} is a chance above 0 and up to 1, like 0.7 or 70%, not {quoted(typed)}."
        )
    return chance
