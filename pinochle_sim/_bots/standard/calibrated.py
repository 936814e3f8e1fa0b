"""`standard`'s calls and trump when a fitted model is its estimator."""

from pinochle_sim._bid_model.bid_state import Spots, price_of, read_spots, spot_at
from pinochle_sim._bid_model.decide import (
    Networks,
    Pad,
    choose_trump,
    is_worth_a_bid,
    set_worth,
    weigh_calls,
)
from pinochle_sim._bid_model.model_file import Model
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import Answers, View, recall_notes
from pinochle_sim._jit.bits import pick
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.auction import PASS, is_legal_call


class Bidder(Record):
    networks: Networks
    spots: Spots
    pad: Pad


@kernel
def name_trump(view: View, bidder: Bidder, answers: Answers) -> None:
    """Name the suit in which the hand does best, and note its worth there."""
    read_spots(view, bidder.spots)
    choose_trump(bidder.networks, bidder.spots, view.rules, bidder.pad)
    for lane in range(LANES):
        answers.choice[lane], answers.note[lane] = bidder.pad.trump[lane], bidder.pad.best[lane]


@kernel
def call(view: View, bidder: Bidder, answers: Answers) -> None:
    """Bid the least that is legal while that gains over a pass."""
    if recall_notes(view, answers):
        read_spots(view, bidder.spots)
    else:
        name_trump(view, bidder, answers)
    pad = bidder.pad
    for lane in range(LANES):
        set_worth(pad, lane, answers.note[lane])
    weigh_calls(bidder.networks, bidder.spots, pad)
    for lane in range(LANES):
        spot = spot_at(bidder.spots, lane)
        bid, wanted = (
            price_of(spot),
            is_worth_a_bid(bidder.networks, spot, pad.worth.total[lane], pad.gain[lane]),
        )
        answers.choice[lane] = pick(
            wanted & is_legal_call(bid, spot.high_bid, view.rules), bid, PASS
        )


def deciders(model: Model, boldness: int) -> list[Decider]:
    """They hold their own pad, so each table needs its own."""
    bidder = Bidder.new(networks=model.networks)
    bidder.pad.boldness = boldness
    return [Decider(call, bidder), Decider(name_trump, bidder)]
