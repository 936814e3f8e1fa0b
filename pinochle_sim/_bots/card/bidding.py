"""Bidding by a count that a person can add up at the table. It counts in tenths of a counter."""

from pinochle_sim._bots.card.settings import CardSettings, ForCalls, ForHand
from pinochle_sim._bots.meld_bids import by_convention, from_meld_bids, from_own_meld_bid
from pinochle_sim._bots.standard.bidding import (
    has_three_pinochle_cards,
    lacking_for_run,
    tied_cards,
)
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.view import Answers, View, recall_notes
from pinochle_sim._hands.bid_state import (
    ME,
    OPPONENTS,
    PARTNER,
    BidState,
    is_partners_alone,
    state_in,
)
from pinochle_sim._jit.bits import contains, has_bit, narrow, only_if, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.auction import highest_bid, legal_trumps
from pinochle_sim._rules.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    TENS,
    Cards,
    Suit,
    best_of,
    copies,
    count_rank,
    in_suit,
    rank_length,
    suit_lengths,
    suits_of,
)
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import in_tenths
from pinochle_sim._rules.seats import SEATS

_RUN_RANKS = 5
_FURTHEST = 100_000


@inline
def count_in(hand: Cards, trump: Suit, rules: Rules, worth: ForHand) -> int:
    lacks = lacking_for_run(hand, trump)
    aces, tens = copies(hand, trump & ACES), copies(hand, trump & TENS)
    return (
        in_tenths(meld_total(hand, trump, rules), rules)
        + worth.start
        + worth.each_trump * in_suit(suit_lengths(hand), trump)
        + worth.each_ace * rank_length(hand, ACES)
        + (worth.trump_ace + worth.top_trump) * aces
        + (worth.trump_ten + worth.top_trump) * tens
        + worth.run_card * (_RUN_RANKS - lacks)
        + only_if(lacks == 0, worth.whole_run)
        + only_if(lacks == 1, worth.run_but_one)
        + only_if(lacks == 2, worth.run_but_two)
        + only_if(count_rank(~hand.once, ACES) == 1, worth.aces_but_one)
        + only_if(has_three_pinochle_cards(hand), worth.three_pinochle)
        + worth.tied_card * tied_cards(hand, trump, rules)
        + worth.void * count_rank(~suits_of(hand.once), ACES)
    )


@kernel
def name_trump(view: View, settings: CardSettings, answers: Answers) -> None:
    """Name the suit that counts highest, and note its count."""
    for lane in range(LANES):
        hand, rules, worth = cards_in(view.hand, lane), view.rules, settings.hand
        answers.choice[lane], answers.note[lane] = best_of(
            legal_trumps(hand, rules),
            count_in(hand, SPADES, rules, worth),
            count_in(hand, HEARTS, rules, worth),
            count_in(hand, DIAMONDS, rules, worth),
            count_in(hand, CLUBS, rules, worth),
        )


@inline
def _for_calls(state: BidState, worth: ForCalls) -> int:
    has_bid, has_passed = has_bit(state.have_bid, PARTNER), has_bit(state.passed, PARTNER)
    opens = state.holder == ME
    return (
        only_if(opens, worth.to_open)
        + only_if(opens & (state.position == SEATS - 1) & (state.sticks != 0), worth.to_stick)
        + only_if(not has_passed, pick(has_bid, worth.partner_bidding, worth.partner_to_call))
        + only_if(state.holder == PARTNER, worth.over_partner)
        + only_if(is_partners_alone(state), worth.partner_alone)
        + only_if(has_bid & has_passed, worth.partner_gave_up)
        + only_if(contains(state.have_bid, OPPONENTS), worth.both_bid)
    )


@inline
def _by_need(need: int, far: int, close: int, out: int, settings: CardSettings) -> int:
    return pick(need > settings.within_reach, far, pick(need > settings.nearly_out, close, out))


@inline
def _for_score(state: BidState, rules: Rules, settings: CardSettings) -> int:
    ours, worth = in_tenths(min(state.our_need, _FURTHEST), rules), settings.score
    theirs = in_tenths(min(state.their_need, _FURTHEST), rules)
    return _by_need(
        ours,
        _by_need(theirs, 0, worth.far_close, worth.far_out, settings),
        _by_need(theirs, worth.close_far, worth.close_close, worth.close_out, settings),
        _by_need(theirs, worth.out_far, worth.out_close, worth.out_out, settings),
        settings,
    )


@inline
def from_the_table(view: View, lane: Lane, state: BidState, settings: CardSettings) -> int:
    """What the calls and the score add to the count."""
    added = narrow(_for_calls(state, settings.calls) + _for_score(state, view.rules, settings))
    if FOUR_COPIES:
        added += from_meld_bids(state, view.rules, settings.conventions)
        added += from_own_meld_bid(view, lane, state, settings.conventions)
    return added + settings.boldness


@kernel
def call(view: View, settings: CardSettings, answers: Answers) -> None:
    if not recall_notes(view, answers):
        name_trump(view, settings, answers)
    for lane in range(LANES):
        state, rules = state_in(view, lane), view.rules
        limit = narrow(answers.note[lane] + from_the_table(view, lane, state, settings))
        is_legal = state.price <= highest_bid(state.high_bid, rules)
        answers.choice[lane] = only_if(
            is_legal & (in_tenths(state.price, rules) <= limit), state.price
        )
    if FOUR_COPIES and view.rules.meld_bids_under and view.turn < SEATS:
        for lane in range(LANES):
            state, call = state_in(view, lane), answers.choice[lane]
            limit = narrow(answers.note[lane] + from_the_table(view, lane, state, settings))
            answers.choice[lane] = by_convention(
                state, call, limit, view.rules, settings.conventions
            )
