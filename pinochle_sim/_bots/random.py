"""`random`: any legal card, and calls modest enough that auctions end."""

from pinochle_sim._bots.exchange import add_to_gift, start_gifts, still_held
from pinochle_sim._bots.settings import NoSettings
from pinochle_sim._engine.lanes import LANES, cards_in
from pinochle_sim._engine.view import Answers, View, roll
from pinochle_sim._jit.bits import count, narrow, pick
from pinochle_sim._jit.compile import kernel
from pinochle_sim._rules.auction import PASS, is_legal_call, legal_trumps, lowest_bid
from pinochle_sim._rules.cards import NINES, size, suits_of
from pinochle_sim._rules.drawing import nth_card, nth_face

_BIDS_ONE_TIME_IN = 4


@kernel
def call(view: View, settings: NoSettings, answers: Answers) -> None:
    for lane in range(LANES):
        bid = lowest_bid(view.bid[lane], view.rules)
        in_the_mood = roll(view, lane, 0, _BIDS_ONE_TIME_IN) == 0
        bids = in_the_mood & is_legal_call(bid, view.bid[lane], view.rules)
        answers.choice[lane] = pick(bids, bid, PASS)


@kernel
def name_trump(view: View, settings: NoSettings, answers: Answers) -> None:
    for lane in range(LANES):
        nines = narrow(legal_trumps(cards_in(view.hand, lane), view.rules) & NINES)
        answers.choice[lane] = suits_of(nth_face(nines, roll(view, lane, 0, count(nines))))


@kernel
def give(view: View, settings: NoSettings, answers: Answers) -> None:
    start_gifts(answers)
    for draw in range(view.rules.pass_cards):
        for lane in range(LANES):
            left = still_held(view, answers, lane)
            add_to_gift(answers, lane, nth_card(left, roll(view, lane, draw, size(left))))


@kernel
def play(view: View, settings: NoSettings, answers: Answers) -> None:
    for lane in range(LANES):
        legal = view.legal[lane]
        answers.choice[lane] = nth_face(legal, roll(view, lane, 0, count(legal)))


DECISIONS = call, name_trump, give, give, play
