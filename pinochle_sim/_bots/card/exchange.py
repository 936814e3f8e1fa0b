"""Passing cards by a list of rules. Each card is the pick of the first rule that has one."""

from pinochle_sim._bots.card.rules import GiftRules
from pinochle_sim._bots.card.settings import CardSettings
from pinochle_sim._bots.club.exchange import give_back, send
from pinochle_sim._bots.exchange import add_to_gift, start_gifts, still_held
from pinochle_sim._bots.settings import ORDER_BITS
from pinochle_sim._bots.standard.bidding import has_three_pinochle_cards
from pinochle_sim._bots.standard.exchange import mates_of, meld_to_keep, movable_pairs
from pinochle_sim._bots.suits import from_shortest_suit
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.view import SEND, Answers, View
from pinochle_sim._jit.bits import avoid, contains, either, narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import (
    ACES,
    KINGS,
    NINES,
    QUEENS,
    TENS,
    highest,
    length,
    lowest,
    minus,
    suits_of,
)
from pinochle_sim._rules.meld import PINOCHLE_FACES, find_meld, run_faces


@inline
def gift_picks(view: View, gift: Answers, lane: Lane, to_go: int) -> GiftRules:
    held, given, trump = still_held(view, gift, lane), cards_in(gift.cards, lane), view.trump[lane]
    dealt, meld = cards_in(view.hand, lane), find_meld(held, trump, view.rules)
    spare = minus(held, meld_to_keep(meld, view.rules.hand_size)).once
    trumps, aces, losers = held.once & trump, held.once & ACES & ~trump, spare & ~trump & ~ACES
    has_double = contains(dealt.twice, PINOCHLE_FACES)
    # A suit with an ace or some meld in it cannot be emptied.
    short = from_shortest_suit(losers & ~suits_of(held.once & ~losers), held)
    pairs = movable_pairs(meld, trump)
    return GiftRules(
        run_card=highest(trumps & run_faces(trump) & ~given.once),
        high_trump=highest(trumps & run_faces(trump)),
        trump=highest(trumps),
        new_ace=highest(aces & ~given.once),
        side_ace=highest(aces),
        pinochle_for_trump=highest(
            only_if(overlap(trump, PINOCHLE_FACES) & (not has_double), held.once & PINOCHLE_FACES)
        ),
        three_pinochle=highest(
            only_if(has_three_pinochle_cards(dealt), held.once & PINOCHLE_FACES)
        ),
        spare_pinochle=highest(losers & PINOCHLE_FACES),
        marriage=highest(either(mates_of(given) & losers, only_if(to_go >= 2, pairs))),
        void=highest(only_if(length(held, suits_of(short)) <= to_go, short)),
        aceless_suit=highest(from_shortest_suit(losers & ~suits_of(aces), held)),
        short_suit=highest(from_shortest_suit(losers, held)),
        king_or_queen=highest(from_shortest_suit(losers & (KINGS | QUEENS), held)),
        counter=highest(from_shortest_suit(losers & (TENS | KINGS), held)),
        loser=lowest(losers),
        dix=narrow(trumps & NINES),
        low_trump=lowest(spare & trump & ~(ACES | TENS)),
        lowest=lowest(avoid(either(spare, held.once), trump)),
    )


@kernel
def add_to_gifts(view: View, order: int, to_go: int, gift: Answers) -> None:
    for lane in range(LANES):
        if view.asked[lane]:
            picks, face, left = gift_picks(view, gift, lane, to_go), narrow(0), order
            while left and not face:
                face, left = picks[left % 2**ORDER_BITS - 1], narrow(left >> ORDER_BITS)
            add_to_gift(gift, lane, either(face, picks.lowest))


@kernel
def give(view: View, settings: CardSettings, answers: Answers) -> None:
    order = pick(view.phase == SEND, settings.send_order, settings.return_order)
    if order:
        start_gifts(answers)
        for to_go in range(view.rules.pass_cards, 0, -1):
            add_to_gifts(view, order, to_go, answers)
    elif view.phase == SEND:
        send(view, settings.cards, answers)
    else:
        give_back(view, settings.cards, answers)
