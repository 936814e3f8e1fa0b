"""What `club` sends and returns: as `standard` does, but for two blunders that it avoids."""

from pinochle_sim._bots.club.settings import ClubPlay
from pinochle_sim._bots.exchange import add_to_gift, start_gifts, still_held
from pinochle_sim._bots.standard.exchange import (
    meld_to_keep,
    movable_pairs,
    next_to_return,
    next_to_send,
)
from pinochle_sim._bots.standard.habits import NEVER
from pinochle_sim._engine.lanes import LANES, cards_in
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.bits import contains, either, narrow, only_if, overlap
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import (
    ACES,
    KINGS,
    Cards,
    Face,
    Suit,
    cards_of,
    highest,
    length,
    minus,
    union,
)
from pinochle_sim._rules.meld import PINOCHLE_FACES, find_meld

_ALL_BUT_ONE = 3


@inline
def _toward_double_pinochle(dealt: Cards, held: Cards, trump: Suit) -> Face:
    """A bidder in spades or diamonds often has the fourth card. A trump queen takes its king."""
    has_three = (length(dealt, PINOCHLE_FACES) == _ALL_BUT_ONE) & overlap(trump, PINOCHLE_FACES)
    king = narrow(held.once & trump & KINGS & PINOCHLE_FACES << 1)
    return highest(only_if(has_three, either(held.once & PINOCHLE_FACES, king)))


@kernel
def send(view: View, settings: ClubPlay, answers: Answers) -> None:
    start_gifts(answers)
    habits, is_careful = settings.habits, settings.careful_exchange != 0
    sends_three = is_careful & (habits.send_pinochle != NEVER) & (view.rules.pass_cards >= 3)
    for _ in range(view.rules.pass_cards):
        for lane in range(LANES):
            dealt, held = cards_in(view.hand, lane), still_held(view, answers, lane)
            sent, trump = answers.cards.once[lane], view.trump[lane]
            double = only_if(is_careful & contains(dealt.twice, PINOCHLE_FACES), PINOCHLE_FACES)
            free = minus(held, cards_of(double, double, 0, 0))
            first = only_if(sends_three, _toward_double_pinochle(dealt, held, trump))
            usual = next_to_send(free, sent, trump, view.rules, habits)
            add_to_gift(answers, lane, either(first, usual))


@kernel
def give_back(view: View, settings: ClubPlay, answers: Answers) -> None:
    start_gifts(answers)
    is_careful = settings.careful_exchange != 0
    for to_go in range(view.rules.pass_cards, 0, -1):
        for lane in range(LANES):
            held, trump = still_held(view, answers, lane), view.trump[lane]
            meld, given = find_meld(held, trump, view.rules), cards_in(answers.cards, lane)
            kept = meld_to_keep(meld, view.rules.hand_size)
            # A suit with an ace cannot be emptied, so it counts as longer.
            aces = only_if(is_careful, held.once & ACES)
            shape = union(held, cards_of(aces, aces, 0, 0))
            usual = next_to_return(held, given, to_go, trump, meld, kept, shape, settings.habits)
            # This is the last chance to return a pair, where a winner would otherwise have to go.
            runs_short = (to_go == 2) & (length(minus(held, kept), ~trump & ~ACES) < 2)
            pair = only_if(is_careful & runs_short, movable_pairs(meld, trump))
            add_to_gift(answers, lane, either(highest(pair), usual))
