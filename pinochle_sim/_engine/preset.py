"""Starting hands in which some cards, the dealer or the contract are settled beforehand."""

from typing import Annotated

from pinochle_sim._engine.auction import throw_in_misdeals, turn_to_bidder
from pinochle_sim._engine.deal import deal, deal_around
from pinochle_sim._engine.lanes import LANES, SeatCards
from pinochle_sim._engine.steps import begin, dictate
from pinochle_sim._engine.swap import CardSwap, swap_cards
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import TRUMP
from pinochle_sim._jit.bits import bit, only_if
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.seats import EVERY_SEAT, SEATS, SIDES, Seat


class Preset(Struct):
    """All zeros settles nothing."""

    fixes_cards: bool
    cards: SeatCards
    fixes_dealer: bool
    dealer: int
    bid: int
    bidder: int
    trump: int
    """0 for the bidder's own choice."""
    swap: CardSwap
    score: Annotated[Ints, SIDES]
    """At the start of a match."""


@inline
def award_contract(table: Table, bid: int, bidder: Seat) -> None:
    """No calls are made, since they would tell the bots things that are not so."""
    view = table.views
    view.phase = TRUMP
    for lane in range(LANES):
        view.bid[lane], view.bidder[lane] = only_if(table.deciding[lane] != 0, bid), bidder
        view.have_bid[lane], view.passed[lane] = bit(bidder), EVERY_SEAT & ~bit(bidder)
        for seat in range(SEATS):
            view.bid_after[seat, lane] = bid
    turn_to_bidder(table, view.rules)


@inline
def deal_hands(table: Table, preset: Preset) -> None:
    if preset.fixes_cards:
        deal_around(table, preset.cards, table.views.rules)
    else:
        deal(table, table.views.rules)
    if preset.swap.gives:
        swap_cards(table, preset.swap)


@kernel
def start_hands(table: Table, preset: Preset) -> None:
    """Deal every lane, and bring it to the first decision that is left to a bot."""
    deal_hands(table, preset)
    if preset.fixes_dealer:
        for lane in range(LANES):
            table.views.dealer[lane] = preset.dealer
    begin(table)
    throw_in_misdeals(table)
    if preset.bid:
        award_contract(table, preset.bid, preset.bidder)
    if preset.trump:
        dictate(table, preset.trump)
