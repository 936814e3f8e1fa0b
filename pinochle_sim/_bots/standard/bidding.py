"""How `standard` values a hand, calls, and names trump. It counts in tenths of a counter."""

from pinochle_sim._bots.manners import deference
from pinochle_sim._bots.meld_bids import by_convention, from_meld_bids, from_own_meld_bid
from pinochle_sim._bots.standard.settings import StandardSettings
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.view import Answers, View, recall_notes
from pinochle_sim._hands.bid_state import (
    ME,
    PARTNER,
    BidState,
    is_partners_alone,
    state_in,
    would_lose_match,
)
from pinochle_sim._jit.bits import has_bit, narrow, only_if, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.auction import PASS, highest_bid, legal_trumps
from pinochle_sim._rules.cards import (
    ACES,
    ALL_FACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    TENS,
    Cards,
    Suit,
    among,
    best_of,
    copies,
    count_rank,
    faces_in_each_suit,
    in_suit,
    rank_length,
    size,
    suit_lengths,
)
from pinochle_sim._rules.meld import (
    NO_TRUMP,
    PINOCHLE_FACES,
    find_meld,
    meld_points,
    run_faces,
    shown_cards,
)
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import in_tenths
from pinochle_sim._rules.seats import SEATS

_NO_SACRIFICE = 20
"""About how far a limit goes beyond what the side can expect to make."""


@inline
def lacking_for_run(hand: Cards, trump: Suit) -> int:
    return in_suit(faces_in_each_suit(run_faces(ALL_FACES) & ~hand.once), trump)


@inline
def has_three_pinochle_cards(hand: Cards) -> bool:
    return copies(hand, PINOCHLE_FACES & SPADES) + copies(hand, PINOCHLE_FACES & DIAMONDS) == 3


@inline
def tied_cards(hand: Cards, trump: Suit, rules: Rules) -> int:
    """The side cards under the ace that meld needs. Most of the work is the same for any trump."""
    tied = among(shown_cards(find_meld(hand, NO_TRUMP, rules)), ~ACES)
    return size(tied) - in_suit(suit_lengths(tied), trump)


@inline
def estimate(hand: Cards, trump: Suit, rules: Rules, settings: StandardSettings) -> int:
    """The side's likely meld and counters with this trump, before anything is heard."""
    meld, run_lacks = find_meld(hand, trump, rules), lacking_for_run(hand, trump)
    near_melds = (
        only_if(run_lacks == 1, settings.run_but_one)
        + only_if(run_lacks == 2, settings.run_but_two)
        + only_if(count_rank(~hand.once, ACES) == 1, settings.aces_but_one)
        + only_if(has_three_pinochle_cards(hand), settings.double_pinochle_but_one)
    )
    tricks = (
        in_suit(suit_lengths(hand), trump) * settings.trump_card
        + copies(hand, trump & ACES) * settings.trump_ace
        + copies(hand, trump & TENS) * settings.trump_ten
        + (rank_length(hand, ACES) - copies(hand, trump & ACES)) * settings.side_ace
        + tied_cards(hand, trump, rules) * settings.tied_card
    )
    return settings.any_hand + in_tenths(meld_points(meld, rules), rules) + near_melds + tricks


@inline
def limit_in(hand: Cards, trump: Suit, rules: Rules, settings: StandardSettings) -> int:
    """A hand is bid higher the less it would be worth in defence."""
    return (
        estimate(hand, trump, rules, settings)
        + settings.any_limit
        + in_suit(suit_lengths(hand), trump) * settings.long_suit
        + rank_length(hand, ACES) * settings.defensive_ace
        + only_if(lacking_for_run(hand, trump) == 1, settings.near_run)
        + only_if(has_three_pinochle_cards(hand), settings.near_pinochle)
    )


@kernel
def name_trump(view: View, settings: StandardSettings, answers: Answers) -> None:
    """Name the suit with the highest limit, and note that limit."""
    for lane in range(LANES):
        hand, rules = cards_in(view.hand, lane), view.rules
        # Side by side, so that what does not depend on trump is worked out only once.
        answers.choice[lane], answers.note[lane] = best_of(
            legal_trumps(hand, rules),
            limit_in(hand, SPADES, rules, settings),
            limit_in(hand, HEARTS, rules, settings),
            limit_in(hand, DIAMONDS, rules, settings),
            limit_in(hand, CLUBS, rules, settings),
        )


@inline
def from_the_table(state: BidState, rules: Rules, settings: StandardSettings) -> int:
    """What the calls and the score add to the limit."""
    unopened = state.holder == ME
    passes = only_if(unopened, state.position - 1)
    would_stick = only_if(passes == SEATS - 2, state.sticks) != 0
    to_stick = narrow(settings.stick_above - in_tenths(state.min_bid, rules))
    shown = from_meld_bids(state, rules, settings.conventions) if FOUR_COPIES else narrow(0)
    return (
        settings.boldness
        + shown
        + only_if(unopened, settings.to_open)
        + only_if(has_bit(state.have_bid, PARTNER), settings.partner_bid)
        + only_if(not has_bit(state.passed, PARTNER), settings.partner_still_in)
        + only_if(state.holder == PARTNER, settings.over_partner)
        + only_if(
            passes >= SEATS - 2,
            pick(would_stick, to_stick, settings.before_pass_out),
        )
        + only_if((passes == 1) & (state.sticks != 0), settings.saves_dealer)
        + only_if(would_lose_match(state), settings.save_match)
        - only_if(settings.good_partner != 0, _NO_SACRIFICE + deference(state))
    )


@inline
def call_up_to(limit: int, state: BidState, rules: Rules) -> int:
    """Bid the least that is legal, up to the limit, and never against partner alone."""
    bid = state.price
    wanted = (in_tenths(bid, rules) <= limit) & (not is_partners_alone(state))
    return pick(wanted & (bid <= highest_bid(state.high_bid, rules)), bid, PASS)


@inline
def _promise(limit: int, state: BidState, settings: StandardSettings) -> int:
    """Until somebody passes, only partner's first bid or the score can move the limit."""
    is_settled = (state.holder != ME) & has_bit(state.have_bid | state.passed, PARTNER)
    return only_if(is_settled, limit + min(settings.save_match, 0))


@inline
def limit_at(view: View, lane: Lane, state: BidState, note: int, settings: StandardSettings) -> int:
    limit = narrow(note + from_the_table(state, view.rules, settings))
    if FOUR_COPIES:
        return limit + from_own_meld_bid(view, lane, state, settings.conventions)
    return limit


@kernel
def call(view: View, settings: StandardSettings, answers: Answers) -> None:
    if not recall_notes(view, answers):
        name_trump(view, settings, answers)
    for lane in range(LANES):
        state = state_in(view, lane)
        limit = limit_at(view, lane, state, answers.note[lane], settings)
        answers.choice[lane] = call_up_to(limit, state, view.rules)
        answers.goes_to[lane] = min(_promise(limit, state, settings), view.rules.max_bid)
    if FOUR_COPIES and view.rules.meld_bids_under and view.turn < SEATS:
        for lane in range(LANES):
            state, call = state_in(view, lane), answers.choice[lane]
            limit = limit_at(view, lane, state, answers.note[lane], settings)
            answers.choice[lane] = by_convention(
                state, call, limit, view.rules, settings.conventions
            )
