"""What the calls say of a hidden hand: roughly what `standard` would need to make them."""

from pinochle_sim._bid_model.bid_state import is_partners_alone, state_in
from pinochle_sim._bots.expert.constraints import HIDDEN, ByHand, hidden_seat
from pinochle_sim._bots.standard.bidding import from_the_table, limit_in
from pinochle_sim._bots.standard.settings import StandardSettings
from pinochle_sim._engine.lanes import LANES, Lane, Row, SeatCards, cards_at
from pinochle_sim._engine.steps import begin, dictate
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import TRUMP, View
from pinochle_sim._jit.bits import only_if, pick
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.auction import PASS, legal_trumps
from pinochle_sim._rules.cards import CLUBS, DIAMONDS, HEARTS, SPADES, if_among
from pinochle_sim._rules.options import MAX_BID_EVER, Rules
from pinochle_sim._rules.seats import SIDES, seat_after


class AuctionEvidence(Record):
    least: ByHand
    most: ByHand
    """The limits between which each hand's calls make sense."""
    named: ByHand
    """The suit that it named as trump, if it did."""
    misfit: Row
    """By how many points the hands in each lane miss all that."""


@kernel
def read_auction_evidence(
    view: View,
    lane: Lane,
    standard: StandardSettings,
    table: Table,
    auction_evidence: AuctionEvidence,
) -> None:
    """Go through the auction again on a spare table, to see each call as its maker did."""
    me, again = view.seat[lane], table.views
    for hand in range(HIDDEN):
        auction_evidence.least[hand], auction_evidence.most[hand] = -MAX_BID_EVER, MAX_BID_EVER
        declares = (view.phase > TRUMP) & (hidden_seat(me, hand) == view.bidder[lane])
        auction_evidence.named[hand] = only_if(declares, view.trump[lane])
        if declares and not view.call_count[lane]:  # A typed position may give only the contract.
            auction_evidence.least[hand] = view.bid[lane]
    again.dealer[0] = view.dealer[lane]
    for side in range(SIDES):
        again.score[side, 0] = view.score[side, lane]
    for each in range(LANES):
        table.live[each] = each == 0
    begin(table)
    for turn in range(view.call_count[lane]):
        call, state = view.calls[turn, lane], state_in(again, 0)
        hand = seat_after(again.seat[0], -me) - 1
        if hand >= 0 and call != PASS:
            auction_evidence.least[hand] = max(
                auction_evidence.least[hand], call - from_the_table(state, view.rules, standard)
            )
        elif hand >= 0 and not is_partners_alone(state):
            auction_evidence.most[hand] = state.price - from_the_table(state, view.rules, standard)
        dictate(table, call)


@kernel
def find_misfits(
    hands: SeatCards, rules: Rules, standard: StandardSettings, auction_evidence: AuctionEvidence
) -> None:
    for lane in range(LANES):
        auction_evidence.misfit[lane] = 0
    for hand in range(HIDDEN):
        least, most, named = (
            auction_evidence.least[hand],
            auction_evidence.most[hand],
            auction_evidence.named[hand],
        )
        if least == -MAX_BID_EVER and most == MAX_BID_EVER and not named:
            continue
        for lane in range(LANES):
            cards = cards_at(hands, hand, lane)
            suits = legal_trumps(cards, rules)
            spades = if_among(suits, SPADES, limit_in(cards, SPADES, rules, standard))
            hearts = if_among(suits, HEARTS, limit_in(cards, HEARTS, rules, standard))
            diamonds = if_among(suits, DIAMONDS, limit_in(cards, DIAMONDS, rules, standard))
            clubs = if_among(suits, CLUBS, limit_in(cards, CLUBS, rules, standard))
            best = max(spades, hearts, diamonds, clubs)
            in_named = pick(named == SPADES, spades, pick(named == HEARTS, hearts, best))
            in_named = pick(named == DIAMONDS, diamonds, pick(named == CLUBS, clubs, in_named))
            short = only_if(least != -MAX_BID_EVER, max(least - best, 0))
            auction_evidence.misfit[lane] += short + max(best - most, 0) + best - in_named
