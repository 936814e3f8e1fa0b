"""Every house rule, with its meaning and its values, and the presets."""

from functools import cache
from typing import Any, NamedTuple

from pinochle_sim._rules.decks import DECKS, DOUBLE, SINGLE, Deck
from pinochle_sim._rules.options import (
    BY_ONES_TO,
    COUNTERS,
    KEEP_MELD,
    MAX_MATCH_HANDS,
    MIN_BIDS,
    ONLY_IN,
    PASS_CARDS,
    SPARE_CARD,
    TARGETS,
)


class Rule(NamedTuple):
    meaning: str
    values: range | tuple[Any, ...]


SWITCH = (False, True)


@cache
def rules_of(deck: Deck) -> dict[str, Rule]:
    every = {
        "deck": Rule("The game: 48 cards with nines, or 80 without.", tuple(DECKS)),
        "min_bid": Rule("The lowest bid.", MIN_BIDS[deck]),
        "pass_cards": Rule("How many cards go each way in the exchange.", PASS_CARDS),
        "target": Rule("The score that wins a match.", TARGETS[deck]),
        "board_meld": Rule(
            "The meld that a side needs for any of it to count. Bidders with less are set "
            "without play.",
            range(51),
        ),
        "save_counters": Rule(
            "The counters that a side must take to score at all. With 0, keep_meld decides.",
            range(26),
        ),
        "bid_steps": Rule(
            f"Whether bids above {BY_ONES_TO} go up by fives, or still by ones.", ("fives", "ones")
        ),
        "opening_bid": Rule("Whether the first bid must be just the minimum.", ("minimum", "any")),
        "all_pass": Rule(
            "After three passes the dealer is stuck; or it may pass too, and nobody scores.",
            ("stick", "pass_out"),
        ),
        "throw_in": Rule(
            f"Do not play a contract that meld plus {deck.all_counters} cannot reach. "
            "The defenders keep their meld.",
            SWITCH,
        ),
        "must_beat": Rule(
            "When a player who can beat the trick must: always, only with a trump, or never.",
            ("always", "trump", "never"),
        ),
        "counters": Rule("Points for an ace, ten, king, queen and jack taken.", COUNTERS),
        "keep_meld": Rule("What a side must take to keep its meld.", KEEP_MELD),
        "spare_cards": Rule(
            f"A spare trump king or queen adds {SPARE_CARD * deck.counter} to a run.", SWITCH
        ),
        "trump_needs_marriage": Rule(
            "Trump must be a suit in which the bidder was dealt a marriage. With none, it is set.",
            SWITCH,
        ),
        "first_lead": Rule(
            "Who leads to the first trick: the bidder, or the seat after the dealer.",
            ("bidder", "after_dealer"),
        ),
        "stuck_bid": Rule(
            "A stuck dealer's contract, which may be under min_bid.",
            range(deck.counter, MIN_BIDS[deck].stop, deck.counter),
        ),
        "misdeal_nines": Rule(
            "A seat that is dealt so many nines throws the hand in. With 0, nobody does.", (0, 5, 6)
        ),
        "set_to_defenders": Rule(
            "Defenders who set a contract add its bid to their score.", SWITCH
        ),
        "both_out": Rule(
            "Who wins if both sides reach the target on one hand: the bidder, or the higher score.",
            ("bidder", "higher"),
        ),
        "must_bid_to_win": Rule("A side wins only on a hand in which it makes a contract.", SWITCH),
        "match_hands": Rule(
            "A match lasts so many hands, and the higher score wins. With 0, it goes to the "
            "target.",
            range(MAX_MATCH_HANDS + 1),
        ),
        "small_scale": Rule("Type and print points as a tenth, so that a run is 15.", SWITCH),
    }
    return {name: rule for name, rule in every.items() if ONLY_IN.get(name, deck) is deck}


def names_in(deck: Deck) -> tuple[str, ...]:
    return *rules_of(deck), *deck.melds


NAMES = tuple(dict.fromkeys(names_in(SINGLE) + names_in(DOUBLE)))
FLAGGED = ("min_bid", "pass_cards", "target")
"""The rules that commands also take as flags."""
OF_MATCHES = ("target", "both_out", "must_bid_to_win", "match_hands")
IN_POINTS = ("min_bid", "stuck_bid", "target", *SINGLE.melds)
PRESETS: dict[str, dict[str, Any]] = {
    "racehorse": {},
    "pagat": {"spare_cards": True, "throw_in": True, "keep_meld": "points", "opening_bid": "any"},
    "bicycle": {"min_bid": 100, "pass_cards": 0, "target": 1000, "opening_bid": "any"}
    | {"first_lead": "after_dealer"},
    "pagat_double": {"deck": "double", "board_meld": 0, "save_counters": 0},
}
