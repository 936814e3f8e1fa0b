"""The steps of a hand, for compiled callers and for Python alike.

    begin, then until the phase is DONE: observe, let a bot answer, accept, apply

A table is plain data and the steps keep no state of their own, so they can take up any position.
"""

from pinochle_sim._engine.auction import close_auction, name_trump, open_auction, take_calls
from pinochle_sim._engine.exchange import give_cards, show_meld, turn_to_partner
from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    cards_at,
    cards_in,
    cards_of_seat,
    of_seat,
    overwrite_cards,
    set_cards_at,
    set_cards_in,
)
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.tricks import place_on_turn, play_cards, take_up_play
from pinochle_sim._engine.view import (
    BY_PLACE_WITH_LUCK,
    CALL,
    CARD,
    DONE,
    RETURN,
    SEND,
    TRUMP,
    WHOLE_VIEW,
    Answers,
)
from pinochle_sim._jit.bits import has_bit, narrow, only_if, opaque, overlap, overwrite, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.auction import PASS, is_least_bid, is_legal_call, legal_trumps
from pinochle_sim._rules.cards import ALL_FACES, among, cards_if, is_one_of, is_suit, no_cards
from pinochle_sim._rules.exchange import is_legal_gift
from pinochle_sim._rules.seats import SEATS, SIDES, Seats, partner_of, side_of

ALL_LEGAL = LANES
"""What `apply` returns in place of a lane when it found no fault."""


@kernel
def begin(table: Table) -> None:
    """Start a hand in every lane, from the hands, dealer and score on the table."""
    view = table.views
    view.phase, view.turn = CALL, 0
    open_auction(table)
    for lane in range(LANES):
        view.trump[lane] = view.led[lane] = view.winning[lane] = view.winner[lane] = 0
        view.trick_points[lane] = view.legal[lane] = 0
        for row in (table.sent, table.returned, view.sent, view.returned, view.with_partner):
            set_cards_in(row, lane, no_cards())
    for seat in range(SEATS):
        for lane in range(LANES):
            set_cards_at(table.dealt, seat, lane, cards_at(table.hands, seat, lane))
            set_cards_at(view.shown, seat, lane, no_cards())
            set_cards_at(view.played, seat, lane, no_cards())
            view.meld[seat, lane] = view.lacks[seat, lane] = 0
    for side in range(SIDES):
        for lane in range(LANES):
            view.counters[side, lane] = view.tricks[side, lane] = 0


@inline
def _is_asked(table: Table, seats: Seats, lane: Lane) -> bool:
    return (table.deciding[lane] != 0) & has_bit(seats, table.views.seat[lane])


@kernel
def observe(table: Table, seats: Seats) -> None:
    """Fill the view for the lanes where one of `seats` must decide, and blank the rest."""
    view, in_play = table.views, table.views.phase == CARD
    if in_play:
        _show_hands_in_play(table, seats)
    else:
        for lane in range(LANES):
            asked, hand = (
                _is_asked(table, seats, lane),
                cards_of_seat(table.hands, view.seat[lane], lane),
            )
            view.asked[lane] = only_if(asked, 1)
            set_cards_in(view.hand, lane, cards_if(asked, hand))
    if table.extent <= BY_PLACE_WITH_LUCK:
        for lane in range(LANES):
            view.luck[lane] = only_if(
                view.asked[lane] != 0, of_seat(table.luck, view.seat[lane], lane)
            )
    calling = view.phase == CALL
    if view.phase <= TRUMP:
        for lane in range(LANES):
            note = of_seat(table.notes, view.seat[lane], lane)
            view.note[lane] = only_if((view.asked[lane] != 0) & calling, note)
    elif not in_play or table.extent == WHOLE_VIEW:
        for lane in range(LANES):
            bidding_side = side_of(view.seat[lane]) == side_of(view.bidder[lane])
            took_part = (view.asked[lane] != 0) & bidding_side
            set_cards_in(view.sent, lane, cards_if(took_part, cards_in(table.sent, lane)))
            set_cards_in(view.returned, lane, cards_if(took_part, cards_in(table.returned, lane)))


@inline
def _show_hands_in_play(table: Table, seats: Seats) -> None:
    view, hidden, place = table.views, table.by_place, place_on_turn(table)
    for lane in range(LANES):
        # A mask, since LLVM would make a choice into a masked load, which is slow.
        seen = opaque(only_if(_is_asked(table, seats, lane), ALL_FACES))
        known = cards_at(hidden.known_to_partner, partner_of(place), lane)
        view.asked[lane], view.legal[lane] = seen & 1, seen & table.legal[lane]
        set_cards_in(view.hand, lane, among(cards_at(hidden.hands, place, lane), seen))
        set_cards_in(view.with_partner, lane, among(known, seen))


