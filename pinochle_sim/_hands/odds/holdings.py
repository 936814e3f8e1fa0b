"""Every way to hold one suit, and what the rules make of it.

A hand is four holdings, and two facts give its meld from theirs. Class A lies within a suit, so
it adds up. Every other meld needs something of several suits, so a hand has as many sets of it as
its poorest holding allows.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from pinochle_sim._jit.bits import has_bit
from pinochle_sim._rules.cards import (
    KINGS,
    NINES,
    QUEENS,
    RANKS,
    SPADES,
    SUITS,
    Cards,
    Suit,
    among,
    size,
    union,
)
from pinochle_sim._rules.decks import MELD_KINDS, Deck
from pinochle_sim._rules.meld import (
    ACES_AROUND,
    KINDS,
    NO_TRUMP,
    find_meld,
    kinds_held,
    meld_bits,
    meld_points,
    run_faces,
    whole_sets,
)
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.pack import whole_pack

ACROSS_SUITS = {MELD_KINDS[kind]: kind for kind in range(ACES_AROUND, KINDS)}


class Score(NamedTuple):
    """The meld that lies within one suit."""

    melds: frozenset[str]
    points: int


class Holding(NamedTuple):
    length: int
    ways: int
    as_trump: Score
    as_side_suit: Score
    allows: tuple[int, ...]
    """How many sets of each of `ACROSS_SUITS` it would make, with every card of the other suits."""


@lru_cache(maxsize=8)
def holdings(options: Options) -> Mapping[Suit, list[Holding]]:
    deck, usual = options.deck, options.usual.rules()
    every_meld = find_meld(whole_pack(usual), NO_TRUMP, usual)
    needs = [int(every_meld[kind].once) for kind in ACROSS_SUITS.values()]
    # The rules are slow from Python, so each question is put to them only once.
    score = cache(lambda cards, trump: _score(cards, trump, options))
    found: dict[Suit, list[Holding]] = {suit: [] for suit in SUITS}
    for copies, ways in _ways_to_hold_a_suit(deck):
        spades = Cards._make(
            sum(rank & SPADES for rank in RANKS if copies[rank] > level)
            for level in range(len(Cards._fields))
        )
        in_class_a = union(
            among(spades, KINGS | QUEENS | NINES), whole_sets(spades, run_faces(SPADES))
        )
        scores = score(in_class_a, SPADES), score(in_class_a, NO_TRUMP)
        for suit in SUITS:
            allows = (
                next((copies[rank] for rank in RANKS if rank & suit & faces), deck.copies)
                for faces in needs
            )
            found[suit].append(Holding(size(spades), ways, *scores, tuple(allows)))
    return found


def _ways_to_hold_a_suit(deck: Deck) -> Iterator[tuple[dict[int, int], int]]:
    """The copies of each rank, and in how many ways those can be dealt."""
    choices = (range(deck.copies + 1 if rank & deck.faces else 1) for rank in RANKS)
    for copies in product(*choices):
        ways = prod(comb(deck.copies, times) for times in copies)
        yield dict(zip(RANKS, copies, strict=True)), ways


def _score(cards: Cards, trump: Suit, options: Options) -> Score:
    meld = find_meld(cards, trump, options.rules())
    kinds, places = int(kinds_held(meld)), meld_bits(options.deck).items()
    names = frozenset(name for name, place in places if has_bit(kinds, place))
    return Score(names, int(meld_points(meld, options.rules())))
