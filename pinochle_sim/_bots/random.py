"""`random`: any legal card, and calls modest enough that auctions end."""

from pinochle_sim._engine.lanes import LANES, cards_in, set_cards_in
from pinochle_sim._engine.view import Answers, View, roll
from pinochle_sim._jit.bits import count, lowest_bit, narrow, only_if, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.auction import PASS, is_legal_call, lowest_bid
from pinochle_sim._rules.cards import SPADES, SUITS, Face, Faces, cards_of, minus, size, with_one

_BIDS_ONE_TIME_IN = 4


class Settings(Record):
    """It has none."""


@inline
def _nth_face(faces: Faces, n: int) -> Face:
    """Count from 0, by halving: keep the half of the bits that holds the answer."""
    for width in (16, 8, 4, 2, 1):
        lower_half = narrow(faces & ((lowest_bit(faces) << width) - 1))
        beyond = n >= count(lower_half)
        n = narrow(n - only_if(beyond, count(lower_half)))
        faces = pick(beyond, faces & ~lower_half, lower_half)
    return faces


@kernel
def call(view: View, settings: Settings, answers: Answers) -> None:
    for lane in range(LANES):
        bid = lowest_bid(view.bid[lane], view.rules)
        in_the_mood = roll(view, lane, 0, _BIDS_ONE_TIME_IN) == 0
        bids = in_the_mood & is_legal_call(bid, view.bid[lane], view.rules)
        answers.choice[lane] = pick(bids, bid, PASS)


@kernel
def name_trump(view: View, settings: Settings, answers: Answers) -> None:
    for lane in range(LANES):
        answers.choice[lane] = SPADES << 6 * roll(view, lane, 0, len(SUITS))


@kernel
def give(view: View, settings: Settings, answers: Answers) -> None:
    for lane in range(LANES):
        set_cards_in(answers.cards, lane, cards_of(0, 0))
    for draw in range(view.rules.pass_cards):
        for lane in range(LANES):
            gift = cards_in(answers.cards, lane)
            left = minus(cards_in(view.hand, lane), gift)
            n = roll(view, lane, draw, size(left))
            first_copies = count(left.once)
            faces = pick(n < first_copies, left.once, left.twice)
            face = _nth_face(faces, pick(n < first_copies, n, n - first_copies))
            set_cards_in(answers.cards, lane, with_one(gift, face))


@kernel
def play(view: View, settings: Settings, answers: Answers) -> None:
    for lane in range(LANES):
        legal = view.legal[lane]
        answers.choice[lane] = _nth_face(legal, roll(view, lane, 0, count(legal)))


DECISIONS = call, name_trump, give, give, play
