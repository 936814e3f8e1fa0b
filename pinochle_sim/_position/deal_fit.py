"""Replaying a hand up to the present in many deals, to see how well each explains what happened.

Hands are numbered from the seat: on the left, partner's, on the right, and then the seat's own.
"""

from typing import Annotated

from pinochle_sim._bots.expert.auction_evidence import (
    AuctionEvidence,
    find_misfits,
    read_auction_evidence,
)
from pinochle_sim._bots.expert.constraints import (
    HIDDEN,
    Constraints,
    has_shown,
    hidden_seat,
    is_off_board,
    sure_in,
)
from pinochle_sim._bots.standard.settings import StandardSettings
from pinochle_sim._engine.lanes import (
    LANES,
    CardsRow,
    Row,
    SeatCards,
    cards_at,
    cards_in,
    set_cards_at,
    set_cards_in,
)
from pinochle_sim._engine.lineup import Lineup, ask_seats
from pinochle_sim._engine.positions import copy_position
from pinochle_sim._engine.steps import apply, begin, dictate
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.tricks import play_cards
from pinochle_sim._engine.view import CARD, RETURN, SEND, TRUMP, View
from pinochle_sim._jit.bits import bit, only_if
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.records import Ints, Record
from pinochle_sim._rules.auction import PASS, bid_before
from pinochle_sim._rules.cards import Cards, among, minus, plus, size
from pinochle_sim._rules.options import MAX_BID_EVER
from pinochle_sim._rules.seats import SEATS, left_of, seat_after, side_of

ByHand = Annotated[Ints, SEATS]


class Known(Record):
    """What the seat knows of each hand. In play, that is as it was when meld was shown."""

    sure: CardsRow
    barred: ByHand
    """The cards that are sure to be there, and the faces that none of the others can be."""


class DealFit(Record):
    is_standard: bool
    """Only then can calls be judged by how far they miss a limit. Any other bot is asked."""
    standard: StandardSettings
    lineup: Lineup
    known: Known
    auction_evidence: AuctionEvidence
    """Its `misfit` is the points by which `standard`'s limits miss the calls."""
    odd_calls: Row
    odd_gifts: Row
    odd_plays: Row
    """How many of the others' calls, trumps and cards the table's bot would not have chosen."""
    conflicts: Row
    """In how many ways the hands contradict what is known. With any, the deal is impossible."""
    table: Table


@inline
def known_in(known: Known, hand: int) -> Cards:
    return cards_in(known.sure, hand)


@inline
def missed_exchange(view: View) -> bool:
    """Whether cards were passed that the seat did not see, or was not told of."""
    return view.phase == CARD and view.rules.pass_cards > 0 and not view.sent.once[0]


@inline
def _hear_contract(
    view: View, standard: StandardSettings, auction_evidence: AuctionEvidence
) -> None:
    """With no auction given, take it that partner dropped out first, and then the opponents."""
    for hand in range(HIDDEN):
        seat = hidden_seat(view.seat[0], hand)
        if seat == view.bidder[0]:
            auction_evidence.least[hand] = only_if(view.bid[0] > view.rules.min_bid, view.bid[0])
        elif side_of(seat) != side_of(view.bidder[0]):
            auction_evidence.most[hand] = view.bid[0] - standard.partner_bid
        else:
            auction_evidence.most[hand] = (
                view.bid[0] - standard.partner_bid - standard.partner_still_in
            )


@kernel
def start_fitting(view: View, constraints: Constraints, replay: DealFit) -> None:
    """Take up what the first lane's seat has seen and heard."""
    known, auction_evidence, me = replay.known, replay.auction_evidence, view.seat[0]
    read_auction_evidence(view, 0, replay.standard, replay.table, auction_evidence)
    for hand in range(HIDDEN):
        set_cards_in(known.sure, hand, sure_in(constraints, hand))
        known.barred[hand] = constraints.barred[hand]
        if (
            auction_evidence.most[hand] != MAX_BID_EVER
        ):  # A limit that just reaches the price would bid.
            auction_evidence.most[hand] -= 1
    own = plus(cards_in(view.hand, 0), cards_at(view.played, me, 0))
    set_cards_in(known.sure, HIDDEN, own)
    if not view.call_count[0]:
        _hear_contract(view, replay.standard, auction_evidence)


@inline
def _count_odd_call(view: View, replay: DealFit, call: int) -> None:
    """Only whether it bid, since people jump for reasons of their own; unless it is a meld bid."""
    table = replay.table
    is_exact = table.views.turn < SEATS and call < view.rules.meld_bids_under
    if table.views.seat[0] != view.seat[0]:
        ask_seats(table, replay.lineup)
        for lane in range(LANES):
            own = table.answers.choice[lane]
            is_odd = ((own == PASS) != (call == PASS)) | is_exact & (own != call)
            replay.odd_calls[lane] += only_if(is_odd, 1)


