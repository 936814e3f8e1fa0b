"""`standard`'s calls and trump when a fitted model is its estimator."""

from pinochle_sim._bid_model.bid_state import BidStates, hand_of, price_of, read_states, state_at
from pinochle_sim._bid_model.decide import (
    Networks,
    Workspace,
    choose_trump,
    is_worth_a_bid,
    set_worth,
    weigh_calls,
)
from pinochle_sim._bid_model.model_file import Model
from pinochle_sim._bots.manners import deference
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import BY_PLACE, Answers, View, recall_notes
from pinochle_sim._jit.bits import narrow, pick
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.auction import PASS, is_legal_call, legal_trumps


class Bidder(Record):
    good_partner: int
    networks: Networks
    states: BidStates
    workspace: Workspace


@kernel
def name_trump(view: View, bidder: Bidder, answers: Answers) -> None:
    """Name the suit in which the hand does best, and note its worth there."""
    read_states(view, bidder.networks.reads_jumps, bidder.states)
    choose_trump(bidder.networks, bidder.states, view.rules, bidder.workspace)
    for lane in range(LANES):
        answers.choice[lane], answers.note[lane] = (
            bidder.workspace.trump[lane],
            bidder.workspace.packed_worth[lane],
        )


@kernel
def call(view: View, bidder: Bidder, answers: Answers) -> None:
    """Bid the least that is legal while that gains over a pass."""
    if recall_notes(view, answers):
        read_states(view, bidder.networks.reads_jumps, bidder.states)
    else:
        name_trump(view, bidder, answers)
    workspace = bidder.workspace
    for lane in range(LANES):
        set_worth(workspace, lane, answers.note[lane])
    weigh_calls(bidder.networks, bidder.states, workspace)
    for lane in range(LANES):
        state = state_at(bidder.states, lane)
        bid, wanted = (
            price_of(state),
            is_worth_a_bid(
                bidder.networks, state, workspace.worth.total[lane], workspace.gain[lane]
            ),
        )
        # Partner may have far more in hand than a low bid shows.
        rival = max(bid, narrow(state.min_bid + deference(state)))
        expects_it = rival <= workspace.worth.total[lane] - deference(state)
        wanted &= expects_it | (bidder.good_partner == 0)
        wanted &= legal_trumps(hand_of(state), view.rules) != 0
        answers.choice[lane] = pick(
            wanted & is_legal_call(bid, state.high_bid, view.rules), bid, PASS
        )


def deciders(model: Model, boldness: int, good_partner: int) -> list[Decider]:
    """They hold their own workspace, so each table needs its own."""
    bidder = Bidder.new(networks=model.networks, good_partner=good_partner)
    bidder.workspace.boldness = boldness
    return [Decider(decide, bidder, extent=BY_PLACE) for decide in (call, name_trump)]
