"""Everything that the model says of a bid state, for each trump."""

import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np

from pinochle_sim._engine.lanes import LANES, Lane, Row
from pinochle_sim._hands.bid_state import (
    BidState,
    BidStates,
    as_heard,
    hand_of,
    in_blocks,
    is_left_with_meld_bid,
    is_partners_alone,
    is_stuck,
    pushed_to,
    set_state,
    state_at,
)
from pinochle_sim._jit.bits import clip, either, narrow, only_if, overlap, overwrite, pick
from pinochle_sim._jit.compile import Index, inline, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct, Structs
from pinochle_sim._rules.auction import bid_after, legal_trumps, whole_steps
from pinochle_sim._rules.cards import ALL_FACES, SUITS, best_of, nth_suit, suit_number
from pinochle_sim._rules.options import Rules
from pinochle_sim._search.bid_model.bounds import most_meld, most_total
from pinochle_sim._search.bid_model.decide import (
    FAR,
    MOST_KNOTS,
    SACRIFICE,
    Networks,
    Workspace,
    appraise,
    in_endgame,
    is_worth_a_bid,
    merit_of,
    packed,
    set_worth,
    weigh_calls,
)
from pinochle_sim._search.bid_model.features import describe_auctions, describe_hands
from pinochle_sim._search.bid_model.limits import Limits, SuitRows, correct_limits
from pinochle_sim._search.bid_model.network import run

ONE = 256
"""The networks give points as they are, and log-odds in 256ths."""
SAFE_CHANCE = 0.9
SAFE_ODDS = math.ceil(ONE * math.log(SAFE_CHANCE / (1 - SAFE_CHANCE)))
SUREST = 9 * ONE
_CERTAIN = 12 * ONE
"""It rounds to 0 or 1. But a player can throw a sure contract away, and an audit must bear that."""
MELD_OUTPUT, COUNTERS_OUTPUT, FIRST_ODDS = range(3)

_BLOCKS_AT_ONCE = 16


class Odds(Struct):
    known_meld: SuitRows
    """That in hand, with any that partner has shown. The knots are amounts over this."""
    at_knots: Annotated[Ints, (len(SUITS), MOST_KNOTS, LANES)]
    """The log-odds of making each knot."""
    least: SuitRows
    most: SuitRows
    """What is sure to be made, and all that can be."""


class Estimates(Struct):
    limits: Limits
    meld: SuitRows
    counters: SuitRows
    merit: SuitRows
    gain: SuitRows
    safe_bid: SuitRows
    """0 if there is none."""
    odds: Odds


class LimitSearch(Struct):
    """For finding a limit: a price that is worth bidding, and one that is not."""

    worth_it: Row
    too_high: Row
    states: BidStates


@kernel
def _predict_outcomes(
    networks: Networks, suit: Index, rules: Rules, workspace: Workspace, found: Estimates
) -> None:
    rows, at_knots, all_meld = workspace.signals.rows, found.odds.at_knots, most_meld(rules)
    for lane in range(LANES):
        found.odds.known_meld[suit, lane] = workspace.meld[lane]
        found.meld[suit, lane] = min(
            workspace.meld[lane] + max(rows[MELD_OUTPUT, lane], 0), all_meld
        )
        found.counters[suit, lane] = clip(rows[COUNTERS_OUTPUT, lane], 0, rules.all_counters)
        found.limits.total[suit, lane] = found.meld[suit, lane] + found.counters[suit, lane]
        at_knots[suit, 0, lane] = clip(rows[FIRST_ODDS, lane], -SUREST, SUREST)
        workspace.safe_knots[lane] = 0
    for knot in range(1, networks.knot_count):
        for lane in range(LANES):  # No chance may rise with the bid.
            odds = max(rows[FIRST_ODDS + knot, lane], -SUREST)
            at_knots[suit, knot, lane] = min(odds, at_knots[suit, knot - 1, lane])
            workspace.safe_knots[lane] += only_if(at_knots[suit, knot, lane] >= SAFE_ODDS, 1)
    for lane in range(LANES):
        found.safe_bid[suit, lane] = _safe_total(
            networks, found, suit, workspace.safe_knots[lane], lane
        )


@inline
def _safe_total(networks: Networks, found: Estimates, suit: Index, knot: int, lane: Lane) -> int:
    at_knots = found.odds.at_knots
    odds, over_meld = at_knots[suit, knot, lane], networks.knots[knot]
    if odds < SAFE_ODDS:
        return 0
    if knot < networks.knot_count - 1:
        width = networks.knots[knot + 1] - over_meld
        over_meld += (odds - SAFE_ODDS) * width // (odds - at_knots[suit, knot + 1, lane])
    return found.odds.known_meld[suit, lane] + over_meld


