"""Making a seat's view again from the bare facts that it knows, by the engine's own steps.

The facts may come from any program, so each is checked before it can be used as an index.
"""

from typing import Annotated

from pinochle_sim._engine.exchange import hide_side_off_board
from pinochle_sim._engine.lanes import LANES, cards_at, set_cards_at, set_cards_in
from pinochle_sim._engine.preset import award_contract
from pinochle_sim._engine.steps import ALL_LEGAL, apply, begin, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.tricks import play_cards, take_up_play
from pinochle_sim._engine.view import CALL, CARD, MAX_CALLS, RETURN, SEND, TRUMP, UNTOLD
from pinochle_sim._jit.bits import bit, has_bit, narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.random import low_word, scramble
from pinochle_sim._jit.records import Ints, Record
from pinochle_sim._rules.auction import legal_trumps
from pinochle_sim._rules.cards import (
    MOST_COPIES,
    Cards,
    cards_if,
    cards_of,
    minus,
    no_cards,
    pick_cards,
    plus,
    size,
    union,
    with_one,
)
from pinochle_sim._rules.decks import MOST_CARDS
from pinochle_sim._rules.meld import find_meld, meld_points, shown_cards
from pinochle_sim._rules.pack import rest_of_pack
from pinochle_sim._rules.seats import SEATS, SIDES, Seat, partner_of, side_of
from pinochle_sim._rules.tricks import first_leader

FAULTS = (
    "",
    "One of its calls is not legal.",
    "Its calls do not fit its decision: the auction should be over, unless a call is wanted.",
    "By its dealer, calls and plays, it is not that seat's turn.",
    "Its hand has too many or too few cards for that point in the deal.",
    "It lacks the trump, or its bidder has no suit that may be named.",
    "Its exchange has too many or too few cards, or is one that the seat would not see.",
    "One of its plays is out of turn, or is not legal.",
    "It has too many copies of one card, or puts too many cards in one hand.",
    "One of its calls names a seat whose turn it was not. Calls start at the dealer's left.",
)
"""What can be wrong with a view, by the number that `take_up` returns."""
SOUND, _BAD_CALL, _BAD_AUCTION, _BAD_TURN, _BAD_HAND, _BAD_TRUMP = range(6)
_BAD_GIFT, _BAD_PLAY, _BAD_CARDS, _BAD_CALLER = range(6, len(FAULTS))

HAND, SENT, RETURNED = range(SEATS, SEATS + 3)
UNNAMED = -1
"""In place of the seat that made a call."""


class BareFacts(Record):
    phase: int
    seat: int
    dealer: int
    luck: int
    has_luck: int
    score: Annotated[Ints, SIDES]
    cards: Annotated[Ints, (RETURNED + 1, MOST_COPIES)]
    """The meld that each seat showed, and then the `HAND` as it is now, `SENT` and `RETURNED`."""
    told: int
    """The seats whose meld is known."""
    bid: int
    bidder: int
    """These two are for a contract that came of no auction."""
    trump: int
    play_count: int
    plays: Annotated[Ints, MOST_CARDS]
    players: Annotated[Ints, MOST_CARDS]
    call_count: int
    calls: Annotated[Ints, MAX_CALLS]
    callers: Annotated[Ints, MAX_CALLS]


@inline
def _cards(known: BareFacts, row: int) -> Cards:
    cards = known.cards
    return cards_of(cards[row, 0], cards[row, 1], cards[row, 2], cards[row, 3])


@inline
def _whole_hand(known: BareFacts) -> Cards:
    """As it was before the first trick."""
    hand = _cards(known, HAND)
    for turn in range(only_if(known.phase == CARD, known.play_count)):
        hand = with_one(hand, only_if(known.players[turn] == known.seat, known.plays[turn]))
    return hand


@inline
def _luck(known: BareFacts, hand: Cards) -> int:
    """Left at 0, it would make a bot that errs now and then err in every hand."""
    mixed = scramble(low_word(SEATS * known.dealer + known.seat))
    mixed = scramble(scramble(mixed ^ low_word(hand.once)) ^ low_word(hand.twice))
    return pick(known.has_luck != 0, known.luck, narrow(mixed))


@inline
def _sit_down(known: BareFacts, table: Table) -> None:
    view, hand = table.views, _whole_hand(known)
    for seat in range(SEATS):
        for lane in range(LANES):
            set_cards_at(table.hands, seat, lane, cards_if(seat == known.seat, hand))
            table.luck[seat, lane] = _luck(known, hand)
    for lane in range(LANES):
        table.live[lane], view.dealer[lane] = only_if(lane == 0, 1), known.dealer
        view.score[0, lane], view.score[1, lane] = known.score[0], known.score[1]
    begin(table)


