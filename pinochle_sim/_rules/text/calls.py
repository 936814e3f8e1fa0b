"""Calls as people type them, on the scale where a run is 150 or the one where it is 15."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction

from pinochle_sim._base.errors import InputError, note, quoted
from pinochle_sim._base.values import cleaned, whole_number
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import MIN_BIDS, Options, Rules
from pinochle_sim._rules.text.scale import DIVISOR, points, written_small

MAX_TEXT = 50_000
SCALE = "a run is 150 here, not 15"
"""What to tell those who play at such a table."""

_SMALLEST_BID = MIN_BIDS[SINGLE].start
_TIMES_TEN = f"Reading a bid under {_SMALLEST_BID} as ten times as much, so 25 as 250: {SCALE}."
_PASSES = ("P", "PASS", "PASSED", "PASSES")
_THOUSANDS = re.compile(r"(?<![\d,])([1-9]),(\d\d0)(?!\d)")
_BETWEEN_CALLS = re.compile(r"(?:[\s,;/|>'\"\[\]()\u2192]|(?<=\w)-+|-+(?!\d))+")
_LONGEST_BID = 10**9


def scale_of(bid: int | Fraction, options: Options) -> int:
    """What a typed bid must be multiplied by, and so must any score that is typed with it.

    Even at a table on the small scale, a bid may come at full size, from JSON or a stored row.
    """
    if options.deck is not SINGLE:
        return 1
    cannot_be_full = options.small_scale and (bid < options.stuck_at or bid % DIVISOR)
    return DIVISOR if bid > 0 and (bid < _SMALLEST_BID or cannot_be_full) else 1


def scale_of_auction(typed: object, options: Options) -> int:
    return scale_of(max(_as_typed(typed), default=PASS), options.usual)


def read_calls(typed: object, options: Options) -> list[int]:
    """The calls in order, from text such as `250 P 260`, or from a list."""
    return _on_full_scale(_as_typed(typed), options)


def read_bid(typed: object, options: Options) -> int:
    bid = whole_number(typed, "A bid")
    if bid <= 0:
        raise InputError(f"A bid must be above zero, not {quoted(bid)}.")
    is_stuck_bid = bid == options.stuck_at and not options.small_scale  # It may be under 100.
    return bid if is_stuck_bid else _on_full_scale([bid], options)[0]


def check_contract(bid: int, options: Options) -> int:
    if bid != options.stuck_at and bid not in options.bids:
        with written_small(options.small_scale):
            bids = bids_between(options.min_bid, options.max_bid, options.rules())
            typed = points(bid) if bid < _LONGEST_BID else quoted(bid)
        raise InputError(f"The bid must be {bids}, not {typed}.")
    return bid


def bids_between(low: int, high: int, rules: Rules) -> str:
    if low < rules.small_steps_to:
        return (
            f"a whole number from {low} to {rules.small_steps_to}, or a multiple of "
            f"{rules.bid_step} up to {high}"
        )
    step = points(rules.bid_step)
    kind = "a whole number" if step == "1" else f"a multiple of {step}"
    return f"{kind} from {points(low)} to {points(high)}"


def _on_full_scale(calls: list[int], options: Options) -> list[int]:
    if options.small_scale:
        scale = scale_of(next(filter(None, calls), PASS), options)
        return [call * scale for call in calls]
    full = [call * scale_of(call, options) for call in calls]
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
    return " ".join(points(call) if call else "P" for call in calls)
