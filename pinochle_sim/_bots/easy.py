"""`easy`: a beginner, who bids on what is plainly there and plays high."""

from pinochle_sim._bots.exchange import add_to_gift, start_gifts, still_held
from pinochle_sim._bots.settings import NoSettings
from pinochle_sim._engine.lanes import LANES, cards_in
from pinochle_sim._engine.view import Answers, View, recall_notes
from pinochle_sim._jit.bits import avoid, only_if, overlap, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.auction import PASS, is_legal_call, legal_trumps, lowest_bid
from pinochle_sim._rules.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    Cards,
    Suit,
    best_of,
    highest,
    length,
    lowest,
)
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEATS, partner_of
from pinochle_sim._rules.tricks import beaters

_FOR_AN_ACE, _FOR_A_TRUMP, _FROM_PARTNER = 2, 1, 5
"""In counters."""
_FROM_PARTNER_IN_DOUBLE_DECK = 20


@inline
def _worth(hand: Cards, trump: Suit, rules: Rules) -> int:
    tricks = _FOR_AN_ACE * length(hand, ACES) + _FOR_A_TRUMP * length(hand, trump)
    from_partner = pick(rules.copies > 2, _FROM_PARTNER_IN_DOUBLE_DECK, _FROM_PARTNER)
    return meld_total(hand, trump, rules) + (tricks + from_partner) * rules.counter


@kernel
def name_trump(view: View, settings: NoSettings, answers: Answers) -> None:
    """Name the suit in which the hand is worth most, and note that worth."""
    for lane in range(LANES):
        hand, rules = cards_in(view.hand, lane), view.rules
        spades, hearts = _worth(hand, SPADES, rules), _worth(hand, HEARTS, rules)
        diamonds, clubs = _worth(hand, DIAMONDS, rules), _worth(hand, CLUBS, rules)
        answers.choice[lane], answers.note[lane] = best_of(
            legal_trumps(hand, rules), spades, hearts, diamonds, clubs
        )


@kernel
def call(view: View, settings: NoSettings, answers: Answers) -> None:
    if not recall_notes(view, answers):
        name_trump(view, settings, answers)
    for lane in range(LANES):
        high_bid = view.bid[lane]
        bid = lowest_bid(high_bid, view.rules)
        partner_has_it = (high_bid != 0) & (view.bidder[lane] == partner_of(view.seat[lane]))
        wanted = (bid <= answers.note[lane]) & (not partner_has_it)
        answers.choice[lane] = pick(wanted & is_legal_call(bid, high_bid, view.rules), bid, PASS)
        answers.goes_to[lane] = only_if(high_bid != 0, min(answers.note[lane], view.rules.max_bid))


@kernel
def give(view: View, settings: NoSettings, answers: Answers) -> None:
    """Give the lowest cards. A bidder does know to keep its trumps."""
    start_gifts(answers)
    for _ in range(view.rules.pass_cards):
        for lane in range(LANES):
            held = still_held(view, answers, lane).once
            is_bidder = view.seat[lane] == view.bidder[lane]
            add_to_gift(answers, lane, lowest(pick(is_bidder, avoid(held, view.trump[lane]), held)))


@kernel
def play(view: View, settings: NoSettings, answers: Answers) -> None:
    """Play the highest card, unless the trick is lost and nobody is left to save it."""
    last = view.turn % SEATS == SEATS - 1
    for lane in range(LANES):
        legal = view.legal[lane]
        can_win = overlap(legal, beaters(view.winning[lane], view.trump[lane]))
        lost = last & (not can_win) & (view.winner[lane] != partner_of(view.seat[lane]))
        answers.choice[lane] = pick(lost, lowest(legal), highest(legal))


DECISIONS = call, name_trump, give, give, play
