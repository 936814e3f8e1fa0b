"""What `club` has been taught, and how much of it each level of skill gets right."""

from pinochle_sim._bots.meld_bids import Conventions
from pinochle_sim._bots.settings import SKILLS, USUAL_SKILL, amount, one_of, points, switch
from pinochle_sim._bots.standard.habits import Habits
from pinochle_sim._bots.standard.settings import from_dearer_melds
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.decks import DOUBLE, SINGLE

NEVER, ON_SURE_MELD, IF_BETTER = range(3)
_PERCENT = range(101)


class ClubPlay(Struct):
    """All that follows the auction."""

    slips: int = amount("The percentage of its cards that it plays with no thought.", _PERCENT, 0)
    careful_exchange: int = switch(
        "Send three pinochle cards together, and return a marriage before an ace.", True
    )
    habits: Habits


class ClubSettings(Struct):
    skill: int = amount(
        "From 1, a beginner, to 5, a strong club player. It sets the defaults that say so.",
        SKILLS,
        USUAL_SKILL,
    )

    # Its count of a hand: the meld, plus these.
    partners_help: int = points(
        "Points that it expects of partner, in meld and tricks.",
        115,
        85,
        25,
        double=(43, 18),
        plus=from_dearer_melds,
    )
    for_trump: int = points(
        "Points for each trump.", 25, 25, 20, double=2, levels=("partners_help", 5)
    )
    for_ace: int = points(
        "Points for each ace.", 10, 10, 15, double=1.5, levels=("partners_help", 3)
    )
    hopes: int = amount(
        "The percentage that it counts of one meld that lacks a card, if cards are passed.",
        range(201),
        65,
    )
    needs_marriage: int = switch("Bid only on a suit with a marriage, or on meld alone.", True)

    # Its limit: the count, plus these.
    boldness: int = points("Points added to its limit (its highest bid).", 0, double=0)
    leaves_by: int = points(
        "How far its count must be over the bid, to outbid a partner who wants to play.",
        60,
        double=5,
    )
    takes_over: int = one_of(
        "When to take the contract from partner, once both opponents have passed.",
        ("never", "on_sure_meld", "if_better"),
        "on_sure_meld",
    )
    jumps: int = switch(
        "Raise by 20 to show 100 meld, 30 for aces around and 50 for a run.", True, SINGLE
    )
    reads_jumps: int = switch("Count the meld that partner's jump shows.", True, SINGLE)
    against_jump: int = points("Added to the limit when an opponent has shown meld.", 0)
    saves_dealer: int = points(
        "Added to the limit of the dealer's partner, after a pass.", 30, double=3
    )
    stops_them: int = points("Added to the limit when the other side could go out.", 60, double=6)
    plays_safe: int = switch("Risk no set when its own meld will win the match.", True)

    misjudges: int = points(
        "The most points by which it miscounts a hand.", 0, double=0, allowed=range(301)
    )

    conventions: Conventions
    cards: ClubPlay


_IN_EITHER_DECK = {
    "slips": (90, 65, 45, 25, 0),
    "play_style": ("forgetful", "forgetful", "aces", "trumps", "counting"),
    "drive_with": ("ten", "ten", "queen", "queen", "queen"),
    "send_pinochle": ("never", "when_trump", "when_trump", "when_trump", "when_trump"),
    "careful_exchange": ("no", "no", "yes", "yes", "yes"),
}
LEVELS_OF_PLAY = {
    SINGLE: {"cash_first": ("all", "all", "all", "bare", "bare"), **_IN_EITHER_DECK},
    DOUBLE: _IN_EITHER_DECK,
}
LEVELS = {
    SINGLE: {
        "boldness": (-70, -30, -5, 10, 40),
        "misjudges": (110, 85, 70, 55, 0),
        "reads_jumps": ("no", "yes", "yes", "yes", "yes"),
        **LEVELS_OF_PLAY[SINGLE],
    },
    DOUBLE: {
        "boldness": (-4, -2, -1, 0, 0),
        "misjudges": (11, 8, 6, 4, 0),
        "aces_bid": ("no", "yes", "yes", "yes", "yes"),
        **LEVELS_OF_PLAY[DOUBLE],
    },
}
TUNED = ("partners_help", "for_trump", "for_ace", "hopes", "leaves_by", "saves_dealer")
"""The rest are its conventions, or else mistakes that tuning would only remove."""
