"""Correcting an estimator's limits for advice. A model's and a formula's are corrected alike."""

from typing import Annotated

from pinochle_sim._engine.lanes import LANES, Lane, Row, of_seat
from pinochle_sim._hands.bid_state import (
    OPPONENTS,
    BidState,
    BidStates,
    hand_of,
    is_partners_alone,
    is_stuck,
    state_at,
)
from pinochle_sim._jit.bits import has_bit, narrow, only_if, overlap, overwrite, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.auction import legal_trumps, whole_steps
from pinochle_sim._rules.cards import SUITS, nth_suit
from pinochle_sim._rules.options import Rules
from pinochle_sim._search.bid_model.bounds import most_total, sure_total

# Found by playing hands out both ways. `python -m benchmarks advice` checks them on other deals.
OVER_PARTNER = 60
"""To take the contract from partner, a hand must be worth this much more than the bid."""
LEAST_OVER_PARTNER, FOR_EACH_CARD_PASSED = 250, 30
"""And however low the bid, it must be worth so much, since partner may have far more in hand."""
LEAST_IN_DOUBLE_DECK = 1200
"""There it takes a double run, since no other suit is worth much more than partner's."""
LESS_IF_SURE = 30
"""So much less will do if the bid cannot be set."""

SuitRows = Annotated[Ints, (len(SUITS), LANES)]


class Limits(Struct):
    trump: Row
    """The number of the best suit."""
    meld_in_hand: SuitRows
    total: SuitRows
    limit: SuitRows
    """0 to pass."""
    sure: SuitRows
    """The total that the hand makes against any cards."""
    overruled: SuitRows
    """Whether the estimator would have passed, and the advice is to bid."""


@inline
def _sure_limit(state: BidState, sure: int, limit: int, rules: Rules) -> int:
    """The highest sure bid if that is better than a pass, or else 0.

    It may be better to stick the dealer, to leave the contract to partner, or to hope for a set
    when the other side could go out by defending. There, the estimator's `limit` decides.
    """
    contested = has_bit(OPPONENTS, state.holder) | (limit != 0)
    pays = (sure >= state.our_need) | contested & (state.their_need > rules.all_counters)
    return only_if(pays & (sure >= state.price), whole_steps(sure, rules))


@inline
def _limit_over_partner(state: BidState, worth: int, sure: int, rules: Rules) -> int:
    """The highest bid at which to take the contract once both opponents have passed, or 0."""
    least = pick(rules.copies > 2, LEAST_IN_DOUBLE_DECK, LEAST_OVER_PARTNER)
    least += FOR_EACH_CARD_PASSED * rules.pass_cards
    good_enough = worth >= least - only_if(sure >= state.price, LESS_IF_SURE)
    limit = whole_steps(max(worth - OVER_PARTNER, 0), rules)
    return only_if(is_partners_alone(state) & good_enough & (limit >= state.price), limit)


@inline
def _best_limit(said: Limits, lane: Lane) -> int:
    return of_seat(said.limit, said.trump[lane], lane)  # There are as many suits as seats.


@kernel
def correct_limits(states: BidStates, rules: Rules, said: Limits) -> None:
    """Take the estimator's trump, meld, totals and limits. Correct those, and fill in the rest."""
    most, melds = most_total(rules), said.meld_in_hand
    highest = min(whole_steps(most, rules), rules.max_bid)
    for suit in range(len(SUITS)):
        trump = nth_suit(suit)
        for lane in range(LANES):
            state, own = state_at(states, lane), said.limit[suit, lane]
            may_name = overlap(legal_trumps(hand_of(state), rules), trump)
            leads = (rules.dealers_left_leads == 0) | (state.position == 1)
            sure = sure_total(hand_of(state), melds[suit, lane], trump, leads, rules)
            sure = only_if(may_name, sure)
            total = min(said.total[suit, lane], most)
            # The meld that the hand holds under any trump counts toward partner's contract too.
            shared = min(melds[0, lane], melds[1, lane], melds[2, lane], melds[3, lane])
            over_partner = _limit_over_partner(state, narrow(total - shared), sure, rules)
            limit = min(max(own, _sure_limit(state, sure, own, rules), over_partner), highest)
            limit = pick(is_stuck(state), own, only_if(may_name & (limit >= state.price), limit))
            said.total[suit, lane], said.sure[suit, lane] = total, sure
            said.limit[suit, lane] = limit
            said.overruled[suit, lane] = only_if((own == 0) & (limit != 0), 1)
    for suit in range(len(SUITS)):  # A sure bid in another suit may outdo the best suit's limit.
        for lane in range(LANES):
            limit, best = said.limit[suit, lane], said.trump[lane]
            outdoes = (limit > _best_limit(said, lane)) & (limit <= said.sure[suit, lane])
            said.trump[lane] = overwrite(outdoes, suit, best)
    for suit in range(len(SUITS)):  # A near tie must not put a lesser suit's limit on top.
        for lane in range(LANES):
            said.limit[suit, lane] = min(said.limit[suit, lane], _best_limit(said, lane))
