"""For bots that decide a whole block of hands at once, as fast as the built-in ones.

docs/own-bots.md explains the fields of `View` and `Answers`, and these helpers.
"""

from pinochle_sim._bots.user.cards import (
    cards_in,
    cards_of,
    cards_of_seat,
    legal_trumps,
    length,
    meld_total,
    set_cards_in,
    with_one,
    without_one,
)
from pinochle_sim._bots.user.compiled import CompiledDecision as decision
from pinochle_sim._engine.lanes import LANES, of_seat
from pinochle_sim._engine.view import Answers, View, roll
from pinochle_sim._jit.bits import avoid, count, either, prefer
from pinochle_sim._rules.auction import PASS, lowest_bid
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
    highest,
    lowest,
    suits_of,
)
from pinochle_sim._rules.seats import partner_of
from pinochle_sim._rules.tricks import beaters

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
