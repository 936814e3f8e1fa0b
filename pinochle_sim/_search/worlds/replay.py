"""Replaying a hand up to the present in many deals, to see how well each explains what happened.

People make moves that no bot would, so an odd move makes a deal less likely but never rules it out.
"""

from pinochle_sim._engine.lanes import (
    LANES,
    Row,
    SeatCards,
    SeatRows,
    cards_at,
    cards_in,
    set_cards_at,
    set_cards_in,
)
from pinochle_sim._engine.lineup import Lineup
from pinochle_sim._engine.preset import award_contract
from pinochle_sim._engine.steps import advance, begin
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, TRUMP, View, has_shown, is_off_board
from pinochle_sim._jit.bits import bit, only_if, overlap, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.auction import bid_before, is_misdeal, legal_trumps
from pinochle_sim._rules.cards import among, minus, size
from pinochle_sim._rules.seats import EW, NORTH, NS, SEATS, left_of
from pinochle_sim._search.worlds.constraints import HIDDEN, Constraints, hidden_seat, sure_in
from pinochle_sim._search.worlds.hearing import Hearing, ask_seat_on_turn, hear_calls, weigh_call

_ODD_TRUMP, _ODD_GIFT, _ODD_PLAY, _CONFLICT = 6, 6, 4, 10
"""How many times each halves a deal's weight. A gift counts card by card."""


class ReplayedDeals(Struct):
    dealt: SeatCards
    luck: SeatRows
    oddness: Row
    conflicts: Row
    held: SeatCards
    """The hands after the exchange, or as far as it has gone."""
    constraints: Constraints
    hearing: Hearing
    table: Table


@inline
def missed_exchange(view: View) -> bool:
    """Whether cards were passed that the seat did not see, or has forgotten."""
    return view.phase >= RETURN and view.rules.pass_cards > 0 and not view.sent.once[0]


@inline
def _deal(view: View, replay: ReplayedDeals) -> None:
    table = replay.table
    for lane in range(LANES):
        table.live[lane], table.views.dealer[lane] = 1, view.dealer[0]
        table.views.score[NS, lane], table.views.score[EW, lane] = (
            view.score[NS, 0],
            view.score[EW, 0],
        )
        replay.oddness[lane] = replay.conflicts[lane] = 0
    for seat in range(SEATS):
        for lane in range(LANES):
            set_cards_at(table.hands, seat, lane, cards_at(replay.dealt, seat, lane))
            table.luck[seat, lane] = replay.luck[seat, lane]
    for seat in range(1, SEATS if view.rules.misdeal_nines else 0):
        for lane in range(LANES):
            is_thrown_in = is_misdeal(cards_at(replay.dealt, seat, lane), view.rules)
            replay.conflicts[lane] += only_if(is_thrown_in, 1)
    begin(table)


@inline
def _hear_contract(view: View, replay: ReplayedDeals, lineup: Lineup) -> None:
    """With no auction given: the bidder would bid that over an opponent, and no other seat more."""
    again, bid, bidder = replay.table.views, view.bid[0], view.bidder[0]
    again.turn = SEATS
    for seat in range(1, SEATS if bid > view.rules.min_bid else 0):
        holder = pick(seat == bidder, left_of(bidder), bidder)
        high_bid = pick(seat == bidder, bid_before(bid, view.rules), bid)
        for lane in range(LANES):
            again.seat[lane], again.bidder[lane] = seat, holder
            again.bid[lane], again.have_bid[lane] = high_bid, bit(holder)
        weigh_call(replay.table, lineup, replay.hearing, only_if(seat == bidder, bid))
    again.turn = 0
    award_contract(replay.table, bid, bidder)


@inline
def _choose(replay: ReplayedDeals, lineup: Lineup, choice: int, if_odd: int) -> None:
    """Make the choice that was seen, of a trump or a card, and note where the bot would differ."""
    table = replay.table
    if table.views.seat[0] != NORTH:
        ask_seat_on_turn(table, lineup)
        for lane in range(LANES):
            replay.oddness[lane] += only_if(table.answers.choice[lane] != choice, if_odd)
    for lane in range(LANES):
        table.answers.choice[lane] = choice
    advance(table)


@inline
def _name_trump(view: View, replay: ReplayedDeals, lineup: Lineup) -> None:
    bidder, trump = view.bidder[0], view.trump[0]
    for lane in range(LANES):
        suits = legal_trumps(cards_at(replay.dealt, bidder, lane), view.rules)
        replay.conflicts[lane] += only_if(not overlap(suits, trump), 1)
        replay.table.deciding[lane] = 1
    _choose(replay, lineup, trump, _ODD_TRUMP)


@inline
def _give(view: View, replay: ReplayedDeals, lineup: Lineup) -> None:
    """Pass the cards that were seen to pass, or else those that the bot would."""
    table = replay.table
    gift = cards_in(view.sent if table.views.phase == SEND else view.returned, 0)
    by_another = table.views.seat[0] != NORTH
    if by_another:
        ask_seat_on_turn(table, lineup)
    for lane in range(LANES if gift.once else 0):
        unlike = size(minus(gift, cards_in(table.answers.cards, lane)))
        replay.oddness[lane] += only_if(by_another, unlike * _ODD_GIFT)
        set_cards_in(table.answers.cards, lane, gift)
    advance(table)


@inline
def _count_conflicts(view: View, replay: ReplayedDeals) -> None:
    table = replay.table
    for hand in range(HIDDEN):
        seat = hidden_seat(NORTH, hand)
        sure, barred = sure_in(replay.constraints, hand), replay.constraints.barred[hand]
        is_told, meld = has_shown(view, 0, seat) or is_off_board(view, 0, seat), view.meld[seat, 0]
        for lane in range(LANES):
            held = cards_at(replay.held, seat, lane)
            cards = size(minus(sure, held)) + size(among(minus(held, sure), barred))
            other_meld = is_told & (table.views.meld[seat, lane] != meld)
            replay.conflicts[lane] += max(cards, only_if(other_meld, 1))
    for lane in range(LANES):
        replay.conflicts[lane] += only_if(table.deciding[lane] == 0, 1)  # It would be thrown in.
        table.deciding[lane] = 1


@kernel
def replay_hand(view: View, replay: ReplayedDeals, lineup: Lineup) -> None:
    """Weigh each lane's deal by all that North has seen in the view's first lane."""
    table = replay.table
    _deal(view, replay)
    hear_calls(table, lineup, replay.hearing)
    if view.phase > CALL and not view.call_count[0]:
        _hear_contract(view, replay, lineup)
    if view.phase > TRUMP:
        _name_trump(view, replay, lineup)
    while table.views.phase < view.phase:
        _give(view, replay, lineup)
    for seat in range(SEATS):
        for lane in range(LANES):
            set_cards_at(replay.held, seat, lane, cards_at(table.hands, seat, lane))
    if view.phase == CARD:
        _count_conflicts(view, replay)
        for turn in range(view.turn):
            _choose(replay, lineup, view.plays[turn, 0], _ODD_PLAY)
    for lane in range(LANES):
        replay.oddness[lane] += replay.hearing.oddness[lane] + _CONFLICT * replay.conflicts[lane]
