"""Ready-made questions. Each is just what could be typed as --by and --show."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.values import choose_some
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._runs.plan import HANDS, MATCHES
from pinochle_sim._runs.stats.query import Decks, Query, TypedQuery, read_query

_SPREAD = "share, at_least"


class TopicQuery(NamedTuple):
    name: str
    title: str
    by: str
    show: str
    rows: str = HANDS

    def query(self, typed: TypedQuery, decks: Decks) -> Query:
        """A user's own options narrow it, cut it further and add to it."""
        by = self.by if SINGLE in decks else _IN_DOUBLE_DECK.get(self.name, self.by)
        return read_query(self.rows, typed._replace(show=[self.show, *typed.show]), decks, by)


MAIN_TABLES = {
    "bid_success": ("How often each bid is made", ["bid"]),
    "set_rates": ("How often contracts are set", ["by", "level"]),
    "meld_frequency": ("How often each meld is held", ["meld", "stage", "role"]),
}
"""Their titles and keys. They come from a run's tallies, so they take no filter."""
OVERVIEW = "overview"
"""A few figures for each run, also from its tallies."""

TOPICS = {
    "meld": (
        TopicQuery("bidder_meld", "The bidder's meld", "bidder_meld:50:..500", _SPREAD),
        TopicQuery("partner_meld", "Its partner's meld", "partner_meld:20:..160", _SPREAD),
        TopicQuery("defender_meld", "One defender's meld", "defender_meld:20:..160", _SPREAD),
        TopicQuery("side_meld", "The bidding side's meld", "side_meld:50:..500", _SPREAD),
        TopicQuery(
            "defenders_meld", "The defending side's meld", "defenders_meld:50:..300", _SPREAD
        ),
    ),
    "exchange": (
        TopicQuery(
            "exchange",
            "Meld before and after the exchange",
            "",
            "bidder_meld_dealt, bidder_meld, partner_meld_dealt, partner_meld, exchange_gain",
        ),
        TopicQuery(
            "exchange_gain", "What it adds to the side's meld", "exchange_gain:50:-50..300", _SPREAD
        ),
    ),
    "run_cards": (
        TopicQuery(
            "run_cards", "Whether the cards for a run arrive", "run_cards", "share, has_run"
        ),
    ),
    "dead": (
        TopicQuery("dead", "Contracts that are dead once meld is shown", "", "dead, set"),
        TopicQuery("dead_by_bid", "By the bid", "bid:50:..500", "dead, set"),
    ),
    "tricks": (
        TopicQuery(
            "tricks",
            "All the tricks, and meld that is lost in the play",
            "",
            "all_tricks, defenders_meld_lost, meld_lost",
        ),
        TopicQuery("tricks_taken", "Tricks taken by the bidding side", "tricks", _SPREAD),
    ),
    "match_length": (
        TopicQuery("matches", "Matches", "", "hands, ns_wins", MATCHES),
        TopicQuery("match_length", "Hands in a match", "hands:1:..15", _SPREAD, MATCHES),
    ),
    "match_score": (
        TopicQuery(
            "match_score",
            "The chance that NS win, from the score before a hand",
            "match_score_ns:250:-250.., match_score_ew:250:-250..",
            "ns_wins",
        ),
    ),
}
_IN_DOUBLE_DECK = {
    **{name: f"{name}:10:..100" for name in ("bidder_meld", "side_meld", "defenders_meld")},
    **{name: f"{name}:5:..50" for name in ("partner_meld", "defender_meld")},
    "exchange_gain": "exchange_gain:10:-10..60",
    "dead_by_bid": "bid:5:..90",
    "match_length": "hands:1:..25",
    "match_score": "match_score_ns:100:-100.., match_score_ew:100:-100..",
}
"""The tables that have other bands there."""


def read_topics(names: Sequence[str], typed: TypedQuery) -> tuple[list[str], list[TopicQuery]]:
    """The main tables that are named, and the tables of the other topics."""
    chosen = choose_some("topic", names, [OVERVIEW, *MAIN_TABLES, *TOPICS])
    main = [name for name in chosen if name not in TOPICS]
    if not chosen:
        raise InputError("--topic needs a name, such as meld.")
    if main and any(typed):
        raise InputError(
            f"{main[0]} covers the whole run, and takes no --where, --by or --show. Leave out "
            "--topic, and ask for something like --by bid --show made."
        )
    return main, [table for name in chosen for table in TOPICS.get(name, ())]
