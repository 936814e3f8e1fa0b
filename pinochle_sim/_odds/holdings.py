"""Every way to hold one suit, and what the rules make of it.

A hand is four holdings, and two facts give its meld from theirs. Class A lies within a suit, so
it adds up. Every other meld needs something of several suits, so it is worth the least that any
holding allows.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, reduce
from itertools import product
from math import comb, prod
from typing import NamedTuple

from pinochle_sim._jit.bits import has_bit
from pinochle_sim._rules.cards import (
    ALL_FACES,
    COPIES,
    RANKS,
    SPADES,
    SUITS,
    Cards,
    Suit,
    among,
    plus,
    size,
    union,
)
from pinochle_sim._rules.meld import (
    ACES_AROUND,
    KINDS,
    Meld,
    find_meld,
    kind_points,
    kinds_held,
    meld_points,
)
from pinochle_sim._rules.options import MELDS, Options, Rules
from pinochle_sim._rules.text.notation import gather

NO_TRUMP: Suit = 0
ACROSS_SUITS = {MELDS[kind]: kind for kind in range(ACES_AROUND, KINDS)}
_PACK = Cards(ALL_FACES, ALL_FACES)


class Score(NamedTuple):
    """The meld that lies within one suit."""

    melds: frozenset[str]
    points: int


class Ceiling(NamedTuple):
    """The meld that a holding would make with every card of the other suits."""

    melds: frozenset[str]
    points: Mapping[str, int]
    """For each kind in `ACROSS_SUITS`."""


class Holding(NamedTuple):
    length: int
    ways: int
    as_trump: Score
    as_side_suit: Score
    allows: Ceiling


@lru_cache(maxsize=8)
def holdings(options: Options) -> Mapping[Suit, list[Holding]]:
    rules = options.rules()
    whole_pack = find_meld(_PACK, NO_TRUMP, rules)
    needed = reduce(union, (whole_pack[kind] for kind in ACROSS_SUITS.values())).once
    # The rules are slow from Python, so each question is put to them only once.
    ceiling = cache(lambda cards, suit: _ceiling(cards, suit, rules))
    found: dict[Suit, list[Holding]] = {suit: [] for suit in SUITS}
    for spades, ways in _ways_to_hold_spades():
        as_trump, as_side_suit = _score(spades, SPADES, rules), _score(spades, NO_TRUMP, rules)
        for number, suit in enumerate(SUITS):
            cards = Cards(*(faces << len(RANKS) * number for faces in spades))
            allows = ceiling(among(cards, needed), suit)
            found[suit].append(Holding(size(cards), ways, as_trump, as_side_suit, allows))
    return found


def _ways_to_hold_spades() -> Iterator[tuple[Cards, int]]:
    for copies in product(range(COPIES + 1), repeat=len(RANKS)):
        held = zip(RANKS, copies, strict=True)
        cards = gather(rank & SPADES for rank, times in held for _ in range(times))
        yield cards, prod(comb(COPIES, times) for times in copies)


def _score(cards: Cards, trump: Suit, rules: Rules) -> Score:
    meld = find_meld(cards, trump, rules)
    return Score(_names(meld), int(meld_points(meld, rules)))


def _ceiling(cards: Cards, suit: Suit, rules: Rules) -> Ceiling:
    meld = find_meld(plus(cards, among(_PACK, ~suit)), NO_TRUMP, rules)
    points = {name: int(kind_points(meld[k], k, rules)) for name, k in ACROSS_SUITS.items()}
    return Ceiling(_names(meld), points)


def _names(meld: Meld) -> frozenset[str]:
    kinds = int(kinds_held(meld))
    return frozenset(name for place, name in enumerate(MELDS) if has_bit(kinds, place))