@kernel
def _keep_in_bounds(states: BidStates, rules: Rules, found: Estimates) -> None:
    """Expect no less than is sure, and call no bid safe that cannot be made."""
    said, most_of_any = found.limits, most_total(rules)
    for suit in range(len(SUITS)):
        for lane in range(LANES):
            suits = legal_trumps(hand_of(state_at(states, lane)), rules)
            most = only_if(overlap(suits, nth_suit(suit)), most_of_any)
            sure, meld = said.sure[suit, lane], said.meld_in_hand[suit, lane]
            found.odds.least[suit, lane], found.odds.most[suit, lane] = sure, most
            found.counters[suit, lane] = max(found.counters[suit, lane], sure - meld)
            said.total[suit, lane] = found.meld[suit, lane] + found.counters[suit, lane]
            safe = whole_steps(clip(found.safe_bid[suit, lane], sure, most), rules)
            found.safe_bid[suit, lane] = only_if(safe >= state_at(states, lane).price, safe)


@inline
def _halfway(search: LimitSearch, lane: Lane, rules: Rules) -> int:
    """A bid between the two while there is one, and then the lower."""
    low, high = search.worth_it[lane], search.too_high[lane]
    halfway = max(whole_steps(narrow(low + high) >> 1, rules), bid_after(low, rules))
    return pick(halfway < high, halfway, low)


@kernel
def _find_limits(
    networks: Networks, states: BidStates, rules: Rules, workspace: Workspace, search: LimitSearch
) -> None:
    """Halve the range of prices until the highest that is worth a bid is found."""
    for lane in range(LANES):
        state, total = state_at(states, lane), workspace.worth.total[lane]
        price, worth_it = (
            state.price,
            is_worth_a_bid(networks, state, total, workspace.gain[lane]),
        )
        furthest = narrow(total + networks.never_over)
        furthest += only_if(state.their_need < furthest + SACRIFICE, SACRIFICE)
        furthest = max(furthest, only_if(is_left_with_meld_bid(state), price))
        highest = min(whole_steps(max(furthest, 0), rules), rules.max_bid)
        bids = worth_it & (price <= highest) & (not is_stuck(state))
        surely = whole_steps(max(total - networks.usually_under, 0), rules)
        lowest = clip(only_if(not in_endgame(state), surely), price, highest)
        search.worth_it[lane] = pick(is_stuck(state), price, only_if(bids, lowest))
        search.too_high[lane] = bid_after(pick(bids, highest, search.worth_it[lane]), rules)
    while True:
        still_open = narrow(0)
        for lane in range(LANES):
            price = _halfway(search, lane, rules)
            still_open = narrow(still_open | price - search.worth_it[lane])
            set_state(search.states, lane, pushed_to(state_at(states, lane), price, rules))
        if not still_open:
            return
        weigh_calls(networks, search.states, workspace)
        for lane in range(LANES):
            price, state = _halfway(search, lane, rules), state_at(search.states, lane)
            gains = is_worth_a_bid(
                networks, state, workspace.worth.total[lane], workspace.gain[lane]
            )
            gains |= price == search.worth_it[lane]
            search.worth_it[lane] = overwrite(gains, price, search.worth_it[lane])
            search.too_high[lane] = overwrite(not gains, price, search.too_high[lane])


@inline
def has_gain(state: BidState, suit: int, rules: Rules) -> bool:
    """Whether the networks have a bid in this suit to weigh against a pass."""
    may_name = overlap(legal_trumps(hand_of(state), rules), nth_suit(suit))
    return may_name and not is_stuck(state) and not is_partners_alone(state)


@kernel
def find_gains(
    networks: Networks,
    states: BidStates,
    suit: Index,
    rules: Rules,
    workspace: Workspace,
    found: Estimates,
) -> None:
    """Find the suit's merit, and what the least bid gains. The worth stays in the workspace."""
    rows = workspace.signals.rows
    appraise(networks, states, nth_suit(suit), rules, workspace)
    for lane in range(LANES):
        found.merit[suit, lane] = merit_of(rows[0, lane], rows[1, lane])
        set_worth(workspace, lane, packed(rows[0, lane], rows[1, lane], rows[2, lane]))
        found.gain[suit, lane] = rows[1, lane] - rows[2, lane]
    weigh_calls(networks, states, workspace)
    for lane in range(LANES):
        state = state_at(states, lane)
        taught = (workspace.worth.total[lane] <= state.price + FAR) | in_endgame(state)
        found.gain[suit, lane] = overwrite(taught, workspace.gain[lane], found.gain[suit, lane])


