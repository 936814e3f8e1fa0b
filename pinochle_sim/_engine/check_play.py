"""Checking the meld and the plays against whatever is known of each seat's cards."""

from pinochle_sim._engine.exchange import hide_side_off_board
from pinochle_sim._engine.facts import (
    BAD_PLAYER,
    BEFORE_PLAY,
    EXTRA_COPY,
    HELD,
    HELD_BACK,
    IDLE_MELD,
    LACKS_MELD,
    MUST_BEAT,
    MUST_FOLLOW,
    MUST_TRUMP,
    NO_DEAL,
    NO_HOLDER,
    NOT_HELD,
    OVERFULL,
    SHOWN,
    SOUND,
    THROWN_IN,
    UNSHOWN_MELD,
    WRONG_TOTAL,
    BareFacts,
    blame,
    cards_in_row,
    set_row,
)
from pinochle_sim._engine.lanes import cards_at, of_partnership, set_cards_at
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.tricks import play_cards, take_up_play
from pinochle_sim._engine.view import CARD, UNTOLD, View, has_shown
from pinochle_sim._jit.bits import either, has_bit, narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import (
    ALL_FACES,
    Cards,
    Face,
    Faces,
    length,
    minus,
    no_cards,
    one_each,
    pick_cards,
    size,
    suits_of,
    union,
    with_one,
)
from pinochle_sim._rules.meld import find_meld, meld_points, shown_cards, would_meld
from pinochle_sim._rules.pack import rest_of_pack
from pinochle_sim._rules.scoring import is_thrown_in
from pinochle_sim._rules.seats import EVERY_SEAT, SEATS, SIDES, Seat, partner_of
from pinochle_sim._rules.tricks import first_leader, ruled_out


@inline
def _held(facts: BareFacts, seat: Seat) -> Cards:
    return cards_in_row(facts, HELD + seat)


@inline
def _is_whole(facts: BareFacts, view: View, seat: Seat) -> bool:
    return size(_held(facts, seat)) == view.rules.hand_size


@inline
def _show_meld(facts: BareFacts, view: View, seat: Seat) -> int:
    """A whole hand tells its own meld."""
    typed, held = cards_in_row(facts, SHOWN + seat), _held(facts, seat)
    is_whole = _is_whole(facts, view, seat)
    idle = minus(typed, shown_cards(find_meld(typed, facts.trump, view.rules)))
    if idle.once:
        return blame(facts, IDLE_MELD, seat, idle)
    if is_whole and minus(typed, held).once:
        return blame(facts, LACKS_MELD, seat, minus(typed, held))
    meld = find_meld(pick_cards(is_whole, held, typed), facts.trump, view.rules)
    if typed.once and minus(shown_cards(meld), typed).once:
        return blame(facts, UNSHOWN_MELD, seat, minus(shown_cards(meld), typed))
    total, told = meld_points(meld, view.rules), facts.meld[seat]
    may_be_hidden = told == 0 and view.rules.board_meld > 0
    if is_whole and not typed.once and UNTOLD != told != total and not may_be_hidden:
        return blame(facts, pick(told == 0, UNSHOWN_MELD, WRONG_TOTAL), seat, shown_cards(meld))
    view.meld[seat, 0] = pick(is_whole or typed.once != 0, total, told)
    set_cards_at(view.shown, seat, 0, shown_cards(meld))
    set_row(facts, HELD + seat, union(held, typed))
    return SOUND


@inline
def _are_both_told(view: View, seat: Seat) -> bool:
    return view.meld[seat, 0] != UNTOLD and view.meld[partner_of(seat), 0] != UNTOLD


@inline
def _barred(facts: BareFacts, view: View, seat: Seat) -> Faces:
    """The faces that none of a seat's unknown cards can be."""
    if _is_whole(facts, view, seat):
        return ALL_FACES
    melds = would_meld(_held(facts, seat), view.meld[seat, 0], facts.trump, view.rules)
    return narrow(view.lacks[seat, 0] | only_if(has_shown(view, 0, seat), melds))


