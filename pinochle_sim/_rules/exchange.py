"""The exchange: the bidder's partner sends cards, and the bidder returns as many."""

from pinochle_sim._jit.bits import contains
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import Cards, minus, size
from pinochle_sim._rules.options import Rules


@inline
def is_legal_gift(gift: Cards, hand: Cards, rules: Rules) -> bool:
    """Whether a seat may send or return these cards."""
    once, twice, thrice, fourfold = gift
    is_nested = contains(once, twice) & contains(twice, thrice) & contains(thrice, fourfold)
    return is_nested & (minus(gift, hand).once == 0) & (size(gift) == rules.pass_cards)