@kernel
def accept(table: Table, answers: Answers) -> None:
    """Take a bot's answers for the lanes that it was just asked about."""
    view, taken = table.views, table.answers
    for lane in range(LANES):
        asked = view.asked[lane] != 0
        taken.choice[lane] = overwrite(asked, answers.choice[lane], taken.choice[lane])
    if view.phase == CALL:
        for lane in range(LANES):
            asked = view.asked[lane] != 0
            taken.note[lane] = overwrite(asked, answers.note[lane], taken.note[lane])
            taken.goes_to[lane] = overwrite(asked, answers.goes_to[lane], taken.goes_to[lane])
    elif view.phase in (SEND, RETURN):
        for lane in range(LANES):
            new, old = cards_in(answers.cards, lane), cards_in(taken.cards, lane)
            set_cards_in(taken.cards, lane, overwrite_cards(view.asked[lane] != 0, new, old))


@inline
def _sooner(first: int, table: Table, lane: Lane, legal: bool) -> int:
    return min(first, pick((table.deciding[lane] != 0) & (not legal), lane, ALL_LEGAL))


@inline
def _are_plainly_legal(table: Table) -> bool:
    """A quick test that nearly every block of cards and of calls passes."""
    view, choices, doubts = table.views, table.answers.choice, narrow(0)
    if view.phase == CARD:
        for lane in range(LANES):
            is_legal = is_one_of(choices[lane], table.legal[lane])
            doubts = narrow(doubts | only_if(not is_legal, table.deciding[lane]))
    elif view.phase == CALL:
        for lane in range(LANES):
            is_least = is_least_bid(choices[lane], view.bid[lane], view.rules)
            doubts = narrow(
                doubts | only_if((choices[lane] != PASS) & (not is_least), table.deciding[lane])
            )
    return doubts == 0 and view.phase in (CARD, CALL)


@inline
def _first_fault(table: Table) -> int:
    view, answers, first = table.views, table.answers, narrow(ALL_LEGAL)
    if _are_plainly_legal(table):
        return first
    if view.phase == CARD:
        for lane in range(LANES):
            legal = is_one_of(answers.choice[lane], table.legal[lane])
            first = _sooner(first, table, lane, legal)
    elif view.phase == CALL:
        for lane in range(LANES):
            legal = is_legal_call(answers.choice[lane], view.bid[lane], view.rules)
            first = _sooner(first, table, lane, legal)
    elif view.phase == TRUMP:
        for lane in range(LANES):
            suit, hand = answers.choice[lane], cards_of_seat(table.hands, view.seat[lane], lane)
            legal = is_suit(suit) & overlap(suit, legal_trumps(hand, view.rules))
            first = _sooner(first, table, lane, legal)
    else:
        for lane in range(LANES):
            hand = cards_of_seat(table.hands, view.seat[lane], lane)
            legal = is_legal_gift(cards_in(answers.cards, lane), hand, view.rules)
            first = _sooner(first, table, lane, legal)
    return first


@inline
def _next_phase(table: Table) -> int:
    """Apply the answers, and return the phase that follows."""
    view = table.views
    if view.phase == CARD:
        play_cards(table, view.rules)
        return pick(view.turn == view.rules.pack_size - 1, DONE, CARD)
    if view.phase == CALL:
        if take_calls(table, view.rules):
            return CALL
        close_auction(table)
        return TRUMP
    if view.phase == TRUMP:
        name_trump(table)
    else:
        give_cards(table, table.sent if view.phase == SEND else table.returned)
    if view.phase == RETURN or view.rules.pass_cards == 0:
        show_meld(table, view.rules)
        return CARD
    turn_to_partner(table)
    return pick(view.phase == TRUMP, SEND, RETURN)


@kernel
def advance(table: Table) -> None:
    """Move every lane on by one decision, with no check of the answers."""
    view, phase = table.views, _next_phase(table)
    view.turn = only_if(phase == view.phase, view.turn + 1)
    view.phase = phase
    if phase == CARD and view.turn == 0:
        take_up_play(table, view.rules)


@kernel
def apply(table: Table) -> int:
    """Check the accepted answers, and move every lane on by one decision.

    If any answer is illegal, change nothing and return the first such lane.
    """
    fault = _first_fault(table)
    if fault == ALL_LEGAL:
        advance(table)
    return fault


@inline
def dictate(table: Table, call: int) -> None:
    """Make the same call in every lane."""
    for lane in range(LANES):
        table.answers.choice[lane] = call
        table.answers.note[lane] = 0
    apply(table)
