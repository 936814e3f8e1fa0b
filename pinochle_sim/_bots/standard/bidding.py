"""How `standard` values a hand, calls, and names trump."""

from pinochle_sim._bots.standard.settings import Settings
from pinochle_sim._bots.suits import best_suit
from pinochle_sim._engine.lanes import LANES, Lane, cards_in, of_side
from pinochle_sim._engine.view import Answers, View, recall_notes
from pinochle_sim._jit.bits import contains, count, has_bit, only_if, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.auction import PASS, is_legal_call, lowest_bid
from pinochle_sim._rules.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    TENS,
    Cards,
    Suit,
    length,
)
from pinochle_sim._rules.meld import PINOCHLE_FACES, meld_total, run_faces
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEATS, left_of, opponents_of, partner_of, side_of


@inline
def estimate(hand: Cards, trump: Suit, rules: Rules, settings: Settings) -> int:
    """How high the hand can go in one suit, before anything is heard."""
    run_lacks = count(run_faces(trump) & ~hand.once)
    near_melds = (
        only_if(run_lacks == 1, settings.run_but_one)
        + only_if(run_lacks == 2, settings.run_but_two)
        + only_if(count(ACES & ~hand.once) == 1, settings.aces_but_one)
        + only_if(length(hand, PINOCHLE_FACES) == 3, settings.double_pinochle_but_one)
    )
    tricks = (
        length(hand, trump) * settings.trump_card
        + length(hand, trump & ACES) * settings.trump_ace
        + length(hand, trump & TENS) * settings.trump_ten
        + length(hand, ACES & ~trump) * settings.side_ace
    )
    return settings.any_hand + meld_total(hand, trump, rules) + near_melds + tricks


@kernel
def name_trump(view: View, settings: Settings, answers: Answers) -> None:
    """Name the suit with the best estimate, and note that estimate."""
    for lane in range(LANES):
        hand, rules = cards_in(view.hand, lane), view.rules
        # Side by side, so that what does not depend on trump is worked out only once.
        answers.choice[lane], answers.note[lane] = best_suit(
            estimate(hand, SPADES, rules, settings),
            estimate(hand, HEARTS, rules, settings),
            estimate(hand, DIAMONDS, rules, settings),
            estimate(hand, CLUBS, rules, settings),
        )


@inline
def _partner_has_it(view: View, lane: Lane) -> bool:
    return (view.bid[lane] != 0) & (view.bidder[lane] == partner_of(view.seat[lane]))


@inline
def _from_the_table(view: View, lane: Lane, settings: Settings) -> int:
    """What the calls and the score add to the limit."""
    seat, high_bid = view.seat[lane], view.bid[lane]
    partner_bid = has_bit(view.have_bid[lane], partner_of(seat))
    partner_in = not has_bit(view.passed[lane], partner_of(seat))
    passes = only_if(high_bid == 0, count(view.passed[lane]))
    would_stick = (passes == SEATS - 2) & (view.rules.stick_dealer != 0)
    theirs = (high_bid != 0) & (not _partner_has_it(view, lane))
    their_score = of_side(view.score, side_of(left_of(seat)), lane)
    return (
        only_if(high_bid == 0, settings.to_open)
        + only_if(partner_bid, settings.partner_bid)
        + only_if(partner_in, settings.partner_still_in)
        + only_if(_partner_has_it(view, lane), settings.over_partner)
        + only_if(would_stick, settings.stick_above - view.rules.min_bid)
        + only_if((passes >= SEATS - 2) & (not would_stick), settings.before_pass_out)
        + only_if(theirs & (their_score + high_bid >= view.rules.target), settings.save_match)
    )


@kernel
def call(view: View, settings: Settings, answers: Answers) -> None:
    """Bid the least that is legal, up to the limit, and never against partner alone."""
    if not recall_notes(view, answers):
        name_trump(view, settings, answers)
    for lane in range(LANES):
        bid = lowest_bid(view.bid[lane], view.rules)
        limit = answers.note[lane] + settings.boldness + _from_the_table(view, lane, settings)
        unopposed = contains(view.passed[lane], opponents_of(view.seat[lane]))
        wanted = (bid <= limit) & (not (unopposed & _partner_has_it(view, lane)))
        legal = is_legal_call(bid, view.bid[lane], view.rules)
        answers.choice[lane] = pick(wanted & legal, bid, PASS)
