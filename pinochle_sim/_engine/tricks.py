"""Trick play, in lanes.

The hands are kept by their place in the trick, and are turned to the new leader once a trick. The
same facts by seat are kept up as well only where some bot reads them.
"""

from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    Place,
    SeatCards,
    add_to_side,
    cards_at,
    cards_in,
    set_cards_at,
    set_cards_in,
    turn_cards,
    turn_rows,
)
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import WHOLE_VIEW, record_choices
from pinochle_sim._jit.bits import only_if, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import (
    Face,
    cards_if,
    minus,
    no_cards,
    plus,
    suits_of,
    union,
    with_one,
    without_one,
)
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.scoring import card_points
from pinochle_sim._rules.seats import SEATS, Seat, left_of, partner_of, side_of
from pinochle_sim._rules.tricks import legal_faces, ruled_out, takes_trick


@inline
def place_on_turn(table: Table) -> Place:
    return table.views.turn & SEATS - 1


@kernel
def take_up_play(table: Table, rules: Rules) -> None:
    """Get ready for the next card, from a position that is given by seat."""
    view, place = table.views, place_on_turn(table)
    for lane in range(LANES):
        for row in (view.by_place.gone, view.sent, view.returned):
            set_cards_in(row, lane, no_cards())
    for seat in range(SEATS):
        for lane in range(LANES):
            _copy_seat(table, seat, lane)
    for lane in range(LANES):
        _turn_to_leader(table, view.seat[lane] - place, lane)
    for lane in range(LANES):
        _find_legal_faces(table, place, lane, rules)


@inline
def _copy_seat(table: Table, seat: Seat, lane: Lane) -> None:
    view, public, bidder = table.views, table.views.by_place, table.views.bidder[lane]
    shown, played = cards_at(view.shown, seat, lane), cards_at(view.played, seat, lane)
    returned = cards_in(table.returned, lane)
    kept = cards_if(seat == bidder, minus(cards_in(table.sent, lane), returned))
    given = union(kept, cards_if(seat == partner_of(bidder), returned))
    set_cards_at(table.by_place.hands, seat, lane, cards_at(table.hands, seat, lane))
    set_cards_at(table.by_place.known_to_partner, seat, lane, minus(union(shown, given), played))
    set_cards_at(public.unplayed_meld, seat, lane, minus(shown, played))
    set_cards_in(public.gone, lane, plus(cards_in(public.gone, lane), played))
    public.lacks[seat, lane] = view.lacks[seat, lane]


@inline
def _turn_to_leader(table: Table, steps: int, lane: Lane) -> None:
    hidden, public = table.by_place, table.views.by_place
    turn_cards(hidden.hands, steps, lane)
    turn_cards(hidden.known_to_partner, steps, lane)
    turn_cards(public.unplayed_meld, steps, lane)
    turn_rows(public.lacks, steps, lane)


@inline
def _find_legal_faces(table: Table, place: Place, lane: Lane, rules: Rules) -> None:
    view, held = table.views, table.by_place.hands.once[place, lane]
    table.legal[lane] = legal_faces(
        held, view.led[lane], view.winning[lane], view.trump[lane], rules
    )


@kernel
def play_cards(table: Table, rules: Rules) -> None:
    """Apply a card in every lane, and gather the trick if that completes it.

    The rules come apart from the table so that LLVM knows that no store can change them.
    """
    view, turn, place = table.views, table.views.turn, place_on_turn(table)
    if table.extent == WHOLE_VIEW or table.keeps_history:
        record_choices(view, table.answers)
    if table.extent == WHOLE_VIEW:
        if place == 0:
            for lane in range(LANES):
                view.leaders[turn // SEATS, lane] = view.seat[lane]
        for lane in range(LANES):
            _record_by_seat(table, lane, rules)
    # A loop for each place, so that LLVM knows which rows each one touches.
    if place == 0:
        for lane in range(LANES):
            _play_card(table, 0, lane, rules)
    elif place == 1:
        for lane in range(LANES):
            _play_card(table, 1, lane, rules)
    elif place == 2:
        for lane in range(LANES):
            _play_card(table, 2, lane, rules)
    else:
        bonus = only_if(turn == rules.pack_size - 1, rules.last_trick)
        for lane in range(LANES):
            _play_card(table, 3, lane, rules)
            _gather_trick(table, lane, bonus)
            _find_legal_faces(table, 0, lane, rules)


@inline
def _record_by_seat(table: Table, lane: Lane, rules: Rules) -> None:
    view, card = table.views, table.answers.choice[lane]
    denied = ruled_out(card, view.led[lane], view.winning[lane], view.trump[lane], rules)
    for seat in range(SEATS):
        its_card = only_if(view.seat[lane] == seat, card)
        set_cards_at(
            table.hands, seat, lane, without_one(cards_at(table.hands, seat, lane), its_card)
        )
        set_cards_at(view.played, seat, lane, with_one(cards_at(view.played, seat, lane), its_card))
        view.lacks[seat, lane] |= only_if(view.seat[lane] == seat, denied)


@inline
def _remove(rows: SeatCards, place: int, lane: Lane, card: Face) -> None:
    set_cards_at(rows, place, lane, without_one(cards_at(rows, place, lane), card))


@inline
def _play_card(table: Table, place: int, lane: Lane, rules: Rules) -> None:
    view, public = table.views, table.views.by_place
    seat, card, trump = view.seat[lane], table.answers.choice[lane], view.trump[lane]
    led, winning = only_if(place > 0, view.led[lane]), only_if(place > 0, view.winning[lane])
    _remove(table.by_place.hands, place, lane, card)
    _remove(table.by_place.known_to_partner, place, lane, card)
    _remove(public.unplayed_meld, place, lane, card)
    set_cards_in(public.gone, lane, with_one(cards_in(public.gone, lane), card))
    public.lacks[place, lane] |= ruled_out(card, led, winning, trump, rules)
    takes = takes_trick(card, winning, trump)
    view.led[lane] = pick(place > 0, led, suits_of(card))
    view.winning[lane] = pick(takes, card, winning)
    view.winner[lane] = pick(takes, seat, view.winner[lane])
    view.trick_points[lane] += card_points(card, rules)
    view.seat[lane] = left_of(seat)
    if place < SEATS - 1:
        _find_legal_faces(table, place + 1, lane, rules)


@inline
def _gather_trick(table: Table, lane: Lane, bonus: int) -> None:
    view = table.views
    leader, winner = view.seat[lane], view.winner[lane]
    _turn_to_leader(table, winner - leader, lane)
    add_to_side(view.counters, side_of(winner), lane, view.trick_points[lane] + bonus)
    add_to_side(view.tricks, side_of(winner), lane, 1)
    view.seat[lane] = winner
    view.led[lane] = view.winning[lane] = view.trick_points[lane] = 0