@inline
def _ask_about_contract(view: View, replay: DealFit) -> None:
    """With no auction given: the bidder would bid that over an opponent, and no other seat more."""
    again, bid = replay.table.views, view.bid[0]
    again.turn = SEATS
    for steps in range(SEATS if bid > view.rules.min_bid else 0):
        seat = seat_after(view.bidder[0], steps)
        holder = left_of(seat) if steps == 0 else view.bidder[0]
        high_bid = bid_before(bid, view.rules) if steps == 0 else bid
        for lane in range(LANES):
            again.seat[lane], again.bidder[lane] = seat, holder
            again.bid[lane], again.have_bid[lane] = high_bid, bit(holder)
        _count_odd_call(view, replay, only_if(steps == 0, bid))
    again.turn = 0


@inline
def _hear_calls(view: View, replay: DealFit) -> None:
    if not view.call_count[0]:
        _ask_about_contract(view, replay)
    for turn in range(view.call_count[0]):
        _count_odd_call(view, replay, view.calls[turn, 0])
        dictate(replay.table, view.calls[turn, 0])


@inline
def _name_trump(view: View, dealt: SeatCards, replay: DealFit) -> None:
    table = replay.table
    copy_position(view, 0, table)
    for hand in range(SEATS):
        seat = hidden_seat(view.seat[0], hand)
        for lane in range(LANES):
            set_cards_at(table.hands, seat, lane, cards_at(dealt, hand, lane))
    begin(table)
    if not replay.is_standard:
        _hear_calls(view, replay)
    again, bidder, bid = table.views, view.bidder[0], view.bid[0]
    again.phase = TRUMP
    for lane in range(LANES):
        again.seat[lane], again.bidder[lane], again.bid[lane] = bidder, bidder, bid
    if view.phase > TRUMP and not replay.is_standard and bidder != view.seat[0]:
        ask_seats(table, replay.lineup)
        for lane in range(LANES):
            replay.odd_calls[lane] += only_if(table.answers.choice[lane] != view.trump[0], 1)
    if view.phase > TRUMP:
        dictate(table, view.trump[0])


@inline
def _give(view: View, replay: DealFit) -> None:
    """Pass the cards that were seen to pass, or else those that the table's bot would."""
    table = replay.table
    gift = cards_in(view.sent if table.views.phase == SEND else view.returned, 0)
    by_another = table.views.seat[0] != view.seat[0]
    if by_another or not gift.once:
        ask_seats(table, replay.lineup)
    if gift.once:
        for lane in range(LANES):
            odd = size(minus(gift, cards_in(table.answers.cards, lane)))
            replay.odd_gifts[lane] += only_if(by_another, odd)
            set_cards_in(table.answers.cards, lane, gift)
    apply(table)


@inline
def _count_conflicts(view: View, replay: DealFit) -> None:
    table = replay.table
    for hand in range(SEATS):
        seat = hidden_seat(view.seat[0], hand)
        sure, barred = known_in(replay.known, hand), replay.known.barred[hand]
        told = has_shown(view, 0, seat) or is_off_board(view, 0, seat)
        meld = view.meld[seat, 0]
        for lane in range(LANES):
            held = cards_at(table.hands, seat, lane)
            cards = size(minus(sure, held)) + size(among(minus(held, sure), barred))
            other_meld = told & (table.views.meld[seat, lane] != meld)
            replay.conflicts[lane] += max(cards, only_if(other_meld, 1))


@inline
def _play(view: View, replay: DealFit) -> None:
    """Not by `apply`, which would stop every lane at one in which the card is illegal."""
    table, again = replay.table, replay.table.views
    card = view.plays[again.turn, 0]
    if again.seat[0] != view.seat[0]:
        ask_seats(table, replay.lineup)
        for lane in range(LANES):
            replay.odd_plays[lane] += only_if(table.answers.choice[lane] != card, 1)
    for lane in range(LANES):
        table.answers.choice[lane] = card
    play_cards(table, view.rules)
    again.turn += 1


@kernel
def fit_deals(view: View, dealt: SeatCards, replay: DealFit) -> None:
    """Leave each lane's deal on the table as it would now stand, and count what does not fit."""
    if replay.is_standard:
        find_misfits(dealt, view.rules, replay.standard, replay.auction_evidence)
    for lane in range(LANES):
        replay.odd_calls[lane] = 0
        replay.odd_gifts[lane] = replay.odd_plays[lane] = replay.conflicts[lane] = 0
    _name_trump(view, dealt, replay)
    while replay.table.views.phase < view.phase:
        _give(view, replay)
    if view.phase > RETURN:
        _count_conflicts(view, replay)
        for _ in range(view.turn):
            _play(view, replay)
