"""The distribution of a hand's meld.

A hand has at least so many sets of the melds across suits just if each of its holdings allows
that many. So for each such *floor* the suits are independent, and are joined by convolution. The
hands with exactly so many sets then follow by subtraction.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from pinochle_sim._hands.odds.counting import Distribution
from pinochle_sim._hands.odds.holdings import ACROSS_SUITS, Holding, holdings
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.cards import ALL_FACES, SUITS, Cards, Faces, Suit
from pinochle_sim._rules.meld import NO_TRUMP, meld_total
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.notation import SUIT_LETTERS

Trumps = Faces
"""The suits from which a hand takes the trump that melds most: none, one, or all four."""
BEST_TRUMP: Trumps = ALL_FACES
TRUMPS = {"none": NO_TRUMP, **SUIT_LETTERS, "best": BEST_TRUMP}


class ClassA(NamedTuple):
    """What some suits meld within themselves."""

    as_side_suits: int
    gain: int | None
    """What the best trump among them adds, which may be below zero. None if none may be trump."""

    def beside(self, other: "ClassA") -> "ClassA":
        gains = [gain for gain in (self.gain, other.gain) if gain is not None]
        return ClassA(self.as_side_suits + other.as_side_suits, max(gains, default=None))


Ways = dict[ClassA, Array]
"""The ways to hold some suits, by floor and then by length."""


def best_total(cards: Cards, trumps: Trumps, options: Options) -> tuple[Suit, int]:
    """The trump that melds most for one hand, the first among equals, and that meld."""
    suits = [suit for suit in SUITS if suit & trumps] or [NO_TRUMP]
    totals = {suit: int(meld_total(cards, suit, options.rules())) for suit in suits}
    return max(totals.items(), key=lambda item: item[1])


def meld_distribution(trumps: Trumps, options: Options) -> Distribution:
    floors, hands = _floors(options), Counter[int]()
    spades, hearts, diamonds, clubs = (
        _suit(possible, floors, options, may_be_trump=bool(suit & trumps))
        for suit, possible in holdings(options).items()
    )
    halves = _joined(spades, hearts, _any_length), _joined(diamonds, clubs, _any_length)
    across = reduce(np.add.outer, (np.array((0, *options.worth(kind))) for kind in ACROSS_SUITS))
    for class_a, at_least in _joined(*halves, _whole_hand).items():
        exactly = np.zeros(floors.shape, np.int64)
        exactly[floors] = at_least
        for axis in range(exactly.ndim):
            exactly = -np.diff(exactly, axis=axis, append=0)
        totals = across[exactly != 0] + class_a.as_side_suits + (class_a.gain or 0)
        for total, count in zip(totals.tolist(), exactly[exactly != 0].tolist(), strict=True):
            hands[total] += count
    return Distribution(hands)


@lru_cache(maxsize=8)
def _floors(options: Options) -> Array:
    """Which floors a hand has room for, with an axis for each kind of meld."""
    deck, needed = options.deck, np.zeros(1, int)
    for possible in holdings(options).values():
        fewest = np.full((deck.copies + 1,) * len(ACROSS_SUITS), deck.pack_size)
        for each in possible:
            fewest[each.allows] = min(fewest[each.allows], each.length)
        needed = needed + _over_all_above(np.minimum, fewest)
    return np.asarray(needed <= deck.hand_size)


def _over_all_above(combine: np.ufunc, by_sets: Array) -> Array:
    for axis in range(len(ACROSS_SUITS)):
        by_sets = np.flip(combine.accumulate(np.flip(by_sets, axis), axis), axis)
    return by_sets


def _suit(possible: list[Holding], floors: Array, options: Options, *, may_be_trump: bool) -> Ways:
    found: Ways = {}
    for each in possible:
        side = each.as_side_suit.points
        class_a = ClassA(side, each.as_trump.points - side if may_be_trump else None)
        if class_a not in found:
            found[class_a] = np.zeros((*floors.shape, options.deck.hand_size + 1), np.int64)
        found[class_a][(*each.allows, each.length)] += each.ways
    return {class_a: _over_all_above(np.add, ways)[floors] for class_a, ways in found.items()}


def _joined(these: Ways, those: Ways, multiply: Callable[[Array, Array], Array]) -> Ways:
    found: Ways = {}
    for one, first in these.items():
        for other, second in those.items():
            both = one.beside(other)
            found[both] = found.get(both, 0) + multiply(first, second)
    return found


def _any_length(first: Array, second: Array) -> Array:
    """Up to that of a hand, so that every count fits in 63 bits."""
    both = np.zeros_like(first)
    for length in np.flatnonzero(first.any(axis=0)):
        both[:, length:] += first[:, length, None] * second[:, : both.shape[1] - length]
    return both


def _whole_hand(first: Array, second: Array) -> Array:
    return np.asarray(np.einsum("fl,fl->f", first, second[:, ::-1]))
