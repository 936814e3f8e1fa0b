"""The least and the most that a side can make, as the rules prove them."""

from pinochle_sim._jit.bits import narrow, only_if, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import (
    ALL_FACES,
    NINES,
    RANKS,
    SPADES,
    Cards,
    Suit,
    length,
    outranked_by,
)
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import rest_of_pack, whole_pack
from pinochle_sim._rules.scoring import is_on_board, side_total
from pinochle_sim._rules.seats import SEATS


@inline
def most_meld(rules: Rules) -> int:
    """No two hands meld more than the whole pack would."""
    return meld_total(whole_pack(rules), SPADES, rules)


@inline
def most_total(rules: Rules) -> int:
    return most_meld(rules) + rules.all_counters


@inline
def sure_total(hand: Cards, meld: int, trump: Suit, leads: bool, rules: Rules) -> int:
    """What a bidder makes against any cards, by returning those sent and leading from the top.

    Without the first lead, it is sure only of the trumps that beat every other.
    """
    out = rest_of_pack(hand, rules)
    tops, trumps_out = ALL_FACES & ~outranked_by(out.once), length(out, trump)
    draws_trumps = length(hand, tops & trump) >= trumps_out
    winners = pick(draws_trumps, tops | trump, tops & trump)
    winners = pick(leads, winners, tops & trump & ~out.once)
    losers = narrow(rules.hand_size - length(hand, winners))

    # At worst, each of the other tricks is lost with the best cards that are out.
    lost, to_fall = only_if(losers > 0, rules.last_trick), narrow(losers * (SEATS - 1))
    for rank in range(len(RANKS) - 1, -1, -1):
        faces = narrow(NINES << rank)
        fall = min(length(out, faces), to_fall)
        lost = narrow(lost + (fall + length(hand, faces & ~winners)) * rules.card_points[rank])
        to_fall = narrow(to_fall - fall)
    tricks = max(rules.hand_size - losers, length(hand, trump) - trumps_out)
    return only_if(
        is_on_board(meld, rules), side_total(meld, rules.all_counters - lost, tricks, rules)
    )
