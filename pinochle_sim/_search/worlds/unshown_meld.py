"""Keeping the hidden hands from holding more meld than was shown.

Twenty cards nearly always hold some meld, so in double deck hardly one deal in a thousand fits
three hands. There, cards of unshown meld are swapped away first. The deals that come of it all
agree with the view, but are only roughly as likely as they should be.
"""

from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    Row,
    SeatCards,
    SeatRows,
    cards_at,
    cards_in,
    set_cards_at,
)
from pinochle_sim._engine.view import CARD, View, has_shown, is_off_board
from pinochle_sim._jit.bits import count, narrow, only_if, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import Word, inline, kernel
from pinochle_sim._jit.random import below, low_word, scramble
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.cards import among, minus, plus, size, with_one, without_one
from pinochle_sim._rules.drawing import nth_card, nth_face
from pinochle_sim._rules.meld import find_meld, meld_points, meld_total, shown_cards
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import partner_of
from pinochle_sim._search.worlds.constraints import HIDDEN, Constraints, hidden_seat, sure_in

_MOST_ROUNDS = 24
_FEW_LANES = LANES // 4
"""With no more swaps than this in a round, it is cheaper to deal again."""


class MeldFit(Struct):
    meld: SeatRows
    """Each hidden hand's, and then the seat's own."""
    room: Row
    extra: Row
    """The most meld that the hand in question may have, and the faces that put it over."""
    fits: Row


@inline
def _find_room(view: View, lane: Lane, hand: int, fit: MeldFit) -> bool:
    """Return whether anything is known of the hand's meld."""
    seat = hidden_seat(view.seat[lane], hand)
    is_hidden, shown = is_off_board(view, lane, seat), view.meld[seat, lane]
    most, partner = narrow(view.rules.board_meld - 1), partner_of(hand)
    for each in range(LANES):
        fit.room[each] = pick(is_hidden, most - fit.meld[partner, each], shown)
    return is_hidden or has_shown(view, lane, seat)


@inline
def _find_extra(
    hand: int, hands: SeatCards, constraints: Constraints, trump: int, rules: Rules, fit: MeldFit
) -> None:
    sure = sure_in(constraints, hand)
    for each in range(LANES):
        meld = find_meld(cards_at(hands, hand, each), trump, rules)
        fit.meld[hand, each] = points = meld_points(meld, rules)
        fit.extra[each] = only_if(points > fit.room[each], minus(shown_cards(meld), sure).once)


@inline
def _swap_extra(
    hand: int, other: int, hands: SeatCards, constraints: Constraints, fit: MeldFit, luck: Word
) -> int:
    """Trade one of a hand's extra cards for any loose card of another's. Say in how many lanes."""
    barred, barred_there = constraints.barred[hand], constraints.barred[other]
    sure_there, swaps = sure_in(constraints, other), narrow(0)
    for each in range(LANES):
        here, there = cards_at(hands, hand, each), cards_at(hands, other, each)
        word, extra = scramble(low_word(luck + each)), narrow(fit.extra[each] & ~barred_there)
        given = nth_face(extra, below(word, count(extra)))
        loose = among(minus(there, sure_there), ~(barred | given))
        taken = only_if(given != 0, nth_card(loose, below(low_word(word << 12), size(loose))))
        given = only_if(taken != 0, given)
        set_cards_at(hands, hand, each, with_one(without_one(here, given), taken))
        set_cards_at(hands, other, each, with_one(without_one(there, taken), given))
        swaps = narrow(swaps + only_if(given != 0, 1))
    return swaps


@inline
def _swap_out_meld(
    view: View, lane: Lane, hands: SeatCards, constraints: Constraints, fit: MeldFit, luck: Word
) -> None:
    me, trump = view.seat[lane], view.trump[lane]
    own = meld_total(
        plus(cards_in(view.hand, lane), cards_at(view.played, me, lane)), trump, view.rules
    )
    for each in range(LANES):
        fit.meld[0, each] = fit.meld[1, each] = fit.meld[2, each] = 0
        fit.meld[HIDDEN, each] = own
    for turn in range(_MOST_ROUNDS):
        swaps = 0
        for hand in range(HIDDEN):
            if _find_room(view, lane, hand, fit):
                _find_extra(hand, hands, constraints, trump, view.rules, fit)
                luck = scramble(low_word(luck + 1))
                other = (hand + 1 + turn % 2) % HIDDEN
                swaps += _swap_extra(hand, other, hands, constraints, fit, luck)
        if swaps <= _FEW_LANES and turn:
            return


@kernel
def fit_meld(
    view: View, lane: Lane, hands: SeatCards, constraints: Constraints, fit: MeldFit, luck: Word
) -> None:
    """Find the lanes whose hidden hands agree with the meld.

    The constraints bar any one card that would have melded, but not two that meld together.
    """
    trump = view.trump[lane]
    if FOUR_COPIES and view.rules.copies > 2 and view.phase == CARD:
        _swap_out_meld(view, lane, hands, constraints, fit, luck)
    for hand in range(HIDDEN):
        for each in range(LANES):
            fit.meld[hand, each] = meld_total(cards_at(hands, hand, each), trump, view.rules)
    for each in range(LANES):
        fit.fits[each] = 1
    for hand in range(HIDDEN):
        if _find_room(view, lane, hand, fit):
            least = view.meld[hidden_seat(view.seat[lane], hand), lane]
            for each in range(LANES):
                meld = fit.meld[hand, each]
                fit.fits[each] &= only_if((meld >= least) & (meld <= fit.room[each]), 1)
