"""Three bidding formulas from other single-deck programs, as docs/bots.md credits them."""

from pinochle_sim._bots.standard.bidding import call_up_to
from pinochle_sim._bots.standard.settings import BY_ACES, BY_POINTS, BY_WINNERS, StandardSettings
from pinochle_sim._engine.lanes import LANES, cards_in
from pinochle_sim._engine.view import Answers, View, recall_notes
from pinochle_sim._hands.bid_state import state_in
from pinochle_sim._jit.bits import count, narrow, only_if, overlap, overwrite, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.auction import legal_trumps
from pinochle_sim._rules.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACKS,
    NINES,
    RANKS,
    SPADES,
    SUITS,
    TENS,
    UNBIDDABLE,
    Cards,
    Suit,
    length,
    nth_suit,
    one_each,
    suits_of,
    union,
)
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.meld import (
    PINOCHLE,
    PINOCHLE_FACES,
    ROYAL_MARRIAGE,
    RUN,
    find_meld,
    kind_points,
    meld_points,
    meld_total,
    run_faces,
)
from pinochle_sim._rules.options import Rules

_COPIES = SINGLE.copies


@inline
def _lacks_one_for_a_run(hand: Cards, trump: Suit) -> bool:
    return count(run_faces(trump) & ~hand.once) == 1


@inline
def _winners_in(hand: Cards, suit: Suit, trump: Suit) -> int:
    """A side suit wins down to its first gap. In trump, each missing card cancels one below it."""
    winners, missing = narrow(0), narrow(0)
    for place in range(len(RANKS)):
        held = length(hand, suit & ACES >> place)
        cancelled = min(held, missing)
        winners = narrow(
            winners + pick(suit == trump, held - cancelled, only_if(missing == 0, held))
        )
        missing = narrow(missing + _COPIES - held - only_if(suit == trump, cancelled))
    return winners


@inline
def by_winners(hand: Cards, trump: Suit, rules: Rules) -> int:
    near_run = only_if(_lacks_one_for_a_run(hand, trump), run_faces(trump))
    meld, filled = find_meld(hand, trump, rules), union(hand, one_each(near_run))
    hoped = find_meld(filled, trump, rules)
    # The missing card fills the run alone, and no pinochle or meld of four suits.
    run = (
        kind_points(hoped.run, RUN, rules)
        - kind_points(meld.run, RUN, rules)
        + kind_points(hoped.royal_marriage, ROYAL_MARRIAGE, rules)
        - kind_points(meld.royal_marriage, ROYAL_MARRIAGE, rules)
    )
    winners = (
        _winners_in(hand, SPADES, trump)
        + _winners_in(hand, HEARTS, trump)
        + _winners_in(hand, DIAMONDS, trump)
        + _winners_in(hand, CLUBS, trump)
    )
    return meld_points(meld, rules) + run + 25 * (winners + 2) + 30


@inline
def by_aces(hand: Cards, trump: Suit, rules: Rules) -> int:
    meld = find_meld(hand, trump, rules)
    marriage = kind_points(one_each(meld.royal_marriage.once), ROYAL_MARRIAGE, rules)
    pinochle, real = kind_points(meld.pinochle, PINOCHLE, rules), meld_points(meld, rules)
    three_aces = pick(overlap(trump, SPADES | DIAMONDS), 50, 60)
    limit = narrow(
        real
        + only_if(_lacks_one_for_a_run(hand, trump), 120 - marriage)
        + only_if(length(hand, PINOCHLE_FACES) == 3, 225 - pinochle)
        + 20 * length(hand, ACES)
        + only_if(count(hand.once & ACES) == 3, three_aces)
        + 130
    )
    return pick(real > 300, limit, min(limit, 400))


@inline
def by_points(hand: Cards, trump: Suit, rules: Rules) -> int:
    voids = count(ACES & ~trump & ~suits_of(hand.once))
    return (
        meld_total(hand, trump, rules)
        + 50
        + 30 * length(hand, trump & ACES)
        + 20 * length(hand, trump & TENS)
        + 10 * length(hand, trump & ~(ACES | TENS))
        + 20 * length(hand, ACES & ~trump)
        + 10 * voids
        - 10 * length(hand, (JACKS | NINES) & ~trump)
    )


@inline
def limit_by_formula(hand: Cards, trump: Suit, rules: Rules, formula: int) -> int:
    if formula == BY_WINNERS:
        return by_winners(hand, trump, rules)
    if formula == BY_ACES:
        return by_aces(hand, trump, rules)
    return by_points(hand, trump, rules)


@inline
def _weigh_suit(view: View, trump: Suit, formula: int, answers: Answers) -> None:
    for lane in range(LANES):
        hand, best = cards_in(view.hand, lane), answers.note[lane]
        found = limit_by_formula(hand, trump, view.rules, formula)
        better = overlap(legal_trumps(hand, view.rules), trump) & (found > best)
        answers.choice[lane] = overwrite(better, trump, answers.choice[lane])
        answers.note[lane] = overwrite(better, found, best)


@kernel
def name_trump(view: View, settings: StandardSettings, answers: Answers) -> None:
    """Name the suit with the highest limit, and note that limit."""
    for lane in range(LANES):
        answers.choice[lane], answers.note[lane] = SPADES, UNBIDDABLE
    for suit in range(len(SUITS)):  # A loop for each formula, so that none has a branch.
        if settings.baseline == BY_WINNERS:
            _weigh_suit(view, nth_suit(suit), BY_WINNERS, answers)
        elif settings.baseline == BY_ACES:
            _weigh_suit(view, nth_suit(suit), BY_ACES, answers)
        else:
            _weigh_suit(view, nth_suit(suit), BY_POINTS, answers)


@kernel
def call(view: View, settings: StandardSettings, answers: Answers) -> None:
    """A formula takes no account of the calls or the score."""
    if not recall_notes(view, answers):
        name_trump(view, settings, answers)
    for lane in range(LANES):
        highest = answers.note[lane] + settings.boldness
        answers.choice[lane] = call_up_to(highest, state_in(view, lane), view.rules)
