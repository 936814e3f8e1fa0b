"""Starting from the middle of a hand."""

from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    Row,
    cards_at,
    cards_in,
    set_cards_at,
    set_cards_in,
)
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import View
from pinochle_sim._jit.bits import as_index
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.seats import SEATS, SIDES, Seat


class ChosenLanes(Struct):
    lanes: Row


@inline
def _copy_facts(seen: View, at: Lane, table: Table, lane: Lane) -> None:
    view = table.views
    table.live[lane] = table.deciding[lane] = table.has_trump[lane] = 1
    table.answers.note[lane] = 0
    view.seat[lane], view.dealer[lane] = seen.seat[at], seen.dealer[at]
    view.bid[lane], view.bidder[lane] = seen.bid[at], seen.bidder[at]
    view.passed[lane], view.have_bid[lane] = seen.passed[at], seen.have_bid[at]
    view.call_count[lane], view.trump[lane] = seen.call_count[at], seen.trump[at]
    view.led[lane], view.winning[lane] = seen.led[at], seen.winning[at]
    view.winner[lane], view.trick_points[lane] = seen.winner[at], seen.trick_points[at]


@inline
def _copy_seat(seen: View, at: Lane, table: Table, lane: Lane, seat: Seat) -> None:
    view = table.views
    table.notes[seat, lane] = 0
    view.calls[seat, lane] = seen.calls[seat, at]  # The first four calls may show meld.
    view.bid_after[seat, lane] = seen.bid_after[seat, at]
    view.meld[seat, lane], view.lacks[seat, lane] = seen.meld[seat, at], seen.lacks[seat, at]
    set_cards_at(view.shown, seat, lane, cards_at(seen.shown, seat, at))
    set_cards_at(view.played, seat, lane, cards_at(seen.played, seat, at))


@inline
def _copy_side(seen: View, at: Lane, view: View, lane: Lane, side: int) -> None:
    view.score[side, lane] = seen.score[side, at]
    view.counters[side, lane] = seen.counters[side, at]
    view.tricks[side, lane] = seen.tricks[side, at]


@kernel
def copy_position(seen: View, at: Lane, table: Table) -> None:
    """Put one lane's view in every lane of another table, all but the hands and the history."""
    table.views.phase, table.views.turn = seen.phase, seen.turn
    for lane in range(LANES):
        _copy_facts(seen, at, table, lane)
        set_cards_in(table.sent, lane, cards_in(seen.sent, at))
        set_cards_in(table.returned, lane, cards_in(seen.returned, at))
    for seat in range(SEATS):
        for lane in range(LANES):
            _copy_seat(seen, at, table, lane, seat)
    for side in range(SIDES):
        for lane in range(LANES):
            _copy_side(seen, at, table.views, lane, side)


@kernel
def copy_lanes(source: Table, chosen: ChosenLanes, table: Table) -> None:
    """Fill another table with whole positions, from any lanes of one that keeps the whole view."""
    seen, sources = source.views, chosen.lanes
    table.views.phase, table.views.turn = seen.phase, seen.turn
    for lane in range(LANES):
        at = as_index(sources[lane])
        _copy_facts(seen, at, table, lane)
        set_cards_in(table.sent, lane, cards_in(source.sent, at))
        set_cards_in(table.returned, lane, cards_in(source.returned, at))
        for seat in range(SEATS):
            _copy_seat(seen, at, table, lane, seat)
            set_cards_at(table.hands, seat, lane, cards_at(source.hands, seat, at))
            table.luck[seat, lane] = source.luck[seat, at]
            table.notes[seat, lane] = source.notes[seat, at]
        for side in range(SIDES):
            _copy_side(seen, at, table.views, lane, side)