@inline
def _check_room(facts: BareFacts, view: View, loose: Cards) -> int:
    """Every group of seats must have room for the cards that no other seat can hold."""
    barred = (
        _barred(facts, view, 0), _barred(facts, view, 1),
        _barred(facts, view, 2), _barred(facts, view, 3),
    )  # fmt: skip
    for group in range(EVERY_SEAT):
        faces, room = loose.once, narrow(0)
        for seat in range(SEATS):
            if has_bit(group, seat):
                room = narrow(room + view.rules.hand_size - size(_held(facts, seat)))
            else:
                faces = narrow(faces & barred[seat])
        if length(loose, faces) > room:
            return blame(facts, pick(group == 0, NO_HOLDER, NO_DEAL), 0, one_each(faces))
    return SOUND


@kernel
def _check_hands(facts: BareFacts, view: View) -> int:
    rules, loose = view.rules, rest_of_pack(no_cards(), view.rules)
    for seat in range(SEATS):
        held = _held(facts, seat)
        if size(held) > rules.hand_size:
            return blame(facts, OVERFULL, seat, held)
        if minus(held, loose).once:
            return blame(facts, EXTRA_COPY, seat, one_each(minus(held, loose).once))
        loose, meld = minus(loose, held), find_meld(held, facts.trump, rules)
        if has_shown(view, 0, seat) and meld_points(meld, rules) > view.meld[seat, 0]:
            unshown = minus(shown_cards(meld), cards_at(view.shown, seat, 0))
            return blame(facts, UNSHOWN_MELD, seat, unshown)
    return _check_room(facts, view, loose)


@inline
def _check_card(facts: BareFacts, view: View, seat: Seat, card: Face) -> int:
    left, led = minus(_held(facts, seat), cards_at(view.played, seat, 0)).once, view.led[0]
    if _is_whole(facts, view, seat) and not overlap(card, left):
        return blame(facts, NOT_HELD, seat, no_cards())
    if overlap(card, view.lacks[seat, 0]):
        return blame(facts, HELD_BACK, seat, no_cards())
    due = narrow(left & ruled_out(card, led, view.winning[0], facts.trump, view.rules))
    duty = pick(overlap(due, led), MUST_FOLLOW, MUST_TRUMP)
    duty = pick(overlap(due, suits_of(card)), MUST_BEAT, duty)
    return blame(facts, only_if(due != 0, duty), seat, one_each(either(due & led, due)))


@kernel
def check_play(facts: BareFacts, table: Table) -> int:
    """Show the meld and make the plays in the first lane of a table that has its contract.

    Return the first fault, or `SOUND`.
    """
    view, bidder = table.views, table.views.bidder[0]
    view.phase, view.turn, view.trump[0] = CARD, 0, facts.trump
    facts.play_at_fault = BEFORE_PLAY
    for seat in range(SEATS):
        fault = _show_meld(facts, view, seat)
        if fault:
            return fault
    meld = of_partnership(view.meld, bidder, 0)
    if _are_both_told(view, bidder) and is_thrown_in(view.bid[0], meld, view.rules):
        return THROWN_IN
    for side in range(SIDES):
        if _are_both_told(view, side):
            hide_side_off_board(view, side, 0, view.rules)
    view.seat[0] = first_leader(bidder, facts.dealer, view.rules)
    take_up_play(table, view.rules)
    for turn in range(facts.play_count):
        fault = _check_hands(facts, view)
        if fault:
            return fault
        seat, card, facts.play_at_fault = view.seat[0], facts.plays[turn], turn
        if seat != facts.players[turn]:
            return blame(facts, BAD_PLAYER, seat, no_cards())
        fault = _check_card(facts, view, seat, card)
        if fault:
            return fault
        played = with_one(cards_at(view.played, seat, 0), card)
        if size(played) == size(cards_at(view.played, seat, 0)):  # It has played every copy.
            return blame(facts, EXTRA_COPY, seat, one_each(card))
        set_row(facts, HELD + seat, union(_held(facts, seat), played))
        table.answers.choice[0] = card
        play_cards(table, view.rules)
        view.turn += 1
    return _check_hands(facts, view)
