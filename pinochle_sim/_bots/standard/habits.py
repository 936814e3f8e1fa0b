"""How a player passes and plays its cards. These are `standard`'s, and `club` varies them."""

from typing import Any

from pinochle_sim._bots.settings import one_of, switch
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.decks import DOUBLE, SINGLE
from pinochle_sim._rules.options import COUNTERS, Options

NEVER, WHEN_TRUMP, ALWAYS = range(3)
FOR_VOIDS, FOR_MARRIAGES = range(2)
QUEEN_FIRST, TEN_FIRST = range(2)
LEAD_ACE, FISH, FISH_TO_PARTNER, FISH_TO_DEFENDER = range(4)
CASH_NONE, CASH_BARE, CASH_ALL = range(3)
NO_TRUMPS, TRUMP_WINNERS, TRUMP_TO_EXIT, TRUMPS_AFTER_ACES, TRUMPS_FIRST = range(5)
FEED_KING, FEED_TEN = range(2)
COUNTING, FORGETFUL, LOW, HIGH, COUNTS_ACES, COUNTS_TRUMPS = range(6)


def _with_exchange(options: Options) -> bool:
    """Only then does the bidder usually hold most of the trumps, and few side suits."""
    return options.pass_cards > 0


def _leading_trump(who: str, default: str) -> Any:
    return one_of(
        f"Which trumps {who} leads while the others hold more: none, only winners, only a low one "
        "to give up the lead, both once its side aces are cashed, or both before those.",
        ("never", "winners", "to_exit", "after_aces", "first"),
        default,
        DOUBLE,
    )


class Habits(Struct):
    # The exchange.
    send_pinochle: int = one_of(
        "When to send QS and JD before spare trumps. when_trump means in spades or diamonds.",
        ("never", "when_trump", "always"),
        "when_trump",
    )
    aces_first: int = switch("Send side aces before duplicate trumps.", True)
    break_meld: int = switch("Break its own aces around to send an ace.", True)
    return_for: int = one_of(
        "Return cards that make a void, or kings and queens that may marry.",
        ("void", "marriage"),
        "void",
    )

    # The play.
    drive_with: int = one_of(
        "The trump that the bidder leads when it has no top trump.", ("queen", "ten"), "queen"
    )
    one_ace: int = one_of(
        "With one ace of trump, the bidder leads it, or fishes for the other with the queen: "
        "always, or only if partner or a defender is known to hold that.",
        ("lead", "fish", "fish_to_partner", "fish_to_defender"),
        "lead",
        SINGLE,
    )
    cash_first: int = one_of(
        "Which side winners the bidder cashes before it pulls trump.",
        ("none", "bare", "all"),
        "bare",
        SINGLE,
    )
    defender_trump: int = switch("As a defender, lead a trump that is sure to win.", False, SINGLE)
    run_trumps: int = switch(
        "As bidder, lead more trumps once the defenders have none.", _with_exchange, SINGLE
    )
    bidder_leads_trump: int = _leading_trump("the bidder", "to_exit")
    partner_leads_trump: int = _leading_trump("the bidder's partner", "never")
    defender_leads_trump: int = _leading_trump("a defender", "to_exit")
    keep_guards: int = switch(
        "As a defender, discard last from the bidder's known suits.", _with_exchange
    )
    feed_low_lead: int = switch(
        "As a defender, trust partner to beat a lead below the ace.",
        lambda options: options.deck is SINGLE,
    )
    feed: int = one_of(
        "The counter to put on partner's trick first.",
        ("king", "ten"),
        lambda options: "king" if options.counters == COUNTERS[0] else "ten",
    )
    play_style: int = one_of(
        "Which cards it counts: all, none, just aces, or aces and trumps. Or it plays the lowest "
        "or the highest legal card with no thought.",
        ("counting", "forgetful", "low", "high", "aces", "trumps"),
        "counting",
    )
