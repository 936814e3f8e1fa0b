"""The chance of being dealt each meld. A name means at least one, so it includes the double."""

from collections.abc import Callable
from fractions import Fraction

from pinochle_sim._odds.counting import Chance, ways_to_draw
from pinochle_sim._odds.holdings import ACROSS_SUITS, Holding, holdings
from pinochle_sim._rules.cards import HAND_SIZE, SPADES, Suit
from pinochle_sim._rules.options import MELDS, Options


def meld_chances(options: Options) -> dict[str, Fraction]:
    """For each of `MELDS`, the chance that twelve cards score it under a trump named beforehand."""
    return {name: in_named_suit(name, options).share for name in MELDS}


def kind_of(name: str) -> str:
    return name.removeprefix("double_")


def depends_on_trump(name: str) -> bool:
    return kind_of(name) not in ACROSS_SUITS


def in_named_suit(name: str, options: Options) -> Chance:
    """The chance that a meld scores under a trump named beforehand. It is the same for any."""

    def lacks_it(holding: Holding, suit: Suit) -> bool:
        return name not in (holding.as_trump if suit == SPADES else holding.as_side_suit).melds

    return _chance(name, lacks_it, options)


def in_some_suit(name: str, options: Options) -> Chance:
    """The chance that a meld scores under at least one of the four trumps."""

    def lacks_it(holding: Holding, _: Suit) -> bool:
        return name not in holding.as_trump.melds and name not in holding.as_side_suit.melds

    return _chance(name, lacks_it, options)


def _chance(name: str, lacks_it: Callable[[Holding, Suit], bool], options: Options) -> Chance:
    if depends_on_trump(name):
        return _every_suit(lacks_it, options).opposite
    return _every_suit(lambda holding, _: name in holding.allows.melds, options)


def _every_suit(passes: Callable[[Holding, Suit], bool], options: Options) -> Chance:
    piles = []
    for suit, possible in holdings(options).items():
        ways = [0] * (HAND_SIZE + 1)
        for holding in possible:
            if passes(holding, suit):
                ways[holding.length] += holding.ways
        piles.append(ways)
    return Chance(ways_to_draw(HAND_SIZE, piles))
