"""Writing requests, as `SeatView.to_dict` would give them but dozens of times as fast.

Each item of a list ends with a comma, and the closing bracket is written over the last one.
"""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np

from pinochle_sim._engine.lanes import LANES, Lane, SideRows, cards_at, cards_in
from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, TRUMP, View
from pinochle_sim._jit.bits import as_index, bit, count, narrow, only_if, overlap
from pinochle_sim._jit.compile import Long, inline, kernel
from pinochle_sim._jit.random import low_word
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.auction import (
    PASS,
    bid_after,
    highest_bid,
    legal_trumps,
    lowest_bid,
    next_caller,
)
from pinochle_sim._rules.cards import (
    FACES,
    SUITS,
    Cards,
    Face,
    copies,
    nth_suit,
    one_each,
    plus,
    suit_number,
)
from pinochle_sim._rules.options import PASS_CARDS, Options
from pinochle_sim._rules.pack import rest_of_pack
from pinochle_sim._rules.seats import SEATS, Seat, left_of, partner_of, seat_after, side_of
from pinochle_sim._rules.text.notation import FACE_NAMES

LONGEST_REQUEST = 2**18
"""In bytes. The longest lists every way to return four cards of twenty-four."""
_ROOM, _LONGEST_RULES = 4 * LONGEST_REQUEST, 2**12
_COMMA, _ZERO = b",0"
_SEAT_LETTERS, _SUIT_LETTERS, _RANK_LETTERS = b"NESW", b"SHDC", b"9JQKTA"
_PRINTED = np.array(list(FACE_NAMES), np.int32)
"""The faces, in the order that a hand is printed."""


class Requests(Struct):
    id: Long
    """The next request's."""
    length: int
    text: Annotated[Ints, _ROOM, "uint8"]
    rules_length: int
    rules: Annotated[Ints, _LONGEST_RULES, "uint8"]
    """As JSON."""
    held: Annotated[Ints, FACES]
    gift: Annotated[Ints, max(PASS_CARDS)]
    """While gifts are listed: each card of the hand, and the places of those in one gift."""


@inline
def _letter(out: Requests, letter: int) -> None:
    out.text[as_index(out.length)] = letter
    out.length += 1


@inline
def _put(out: Requests, words: bytes) -> None:
    start = out.length
    for at in range(len(words)):
        out.text[as_index(start + at)] = words[at]
    out.length = start + len(words)


@inline
def _rules(out: Requests) -> None:
    start, length = out.length, out.rules_length
    for at in range(length):
        out.text[as_index(start + at)] = out.rules[as_index(at)]
    out.length = start + length


@inline
def _close(out: Requests, ending: bytes) -> None:
    out.length -= out.text[as_index(out.length - 1)] == _COMMA
    _put(out, ending)


@kernel
def _number(out: Requests, number: Long) -> None:
    if number < 0:
        _put(out, b"-")
    left, digits = abs(number), 1
    while left >= 10:
        left, digits = left // 10, digits + 1
    left = abs(number)
    for place in range(digits - 1, -1, -1):
        out.text[as_index(out.length + place)], left = _ZERO + left % 10, left // 10
    out.length += digits
    _letter(out, _COMMA)


@inline
def _word(out: Requests, letter: int, is_known: bool) -> None:
    """A seat or a suit."""
    if is_known:
        start = out.length
        _put(out, b'"N",')
        out.text[as_index(start + 1)] = letter
    else:
        _put(out, b"null,")


@inline
def _seat(out: Requests, seat: Seat) -> None:
    _word(out, _SEAT_LETTERS[seat], True)


@inline
def _card(out: Requests, face: Face) -> None:
    suit, rank = divmod(count(face - 1), len(_RANK_LETTERS))
    start = out.length
    _put(out, b'"AS",')
    out.text[as_index(start + 1)] = _RANK_LETTERS[as_index(rank)]
    out.text[as_index(start + 2)] = _SUIT_LETTERS[as_index(suit)]


