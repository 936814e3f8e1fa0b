"""What `club` has been taught, and how much of it each level of skill gets right."""

from pinochle_sim._bots.settings import SKILLS, USUAL_SKILL, amount, one_of, points, switch
from pinochle_sim._bots.standard.habits import Habits
from pinochle_sim._bots.standard.settings import from_dearer_melds
from pinochle_sim._jit.records import Record

NEVER, ON_SURE_MELD, IF_BETTER = range(3)
_PERCENT = range(101)


class ClubSettings(Record):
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
        plus=from_dearer_melds,
    )
    for_trump: int = points("Points for each trump.", 25, 25, 20, levels=("partners_help", 5))
    for_ace: int = points("Points for each ace.", 10, 10, 15, levels=("partners_help", 3))
    hopes: int = amount(
        "The percentage that it counts of one meld that lacks a card, if cards are passed.",
        range(201),
        65,
    )
    needs_marriage: int = switch("Bid only on a suit with a marriage, or on meld alone.", True)

    # Its limit: the count, plus these.
    boldness: int = points("Points added to its limit (its highest bid).", 0)
    leaves_by: int = points(
        "How far its count must be over the bid, to outbid a partner who wants to play.", 60
    )
    takes_over: int = one_of(
        "When to take the contract from partner, once both opponents have passed.",
        ("never", "on_sure_meld", "if_better"),
        "on_sure_meld",
    )
    jumps: int = switch("Raise by 20 to show 100 meld, 30 for aces around and 50 for a run.", True)
    reads_jumps: int = switch("Count the meld that partner's jump shows.", True)
    against_jump: int = points("Added to the limit when an opponent has shown meld.", 0)
    saves_dealer: int = points("Added to the limit of the dealer's partner, after a pass.", 30)
    stops_them: int = points("Added to the limit when the other side could go out.", 60)
    plays_safe: int = switch("Risk no set when its own meld will win the match.", True)

    # Its mistakes.
    misjudges: int = amount("The most points by which it miscounts a hand.", range(301), 0)
    slips: int = amount("The percentage of its cards that it plays with no thought.", _PERCENT, 0)
    careful_exchange: int = switch(
        "Send three pinochle cards together, and return a marriage before an ace.", True
    )

    habits: Habits


LEVELS = {
    "boldness": (-70, -30, -5, 10, 40),
    "misjudges": (110, 85, 70, 55, 0),
    "slips": (90, 65, 45, 25, 0),
    "play_style": ("forgetful", "forgetful", "aces", "trumps", "counting"),
    "drive_with": ("ten", "ten", "queen", "queen", "queen"),
    "cash_first": ("all", "all", "all", "bare", "bare"),
    "send_pinochle": ("never", "when_trump", "when_trump", "when_trump", "when_trump"),
    "careful_exchange": ("no", "no", "yes", "yes", "yes"),
    "reads_jumps": ("no", "yes", "yes", "yes", "yes"),
}
TUNED = ("partners_help", "for_trump", "for_ace", "hopes", "leaves_by", "saves_dealer")
"""The rest are its conventions, or else mistakes that tuning would only remove."""
