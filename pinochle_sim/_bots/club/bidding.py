"""How `club` counts a hand, calls, and names trump. It counts in tenths of a counter."""

from pinochle_sim._bots.club.settings import IF_BETTER, ON_SURE_MELD, ClubSettings
from pinochle_sim._bots.meld_bids import by_convention, from_meld_bids, from_own_meld_bid
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.view import Answers, View, recall_notes
from pinochle_sim._hands.bid_state import (
    LEFT,
    ME,
    OPPONENTS,
    PARTNER,
    RIGHT,
    BidState,
    hand_of,
    is_partners_alone,
    only_showed_meld,
    state_in,
)
from pinochle_sim._hands.jumps import (
    FOR_ACES,
    FOR_MELD,
    FOR_RUN,
    MELD_FOR_A_JUMP,
    first_call,
    help_shown_by,
    is_jump,
)
from pinochle_sim._jit.bits import contains, either, has_bit, narrow, only_if, overlap, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import Word, inline, kernel
from pinochle_sim._jit.random import below, low_word, scramble
from pinochle_sim._rules.auction import PASS, highest_bid, legal_trumps, married_suits
from pinochle_sim._rules.cards import (
    ACES,
    ALL_FACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACKS,
    SPADES,
    Cards,
    Suit,
    best_of,
    copies,
    count_rank,
    faces_in_each_suit,
    in_suit,
    rank_length,
    suit_lengths,
)
from pinochle_sim._rules.decks import TENTHS
from pinochle_sim._rules.meld import (
    ACES_AROUND,
    NO_TRUMP,
    PINOCHLE,
    PINOCHLE_FACES,
    ROYAL_MARRIAGE,
    RUN,
    meld_total,
    run_faces,
)
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.pack import in_tenths
from pinochle_sim._rules.seats import SEATS

_NO_SUIT = TENTHS
"""The count of a hand with no suit to bid. It is not 0, which would be no note at all."""
_FEW_TRICKS = 30
"""The counters that even a poor hand is sure of, as bidder."""
_TO_GO_OUT = 20
"""A defender can count on one trick, which saves its meld and adds about so much."""
_LIKELY_CONTRACT = 10
"""In counters, how far over the next bid the other side's total may well come."""
_SHOWS_UP_TO = 60
"""With no suit of its own, it shows meld only so far over the minimum bid."""
_FAR = 100_000
_FIELD_BITS = 10
_FIELD = 2**_FIELD_BITS - 1


@inline
def _hoped_for(hand: Cards, trump: Suit, rules: Rules) -> int:
    """The most that one card from partner would add, for a meld that partner's cards may fill."""
    values, lacks = rules.meld_steps, faces_in_each_suit(run_faces(ALL_FACES) & ~hand.once)
    marriage = only_if(overlap(married_suits(hand), trump), values[ROYAL_MARRIAGE, 0])
    run = only_if(in_suit(lacks, trump) == 1, values[RUN, 0] - marriage)
    aces = only_if(count_rank(~hand.once, ACES) == 1, values[ACES_AROUND, 0] >> 1)
    legs = copies(hand, PINOCHLE_FACES & SPADES) + copies(hand, PINOCHLE_FACES & DIAMONDS)
    pinochle = only_if(legs == 3, values[PINOCHLE, 1] >> 2)
    return only_if(rules.pass_cards != 0, in_tenths(max(run, aces, pinochle), rules))


@inline
def _percent_of(points: Word, percent: Word) -> int:
    return low_word(points * percent) // low_word(100)


@inline
def _meld_in(hand: Cards, trump: Suit, rules: Rules) -> int:
    return in_tenths(meld_total(hand, trump, rules), rules)


@inline
def _count_in(hand: Cards, trump: Suit, rules: Rules, settings: ClubSettings) -> int:
    return (
        _meld_in(hand, trump, rules)
        + _percent_of(_hoped_for(hand, trump, rules), settings.hopes)
        + in_suit(suit_lengths(hand), trump) * settings.for_trump
        + rank_length(hand, ACES) * settings.for_ace
        + settings.partners_help
    )


