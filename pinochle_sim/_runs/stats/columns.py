"""Every column that a question may use: those that a run stores, and those worked out from them."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import polars as pl

from pinochle_sim._rules.auction import position_of
from pinochle_sim._rules.cards import SPADES
from pinochle_sim._rules.meld import run_faces
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import side_total
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS, SEATS, SIDE_NAMES, SIDES
from pinochle_sim._runs.deals.facts import COLUMNS, FACES, FACTS, SUITS
from pinochle_sim._runs.plan import HANDS, MATCHES
from pinochle_sim._runs.tables.rows import codes_of
from pinochle_sim._runs.tables.tallies import OUTCOMES, out_of_reach

_BY_SEAT = {seat.lower(): word for seat, word in SEAT_WORDS.items()}
_BY_SIDE = {side.lower(): side for side in SIDE_NAMES}

CONTRACT = {
    "hand": "The hand's number, from 0",
    "dealer": "N, E, S or W",
    "bidder": "The seat that holds the contract",
    "side": "The bidding side, NS or EW",
    "position": "The bidder's turn in the auction, from 1 to 4 for the dealer",
    "bid": "The contract",
    "trump": "S, H, D or C",
    "stuck": "The dealer was stuck",
    "partner_bid": "The bidder's partner made a bid",
    "defenders_bid": "A defender made a bid",
    "passed_out": "All four passed, or it was a misdeal, under a house rule",
}
CARDS = {
    "trump_length": "The bidder's trumps, as dealt",
    "aces": "The bidder's aces, as dealt",
    "run_cards": "How many of the run's five ranks the bidder was dealt",
    "run_cards_after": "How many it had with the cards that were sent",
    "has_run": "That is all five",
    "run_arrives": "The missing card was sent. Only for a bidder dealt four of the five.",
}
MELD = {
    "bidder_meld": "The bidder's meld, as shown",
    "partner_meld": "Its partner's",
    "defender_meld": "That of the defender on the bidder's left",
    "side_meld": "The bidding side's",
    "defenders_meld": "The defending side's",
    **{
        f"{who}_meld_dealt": f"{who}_meld before the exchange"
        for who in ("bidder", "partner", "side")
    },
    "exchange_gain": "What the exchange added to the side's meld",
    **{f"meld_{key}": f"{word}'s meld, as shown" for key, word in (_BY_SEAT | _BY_SIDE).items()},
    "counters_needed": "The bid less the side's meld, from 0; 260 (double deck: 51) if it is dead",
    "on_board": "In double deck, the bidding side had enough meld for it to count",
    "defenders_on_board": "The defenders had",
    "dead": "Once meld was shown, no play could make the contract",
}
RESULT = {
    "made": "The contract was made",
    "set": "It was not",
    "thrown_in": "It was set without play",
    "counters": "The bidding side's counters, with the last trick",
    "saved": "In double deck, it took enough counters to score",
    "defenders_saved": "The defenders did",
    "tricks": "The tricks that it took",
    "all_tricks": "It took them all",
    "total": "Its kept meld plus its counters, made or set; just its meld, if any, when not played",
    "points": "What it scored: that total, or minus the bid",
    "defenders_points": "What the defenders scored",
    "meld_lost": "The bidding side showed meld, and lost it for want of tricks or counters",
    "defenders_meld_lost": "The defenders did",
    **{f"counters_{key}": f"{side}'s counters" for key, side in _BY_SIDE.items()},
    "tricks_ns": "NS's tricks",
    **{f"score_{key}": f"What {side} scored" for key, side in _BY_SIDE.items()},
}
IN_MATCH = {
    "match": "The match's number, from 0",
    "match_score": "The bidding side's score in the match, before this hand",
    "defenders_match_score": "The defenders'",
    "match_lead": "The first less the second",
    **{f"match_score_{key}": f"{side}'s score before this hand" for key, side in _BY_SIDE.items()},
    "match_hands": "How many hands the match lasted",
    "winner": "Who won it: NS, EW or none",
    "ns_wins": "NS won it",
    "bidders_win": "This hand's bidding side won it",
}
TEXT = {
    "auction": "The calls, like '250 P 260 P P'",
    "sent": "The cards sent to the bidder",
    "returned": "The cards that it returned",
    "plays": "The cards in the order played",
}
OF_SWAP = {
    "gain": "What the swap added to that side's score less the other's",
    "swapped_with_partner": "The other card was partner's",
}
OF_MATCHES = {
    "match": IN_MATCH["match"],
    "hands": "How many hands it lasted",
    **{name: IN_MATCH[name] for name in ("winner", "ns_wins")},
    **{f"score_{key}": f"{side}'s final score" for key, side in _BY_SIDE.items()},
}
GROUPS = {
    HANDS: {
        "The contract": CONTRACT,
        "The bidder's cards": CARDS,
        "Meld": MELD,
        "The result": RESULT,
        "In a run of matches": IN_MATCH,
        "In a run with --swap": OF_SWAP,
        "At full detail": TEXT,
    },
    MATCHES: {"With --matches": OF_MATCHES},
}
"""The names and meanings of the columns, for a row per hand and a row per match."""


def listed_columns(rows: str) -> dict[str, str]:
    """All but the facts of the deal."""
    return {name: meaning for group in GROUPS[rows].values() for name, meaning in group.items()}


OF_DEAL = COLUMNS | {
    fact: COLUMNS[f"bidder_{fact}"] for fact in FACTS if fact not in (*CARDS, *SUITS, *FACES, "run")
}
"""A fact with no owner is the bidder's, unless its name means something else."""


@cache
def meanings_of(rows: str) -> Mapping[str, str]:
    facts = {name: f"{each.fact} of {each.owner}, as dealt" for name, each in OF_DEAL.items()}
    return listed_columns(rows) | (facts if rows == HANDS else {})


