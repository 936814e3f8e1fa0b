"""Noting what strong players do, in the terms that a card can use."""

from typing import Annotated

from pinochle_sim._bots.card.bidding import count_in, from_the_table
from pinochle_sim._bots.card.exchange import add_to_gifts, gift_picks
from pinochle_sim._bots.card.play import lead_picks
from pinochle_sim._bots.card.rules import GiftRules, LeadRules
from pinochle_sim._bots.card.settings import CardSettings
from pinochle_sim._bots.exchange import start_gifts
from pinochle_sim._bots.learned.decide import Learner, choose_for_gift, worth_of_face
from pinochle_sim._bots.learned.inputs import LEGAL
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.lineup import Lineup, ask_seats, play_until
from pinochle_sim._engine.steps import apply, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, CARD, Answers, View
from pinochle_sim._hands.bid_state import state_in
from pinochle_sim._jit.bits import count, only_if, overlap
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Ints, Struct, Structs
from pinochle_sim._rules.auction import PASS, legal_trumps, lowest_bid
from pinochle_sim._rules.cards import SUITS, Face, nth_suit
from pinochle_sim._rules.pack import in_tenths
from pinochle_sim._rules.seats import EVERY_SEAT, SEATS, seat_after

MOST_TERMS = 40
_GIFT_RULES, _LEAD_RULES = len(GiftRules._fields), len(LeadRules._fields)
NO_PICK = -1


class SeenCall(Struct):
    bids: int
    price: int
    """In tenths of a counter, as all of these are."""
    may_name: Annotated[Ints, len(SUITS)]
    limits: Annotated[Ints, (len(SUITS), MOST_TERMS), "int16"]
    """In each suit, the limit that each of some cards would give."""


class SeenCard(Struct):
    after_bidder: int
    """How many seats."""
    losses: Annotated[Ints, max(_GIFT_RULES, _LEAD_RULES)]
    """How far each rule's pick trails the best card, or `NO_PICK`."""


@inline
def _note_call(view: View, lane: Lane, cards: Structs[CardSettings], seen: SeenCall) -> None:
    state, hand, rules = state_in(view, lane), cards_in(view.hand, lane), view.rules
    seen.price = in_tenths(state.price, rules)
    for card in range(len(cards)):
        added = from_the_table(view, lane, state, cards[card])
        for suit in range(len(SUITS)):
            limit = count_in(hand, nth_suit(suit), rules, cards[card].hand) + added
            seen.limits[suit, card] = limit
            seen.may_name[suit] = overlap(legal_trumps(hand, rules), nth_suit(suit))


@kernel
def watch_calls(
    table: Table, lineup: Lineup, cards: Structs[CardSettings], seen: Structs[SeenCall]
) -> None:
    """Note each seat's pass and its last bid: its limit lies between. A jump is a code."""
    view = table.views
    while view.phase == CALL:
        ask_seats(table, lineup)
        observe(table, EVERY_SEAT)
        for lane in range(LANES):
            call, price = table.answers.choice[lane], lowest_bid(view.bid[lane], view.rules)
            has_suit = legal_trumps(cards_in(view.hand, lane), view.rules) != 0
            if view.asked[lane] and has_suit and call <= price <= view.rules.max_bid:
                place = 2 * (lane * SEATS + view.seat[lane]) + (call != PASS)
                _note_call(view, lane, cards, seen[place])
                seen[place].bids = call != PASS
        apply(table)


@inline
def _loss(learner: Learner, lane: Lane, face: Face) -> int:
    if face == 0 or count(learner.inputs.planes[LEGAL, lane]) < 2:
        return only_if(face == 0, NO_PICK)
    best = learner.worths[lane, count(learner.best[lane] - 1)]
    return best - worth_of_face(learner, lane, face)


@kernel
def watch_gifts(
    table: Table, learner: Learner, order: int, gift: Answers, seen: Structs[SeenCard]
) -> int:
    """Choose each gift by a list of rules, and note at each card what every rule would lose."""
    view, found = table.views, 0
    observe(table, EVERY_SEAT)
    start_gifts(gift)
    for to_go in range(view.rules.pass_cards, 0, -1):
        choose_for_gift(view, learner, gift, to_go)
        for lane in range(LANES):
            if view.asked[lane]:
                picks = gift_picks(view, gift, lane, to_go)
                for rule in range(_GIFT_RULES):
                    seen[found].losses[rule] = _loss(learner, lane, picks[rule])
                found += 1
        add_to_gifts(view, order, to_go, gift)
    return found


@kernel
def watch_leads(table: Table, lineup: Lineup, learner: Learner, seen: Structs[SeenCard]) -> int:
    """Note at each lead what every rule would lose."""
    view, found = table.views, 0
    play_until(table, lineup, CARD)
    while view.turn < view.rules.pack_size - SEATS:
        ask_seats(table, lineup)
        for lane in range(LANES if view.turn % SEATS == 0 else 0):
            if view.asked[lane]:
                lead, picks = seen[found], lead_picks(view, lane)
                lead.after_bidder = seat_after(view.seat[lane], -view.bidder[lane])
                for rule in range(_LEAD_RULES):
                    lead.losses[rule] = _loss(learner, lane, picks[rule])
                found += 1
        apply(table)
    return found
