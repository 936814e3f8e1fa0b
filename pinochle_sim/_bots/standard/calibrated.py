"""`standard`'s calls and trump when a fitted model is its estimator."""

from pinochle_sim._bots.manners import deference
from pinochle_sim._bots.meld_bids import Conventions, by_convention
from pinochle_sim._bots.standard.settings import StandardSettings
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import BY_PLACE, Answers, View, recall_notes
from pinochle_sim._hands.bid_state import BidStates, hand_of, read_states, state_at, state_in
from pinochle_sim._jit.bits import narrow, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.auction import PASS, highest_bid, legal_trumps, lowest_bid
from pinochle_sim._rules.options import Options, Rules
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._search.bid_model.decide import (
    Networks,
    Workspace,
    choose_trump,
    is_worth_a_bid,
    set_worth,
    weigh_calls,
)
from pinochle_sim._search.bid_model.model_file import Model


class Bidder(Struct):
    good_partner: int
    conventions: Conventions
    in_tenths: Rules
    networks: Networks
    states: BidStates
    workspace: Workspace


@kernel
def name_trump(view: View, bidder: Bidder, answers: Answers) -> None:
    """Name the suit in which the hand does best, and note its worth there."""
    read_states(view, bidder.networks.reads_jumps, bidder.states)
    choose_trump(bidder.networks, bidder.states, bidder.in_tenths, bidder.workspace)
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
        state, total = state_at(bidder.states, lane), workspace.worth.total[lane]
        wanted = is_worth_a_bid(bidder.networks, state, total, workspace.gain[lane])
        # Partner may have far more in hand than a low bid shows.
        rival = max(state.price, narrow(state.min_bid + deference(state)))
        wanted &= (rival <= total - deference(state)) | (bidder.good_partner == 0)
        wanted &= legal_trumps(hand_of(state), view.rules) != 0
        bid = lowest_bid(view.bid[lane], view.rules)
        wanted &= bid <= highest_bid(view.bid[lane], view.rules)
        answers.choice[lane] = pick(wanted, bid, PASS)
    if FOUR_COPIES and view.rules.meld_bids_under and view.turn < SEATS:
        for lane in range(LANES):
            call, total = answers.choice[lane], workspace.worth.total[lane]
            answers.choice[lane] = by_convention(
                state_in(view, lane), call, total, view.rules, bidder.conventions
            )


def deciders(model: Model, settings: StandardSettings, options: Options) -> list[Decider]:
    """They hold their own workspace, so each table needs its own."""
    bidder = Bidder.new(
        networks=model.networks,
        good_partner=settings.good_partner,
        conventions=settings.conventions,
        in_tenths=options.rules_in_tenths(),
    )
    bidder.workspace.boldness = settings.boldness
    builds = (each.built_for(options.deck.copies) for each in (call, name_trump))
    return [Decider(decide, bidder, extent=BY_PLACE) for decide in builds]