def follows_auction(name: str) -> bool:
    """Whether a hand's value of a column depends on its own auction."""
    if name in OF_DEAL:
        return bool(OF_DEAL[name].needs)
    is_of_match = name in (
        "match",
        "match_score_ns",
        "match_score_ew",
        "match_hands",
        "winner",
        "ns_wins",
    )
    return not is_of_match and name not in ("hand", "dealer", *OF_SWAP)


class _Sides(NamedTuple):
    """Like all that follows from a contract, these are null if the hand was passed out."""

    bidders: pl.Expr
    defenders: pl.Expr


def formula(name: str, rows: str, options: Options) -> pl.Expr:
    """A column, from the stored ones and, for a hand, its match's `winner` and `match_hands`."""
    derived = _of_a_hand(options) if rows == HANDS else _of_a_match()
    return derived.get(name, pl.col(name)).alias(name)


def _of_a_match() -> dict[str, pl.Expr]:
    winner = codes_of("winner").fill_null(OUTCOMES.index("none"))
    winner = winner.cat.to(pl.Enum(OUTCOMES))
    return {"winner": winner, "ns_wins": winner == "NS"}


@lru_cache(maxsize=16)
def _of_a_hand(options: Options) -> Mapping[str, pl.Expr]:
    bid, bidder = pl.col("bid"), codes_of("bidder")
    side, deck = bidder % SIDES, options.deck

    def by_role(ns: pl.Expr, ew: pl.Expr) -> _Sides:
        return _Sides(*(pl.when(side == own).then(ns).when(side != own).then(ew) for own in (0, 1)))

    def stored(column: str) -> _Sides:
        return by_role(*(pl.col(f"{column}_{key}") for key in _BY_SIDE))

    def meld_of(steps: int) -> pl.Expr:
        """That of the seat so many places to the bidder's left."""
        seat = (bidder + steps) % SEATS
        return pl.coalesce(
            pl.when(seat == at).then(f"meld_{key}") for at, key in enumerate(_BY_SEAT)
        )

    melds = {f"meld_{a}{b}": pl.col(f"meld_{a}") + pl.col(f"meld_{b}") for a, b in ("ns", "ew")}
    meld, counters, points = by_role(*melds.values()), stored("counters"), stored("score")
    tricks, before = (
        by_role(pl.col("tricks_ns"), deck.hand_size - pl.col("tricks_ns")),
        stored("match_score"),
    )
    on_board = _Sides(*(each >= options.board_meld for each in meld))
    counted = _Sides(*(each * (each >= options.board_meld) for each in meld))
    saved = _Sides(*(each >= options.save_counters for each in counters))
    keeps = _Sides(*(_keeps_meld(*taken, options) for taken in zip(counters, tricks, strict=True)))
    dealt = pl.col("bidder_meld_dealt") + pl.col("partner_meld_dealt")
    needed, whole_run = bid - meld.bidders, run_faces(SPADES).bit_count()
    dead = (needed > deck.all_counters) | ~on_board.bidders
    earned = counted.bidders * keeps.bidders + counters.bidders * saved.bidders
    has_run, of_match = pl.col("run_cards_after") == whole_run, _of_a_match()
    return {
        "side": side.cat.to(pl.Enum(SIDE_NAMES)),
        "position": _position(bidder, codes_of("dealer")),
        "passed_out": bid.is_null(),
        "has_run": has_run,
        "run_arrives": pl.when(pl.col("run_cards") == whole_run - 1).then(has_run),
        "bidder_meld": meld_of(0),
        "defender_meld": meld_of(1),
        "partner_meld": meld_of(2),
        "side_meld": meld.bidders,
        "defenders_meld": meld.defenders,
        "side_meld_dealt": dealt,
        "exchange_gain": meld.bidders - dealt,
        **melds,
        "counters_needed": pl.when(dead)
        .then(int(out_of_reach(options.rules())))
        .otherwise(needed.clip(0)),
        "dead": dead,
        "on_board": on_board.bidders,
        "defenders_on_board": on_board.defenders,
        "saved": saved.bidders,
        "defenders_saved": saved.defenders,
        "set": ~pl.col("made"),
        "thrown_in": pl.when(bid.is_not_null()).then(pl.col("tricks_ns").is_null()),
        "counters": counters.bidders,
        "tricks": tricks.bidders,
        "all_tricks": tricks.bidders == deck.hand_size,
        "total": earned.fill_null(counted.bidders),
        "points": points.bidders,
        "defenders_points": points.defenders,
        "meld_lost": counted.bidders * ~keeps.bidders > 0,
        "defenders_meld_lost": counted.defenders * ~keeps.defenders > 0,
        "match_score": before.bidders,
        "defenders_match_score": before.defenders,
        "match_lead": before.bidders - before.defenders,
        **of_match,
        "bidders_win": of_match["winner"].cat.physical() == side,
    }


def _position(bidder: pl.Expr, dealer: pl.Expr) -> pl.Expr:
    turns = pl.Series([position_of(seat, dealer=0) for seat in range(len(SEAT_NAMES))])
    return ((bidder + SEATS - dealer) % SEATS).replace_strict(range(SEATS), turns)


def _keeps_meld(counters: pl.Expr, tricks: pl.Expr, options: Options) -> pl.Expr:
    """The rule is asked about a side with no counters. Null if there was no play."""

    def keeps(taken: int, won: int) -> bool:
        return bool(side_total(options.board_meld + 1, taken, won, options.rules()) > taken)

    return (
        pl.when(counters > 0)
        .then(counters >= options.save_counters)
        .when(tricks > 0)
        .then(keeps(0, 1))
        .when(tricks == 0)
        .then(keeps(0, 0))
    )
