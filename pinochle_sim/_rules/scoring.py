"""Scoring a hand, and ending a match."""

from pinochle_sim._jit.bits import narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import Long, inline
from pinochle_sim._rules.cards import RANKS, Face
from pinochle_sim._rules.options import ALWAYS_KEPT, BY_POINTS, MAX_MATCH_HANDS, Rules
from pinochle_sim._rules.seats import EW, NS

# A match's outcome is the side that won it, or one of these.
NO_WINNER, UNDECIDED = 2, 3
SCORES = range(-100_000_000, 100_000_001)
"""What a side's total in a match may be said to be."""


@inline
def card_points(card: Face, rules: Rules) -> int:
    points = narrow(0)
    for rank in range(len(RANKS)):
        points = pick(overlap(card, RANKS[rank]), rules.card_points[rank], points)
    return points


@inline
def is_on_board(meld: int, rules: Rules) -> bool:
    """Whether a side has enough meld for any of it to count."""
    return meld >= rules.board_meld


@inline
def side_total(meld: int, counters: int, tricks: int, rules: Rules) -> int:
    """By default a side keeps its meld only if it wins a trick, even one with no counter.

    In double deck, a side that takes too few counters keeps neither its meld nor those.
    """
    taken = pick(rules.keep_meld == BY_POINTS, counters, tricks)
    keeps_meld = is_on_board(meld, rules) & ((taken > 0) | (rules.keep_meld == ALWAYS_KEPT))
    return only_if(counters >= rules.save_counters, only_if(keeps_meld, meld) + counters)


@inline
def is_thrown_in(bid: int, meld: int, rules: Rules) -> bool:
    """Whether the bidders are set without play. Double deck calls that a board set."""
    is_out_of_reach = (rules.throw_in != 0) & (narrow(meld + rules.all_counters) < bid)
    return is_out_of_reach | (meld < rules.meld_to_play)


@inline
def is_made(bid: int, total: int) -> bool:
    return total >= bid


@inline
def bidding_score(bid: int, total: int) -> int:
    return pick(is_made(bid, total), total, -bid)


@inline
def set_award(bid: int, made: bool, rules: Rules) -> int:
    """What the defenders score for a set, beyond their own total."""
    return only_if((rules.set_to_defenders != 0) & (not made), bid)


@inline
def match_outcome(
    ns: int, ew: int, bidding_side: int, made: bool, hands: Long, rules: Rules
) -> int:
    """How a match stands with these totals, after `hands` hands. `made` is of the last one."""
    may_all_win = rules.must_bid_to_win == 0
    ns_out = (ns >= rules.target) & (may_all_win | made & (bidding_side == NS))
    ew_out = (ew >= rules.target) & (may_all_win | made & (bidding_side == EW))
    higher = pick(ns == ew, NO_WINNER, pick(ns > ew, NS, EW))
    of_both = pick((rules.higher_wins != 0) & (ns != ew), higher, bidding_side)
    winner = pick(ns_out & ew_out, of_both, pick(ns_out, NS, EW))
    unfinished = pick(hands >= MAX_MATCH_HANDS, NO_WINNER, UNDECIDED)
    is_last = (rules.match_hands != 0) & (hands >= rules.match_hands)
    return pick(is_last, higher, pick(ns_out | ew_out, winner, unfinished))