@kernel
def _cards(out: Requests, cards: Cards) -> None:
    _put(out, b"[")
    for place in range(FACES if cards.once else 0):
        for _ in range(copies(cards, _PRINTED[place])):
            _card(out, _PRINTED[place])
    _close(out, b"],")


@inline
def _key(out: Requests, seat: Seat) -> None:
    _seat(out, seat)
    _close(out, b":")


@inline
def _by_side(out: Requests, rows: SideRows, lane: Lane) -> None:
    _put(out, b'{"NS":')
    _number(out, rows[0, lane])
    _put(out, b'"EW":')
    _number(out, rows[1, lane])
    _close(out, b"},")


@inline
def _decision(out: Requests, phase: int) -> None:
    if phase == CARD:
        _put(out, b'"play",')
    elif phase == CALL:
        _put(out, b'"call",')
    elif phase == TRUMP:
        _put(out, b'"name_trump",')
    else:
        _put(out, b'"send",' if phase == SEND else b'"give_back",')


@inline
def _next_gift(out: Requests, held: int, wanted: int) -> bool:
    """Move the last card that can move on to another face, and draw those after it close."""
    for moved in range(wanted - 1, -1, -1):
        place = out.gift[moved]
        while place < held and out.held[place] == out.held[out.gift[moved]]:
            place += 1
        if place + wanted - moved <= held:
            for after in range(wanted - moved):
                out.gift[moved + after] = place + after
            return True
    return False


@kernel
def _gifts(out: Requests, hand: Cards, wanted: int) -> None:
    held, is_more = narrow(0), True
    for place in range(FACES):
        for _ in range(copies(hand, _PRINTED[place])):
            out.held[held], held = _PRINTED[place], narrow(held + 1)
    for card in range(wanted):
        out.gift[card] = card
    while is_more:
        _put(out, b"[")
        for card in range(wanted):
            _card(out, out.held[out.gift[card]])
        _close(out, b"],")
        is_more = _next_gift(out, held, wanted)


@inline
def _legal(out: Requests, view: View, lane: Lane) -> None:
    if view.phase == CARD:
        _cards(out, one_each(view.legal[lane]))
        return
    _put(out, b"[")
    if view.phase == CALL:
        _put(out, b'"P",')
        bid = lowest_bid(view.bid[lane], view.rules)
        while bid <= highest_bid(view.bid[lane], view.rules):
            _number(out, bid)
            bid = bid_after(bid, view.rules)
    elif view.phase in (SEND, RETURN):
        _gifts(out, cards_in(view.hand, lane), view.rules.pass_cards)
    else:
        for suit in range(len(SUITS)):
            if overlap(legal_trumps(cards_in(view.hand, lane), view.rules), nth_suit(suit)):
                _word(out, _SUIT_LETTERS[suit], True)
    _close(out, b"],")


@inline
def _auction(out: Requests, view: View, lane: Lane) -> None:
    _put(out, b'"calls":[')
    seat, passed = left_of(view.dealer[lane]), narrow(0)
    for turn in range(view.call_count[lane]):
        _put(out, b"[")
        _seat(out, seat)
        if view.calls[turn, lane] == PASS:
            _put(out, b'"P",')
            passed = narrow(passed | bit(seat))
        else:
            _number(out, view.calls[turn, lane])
        _close(out, b"],")
        seat = next_caller(seat, passed)
    _close(out, b'],"bid":')
    if view.bid[lane]:
        _number(out, view.bid[lane])
    else:
        _put(out, b"null,")
    _put(out, b'"bidder":')
    _word(out, _SEAT_LETTERS[view.bidder[lane]], view.bid[lane] != 0)
    _put(out, b'"trump":')
    _word(out, _SUIT_LETTERS[suit_number(view.trump[lane])], view.phase > TRUMP)


