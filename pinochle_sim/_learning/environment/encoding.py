"""Observations and actions as numbers. docs/own-bots.md gives the layout, which has a version."""

from itertools import accumulate
from typing import Annotated

import numpy as np

from pinochle_sim._bots.exchange import add_to_gift, still_held
from pinochle_sim._engine.lanes import Lane, cards_at, cards_in
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, CARD, DECISIONS, TRUMP, View
from pinochle_sim._jit.bits import as_index, bit, clip, has_bit, narrow, only_if, overlap
from pinochle_sim._jit.compile import Index, inline
from pinochle_sim._jit.structs import Structs
from pinochle_sim._rules.auction import PASS, bid_after, highest_bid, legal_trumps, lowest_bid
from pinochle_sim._rules.cards import FACES, SUITS, Cards, nth_suit, one_each, suit_number
from pinochle_sim._rules.seats import SEATS, SIDES, seat_after, side_of
from pinochle_sim._rules.text.notation import FACE_NAMES, SUIT_LETTERS

Byte = Annotated[int, "uint8"]

VERSION = 1
BIDS = 16
ACTION_NAMES = (
    *FACE_NAMES.values(),
    *SUIT_LETTERS,
    "P",
    *(f"bid {steps}" for steps in range(1, BIDS + 1)),
)
ACTIONS = len(ACTION_NAMES)
_FIRST_SUIT, _PASSES = FACES, FACES + len(SUITS)
_FACE_NUMBERS = np.array([face.bit_length() - 1 for face in FACE_NAMES], np.int32)

_SIZES = {
    **dict.fromkeys(("hand", "gift", "sent", "returned"), FACES),
    **dict.fromkeys(("shown", "played", "lacks", "trick"), SEATS * FACES),
    "phase": DECISIONS,
    "trump": len(SUITS),
    **dict.fromkeys(
        ("dealer", "bidder", "winner", "passed", "have_bid", "last_bid", "meld"), SEATS
    ),
    **dict.fromkeys(("counters", "tricks"), SIDES),
    "bid": 1,
}
_STARTS = [0, *accumulate(_SIZES.values())]
LAYOUT = {name: slice(*_STARTS[at : at + 2]) for at, name in enumerate(_SIZES)}
(
    _HAND, _GIFT, _SENT, _RETURNED, _SHOWN, _PLAYED, _LACKS, _TRICK, _PHASE, _TRUMP,
    _DEALER, _BIDDER, _WINNER, _PASSED, _HAVE_BID, _LAST_BID, _MELD, _COUNTERS, _TRICKS, _BID,
    FEATURES,
) = _STARTS  # fmt: skip


@inline
def _write_cards(out: Structs[Byte], start: Index, cards: Cards) -> None:
    once, twice, thrice, fourfold = cards
    for place in range(FACES):
        at = _FACE_NUMBERS[place]
        firsts = narrow(once >> at & 1) + narrow(twice >> at & 1)
        out[start + as_index(place)] = (
            firsts + narrow(thrice >> at & 1) + narrow(fourfold >> at & 1)
        )


@inline
def _in_counters(points: int, view: View) -> int:
    return clip(points // view.rules.counter, 0, 255)


@inline
def _write_seat(view: View, lane: Lane, steps: int, out: Structs[Byte], start: int) -> None:
    seat, faces_at = seat_after(view.seat[lane], steps), start + steps * FACES
    _write_cards(out, faces_at + _SHOWN, cards_at(view.shown, seat, lane))
    _write_cards(out, faces_at + _PLAYED, cards_at(view.played, seat, lane))
    _write_cards(out, faces_at + _LACKS, one_each(view.lacks[seat, lane] & view.rules.faces))
    plays_ago = SEATS - steps
    has_played = view.phase == CARD and plays_ago <= view.turn % SEATS
    card = view.plays[view.turn - plays_ago, lane] if has_played else narrow(0)
    _write_cards(out, faces_at + _TRICK, one_each(card))
    out[start + _DEALER + steps] = seat == view.dealer[lane]
    out[start + _BIDDER + steps] = (seat == view.bidder[lane]) & (view.bid[lane] != 0)
    out[start + _WINNER + steps] = (seat == view.winner[lane]) & (view.led[lane] != 0)
    out[start + _PASSED + steps] = has_bit(view.passed[lane], seat)
    out[start + _HAVE_BID + steps] = has_bit(view.have_bid[lane], seat)
    out[start + _LAST_BID + steps] = _in_counters(view.bid_after[seat, lane], view)
    out[start + _MELD + steps] = _in_counters(view.meld[seat, lane], view)


@inline
def write_observation(table: Table, lane: Lane, out: Structs[Byte], start: int) -> None:
    """From the view, and from the answers for the cards that the seat has chosen to give so far."""
    view = table.views
    _write_cards(out, start + _HAND, still_held(view, table.answers, lane))
    _write_cards(out, start + _GIFT, cards_in(table.answers.cards, lane))
    _write_cards(out, start + _SENT, cards_in(view.sent, lane))
    _write_cards(out, start + _RETURNED, cards_in(view.returned, lane))
    for steps in range(SEATS):
        _write_seat(view, lane, steps, out, start)
    for phase in range(DECISIONS):
        out[start + _PHASE + phase] = phase == view.phase
    for suit in range(len(SUITS)):
        out[start + _TRUMP + suit] = (view.phase > TRUMP) & (suit == suit_number(view.trump[lane]))
    for steps in range(SIDES):
        side = side_of(view.seat[lane] + steps)
        out[start + _COUNTERS + steps] = _in_counters(view.counters[side, lane], view)
        out[start + _TRICKS + steps] = view.tricks[side, lane]
    out[start + _BID] = _in_counters(view.bid[lane], view)


@inline
def write_legal(table: Table, lane: Lane, out: Structs[Byte], start: int) -> None:
    view, rules = table.views, table.views.rules
    held = only_if(view.phase > TRUMP, still_held(view, table.answers, lane).once)
    _write_cards(out, start, one_each(view.legal[lane] if view.phase == CARD else held))
    suits = only_if(view.phase == TRUMP, legal_trumps(cards_in(view.hand, lane), rules))
    for suit in range(len(SUITS)):
        out[start + _FIRST_SUIT + suit] = overlap(suits, nth_suit(suit))
    out[start + _PASSES], bid = view.phase == CALL, lowest_bid(view.bid[lane], rules)
    for steps in range(1, BIDS + 1):
        out[start + _PASSES + steps] = (view.phase == CALL) & (
            bid <= highest_bid(view.bid[lane], rules)
        )
        bid = bid_after(bid, rules)


@inline
def take_action(table: Table, lane: Lane, action: int) -> None:
    """Write it to the table's answers. It must be legal."""
    view, answers = table.views, table.answers
    if view.phase == CALL:
        bid, answers.note[lane] = lowest_bid(view.bid[lane], view.rules), 0
        for _ in range(action - _PASSES - 1):
            bid = bid_after(bid, view.rules)
        answers.choice[lane] = PASS if action == _PASSES else bid
    elif view.phase == TRUMP:
        answers.choice[lane] = nth_suit(action - _FIRST_SUIT)
    elif view.phase == CARD:
        answers.choice[lane] = bit(_FACE_NUMBERS[action])
    else:
        add_to_gift(answers, lane, bit(_FACE_NUMBERS[action]))
