"""Counting what happened, in integers that add across chunks.

A kernel counts into a fixed record. `named` turns that into the form that a run stores, keyed
like `sets/trump/H`, in which a missing key means zero.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import Annotated

import numpy as np

from pinochle_sim._base.intervals import ByMatch
from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    SeatRows,
    cards_at,
    cards_of_seat,
    of_partnership,
    of_seat,
    of_side,
)
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._jit.bits import as_index, narrow, only_if, pick
from pinochle_sim._jit.compile import Long, Word, inline, kernel
from pinochle_sim._jit.random import low_word
from pinochle_sim._jit.structs import Array, Ints, Struct, Structs
from pinochle_sim._rules.auction import position_of
from pinochle_sim._rules.cards import ACES, length, nth_suit, rank_length
from pinochle_sim._rules.decks import SINGLE, Deck
from pinochle_sim._rules.meld import find_meld, kinds_held, meld_bits
from pinochle_sim._rules.options import MAX_BID_EVER, MAX_MATCH_HANDS, Rules
from pinochle_sim._rules.scoring import UNDECIDED, is_on_board
from pinochle_sim._rules.seats import (
    EW,
    NS,
    SEATS,
    SIDE_NAMES,
    left_of,
    partner_of,
    right_of,
    side_of,
)
from pinochle_sim._rules.text.notation import SUIT_LETTERS

Tallies = Counter[str]

# The ways of cutting contracts, each with the names of its levels.
CUTS: dict[str, Callable[[int], str]] = {
    "all": lambda _: "all",
    "side": SIDE_NAMES.__getitem__,
    "stuck": ("false", "true").__getitem__,
    "position": str,
    "trump": tuple(SUIT_LETTERS).__getitem__,
    "trump_length": str,
    "aces": str,
    "counters_needed": str,
    "bid": str,
}
NO_LEVEL, NEED_TRUMP = "none", ("trump", "trump_length", "counters_needed")
"""In these cuts, a contract with no trump has that level."""
STAGES = ("dealt", "shown")
ROLES = ("bidder", "partner", "defender")
OUTCOMES = (*SIDE_NAMES, "none")
EVENTS = ("stuck", "passed_out", "thrown_in", "no_trump")
_MEASURES = ("score/NS", "score/EW", "margin", "meld/bidders", "meld/defenders", "counters/bidders")

_CUT_COUNT, _MEASURE_COUNT, _MELD_BITS = len(CUTS), len(_MEASURES), 32
_ALL, _SIDE, _STUCK, _POSITION, _TRUMP, _TRUMP_LENGTH, _ACES, _NEEDED, _BID = range(_CUT_COUNT)
_SCORE_NS, _SCORE_EW, _MARGIN, _BIDDERS_MELD, _DEFENDERS_MELD, _COUNTERS = range(_MEASURE_COUNT)
_BYTE, _TEN = 8, SINGLE.counter
_LEVELS, _UNCOUNTED = MAX_BID_EVER // _TEN + 1, -1
_MEANS = (*_MEASURES, "bid", *EVENTS)
_MEAN_COUNT = len(_MEANS)
_MEAN_BID, _IS_STUCK, _PASSED_OUT, _THROWN_IN, _NO_TRUMP = range(_MEASURE_COUNT, _MEAN_COUNT)
_DEALT, _SHOWN = range(len(STAGES))
_BIDDER, _PARTNER, _DEFENDER, _BOTH_DEFENDERS = range(4)


class Counts(Struct):
    contracts: Annotated[Ints, (len(CUTS), _LEVELS, 2), "int64"]
    """By cut, level and whether the contract was made. A bid's level is in counters."""
    melds: Annotated[Ints, (len(STAGES), len(ROLES) + 1, _MELD_BITS), "int64"]
    sums: Annotated[Ints, len(_MEASURES), "int64"]
    squares: Annotated[Ints, len(_MEASURES), "int64"]
    outcomes: Annotated[Ints, len(OUTCOMES), "int64"]
    match_squares: Long
    passed_out: Long
    thrown_in: Long
    no_trump: Long
    by_match: Annotated[Ints, (len(CUTS) + 1, _LEVELS, len(ByMatch._fields)), "int64"]
    """For the sets by cut and level, and then in one more row for each of `_MEANS`."""


