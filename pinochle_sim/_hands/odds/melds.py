"""The chance of being dealt each meld. A name means at least one, so it includes the double."""

import re
from collections.abc import Callable
from fractions import Fraction

from pinochle_sim._hands.odds.counting import Chance, hands_in, ways_to_draw
from pinochle_sim._hands.odds.holdings import ACROSS_SUITS, Holding, holdings
from pinochle_sim._rules.cards import SPADES, Suit
from pinochle_sim._rules.decks import LEVELS
from pinochle_sim._rules.options import Options


def meld_chances(options: Options) -> dict[str, Fraction]:
    """For each meld, the chance that a hand scores it under a trump named beforehand."""
    return {name: in_named_suit(name, options).share for name in options.deck.melds}


def kind_of(name: str) -> str:
    return re.sub(f"^({'|'.join(LEVELS[1:])})", "", name)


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
    (kind, sets), deck = options.deck.melds[name], options.deck
    # Sets that add nothing are not shown, so they score only as part of more.
    worth, place = (0, *options.worth(kind)), [*ACROSS_SUITS].index(kind)
    adding = (n for n in range(sets, deck.copies + 1) if worth[n] > worth[n - 1])
    needed = next(adding, deck.copies + 1)
    return _every_suit(lambda holding, _: holding.allows[place] >= needed, options)


def _every_suit(passes: Callable[[Holding, Suit], bool], options: Options) -> Chance:
    piles, deck = [], options.deck
    for suit, possible in holdings(options).items():
        ways = [0] * (deck.hand_size + 1)
        for holding in possible:
            if passes(holding, suit):
                ways[holding.length] += holding.ways
        piles.append(ways)
    return Chance(ways_to_draw(deck.hand_size, piles), hands_in(deck))