@inline
def _in_tens(points: Word) -> int:
    return min(points // low_word(TENTHS), _FIELD)


@inline
def _noted(count: int, meld: int, side_meld: int) -> int:
    """The count, the meld in its own suit and the meld under any trump, in one number."""
    return (_in_tens(count) << _FIELD_BITS | _in_tens(meld)) << _FIELD_BITS | _in_tens(side_meld)


@inline
def _from_note(note: int) -> tuple[int, int, int]:
    count, meld = note >> 2 * _FIELD_BITS, note >> _FIELD_BITS & _FIELD
    return count * TENTHS, meld * TENTHS, (note & _FIELD) * TENTHS


@kernel
def name_trump(view: View, settings: ClubSettings, answers: Answers) -> None:
    """Name the suit that counts highest, of those with a marriage, and note what it is worth."""
    for lane in range(LANES):
        hand, rules = cards_in(view.hand, lane), view.rules
        allowed = legal_trumps(hand, rules)
        wanted = pick(settings.needs_marriage != 0, married_suits(hand), allowed)
        trump, count = best_of(
            either(wanted, allowed),
            _count_in(hand, SPADES, rules, settings),
            _count_in(hand, HEARTS, rules, settings),
            _count_in(hand, DIAMONDS, rules, settings),
            _count_in(hand, CLUBS, rules, settings),
        )
        # The error goes by the deal alone, so that it is the same at every call.
        error = below(scramble(low_word(view.luck[lane])), 2 * settings.misjudges + 1)
        meld = only_if(allowed != 0, _meld_in(hand, trump, rules))
        count = pick(wanted != 0, max(count + error - settings.misjudges, 2 * _NO_SUIT), _NO_SUIT)
        side_meld = _meld_in(hand, NO_TRUMP, rules)
        answers.choice[lane], answers.note[lane] = trump, _noted(count, meld, side_meld)


@inline
def _has_run(hand: Cards) -> bool:
    pairs = narrow(hand.once & hand.once >> 1)
    return overlap(pairs & pairs >> 2 & hand.once >> 4, JACKS)


@inline
def _room_for_partner(view: View, lane: Lane, state: BidState, settings: ClubSettings) -> int:
    """What partner's calls add to the limit: its meld, less a margin if it wants to play."""
    call, raised = first_call(view, lane, state.position, PARTNER)
    raised = only_if(settings.reads_jumps != 0, raised)
    only_jumped = (help_shown_by(raised) != 0) & (state.after_partner == call)
    is_in = has_bit(state.have_bid, PARTNER) & (not has_bit(state.passed, PARTNER))
    holds_it = (state.holder == PARTNER) | (raised == FOR_RUN)
    margin = pick(holds_it, settings.leaves_by, settings.leaves_by >> 1)
    shown = help_shown_by(raised)
    if FOUR_COPIES:
        only_jumped |= only_showed_meld(state, PARTNER)
        shown += from_meld_bids(state, view.rules, settings.conventions)
        shown += from_own_meld_bid(view, lane, state, settings.conventions)
    return shown - only_if(is_in & (not only_jumped), margin)


@inline
def _could_lose_match(state: BidState, rules: Rules) -> bool:
    return state.their_need <= state.price + _LIKELY_CONTRACT * rules.counter


@inline
def _sits_tight(state: BidState, side_meld: int, rules: Rules, settings: ClubSettings) -> bool:
    """Whether its meld will win the match in defence, so that no bid is worth a risk."""
    need = in_tenths(min(state.our_need, _FAR), rules)
    meld_wins = (need <= side_meld + _TO_GO_OUT) & (rules.must_bid_to_win == 0)
    meld_wins &= rules.save_counters == 0  # Else a defender may well lose its meld.
    return meld_wins & (not _could_lose_match(state, rules)) & (settings.plays_safe != 0)


@inline
def _limit(view: View, lane: Lane, state: BidState, note: int, settings: ClubSettings) -> int:
    count, meld, _ = _from_note(note)
    _, on_left = first_call(view, lane, state.position, LEFT)
    _, on_right = first_call(view, lane, state.position, RIGHT)
    partner_deals = (state.holder == ME) & (state.position == SEATS // 2) & (state.sticks != 0)
    for_partner = _room_for_partner(view, lane, state, settings)
    on_a_suit = narrow(
        count
        + for_partner
        + settings.boldness
        + only_if(is_jump(on_left) | is_jump(on_right), settings.against_jump)
        + only_if(partner_deals, settings.saves_dealer)
        + only_if(_could_lose_match(state, view.rules), settings.stops_them)
    )
    on_meld_alone = only_if(meld != 0, meld + _FEW_TRICKS + min(for_partner, 0))
    return max(only_if(count != _NO_SUIT, on_a_suit), on_meld_alone)


@inline
def _takes_over(state: BidState, meld: int, rules: Rules, settings: ClubSettings) -> bool:
    """Any meld but a run would count toward partner's contract too."""
    is_sure = _has_run(hand_of(state)) & (meld >= in_tenths(state.price, rules))
    return (settings.takes_over == IF_BETTER) | (settings.takes_over == ON_SURE_MELD) & is_sure


@inline
def _jump(state: BidState, limit: int, note: int, rules: Rules) -> int:
    """The bid that shows its meld, or 0. It shows help only where partner will get to use it."""
    hand, (_, meld, side_meld) = hand_of(state), _from_note(note)
    start = narrow(state.price - rules.counter)
    can_support = (state.holder == ME) | has_bit(OPPONENTS, state.holder)
    has_aces = contains(hand.once, ACES) & (side_meld >= rules.meld_steps[ACES_AROUND, 0])
    step = pick(has_aces, FOR_ACES, only_if(side_meld >= MELD_FOR_A_JUMP, FOR_MELD))
    most = max(limit, only_if(meld != 0, state.min_bid + _SHOWS_UP_TO))
    bid = only_if(can_support & (step != 0) & (start + step <= most), start + step)
    bid = pick(_has_run(hand), only_if(start + FOR_RUN <= limit, start + FOR_RUN), bid)
    is_heard = (not has_bit(state.passed, PARTNER)) & (not is_partners_alone(state))
    return only_if(is_heard & (bid <= highest_bid(state.high_bid, rules)), bid)


@kernel
def call(view: View, settings: ClubSettings, answers: Answers) -> None:
    if not recall_notes(view, answers):
        name_trump(view, settings, answers)
    may_jump = (view.turn < SEATS) & (settings.jumps != 0)
    for lane in range(LANES):
        state, note = state_in(view, lane), answers.note[lane]
        price, limit = state.price, _limit(view, lane, state, note, settings)
        _, meld, side_meld = _from_note(note)
        is_free = (not is_partners_alone(state)) | _takes_over(state, meld, view.rules, settings)
        wanted = is_free & (price <= highest_bid(state.high_bid, view.rules))
        wanted &= in_tenths(price, view.rules) <= limit
        jump = only_if(may_jump, _jump(state, limit, note, view.rules))
        bid = either(jump, only_if(wanted, price))
        is_risky = _sits_tight(state, side_meld, view.rules, settings)
        answers.choice[lane] = pick(is_risky & (in_tenths(bid, view.rules) > meld), PASS, bid)
    if FOUR_COPIES and view.rules.meld_bids_under and view.turn < SEATS:
        for lane in range(LANES):
            state, call = state_in(view, lane), answers.choice[lane]
            limit = _limit(view, lane, state, answers.note[lane], settings)
            answers.choice[lane] = by_convention(
                state, call, limit, view.rules, settings.conventions
            )
