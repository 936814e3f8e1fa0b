"""The columns that describe a deal. Each is about one seat's cards, before any call."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import polars as pl

from pinochle_sim._engine.lanes import LANES, Row, SeatCards, cards_at
from pinochle_sim._jit.bits import count
from pinochle_sim._jit.compile import Index, inline, kernel
from pinochle_sim._jit.structs import Array, Bytes, Struct, Structs
from pinochle_sim._rules.cards import (
    ACES,
    ALL_FACES,
    JACKS,
    KINGS,
    NINES,
    QUEENS,
    SUITS,
    TENS,
    Cards,
    Faces,
    Suit,
    faces_in_each_suit,
    in_suit,
    length,
    nth_suit,
    rank_length,
    suit_lengths,
)
from pinochle_sim._rules.meld import PINOCHLE_FACES, marriages_in, meld_total, run_faces
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEAT_NAMES, Seat
from pinochle_sim._rules.text.notation import SUIT_LETTERS, SUIT_WORDS
from pinochle_sim._runs.expressions.terms import Vocabulary
from pinochle_sim._runs.tables.transcript import as_text, width_of, write_cards

_LENGTH, _FACES, _MARRIAGES, _LONGEST, _RUN_CARDS, _MELD = range(6)
_RANKS = {"aces": ACES, "tens": TENS, "kings": KINGS, "queens": QUEENS, "jacks": JACKS}


class _Fact(NamedTuple):
    kind: int
    faces: Faces = 0
    is_true_at: int = 0
    """For a yes or no, the count at which it is yes."""


_FACTS = {
    **{name: _Fact(_LENGTH, faces) for name, faces in (_RANKS | {"nines": NINES}).items()},
    **{word: _Fact(_LENGTH, SUIT_LETTERS[letter]) for letter, word in SUIT_WORDS.items()},
    "longest": _Fact(_LONGEST),
    "meld": _Fact(_MELD),
    "marriages": _Fact(_MARRIAGES),
    "run_cards": _Fact(_RUN_CARDS),
    "run": _Fact(_RUN_CARDS, is_true_at=5),
    "aces_around": _Fact(_FACES, ACES, is_true_at=4),
    "pinochle": _Fact(_FACES, PINOCHLE_FACES, is_true_at=2),
    "pinochle_cards": _Fact(_LENGTH, PINOCHLE_FACES),
}
_DEALT = "dealt"
MEANINGS = {
    (*_RANKS, "nines"): "How many of that rank it was dealt",
    (*SUIT_WORDS.values(), "longest"): "How many of that suit, or of its longest",
    ("meld",): "Its meld, with the best suit as trump",
    ("marriages",): "Its pairs of a king and a queen, counting those in a run",
    ("run_cards", "run"): "The most of a run's five ranks in one suit, and whether that is all",
    ("aces_around", "pinochle"): "Whether it has that meld",
    ("pinochle_cards",): "How many queens of spades and jacks of diamonds",
    (_DEALT,): "Its cards as text, as in dealt_s like '%AS%AH%'",
}
_COLUMNS = {
    f"{name}_{who.lower()}": (name, seat)
    for name in (*_FACTS, _DEALT)
    for seat, who in enumerate(SEAT_NAMES)
}
VOCABULARY = Vocabulary(
    _COLUMNS,
    [name for name in _COLUMNS if name.startswith(_DEALT)],
    "run_s and aces_n = 0",
    "A deal is described by the cards as dealt. Each column ends in _n, _e, _s or _w, for its "
    f"seat: {', '.join([*_FACTS, _DEALT])}.",
    {"dealer": "To choose the dealer, use --dealer."},
)


class Dealt(Struct):
    hands: SeatCards
    found: Row


@inline
def _in_trump(hand: Cards, trump: Suit, kind: int, rules: Rules) -> int:
    if kind == _MELD:
        return meld_total(hand, trump, rules)
    if kind == _LONGEST:
        return in_suit(suit_lengths(hand), trump)
    return in_suit(faces_in_each_suit(hand.once & run_faces(ALL_FACES)), trump)


@inline
def _in_best_suit(dealt: Dealt, seat: Seat, kind: int, rules: Rules) -> None:
    for lane in range(LANES):
        dealt.found[lane] = 0
    for suit in range(len(SUITS)):
        for lane in range(LANES):
            found = _in_trump(cards_at(dealt.hands, seat, lane), nth_suit(suit), kind, rules)
            dealt.found[lane] = max(dealt.found[lane], found)


@kernel
def _measure_block(dealt: Dealt, seat: Seat, kind: int, faces: Faces, rules: Rules) -> None:
    if kind == _LENGTH:
        for lane in range(LANES):
            dealt.found[lane] = length(cards_at(dealt.hands, seat, lane), faces)
    elif kind == _FACES:
        for lane in range(LANES):
            dealt.found[lane] = count(dealt.hands.once[seat, lane] & faces)
    elif kind == _MARRIAGES:
        for lane in range(LANES):
            dealt.found[lane] = rank_length(marriages_in(cards_at(dealt.hands, seat, lane)), QUEENS)
    elif kind == _LONGEST:
        _in_best_suit(dealt, seat, _LONGEST, rules)
    elif kind == _RUN_CARDS:
        _in_best_suit(dealt, seat, _RUN_CARDS, rules)
    else:
        _in_best_suit(dealt, seat, _MELD, rules)


@kernel
def _measure(blocks: Structs[Dealt], seat: Seat, kind: int, faces: Faces, rules: Rules) -> None:
    for block in range(len(blocks)):
        _measure_block(blocks[block], seat, kind, faces, rules)


@kernel
def _write_hands(blocks: Structs[Dealt], seat: Index, rules: Rules, text: Bytes) -> None:
    for row in range(len(blocks) * LANES):
        hand = cards_at(blocks[row // LANES].hands, seat, row % LANES)
        write_cards(text, row, hand, rules.hand_size)


def described(blocks: Array, names: Collection[str], rules: Rules) -> pl.DataFrame:
    """Some columns, with a row for each deal in blocks of `Dealt`."""
    return pl.DataFrame({name: _column(blocks, *_COLUMNS[name], rules) for name in names})


def _column(blocks: Array, name: str, seat: Seat, rules: Rules) -> pl.Series:
    deals = len(blocks) * LANES
    if name == _DEALT:
        letters = np.empty((deals + 1) * width_of(int(rules.hand_size)), np.uint8)
        _write_hands(blocks, seat, rules, letters)
        return as_text(letters, deals, int(rules.hand_size))
    fact = _FACTS[name]
    _measure(blocks, seat, fact.kind, fact.faces, rules)
    found = blocks["found"]
    return pl.Series((found == fact.is_true_at if fact.is_true_at else found.astype(int)).ravel())
