"""Playing moves out to the end of the hand, with a move and a world in each of the engine's lanes.

Every seat plays on from its own view of that world. So a move gets no credit for a follow-up that
only a player who saw every card would find.
"""

from pinochle_sim._engine.exchange import hide_meld_off_board
from pinochle_sim._engine.lanes import LANES, Lane, Row, cards_at, set_cards_at
from pinochle_sim._engine.lineup import Lineup, ask_seats
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import ALL_LEGAL, apply
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.tricks import take_up_play
from pinochle_sim._engine.view import CALL, CARD, DONE, TRUMP, UNTOLD, View
from pinochle_sim._hands.bid_state import is_partners_alone, state_in
from pinochle_sim._jit.bits import only_if, overlap, overwrite, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.cards import highest, plus
from pinochle_sim._rules.meld import find_meld, meld_points, shown_cards
from pinochle_sim._rules.options import MAX_BID_EVER, Rules
from pinochle_sim._rules.scoring import card_points
from pinochle_sim._rules.seats import SEATS, Seat, left_of, partner_of, side_of
from pinochle_sim._rules.tricks import takes_trick
from pinochle_sim._search.match_table import MatchTable

AT_ANY_PRICE = MAX_BID_EVER + 1
"""A limit at which the seat outbids everyone, even its partner."""


class Playouts(Struct):
    """What is set here overrules the bots."""

    beginners: Row
    """Where the opponents always play their highest card."""
    has_beginners: int
    next_lead: Row
    """A face that the seat is to lead the next time that it can, if there is one."""
    has_leads: int
    limit: int
    """The seat goes on making the least bid up to this."""
    trump: int
    """What it names if it takes the contract, or 0 for its bot's choice."""
    dropped_out: Row
    """Where the bidding went past that limit."""
    watches_trick: int
    trick_winner: Row
    trick_face: Row
    trick_points: Row
    """If it watches the trick that is being played: who takes it, with what, and what is in it."""
    match_table: MatchTable
    sheet: Scoresheet
    table: Table


@inline
def _show_meld(table: Table, seat: Seat, rules: Rules) -> None:
    view = table.views
    for lane in range(LANES):
        had = plus(cards_at(table.hands, seat, lane), cards_at(view.played, seat, lane))
        meld = find_meld(had, view.trump[lane], rules)
        view.meld[seat, lane] = meld_points(meld, rules)
        set_cards_at(view.shown, seat, lane, shown_cards(meld))


@inline
def _lacks_meld_cards(view: View, lane: Lane, seat: Seat) -> bool:
    """Whether the position leaves out a seat's meld, or gives only its total."""
    return view.meld[seat, lane] != 0 and view.shown.once[seat, lane] == 0


@inline
def _let_beginners_play(playouts: Playouts, opponents: int) -> None:
    table = playouts.table
    for lane in range(LANES):
        is_beginner = (side_of(table.views.seat[lane]) == opponents) & (
            playouts.beginners[lane] != 0
        )
        card = table.answers.choice[lane]
        table.answers.choice[lane] = pick(is_beginner, highest(table.legal[lane]), card)


@inline
def _make_next_lead(playouts: Playouts, seat: Seat) -> None:
    table = playouts.table
    for lane in range(LANES):
        lead, leads = playouts.next_lead[lane], table.views.seat[lane] == seat
        card = table.answers.choice[lane]
        table.answers.choice[lane] = pick(leads & overlap(lead, table.legal[lane]), lead, card)
        playouts.next_lead[lane] = only_if(not leads, lead)


@inline
def _bid_to_limit(playouts: Playouts, seat: Seat) -> None:
    table, view, limit = playouts.table, playouts.table.views, playouts.limit
    for lane in range(LANES):
        state, calls = state_in(view, lane), (view.seat[lane] == seat) & (table.deciding[lane] != 0)
        is_free = (limit == AT_ANY_PRICE) | (not is_partners_alone(state))
        is_free &= state.price <= view.rules.max_bid
        call = only_if(is_free & (state.price <= limit), state.price)
        table.answers.choice[lane] = overwrite(calls, call, table.answers.choice[lane])
        playouts.dropped_out[lane] |= only_if(calls & is_free & (call == PASS), 1)


@inline
def _name_trump(playouts: Playouts, seat: Seat) -> None:
    table, trump = playouts.table, playouts.trump
    for lane in range(LANES):
        declares = table.views.seat[lane] == seat
        table.answers.choice[lane] = overwrite(declares, trump, table.answers.choice[lane])


@kernel
def _note_trick(playouts: Playouts, rules: Rules) -> None:
    """Just before its last card is played."""
    view = playouts.table.views
    for lane in range(LANES):
        card = playouts.table.answers.choice[lane]
        takes = takes_trick(card, view.winning[lane], view.trump[lane])
        playouts.trick_winner[lane] = pick(takes, view.seat[lane], view.winner[lane])
        playouts.trick_face[lane] = pick(takes, card, view.winning[lane])
        playouts.trick_points[lane] = view.trick_points[lane] + card_points(card, rules)


@kernel
def finish_hands(view: View, lane: Lane, playouts: Playouts, lineup: Lineup) -> None:
    """Play on and score, from a copy of a lane's position that has its hands and its next move."""
    table, me = playouts.table, view.seat[lane]
    for seat in range(SEATS):
        if _lacks_meld_cards(view, lane, seat) or view.meld[partner_of(seat), lane] == UNTOLD:
            _show_meld(table, seat, view.rules)
    hide_meld_off_board(table.views, view.rules)
    if view.phase == CARD:
        take_up_play(table, view.rules)
    last_of_trick = pick(
        view.phase == CARD and playouts.watches_trick != 0, view.turn | SEATS - 1, -1
    )
    while True:
        if table.views.turn == last_of_trick:
            _note_trick(playouts, view.rules)
        if apply(table) != ALL_LEGAL or table.views.phase == DONE:
            break
        ask_seats(table, lineup)
        if table.views.phase == CARD:
            if playouts.has_beginners:
                _let_beginners_play(playouts, side_of(left_of(me)))
            if playouts.has_leads and table.views.turn % SEATS == 0:
                _make_next_lead(playouts, me)
        elif table.views.phase == CALL and playouts.limit:
            _bid_to_limit(playouts, me)
        elif table.views.phase == TRUMP and playouts.trump:
            _name_trump(playouts, me)
    score_hands(table, playouts.sheet)
