"""For bots that decide a whole block of hands at once, as fast as the built-in ones.

docs/own-bots.md explains the fields of `View` and `Answers`, and these helpers.
"""

from numba.extending import register_jitable

from pinochle_sim._bots.user.compiled import CompiledDecision
from pinochle_sim._engine.lanes import LANES, cards_in, cards_of_seat, of_seat, set_cards_in
from pinochle_sim._engine.view import Answers, View, roll
from pinochle_sim._jit.bits import avoid, count, either, narrow, prefer
from pinochle_sim._rules.auction import PASS, legal_trumps, lowest_bid
from pinochle_sim._rules.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACKS,
    KINGS,
    NINES,
    QUEENS,
    SPADES,
    TENS,
    Cards,
    highest,
    length,
    lowest,
    suits_of,
    with_one,
    without_one,
)
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.seats import partner_of
from pinochle_sim._rules.tricks import beaters

decision = CompiledDecision

__all__ = [
    "ACES",
    "CLUBS",
    "DIAMONDS",
    "HEARTS",
    "JACKS",
    "KINGS",
    "LANES",
    "NINES",
    "PASS",
    "QUEENS",
    "SPADES",
    "TENS",
    "Answers",
    "View",
    "avoid",
    "beaters",
    "cards_in",
    "cards_of",
    "cards_of_seat",
    "count",
    "decision",
    "either",
    "highest",
    "legal_trumps",
    "length",
    "lowest",
    "lowest_bid",
    "meld_total",
    "of_seat",
    "partner_of",
    "prefer",
    "roll",
    "set_cards_in",
    "suits_of",
    "with_one",
    "without_one",
]


@register_jitable(forceinline=True)  # type: ignore[untyped-decorator]
def cards_of(once: int, twice: int, thrice: int = 0, fourfold: int = 0) -> Cards:
    return Cards(narrow(once), narrow(twice), narrow(thrice), narrow(fourfold))
