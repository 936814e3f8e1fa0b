"""What the `hands` table keeps of the bidding side's cards and calls, in place of the cards."""

from pinochle_sim._engine.lanes import LANES, Lane, Row, cards_in, cards_of_seat
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._jit.bits import count, has_bit, only_if, overlap
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Struct, Structs
from pinochle_sim._rules.cards import ACES, length, nth_suit
from pinochle_sim._rules.meld import meld_total, run_faces
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import opponents_of, partner_of


class Traits(Struct):
    """Each row is the column of the same name."""

    partner_bid: Row
    defenders_bid: Row
    trump_length: Row
    aces: Row
    run_cards: Row
    run_cards_after: Row
    bidder_meld_dealt: Row
    partner_meld_dealt: Row


WITHOUT_TRUMP = ("partner_bid", "defenders_bid", "aces")
"""Those that a contract has even if its bidder could name no trump."""


@inline
def _describe(sheet: Scoresheet, rules: Rules, traits: Traits, lane: Lane) -> None:
    bidder, trump, have_bid = sheet.bidder[lane], nth_suit(sheet.trump[lane]), sheet.have_bid[lane]
    hand = cards_of_seat(sheet.dealt, bidder, lane)
    partners_hand = cards_of_seat(sheet.dealt, partner_of(bidder), lane)
    with_gift = hand.once | cards_in(sheet.sent, lane).once
    traits.partner_bid[lane] = only_if(has_bit(have_bid, partner_of(bidder)), 1)
    traits.defenders_bid[lane] = only_if(overlap(have_bid, opponents_of(bidder)), 1)
    traits.trump_length[lane], traits.aces[lane] = length(hand, trump), length(hand, ACES)
    traits.run_cards[lane] = count(hand.once & run_faces(trump))
    traits.run_cards_after[lane] = count(with_gift & run_faces(trump))
    traits.bidder_meld_dealt[lane] = meld_total(hand, trump, rules)
    traits.partner_meld_dealt[lane] = meld_total(partners_hand, trump, rules)


@kernel
def _find_in_block(sheet: Scoresheet, rules: Rules, traits: Traits) -> None:
    for lane in range(LANES):
        _describe(sheet, rules, traits, lane)


@kernel
def find_traits(sheets: Structs[Scoresheet], rules: Rules, found: Structs[Traits]) -> None:
    for block in range(len(sheets)):
        _find_in_block(sheets[block], rules, found[block])