@inline
def estimate_block(
    networks: Networks,
    states: BidStates,
    rules: Rules,
    workspace: Workspace,
    search: LimitSearch,
    found: Estimates,
) -> None:
    for suit in range(len(SUITS)):
        find_gains(networks, states, suit, rules, workspace, found)
        _find_limits(networks, states, rules, workspace, search)
        for lane in range(LANES):
            found.limits.limit[suit, lane] = search.worth_it[lane]
            shown = state_at(states, lane).partners_help
            found.limits.meld_in_hand[suit, lane] = workspace.meld[lane] - shown
        # A network overwrites its inputs, so they are worked out again.
        describe_hands(states, nth_suit(suit), rules, workspace.signals)
        describe_auctions(states, workspace.signals)
        run(networks.outcome, workspace.signals, workspace.pairs)
        _predict_outcomes(networks, suit, rules, workspace, found)
    for lane in range(LANES):
        merit = found.merit
        suits = either(legal_trumps(hand_of(state_at(states, lane)), rules), ALL_FACES)
        best = best_of(suits, merit[0, lane], merit[1, lane], merit[2, lane], merit[3, lane])
        found.limits.trump[lane] = suit_number(best[0])
    correct_limits(states, rules, found.limits)
    _keep_in_bounds(states, rules, found)


@kernel
def _estimate_blocks(
    networks: Networks,
    states: Structs[BidStates],
    rules: Rules,
    workspace: Workspace,
    search: LimitSearch,
    found: Structs[Estimates],
) -> None:
    for block in range(len(states)):
        estimate_block(networks, states[block], rules, workspace, search, found[block])


def estimate(
    networks: Networks, states: Array, rules: Rules, boldness: int = 0
) -> Iterator[tuple[slice, Array]]:
    """Slices of a matrix of states, each with its `Estimates`. Each batch overwrites the last."""
    count, at_once = states.shape[1], _BLOCKS_AT_ONCE * LANES
    workspace, search = Workspace.new(boldness=boldness), LimitSearch.new()
    found = Estimates.array(min(_BLOCKS_AT_ONCE, -(-count // LANES)))
    for start in range(0, count, at_once):
        cases = slice(start, min(start + at_once, count))
        blocks = in_blocks(as_heard(states[:, cases], networks.reads_jumps), BidStates)
        _estimate_blocks(networks, blocks, rules, workspace, search, found)
        yield cases, found[: len(blocks)]


def by_case(found: Array, name: str, cases: slice) -> Array:
    """One field of a batch, with the bid states along its first axis."""
    rows: Array = np.moveaxis(found[name], -1, 1).copy()
    return rows.reshape(-1, *rows.shape[2:])[: cases.stop - cases.start]


@inline
def log_odds_of(networks: Networks, odds: Odds, suit: Index, lane: Lane, bid: int) -> int:
    """Those of making a bid. They run straight from one knot to the next."""
    knots, last = networks.knots, networks.knot_count - 1
    over_meld = max(bid - odds.known_meld[suit, lane], knots[0])
    if bid <= odds.least[suit, lane]:
        return _CERTAIN
    if bid > odds.most[suit, lane]:
        return -_CERTAIN
    if over_meld > knots[last]:
        return -SUREST
    knot = 0
    while knots[knot + 1] < over_meld:
        knot += 1
    below, above = odds.at_knots[suit, knot, lane], odds.at_knots[suit, knot + 1, lane]
    return below + (above - below) * (over_meld - knots[knot]) // (knots[knot + 1] - knots[knot])


@kernel
def _look_up_odds(
    networks: Networks,
    found: Structs[Estimates],
    cases: Structs[int],
    suits: Structs[int],
    bids: Structs[int],
) -> None:
    """Replace each bid with its log-odds."""
    for at in range(len(bids)):
        odds = found[cases[at] // LANES].odds
        bids[at] = log_odds_of(networks, odds, suits[at], cases[at] % LANES, bids[at])


def chances(networks: Networks, found: Array, suits: Array | int, bids: Array) -> Array:
    """The chance of making a bid, for each state of a batch's `Estimates`, along the last axis."""
    asked = np.broadcast_arrays(np.arange(bids.shape[-1]), suits, bids.clip(max=2**30))
    cases, each_suit, odds = (np.array(each, np.int32, order="C").ravel() for each in asked)
    _look_up_odds(networks, found, cases, each_suit, odds)
    return logistic(odds.reshape(asked[0].shape) / ONE)


def logistic(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-log_odds)))
