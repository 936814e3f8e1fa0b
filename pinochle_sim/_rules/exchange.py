"""The exchange: the bidder's partner sends cards, and the bidder returns as many."""

from pinochle_sim._jit.bits import contains
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import Cards, size
from pinochle_sim._rules.options import Rules


@inline
def is_legal_gift(gift: Cards, hand: Cards, rules: Rules) -> bool:
    """Whether a seat may send or return these cards."""
    held = contains(hand.once, gift.once) & contains(hand.twice & gift.once, gift.twice)
    return held & (size(gift) == rules.pass_cards)