@inline
def _exchange_and_meld(out: Requests, view: View, lane: Lane) -> None:
    _put(out, b'"sent":')
    _cards(out, cards_in(view.sent, lane))
    _put(out, b'"returned":')
    _cards(out, cards_in(view.returned, lane))
    _put(out, b'"meld":{')
    for seat in range(SEATS):
        _key(out, seat)
        _number(out, view.meld[seat, lane])
    _close(out, b'},"shown":{')
    for seat in range(SEATS):
        _key(out, seat)
        _cards(out, cards_at(view.shown, seat, lane))
    _close(out, b"},")


@inline
def _tricks(out: Requests, view: View, lane: Lane) -> None:
    played = only_if(view.phase == CARD, view.turn)
    _put(out, b'"plays":[')
    for turn in range(played):
        _put(out, b"[")
        _seat(out, seat_after(view.leaders[turn // SEATS, lane], turn))
        _card(out, view.plays[turn, lane])
        _close(out, b"],")
    _close(out, b'],"trick":[')
    for turn in range(played - played % SEATS, played):
        _card(out, view.plays[turn, lane])
    _close(out, b'],"winner":')
    _word(out, _SEAT_LETTERS[view.winner[lane]], view.led[lane] != 0)
    _put(out, b'"counters":')
    _by_side(out, view.counters, lane)
    _put(out, b'"tricks":')
    _by_side(out, view.tricks, lane)
    _put(out, b'"lacks":{')
    seen = cards_in(view.hand, lane)
    for seat in range(SEATS):
        _key(out, seat)
        _cards(out, one_each(view.lacks[seat, lane] & view.rules.faces))
        seen = plus(seen, cards_at(view.played, seat, lane))
    _close(out, b'},"unseen":')
    _cards(out, rest_of_pack(seen, view.rules))


@inline
def _own_facts(out: Requests, view: View, lane: Lane) -> None:
    _put(out, b'"seat":')
    _seat(out, view.seat[lane])
    _put(out, b'"partner":')
    _seat(out, partner_of(view.seat[lane]))
    _put(out, b'"side":"EW","dealer":' if side_of(view.seat[lane]) else b'"side":"NS","dealer":')
    _seat(out, view.dealer[lane])
    _put(out, b'"score":')
    _by_side(out, view.score, lane)
    _put(out, b'"hand":')
    _cards(out, cards_in(view.hand, lane))


@kernel
def write_request(view: View, lane: int, out: Requests) -> None:
    _put(out, b'{"id":')
    _number(out, out.id)
    _put(out, b'"decision":')
    _decision(out, view.phase)
    _put(out, b'"view":{"phase":')
    _decision(out, view.phase)
    _put(out, b'"legal":')
    _legal(out, view, lane)
    _put(out, b'"rules":')
    _rules(out)
    _own_facts(out, view, lane)
    _auction(out, view, lane)
    _exchange_and_meld(out, view, lane)
    _tricks(out, view, lane)
    _put(out, b'"luck":')
    _number(out, low_word(view.luck[lane]))
    _put(out, b'"turn":')
    _number(out, view.turn)
    _close(out, b"}}\n")
    out.id += 1


@kernel
def _write_for_seat(view: View, seat: Seat, first: int, out: Requests) -> int:
    """From one lane on, for as long as there is room. Return the lane to go on from."""
    out.length = 0
    for lane in range(first, LANES):
        if out.length > _ROOM - LONGEST_REQUEST:
            return lane
        if view.asked[lane] and view.seat[lane] == seat:
            write_request(view, lane, out)
    return LANES


def new_requests(options: Options) -> Requests:
    rules = f"{json.dumps(options.by_name(), separators=(',', ':'))},".encode()
    out: Any = Requests.new(id=1, rules_length=len(rules))
    out.rules[: len(rules)] = list(rules)
    return out  # type: ignore[no-any-return]


def requests_for(view: View, seat: Seat, out: Requests) -> Iterator[bytes]:
    """One for each lane in which that seat is asked, in order, some lines at a time."""
    lane = 0
    while lane < LANES:
        lane = _write_for_seat(view, seat, lane, out)
        yield np.asarray(out.text)[: out.length].tobytes()
