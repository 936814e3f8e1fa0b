"""Calls as people type them, and the auction that they make."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from pinochle_sim._errors import InputError, note, quoted
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.options import MIN_BIDS, SCALE
from pinochle_sim._values import whole_number

MAX_TEXT = 50_000

_SMALLEST_BID = MIN_BIDS.start
_TIMES_TEN = f"Reading a bid under {_SMALLEST_BID} as ten times as much, so 25 as 250: {SCALE}."
_PASSES = ("P", "PASS", "PASSED", "PASSES")
_THOUSANDS = re.compile(r"(?<![\d,])([1-9]),(\d\d0)(?!\d)")
_BETWEEN_CALLS = re.compile(
    r"(?:[\s,;/|>'\"\[\]()\u2010-\u2015\u2192\u200b\ufeff]|(?<=\w)-+|-+(?!\d))+"
)


def read_calls(typed: object) -> list[int]:
    """The calls in order, from text such as `250 P 260`, or from a list."""
    calls = _as_typed(typed)
    if any(0 < call < _SMALLEST_BID for call in calls):
        note(_TIMES_TEN)
    return [call * 10 if call < _SMALLEST_BID else call for call in calls]


def is_divided_by_ten(typed: object) -> bool:
    return 0 < max(_as_typed(typed), default=PASS) < _SMALLEST_BID


def _as_typed(typed: object) -> list[int]:
    if isinstance(typed, Iterable) and not isinstance(typed, str):
        typed = " ".join(map(str, typed))
    text = unicodedata.normalize("NFKC", "" if typed is None else str(typed)).upper()
    if len(text) > MAX_TEXT:
        raise InputError(f"That is {len(text):,} characters; an auction may take {MAX_TEXT:,}.")
    words = filter(None, _BETWEEN_CALLS.split(_THOUSANDS.sub(r"\1\2", text)))
    return [_read_call(word, number) for number, word in enumerate(words, start=1)]


def _read_call(word: str, number: int) -> int:
    if word in _PASSES:
        return PASS
    if not re.fullmatch(r"0*[1-9]\d{0,8}(\.0+)?", word, re.ASCII):
        raise InputError(
            f"Call {number} of the auction, {quoted(word)}, is neither a bid nor P for a pass. "
            "Write the calls in order like '250 P 260'."
        )
    return whole_number(word, "A bid")


def read_bid(typed: object) -> int:
    bid = whole_number(typed, "A bid")
    if 0 < bid < _SMALLEST_BID:
        note(_TIMES_TEN)
        return bid * 10
    if bid <= 0:
        raise InputError(f"A bid must be above zero, not {quoted(bid)}.")
    return bid


def format_calls(calls: Sequence[int]) -> str:
    return " ".join(str(call or "P") for call in calls)
