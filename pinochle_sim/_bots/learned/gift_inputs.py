"""What the networks for the exchange are told, for each card of a gift in turn."""

from pinochle_sim._bots.exchange import still_held
from pinochle_sim._bots.learned.inputs import (
    HAND,
    HIGHEST,
    LEGAL,
    LOWEST,
    USUAL,
    Inputs,
    clear_planes,
    in_counters,
    level,
    order_of_suits,
    rules_plane,
    sort_planes,
    write_extremes,
    write_hand,
    write_needs,
)
from pinochle_sim._bots.learned.move_inputs import MovePlanes
from pinochle_sim._bots.standard.exchange import next_to_send, usual_return
from pinochle_sim._bots.standard.habits import Habits
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.view import SEND, Answers, View
from pinochle_sim._hands.bid_state import seen_from
from pinochle_sim._jit.bits import narrow
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import minus, size
from pinochle_sim._rules.meld import PINOCHLE_FACES, find_meld, meld_points, shown_cards

_GIVEN, _GIVEN_TWICE, _RECEIVED, _IN_MELD, _PINOCHLE, _SHORT_BY, _STAGE, _PRICE = range(7, 15)
_RULES, _NEEDS, _END = 15, 16, 18
OF_A_GIFT = MovePlanes(
    by_face=(USUAL, HAND + 1, HAND + 2, *range(_GIVEN, _SHORT_BY), HIGHEST, LOWEST),
    by_suit=(HAND, HAND + 1, HAND + 3, HAND + 4, _GIVEN, _RECEIVED, _IN_MELD, _PINOCHLE),
)


@inline
def _write_meld(view: View, gift: Answers, lane: Lane, inputs: Inputs) -> None:
    kept, rules = still_held(view, gift, lane), view.rules
    meld = find_meld(kept, view.trump[lane], rules)
    inputs.planes[_IN_MELD, lane] = kept.once & ~minus(kept, shown_cards(meld)).once
    short_by = in_counters(view.bid[lane] - meld_points(meld, rules), rules)
    coarsely = narrow(short_by >> (rules.copies > 2))
    inputs.planes[_SHORT_BY, lane] = level(coarsely - 6, 0, 24)
    inputs.planes[_PRICE, lane] = level(coarsely >> 2, 0, 12) | level(
        in_counters(view.bid[lane] - rules.min_bid, rules) + 1 >> 1, 12, 12
    )


@kernel
def describe_gift(view: View, habits: Habits, gift: Answers, to_go: int, inputs: Inputs) -> None:
    """`gift` has the cards that are chosen so far."""
    planes, rules = inputs.planes, view.rules
    if view.phase == SEND:
        for lane in range(LANES):
            kept, sent = still_held(view, gift, lane), gift.cards.once[lane]
            planes[USUAL, lane] = next_to_send(kept, sent, view.trump[lane], rules, habits)
    else:
        for lane in range(LANES):
            planes[USUAL, lane] = usual_return(view, habits, gift, lane, to_go)
    for lane in range(LANES):
        kept = still_held(view, gift, lane)
        inputs.order[lane] = order_of_suits(kept, view.trump[lane], 0)
        planes[LEGAL, lane], planes[_PINOCHLE, lane] = kept.once, PINOCHLE_FACES
        planes[_GIVEN, lane], planes[_GIVEN_TWICE, lane] = (
            gift.cards.once[lane],
            gift.cards.twice[lane],
        )
        planes[_RECEIVED, lane] = view.sent.once[lane]
        write_hand(inputs, lane, HAND, kept)
        planes[_STAGE, lane] = (
            seen_from(view.seat[lane], view.have_bid[lane])
            | level(to_go - 1, 4, 4)
            | level(size(cards_in(gift.cards, lane)), 8, 4)
        )
    for lane in range(LANES):
        _write_meld(view, gift, lane, inputs)
    for lane in range(LANES):
        planes[_RULES, lane] = rules_plane(rules)
        write_needs(view, lane, view.bid[lane], 0, inputs, _NEEDS)
    sort_planes(inputs, 0, _SHORT_BY)
    write_extremes(inputs)
    clear_planes(inputs, _END)