@inline
def _hear_calls(known: BareFacts, table: Table) -> int:
    view = table.views
    for turn in range(known.call_count):
        table.answers.choice[0], table.answers.note[0] = known.calls[turn], 0
        if view.phase == CALL and UNNAMED != known.callers[turn] != view.seat[0]:
            return _BAD_CALLER
        if view.phase != CALL or apply(table) != ALL_LEGAL:
            return _BAD_CALL
    if not known.call_count and known.phase > CALL and known.bid > 0:
        award_contract(table, known.bid, known.bidder)
    is_open = view.phase == CALL
    return only_if(is_open != (known.phase == CALL) or not (is_open or view.bid[0]), _BAD_AUCTION)


@inline
def _exchange(known: BareFacts, table: Table) -> int:
    """In play it may be left out, since a record need not have it."""
    view, sent, returned = table.views, _cards(known, SENT), _cards(known, RETURNED)
    passed = only_if(side_of(known.seat) == side_of(view.bidder[0]), view.rules.pass_cards)
    both = only_if(known.phase == CARD and sent.once != 0, passed)
    if size(sent) != pick(known.phase == RETURN, passed, both) or size(returned) != both:
        return _BAD_GIFT
    set_cards_in(table.sent, 0, sent)
    set_cards_in(table.returned, 0, returned)
    return only_if(known.phase < CARD and not view.rules.pass_cards, _BAD_GIFT)


@inline
def _show_meld(known: BareFacts, table: Table) -> None:
    view, told = table.views, narrow(known.told | bit(known.seat))
    for seat in range(SEATS):
        cards = pick_cards(seat == known.seat, cards_at(table.hands, seat, 0), _cards(known, seat))
        meld = find_meld(cards, known.trump, view.rules)
        view.meld[seat, 0] = pick(has_bit(told, seat), meld_points(meld, view.rules), UNTOLD)
        set_cards_at(view.shown, seat, 0, shown_cards(meld))
    for side in range(SIDES):
        if has_bit(told, side) and has_bit(told, partner_of(side)):
            hide_side_off_board(view, side, 0, view.rules)


@inline
def _play(known: BareFacts, table: Table) -> int:
    view = table.views
    take_up_play(table, view.rules)
    for turn in range(known.play_count):
        seat, card = view.seat[0], known.plays[turn]
        allowed = pick(seat == known.seat, table.legal[0], ~view.lacks[seat, 0])
        if seat != known.players[turn] or not overlap(card, allowed):
            return _BAD_PLAY
        table.answers.choice[0] = card
        play_cards(table, view.rules)
        view.turn += 1
    return SOUND


@inline
def _sure_of(known: BareFacts, table: Table, seat: Seat) -> Cards:
    view, sent, returned = table.views, _cards(known, SENT), _cards(known, RETURNED)
    given = pick_cards(seat == view.bidder[0], minus(sent, returned), returned)
    sure = cards_if(side_of(seat) == side_of(view.bidder[0]), given)
    sure = union(sure, union(cards_at(view.shown, seat, 0), cards_at(view.played, seat, 0)))
    return union(sure, cards_if(seat == known.seat, _whole_hand(known)))


@inline
def _count_cards(known: BareFacts, table: Table) -> int:
    view, rules, placed, count = table.views, table.views.rules, no_cards(), narrow(0)
    more = only_if(known.phase == RETURN, rules.pass_cards)
    if size(_cards(known, HAND)) + size(cards_at(view.played, known.seat, 0)) != (
        rules.hand_size + more
    ):
        return _BAD_HAND
    for seat in range(SEATS):
        sure = _sure_of(known, table, seat)
        if size(sure) > rules.hand_size + more or (
            seat == known.seat and size(sure) < rules.hand_size + more
        ):
            return _BAD_CARDS
        placed, count = plus(placed, sure), narrow(count + size(sure))
    return only_if(count + size(rest_of_pack(placed, rules)) != rules.pack_size, _BAD_CARDS)


@inline
def _go_on_from_auction(known: BareFacts, table: Table) -> int:
    view, bidder = table.views, table.views.bidder[0]
    view.phase, view.turn, table.deciding[0] = known.phase, 0, 1
    view.seat[0] = pick(known.phase == SEND, partner_of(bidder), bidder)
    if known.phase == TRUMP:
        suits = legal_trumps(_cards(known, HAND), view.rules)
        return only_if(known.seat == bidder and not suits, _BAD_TRUMP)
    view.trump[0] = known.trump
    fault = pick(known.trump == 0, _BAD_TRUMP, _exchange(known, table))
    if fault or known.phase < CARD:
        return fault
    _show_meld(known, table)
    view.seat[0] = first_leader(bidder, known.dealer, view.rules)
    return _play(known, table)


@kernel
def take_up(known: BareFacts, table: Table) -> int:
    """Leave the seat's view in the table's first lane. Return `SOUND`, or else a fault."""
    _sit_down(known, table)
    fault = _hear_calls(known, table)
    if not fault and known.phase > CALL:
        fault = _go_on_from_auction(known, table)
    if not fault and (table.views.seat[0] != known.seat or not _cards(known, HAND).once):
        fault = _BAD_TURN
    if not fault:
        fault = _count_cards(known, table)
    if not fault:
        observe(table, bit(known.seat))
    return fault