class Scratch(Struct):
    """Rows that are worked out in vectors before they are counted."""

    levels: Annotated[Ints, (len(CUTS), LANES)]
    measures: Annotated[Ints, (len(_MEASURES), LANES)]
    dealt_kinds: SeatRows
    role_kinds: SeatRows

    # Each lane's match so far, which outlasts a block.
    past_levels: Annotated[Ints, (MAX_MATCH_HANDS, len(CUTS), LANES), "int16"]
    past_sets: Annotated[Ints, (MAX_MATCH_HANDS, LANES), "int16"]
    totals: Annotated[Ints, (_MEAN_COUNT, LANES)]
    hands: Annotated[Ints, (_MEAN_COUNT, LANES)]
    # One cut of a match that has just ended.
    sets_at: Annotated[Ints, _LEVELS]
    contracts_at: Annotated[Ints, _LEVELS]


@inline
def out_of_reach(rules: Rules) -> int:
    """The one level of `counters_needed` for every contract that cannot be made."""
    return rules.all_counters + rules.counter


@inline
def _in_counters(points: Word, rules: Rules) -> int:
    return pick(rules.counter == _TEN, points // low_word(_TEN), points)


@inline
def _describe(sheet: Scoresheet, rules: Rules, scratch: Scratch, lane: Lane) -> None:
    """Fill in a hand's level for each of `CUTS`, and its value for each of `_MEASURES`."""
    bid, bidder, levels = sheet.bid[lane], sheet.bidder[lane], scratch.levels
    dealt = cards_of_seat(sheet.dealt, bidder, lane)
    meld = of_partnership(sheet.meld, bidder, lane)
    is_dead = (bid - meld > rules.all_counters) | (not is_on_board(meld, rules))
    levels[_SIDE, lane] = side_of(bidder)
    levels[_STUCK, lane] = sheet.stuck[lane]
    levels[_POSITION, lane] = position_of(bidder, sheet.dealer[lane])
    levels[_TRUMP, lane] = sheet.trump[lane]
    levels[_TRUMP_LENGTH, lane] = length(dealt, nth_suit(sheet.trump[lane]))
    levels[_ACES, lane] = rank_length(dealt, ACES)
    levels[_NEEDED, lane] = pick(is_dead, out_of_reach(rules), max(bid - meld, 0))
    levels[_BID, lane] = _in_counters(bid, rules)

    ns, ew, measures = sheet.score[NS, lane], sheet.score[EW, lane], scratch.measures
    measures[_SCORE_NS, lane], measures[_SCORE_EW, lane] = ns, ew
    measures[_MARGIN, lane] = ns - ew
    has_trump = sheet.has_trump[lane] != 0
    measures[_BIDDERS_MELD, lane] = only_if(has_trump, meld)
    measures[_DEFENDERS_MELD, lane] = only_if(
        has_trump, of_partnership(sheet.meld, left_of(bidder), lane)
    )
    counters = of_side(sheet.counters, side_of(bidder), lane)
    measures[_COUNTERS, lane] = only_if(sheet.played[lane] != 0, counters)


@inline
def _count_results(sheet: Scoresheet, scratch: Scratch, counts: Counts) -> None:
    for lane in range(LANES):
        if sheet.live[lane] and not sheet.bid[lane]:
            counts.passed_out += 1
        elif sheet.live[lane] and not sheet.has_trump[lane]:
            counts.thrown_in += 1
            counts.no_trump += 1
            for cut in range(_CUT_COUNT):
                level = as_index(scratch.levels[cut, lane])
                counts.contracts[cut, level, 0] += cut not in (_TRUMP, _TRUMP_LENGTH, _NEEDED)
        elif sheet.live[lane]:
            counts.thrown_in += not sheet.played[lane]
            made = as_index(sheet.made[lane])
            for cut in range(_CUT_COUNT):
                counts.contracts[cut, as_index(scratch.levels[cut, lane]), made] += 1
    for measure in range(_MEASURE_COUNT):
        total = squares = 0
        for lane in range(LANES):
            value = only_if(sheet.live[lane] != 0, scratch.measures[measure, lane])
            total, squares = total + value, squares + value * value
        counts.sums[measure] += total
        counts.squares[measure] += squares


@inline
def _one_in_each_byte(kinds: int, first: int) -> int:
    return kinds >> (first & 7) & 0x01010101


@inline
def _count_kinds(kinds: SeatRows, counts: Counts, stage: int) -> None:
    """Count rows of meld kinds that are in the order bidder, partner, defender, defender."""
    # Each byte of a sum counts another kind, which it can since a block has under 256 lanes.
    for first in range(_BYTE):
        bidders = partners = left = right = both = narrow(0)
        for lane in range(LANES):
            bidders = narrow(bidders + _one_in_each_byte(kinds[0, lane], first))
            partners = narrow(partners + _one_in_each_byte(kinds[1, lane], first))
            left = narrow(left + _one_in_each_byte(kinds[2, lane], first))
            right = narrow(right + _one_in_each_byte(kinds[3, lane], first))
            both = narrow(both + _one_in_each_byte(kinds[2, lane] & kinds[3, lane], first))
        for meld in range(first, _MELD_BITS, _BYTE):
            shift = meld - first
            counts.melds[stage, _BIDDER, meld] += bidders >> shift & 0xFF
            counts.melds[stage, _PARTNER, meld] += partners >> shift & 0xFF
            counts.melds[stage, _DEFENDER, meld] += (left >> shift & 0xFF) + (right >> shift & 0xFF)
            counts.melds[stage, _BOTH_DEFENDERS, meld] += both >> shift & 0xFF


@inline
def _sort_by_role(sheet: Scoresheet, kinds: SeatRows, by_role: SeatRows, lane: Lane) -> None:
    bidder, live = sheet.bidder[lane], (sheet.live[lane] != 0) & (sheet.has_trump[lane] != 0)
    by_role[0, lane] = only_if(live, of_seat(kinds, bidder, lane))
    by_role[1, lane] = only_if(live, of_seat(kinds, partner_of(bidder), lane))
    by_role[2, lane] = only_if(live, of_seat(kinds, left_of(bidder), lane))
    by_role[3, lane] = only_if(live, of_seat(kinds, right_of(bidder), lane))


@kernel
def tally_block(sheet: Scoresheet, rules: Rules, scratch: Scratch, counts: Counts) -> None:
    for lane in range(LANES):
        _describe(sheet, rules, scratch, lane)
    _count_results(sheet, scratch, counts)

    for seat in range(SEATS):
        for lane in range(LANES):
            dealt, trump = cards_at(sheet.dealt, seat, lane), nth_suit(sheet.trump[lane])
            scratch.dealt_kinds[seat, lane] = kinds_held(find_meld(dealt, trump, rules))
    for lane in range(LANES):
        _sort_by_role(sheet, scratch.dealt_kinds, scratch.role_kinds, lane)
    _count_kinds(scratch.role_kinds, counts, _DEALT)
    for lane in range(LANES):
        _sort_by_role(sheet, sheet.meld_kinds, scratch.role_kinds, lane)
    _count_kinds(scratch.role_kinds, counts, _SHOWN)


@inline
def _note_hand(sheet: Scoresheet, scratch: Scratch, lane: Lane) -> None:
    """Add a hand that has been described to its match."""
    hand, has_bid, has_trump = sheet.hand[lane], sheet.bid[lane] != 0, sheet.has_trump[lane] != 0
    scratch.past_sets[hand, lane] = not sheet.made[lane]
    for cut in range(_CUT_COUNT):
        has_level = has_bid & (has_trump | (cut not in (_TRUMP, _TRUMP_LENGTH, _NEEDED)))
        scratch.past_levels[hand, cut, lane] = pick(
            has_level, scratch.levels[cut, lane], _UNCOUNTED
        )
    for measure in range(_MEASURE_COUNT):
        scratch.totals[measure, lane] += scratch.measures[measure, lane]
    has_meld, is_played = has_bid & has_trump, has_bid & (sheet.played[lane] != 0)
    scratch.totals[_MEAN_BID, lane] += sheet.bid[lane]
    scratch.totals[_IS_STUCK, lane] += has_bid & (sheet.stuck[lane] != 0)
    scratch.totals[_PASSED_OUT, lane] += not has_bid
    scratch.totals[_THROWN_IN, lane] += has_meld & (not is_played)
    scratch.totals[_NO_TRUMP, lane] += has_bid & (not has_trump)
    for mean in (_SCORE_NS, _SCORE_EW, _MARGIN, _IS_STUCK, _PASSED_OUT):
        scratch.hands[mean, lane] += 1
    for mean in (_MEAN_BID, _THROWN_IN, _NO_TRUMP):
        scratch.hands[mean, lane] += has_bid
    for mean in (_BIDDERS_MELD, _DEFENDERS_MELD):
        scratch.hands[mean, lane] += has_meld
    scratch.hands[_COUNTERS, lane] += is_played


@inline
def _add_match(counts: Counts, row: int, level: int, x: Long, y: Long) -> None:
    counts.by_match[row, level, 0] += y > 0
    counts.by_match[row, level, 1] += x * x
    counts.by_match[row, level, 2] += x * y
    counts.by_match[row, level, 3] += y * y


@inline
def _end_match(scratch: Scratch, counts: Counts, lane: Lane, length: int) -> None:
    for mean in range(_MEAN_COUNT):
        _add_match(counts, _CUT_COUNT, mean, scratch.totals[mean, lane], scratch.hands[mean, lane])
        scratch.totals[mean, lane] = scratch.hands[mean, lane] = 0
    for cut in range(_CUT_COUNT):
        for hand in range(length):
            level = scratch.past_levels[hand, cut, lane]
            if level != _UNCOUNTED:
                scratch.sets_at[level] += scratch.past_sets[hand, lane]
                scratch.contracts_at[level] += 1
        for hand in range(length):  # A level that comes again has been emptied, and adds nothing.
            level = scratch.past_levels[hand, cut, lane]
            if level != _UNCOUNTED:
                _add_match(counts, cut, level, scratch.sets_at[level], scratch.contracts_at[level])
                scratch.sets_at[level] = scratch.contracts_at[level] = 0


@kernel
def tally(
    sheets: Structs[Scoresheet], rules: Rules, scratch: Scratch, counts: Counts, matches: bool
) -> None:
    for block in range(len(sheets)):
        sheet = sheets[block]
        tally_block(sheet, rules, scratch, counts)
        for lane in range(LANES if matches else 0):
            if sheet.live[lane]:
                _note_hand(sheet, scratch, lane)
            if sheet.live[lane] and sheet.outcome[lane] != UNDECIDED:
                counts.outcomes[sheet.outcome[lane]] += 1
                counts.match_squares += (sheet.hand[lane] + 1) ** 2
                _end_match(scratch, counts, lane, sheet.hand[lane] + 1)


def named(counts: Counts, deck: Deck) -> Tallies:
    return Counter({key: int(count) for key, count in _entries(counts, deck) if count})


def _entries(counts: Counts, deck: Deck) -> Iterator[tuple[str, int]]:
    def by_match(name: str, sums: Array) -> Iterator[tuple[str, int]]:
        fields = zip(ByMatch._fields, sums.tolist(), strict=True)
        return ((f"by_match/{name}/{field}", total) for field, total in fields if total)

    *cuts, means = np.asarray(counts.by_match)
    for by, contracts, matches in zip(CUTS, np.asarray(counts.contracts), cuts, strict=True):
        for level in np.flatnonzero(contracts[:, 0] | contracts[:, 1]).tolist():
            name = CUTS[by](level * deck.counter if by == "bid" else level)
            sets, made = contracts[level].tolist()
            yield f"contracts/{by}/{name}", sets + made
            yield f"sets/{by}/{name}", sets
            yield from by_match(f"sets/{by}/{name}", matches[level])
    for mean, sums in zip(_MEANS, means, strict=False):
        yield from by_match(mean, sums)
    melds, roles = np.asarray(counts.melds), (*ROLES, "both_defenders")
    for meld, place in meld_bits(deck).items():
        for (stage, role), count in np.ndenumerate(melds[..., place]):
            yield f"melds/{meld}/{STAGES[stage]}/{roles[role]}", count
    for index, measure in enumerate(_MEASURES):
        yield f"sum/{measure}", counts.sums[index]
        yield f"squares/{measure}", counts.squares[index]
    for index, outcome in enumerate(OUTCOMES):
        yield f"matches/{outcome}", counts.outcomes[index]
    yield "squares/match_hands", counts.match_squares
    yield "passed_out", counts.passed_out
    yield "thrown_in", counts.thrown_in
    for kind, by in product(("contracts", "sets"), NEED_TRUMP):
        yield f"{kind}/{by}/{NO_LEVEL}", counts.no_trump
