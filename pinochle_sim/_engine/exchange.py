"""The exchange and the showing of meld, in lanes."""

from pinochle_sim._engine.lanes import (
    LANES,
    CardsRow,
    Lane,
    cards_at,
    cards_in,
    cards_of_seat,
    of_partnership,
    overwrite_cards,
    set_cards_at,
    set_cards_in,
    set_cards_of_seat,
)
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import View
from pinochle_sim._jit.bits import only_if, overwrite
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import minus, no_cards, plus
from pinochle_sim._rules.meld import find_meld, kinds_held, meld_points, shown_cards
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.scoring import is_on_board, is_thrown_in
from pinochle_sim._rules.seats import SEATS, SIDES, Seat, partner_of
from pinochle_sim._rules.tricks import first_leader


@inline
def turn_to_partner(table: Table) -> None:
    for lane in range(LANES):
        table.views.seat[lane] = partner_of(table.views.seat[lane])


@kernel
def give_cards(table: Table, record: CardsRow) -> None:
    """Move the chosen cards from the seat on turn to its partner, and record them."""
    hands = table.hands
    for lane in range(LANES):
        gift, giver = cards_in(table.answers.cards, lane), table.views.seat[lane]
        taker = partner_of(giver)
        set_cards_of_seat(hands, giver, lane, minus(cards_of_seat(hands, giver, lane), gift))
        set_cards_of_seat(hands, taker, lane, plus(cards_of_seat(hands, taker, lane), gift))
        set_cards_in(record, lane, gift)


@inline
def _hide_unless(is_shown: bool, view: View, seat: Seat, lane: Lane) -> None:
    shown = cards_at(view.shown, seat, lane)
    set_cards_at(view.shown, seat, lane, overwrite_cards(not is_shown, no_cards(), shown))
    view.meld[seat, lane] = overwrite(not is_shown, 0, view.meld[seat, lane])


@inline
def hide_side_off_board(view: View, side: int, lane: Lane, rules: Rules) -> None:
    is_shown = is_on_board(of_partnership(view.meld, side, lane), rules)
    _hide_unless(is_shown, view, side, lane)
    _hide_unless(is_shown, view, partner_of(side), lane)


@inline
def hide_meld_off_board(view: View, rules: Rules) -> None:
    if FOUR_COPIES and rules.board_meld:
        for lane in range(LANES):
            for side in range(SIDES):
                hide_side_off_board(view, side, lane, rules)


@kernel
def show_meld(table: Table, rules: Rules) -> None:
    view = table.views
    for seat in range(SEATS):
        for lane in range(LANES):
            meld = find_meld(cards_at(table.hands, seat, lane), view.trump[lane], rules)
            table.meld[seat, lane] = view.meld[seat, lane] = meld_points(meld, rules)
            set_cards_at(view.shown, seat, lane, shown_cards(meld))
            table.meld_kinds[seat, lane] = kinds_held(meld)
    hide_meld_off_board(view, rules)
    for lane in range(LANES):
        meld_shown = of_partnership(view.meld, view.bidder[lane], lane)
        thrown_in = is_thrown_in(view.bid[lane], meld_shown, rules)
        table.deciding[lane] = only_if(not thrown_in, table.deciding[lane])
        view.seat[lane] = first_leader(view.bidder[lane], view.dealer[lane], rules)
