"""The pack in use, and its scale of points."""

from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import ALL_FACES, Cards, cards_of, minus
from pinochle_sim._rules.options import Rules


@inline
def whole_pack(rules: Rules) -> Cards:
    if FOUR_COPIES:
        return cards_of(rules.faces, rules.faces, rules.faces_thrice, rules.faces_thrice)
    return cards_of(ALL_FACES, ALL_FACES, 0, 0)


@inline
def rest_of_pack(cards: Cards, rules: Rules) -> Cards:
    return minus(whole_pack(rules), cards)


@inline
def in_tenths(points: int, rules: Rules) -> int:
    """As bots count them."""
    if FOUR_COPIES:
        return points * rules.tenths
    return points
