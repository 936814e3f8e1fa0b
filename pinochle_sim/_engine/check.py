"""The one checker of a position. It makes a seat's view from bare facts, by the engine's own steps.

The facts may come from any program, so each is checked before it can be used as an index.
"""

from pinochle_sim._engine.check_play import check_play
from pinochle_sim._engine.facts import (
    BAD_AUCTION,
    BAD_CALL,
    BAD_CALLER,
    BAD_GIFT,
    BAD_HAND,
    BEFORE_PLAY,
    EXTRA_COPY,
    HAND,
    HELD,
    LACKS_GIFT,
    NO_MARRIAGE,
    NO_TRUMP_NAMED,
    NOT_ON_TURN,
    RETURNED,
    SENT,
    SOUND,
    UNNAMED,
    BareFacts,
    blame,
    cards_in_row,
    set_row,
)
from pinochle_sim._engine.lanes import LANES, set_cards_at, set_cards_in
from pinochle_sim._engine.preset import award_contract
from pinochle_sim._engine.steps import ALL_LEGAL, apply, begin, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, TRUMP
from pinochle_sim._jit.bits import bit, either, narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.random import low_word, scramble
from pinochle_sim._rules.auction import legal_trumps
from pinochle_sim._rules.cards import (
    ALL_FACES,
    Cards,
    cards_if,
    minus,
    no_cards,
    one_each,
    pick_cards,
    size,
    with_one,
)
from pinochle_sim._rules.seats import SEATS, partner_of, side_of


@inline
def _whole_hand(facts: BareFacts) -> Cards:
    """As it was before the first trick."""
    hand = cards_in_row(facts, HAND)
    for turn in range(only_if(facts.phase == CARD, facts.play_count)):
        hand = with_one(hand, only_if(facts.players[turn] == facts.seat, facts.plays[turn]))
    return hand


@inline
def _luck(facts: BareFacts, hand: Cards) -> int:
    """Left at 0, it would make a bot that errs now and then err in every hand."""
    mixed = scramble(low_word(SEATS * facts.dealer + facts.seat))
    mixed = scramble(scramble(mixed ^ low_word(hand.once)) ^ low_word(hand.twice))
    return pick(facts.has_luck != 0, facts.luck, narrow(mixed))


@inline
def _sit_down(facts: BareFacts, table: Table, hand: Cards) -> None:
    view, luck = table.views, _luck(facts, hand)
    for seat in range(SEATS):
        for lane in range(LANES):
            set_cards_at(table.hands, seat, lane, cards_if(seat == facts.seat, hand))
            table.luck[seat, lane] = luck
    for lane in range(LANES):
        table.live[lane], view.dealer[lane] = only_if(lane == 0, 1), facts.dealer
        view.score[0, lane], view.score[1, lane] = facts.score[0], facts.score[1]
    begin(table)


@inline
def _hear_calls(facts: BareFacts, table: Table) -> int:
    view = table.views
    for turn in range(facts.call_count):
        table.answers.choice[0], table.answers.note[0] = facts.calls[turn], 0
        if view.phase == CALL and UNNAMED != facts.callers[turn] != view.seat[0]:
            return BAD_CALLER
        if view.phase != CALL or apply(table) != ALL_LEGAL:
            return BAD_CALL
    if not facts.call_count and facts.phase > CALL and facts.bid > 0:
        award_contract(table, facts.bid, facts.bidder)
    is_open = view.phase == CALL
    return only_if(is_open != (facts.phase == CALL) or not (is_open or view.bid[0]), BAD_AUCTION)


@inline
def _check_exchange(facts: BareFacts, table: Table, hand: Cards) -> int:
    """It may be left out, since people forget it."""
    view, seat = table.views, facts.seat
    sent, returned = cards_in_row(facts, SENT), cards_in_row(facts, RETURNED)
    took_part = side_of(seat) == side_of(view.bidder[0]) and sent.once != 0
    passed = only_if(took_part and facts.phase >= RETURN, view.rules.pass_cards)
    if size(sent) != passed or size(returned) != only_if(facts.phase == CARD, passed):
        return blame(facts, BAD_GIFT, seat, no_cards())
    if facts.phase < CARD and not view.rules.pass_cards:
        return blame(facts, BAD_GIFT, seat, no_cards())
    declares, kept = seat == view.bidder[0], minus(sent, returned)
    if minus(pick_cards(declares, kept, returned), hand).once:
        return blame(facts, LACKS_GIFT, seat, minus(pick_cards(declares, kept, returned), hand))
    set_row(facts, HELD + partner_of(seat), pick_cards(declares, returned, kept))
    set_cards_in(table.sent, 0, sent)
    set_cards_in(table.returned, 0, returned)
    return SOUND


@inline
def _go_on_from_auction(facts: BareFacts, table: Table, hand: Cards) -> int:
    view, bidder = table.views, table.views.bidder[0]
    view.phase, view.turn, table.deciding[0] = facts.phase, 0, 1
    view.seat[0] = pick(facts.phase == SEND, partner_of(bidder), bidder)
    view.trump[0] = only_if(facts.phase > TRUMP, facts.trump)
    if facts.seat == bidder and (facts.phase < CARD or not view.rules.pass_cards):
        suits = legal_trumps(minus(hand, cards_in_row(facts, SENT)), view.rules)
        if not overlap(suits, either(view.trump[0], ALL_FACES)):
            return blame(facts, NO_MARRIAGE, bidder, no_cards())
    if facts.phase == TRUMP:
        return SOUND
    fault = _check_exchange(facts, table, hand) if facts.trump else NO_TRUMP_NAMED
    return fault if fault or facts.phase < CARD else check_play(facts, table)


@kernel
def take_up(facts: BareFacts, table: Table) -> int:
    """Leave the seat's view in the table's first lane. Return `SOUND`, or else a fault."""
    view, hand = table.views, _whole_hand(facts)
    for seat in range(SEATS):
        set_row(facts, HELD + seat, cards_if(seat == facts.seat, hand))
    facts.play_at_fault = BEFORE_PLAY
    _sit_down(facts, table, hand)
    fault = _hear_calls(facts, table)
    if fault:
        return fault
    held = narrow(view.rules.hand_size + only_if(facts.phase == RETURN, view.rules.pass_cards))
    for turn in range(only_if(facts.phase == CARD, facts.play_count)):
        held = narrow(held - (facts.players[turn] == facts.seat))
    if size(cards_in_row(facts, HAND)) != held or not held:
        return BAD_HAND
    if size(hand) < view.rules.hand_size:  # With its plays, it has more copies than a set can hold.
        most = either(hand.fourfold, hand.twice)
        return blame(facts, EXTRA_COPY, facts.seat, one_each(most & cards_in_row(facts, HAND).once))
    fault = _go_on_from_auction(facts, table, hand) if facts.phase > CALL else SOUND
    if fault:
        return fault
    facts.play_at_fault = BEFORE_PLAY
    if view.seat[0] != facts.seat:
        return blame(facts, NOT_ON_TURN, view.seat[0], no_cards())
    observe(table, bit(facts.seat))
    return SOUND


@kernel
def check_record(facts: BareFacts, table: Table) -> int:
    """For meld and plays that are seen from no one seat, with all that is known as `HELD`."""
    _sit_down(facts, table, no_cards())
    award_contract(table, facts.bid, facts.bidder)
    return check_play(facts, table)
