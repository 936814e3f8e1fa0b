"""The quick part of the model, which a bot runs at every call: is a bid better than a pass?

All of the model counts in tenths of a counter, so it takes `Options.rules_in_tenths`.
"""

from typing import Annotated

from pinochle_sim._engine.lanes import LANES, Lane, Row
from pinochle_sim._hands.bid_state import (
    ME,
    PARTNER,
    BidState,
    BidStates,
    hand_of,
    is_left_with_meld_bid,
    is_partners_alone,
    state_at,
    would_lose_match,
)
from pinochle_sim._jit.bits import clip, has_bit, narrow, only_if, overwrite
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.auction import legal_trumps
from pinochle_sim._rules.cards import SUITS, Suit, if_among, nth_suit
from pinochle_sim._rules.options import Rules
from pinochle_sim._search.bid_model.features import (
    MELD_IN_HAND,
    Worth,
    describe_calls,
    describe_hands,
)
from pinochle_sim._search.bid_model.network import NumberNetwork, run
from pinochle_sim._search.network import Pairs, Signals

ENDGAME = 1000
"""The score matters once either side is nearer than this to the target."""
MATCH_POINTS = 2000
"""There, a gain is in the chance of winning the match, with a match worth so many points."""
LEAST_GAIN = 10
"""A bid must gain this much. Many that gain less are only noise, and would mislead partner."""
MOST_FORGONE = 30
"""Well under a hand's total, a bid is made unless it loses this much and partner is still in."""
FAR = 300
"""Too few hands are this far over the price to teach the networks, and those always bid."""
SACRIFICE = 150
"""How much further over its total a hand may go, to keep the other side from going out.

It may go as far to take partner off a meld bid.
"""
MOST_KNOTS = 30

_LEAST_LEAD = -800
_LEAST_MERIT = -(2**31)


class Networks(Struct):
    worth: NumberNetwork
    gain: NumberNetwork
    endgame: NumberNetwork
    outcome: NumberNetwork
    reads_jumps: int
    usually_under: int
    never_over: int
    knot_count: int
    knots: Annotated[Ints, MOST_KNOTS]
    """The amounts over the meld in hand for which `outcome` gives the odds."""


class Workspace(Struct):
    """Room for the networks to work in, and what they find. No two threads may share one."""

    boldness: int
    """Added to every hand's worth."""
    signals: Signals
    pairs: Pairs
    worth: Worth
    meld: Row
    """That in hand, with any that partner has shown."""
    trump: Row
    merit: Row
    packed_worth: Row
    """These three are of the best suit so far."""
    gain: Row
    safe_knots: Row
    """How many of the knots after the first are safe to bid."""


@inline
def packed(total: int, declaring: int, defending: int) -> int:
    """A worth in a bot's note: 12 bits of total, and 10 and 9 of the leads in steps of two."""
    declaring = clip((declaring - _LEAST_LEAD) >> 1, 0, 2**10 - 1)
    defending = clip((defending - _LEAST_LEAD) >> 1, 0, 2**9 - 1)
    return clip(total, 1, 2**12 - 1) << 19 | declaring << 9 | defending


@inline
def set_worth(workspace: Workspace, lane: Lane, note: int) -> None:
    workspace.worth.total[lane] = (note >> 19) + workspace.boldness
    workspace.worth.declaring[lane] = 2 * (note >> 9 & 2**10 - 1) + _LEAST_LEAD + workspace.boldness
    workspace.worth.defending[lane] = 2 * (note & 2**9 - 1) + _LEAST_LEAD


@kernel
def appraise(
    networks: Networks, states: BidStates, trump: Suit, rules: Rules, workspace: Workspace
) -> None:
    """Leave each hand's total and its two leads, under one trump, in the first signals."""
    rows = workspace.signals.rows
    describe_hands(states, trump, rules, workspace.signals)
    for lane in range(LANES):
        workspace.meld[lane] = rows[MELD_IN_HAND, lane]
    run(networks.worth, workspace.signals, workspace.pairs)
    for lane in range(LANES):
        rows[0, lane] += workspace.meld[lane]
        rows[1, lane] += workspace.meld[lane]


@inline
def merit_of(total: int, declaring: int) -> int:
    """What suits are compared by. A weak hand loses about as much in any, so its total decides."""
    return 3 * total + declaring


@kernel
def choose_trump(networks: Networks, states: BidStates, rules: Rules, workspace: Workspace) -> None:
    """Find the suit of most merit for each hand, and its packed worth."""
    rows = workspace.signals.rows
    for lane in range(LANES):
        workspace.merit[lane] = _LEAST_MERIT
    for number in range(len(SUITS)):
        trump = nth_suit(number)
        appraise(networks, states, trump, rules, workspace)
        for lane in range(LANES):
            suits = legal_trumps(hand_of(state_at(states, lane)), rules)
            merit = if_among(suits, trump, merit_of(rows[0, lane], rows[1, lane]))
            better = merit > workspace.merit[lane]
            worth = packed(rows[0, lane], rows[1, lane], rows[2, lane])
            workspace.merit[lane] = overwrite(better, merit, workspace.merit[lane])
            workspace.trump[lane] = overwrite(better, trump, workspace.trump[lane])
            workspace.packed_worth[lane] = overwrite(better, worth, workspace.packed_worth[lane])


@inline
def is_worth_a_bid(networks: Networks, state: BidState, total: int, gain: int) -> bool:
    """The gain decides, but a good hand stays in on a close call, and a poor one never bluffs."""
    price = state.price
    last_hope = has_bit(state.passed, PARTNER) & (state.holder != ME) & (not in_endgame(state))
    costs_little = (gain > -MOST_FORGONE) | last_hope
    too_good_to_drop = (price <= total - networks.usually_under) & costs_little
    wanted = (gain >= LEAST_GAIN) | too_good_to_drop | (total > price + FAR)
    is_urgent = would_lose_match(state) | is_left_with_meld_bid(state)
    most = total + networks.never_over + only_if(is_urgent, SACRIFICE)
    return wanted & (price <= most) & (not is_partners_alone(state))


@inline
def in_endgame(state: BidState) -> bool:
    return min(state.our_need, state.their_need) < ENDGAME


@kernel
def weigh_calls(networks: Networks, states: BidStates, workspace: Workspace) -> None:
    """Find what the lowest bid gains over a pass, for hands of the workspace's worth."""
    endgames = narrow(0)
    for lane in range(LANES):
        endgames = narrow(endgames + only_if(in_endgame(state_at(states, lane)), 1))
    if endgames < LANES:
        describe_calls(states, workspace.worth, workspace.signals)
        run(networks.gain, workspace.signals, workspace.pairs)
        for lane in range(LANES):
            workspace.gain[lane] = workspace.signals.rows[0, lane]
    if endgames > 0:
        describe_calls(states, workspace.worth, workspace.signals)
        run(networks.endgame, workspace.signals, workspace.pairs)
        for lane in range(LANES):
            workspace.gain[lane] = overwrite(
                in_endgame(state_at(states, lane)),
                workspace.signals.rows[0, lane],
                workspace.gain[lane],
            )
