"""The meld of a whole column of typed hands."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import numpy as np
import polars as pl

from pinochle_sim._base.errors import InputError, each_note_once, quoted
from pinochle_sim._jit.bits import either, narrow, only_if, pick
from pinochle_sim._jit.compile import Long, inline, kernel
from pinochle_sim._jit.structs import Array, Structs
from pinochle_sim._rules.cards import (
    RANKS,
    SPADES,
    SUITS,
    Cards,
    Faces,
    among,
    no_cards,
    nth_suit,
    size,
    with_one,
)
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.options import PASS_CARDS, Options, Rules
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import RANK_LETTERS, SUIT_LETTERS, format_cards
from pinochle_sim._rules.text.parsing import SYMBOL_LETTERS, read_suit
from pinochle_sim._rules.text.queries import read_meld_cards

Byte = Annotated[Any, "uint8"]

_RANK_FIRST, _SUIT_FIRST, _DOTS = range(3)
_FORMS = {
    _RANK_FIRST: r"(?:[ATKQJ9][SHDC][ ,]*)*",
    _SUIT_FIRST: r"(?:[SHDC][ATKQJ9][ ,]*)+|S{0}* H{0}* D{0}* C{0}*".format("[ATKQJ9 :-]"),
    _DOTS: r"(?:[ATKQJ9-]*\.){3}[ATKQJ9-]*",
}
"""The usual ways to type a hand, which a kernel reads. Any other is first rewritten as one."""
_ONE_LETTER = {"10": "T", **SYMBOL_LETTERS}


def _by_byte(letters: Mapping[str, Faces]) -> Any:
    return np.array([letters.get(chr(byte).upper(), 0) for byte in range(128)], np.int32)


_RANKS, _SUITS = _by_byte(RANK_LETTERS), _by_byte(SUIT_LETTERS)
_DOT, _END = b".\n"
_BEST, _FAULTY = len(SUITS), -1
_MOST_PASSED, _AT_ONCE = max(PASS_CARDS), 2**16


def count_melds(
    hands: Iterable[str | None],
    trump: str | Iterable[str | None] | None = None,
    *,
    rules: RulesSource = None,
    deck: str | None = None,
) -> pl.Series:
    """The total of `count_meld` for each of many hands. A missing hand or trump gives a null.

    Args:
        hands: A list or a column of them, typed in any of the usual ways.
        trump: One suit, or a suit for each hand. By default, each hand has its best.

    >>> count_melds(["T9.ATKKQQJ.T9.T", "QS JD"], trump="H").to_list()
    [190, 40]
    """
    options, typed = read_options(rules, deck=deck), _as_column(hands, "hands")
    trumps = _read_trumps(trump, len(typed))
    totals = np.empty(len(typed), np.int64)
    for start in range(0, len(typed), _AT_ONCE):
        some = slice(start, start + _AT_ONCE)
        text, forms = _in_usual_forms(typed[some], start, options)
        suits = np.array(trumps[some].fill_null(_BEST), np.uint8)
        _count(text, forms, suits, options.rules(), totals[some])
        for row in np.flatnonzero(totals[some] == _FAULTY).tolist():
            _read_row(typed[start + row], start + row, options)
    known = typed.is_not_null() & trumps.is_not_null()
    return pl.select(meld=pl.when(known).then(pl.Series(totals))).to_series()


def _as_column(typed: object, what: str) -> pl.Series:
    if isinstance(typed, pl.Series) and typed.dtype in (
        pl.String,
        pl.Enum,
        pl.Categorical,
        pl.Null,
    ):
        return typed.cast(pl.String)
    if isinstance(typed, Iterable) and not isinstance(typed, str | pl.DataFrame):
        values = [None if each != each else each for each in typed]  # pandas has NaN for a blank.
        if all(isinstance(each, str | None) for each in values):
            return pl.Series(values, dtype=pl.String)
    raise InputError(f"The {what} must be a list or a column of text, not {quoted(typed)}.")


def _read_trumps(typed: object, count: int) -> pl.Series:
    if typed is None or isinstance(typed, str):
        return pl.repeat(
            _BEST if typed is None else SUITS.index(read_suit(typed)), count, eager=True
        )
    column = _as_column(typed, "trumps")
    if len(column) != count:
        raise InputError(
            f"Give one trump for each hand, which makes {count:,}, not {len(column):,}."
        )
    numbers = {each: SUITS.index(read_suit(each)) for each in column.drop_nulls().unique()}
    return column.replace_strict(numbers, default=None, return_dtype=pl.UInt8)


def _in_usual_forms(typed: pl.Series, start: int, options: Options) -> tuple[Array, Array]:
    """The hands as lines of text, and the form of each."""
    text = typed.fill_null("").str.replace_many(_ONE_LETTER).alias("text")
    fits = (
        pl.when(pl.col("text").str.contains(f"(?i-u)^(?:{_FORMS[form]})$")).then(form)
        for form in _FORMS
    )
    forms = text.to_frame().select(pl.coalesce(fits)).to_series()
    if len(others := forms.is_null().arg_true()):
        with each_note_once():
            text = text.scatter(
                others, [_read_row(typed[row], start + row, options) for row in others]
            )
    lines = np.frombuffer(bytearray(text.str.join("\n").item() + "\n", "ascii"), np.uint8)
    return lines, np.array(forms.fill_null(_RANK_FIRST), np.uint8)


def _read_row(typed: str, row: int, options: Options) -> str:
    try:
        return format_cards(read_meld_cards(typed, options.deck))
    except InputError as error:
        raise InputError(f"In row {row:,}, counting from 0: {error}") from None


@inline
def _meld_in(cards: Cards, trump: int, rules: Rules) -> int:
    best = 0
    for suit in range(len(SUITS)):
        if trump in (suit, _BEST):
            best = max(best, meld_total(cards, nth_suit(suit), rules))
    return best


@kernel
def _count(
    text: Structs[Byte],
    forms: Structs[Byte],
    trumps: Structs[Byte],
    rules: Rules,
    totals: Structs[Long],
) -> None:
    at = 0
    for row in range(len(totals)):
        cards, typed, rank, suit = no_cards(), 0, narrow(0), narrow(SPADES)
        while text[at] != _END:
            letter, at = text[at], at + 1
            new_rank, new_suit = _RANKS[letter], _SUITS[letter]
            suit = narrow(either(new_suit, suit) << only_if(letter == _DOT, len(RANKS)))
            rank = either(new_rank, rank)
            ends_card = pick(forms[row] == _RANK_FIRST, new_suit, new_rank) != 0
            cards, typed = with_one(cards, only_if(ends_card, rank & suit)), typed + ends_card
        is_sound = size(among(cards, rules.faces)) == typed <= rules.hand_size + _MOST_PASSED
        totals[row], at = _meld_in(cards, trumps[row], rules) if is_sound else _FAULTY, at + 1
