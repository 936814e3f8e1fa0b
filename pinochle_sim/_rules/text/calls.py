"""Calls as people type them, on the scale where a run is 150 or the one where it is 15."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction

from pinochle_sim._errors import InputError, note, quoted
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.options import MIN_BIDS
from pinochle_sim._values import cleaned, whole_number

MAX_TEXT = 50_000
DIVISOR = 10
"""Some tables divide every score by this."""
SCALE = "a run is 150 here, not 15"
"""What to tell those who play at such a table."""

_SMALLEST_BID = MIN_BIDS.start
_TIMES_TEN = f"Reading a bid under {_SMALLEST_BID} as ten times as much, so 25 as 250: {SCALE}."
_PASSES = ("P", "PASS", "PASSED", "PASSES")
_THOUSANDS = re.compile(r"(?<![\d,])([1-9]),(\d\d0)(?!\d)")
_BETWEEN_CALLS = re.compile(r"(?:[\s,;/|>'\"\[\]()\u2192]|(?<=\w)-+|-+(?!\d))+")
_LONGEST_BID = 10**9


def scale_of(bid: int | Fraction) -> int:
    """What a typed bid must be multiplied by, and so must any score that is typed with it."""
    return DIVISOR if 0 < bid < _SMALLEST_BID else 1


def scale_of_auction(typed: object) -> int:
    return scale_of(max(_as_typed(typed), default=PASS))


def read_calls(typed: object) -> list[int]:
    """The calls in order, from text such as `250 P 260`, or from a list."""
    return _on_full_scale(_as_typed(typed))


def read_bid(typed: object) -> int:
    bid = whole_number(typed, "A bid")
    if bid <= 0:
        raise InputError(f"A bid must be above zero, not {quoted(bid)}.")
    return _on_full_scale([bid])[0]


def _on_full_scale(calls: list[int]) -> list[int]:
    full = [call * scale_of(call) for call in calls]
    if full != calls:
        note(_TIMES_TEN)
    return full


def _as_typed(typed: object) -> list[int]:
    if isinstance(typed, Iterable) and not isinstance(typed, str):
        typed = " ".join(map(str, typed))
    text = cleaned("" if typed is None else typed).upper()
    if len(text) > MAX_TEXT:
        raise InputError(f"That is {len(text):,} characters; an auction may take {MAX_TEXT:,}.")
    words = filter(None, _BETWEEN_CALLS.split(_THOUSANDS.sub(r"\1\2", text)))
    return [_read_call(word, number) for number, word in enumerate(words, start=1)]


def _read_call(word: str, number: int) -> int:
    if word in _PASSES:
        return PASS
    with suppress(InputError):
        if 0 < (bid := whole_number(word, "A bid")) < _LONGEST_BID:
            return bid
    raise InputError(
        f"Call {number} of the auction, {quoted(word)}, is neither a bid nor P for a pass. "
        "Write the calls in order like '250 P 260'."
    )


def format_calls(calls: Sequence[int]) -> str:
    return " ".join(str(call or "P") for call in calls)
