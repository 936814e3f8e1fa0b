"""Where a loose card is likely to be, once the exchange has moved trumps and aces about."""

from typing import Annotated

from pinochle_sim._engine.lanes import Lane
from pinochle_sim._engine.view import SEND, View
from pinochle_sim._jit.bits import bit, contains, has_bit, overlap
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Floats, Struct
from pinochle_sim._rules.cards import ACES, FACES, RANKS, Face, suits_of
from pinochle_sim._rules.meld import PINOCHLE_FACES
from pinochle_sim._rules.seats import Seat, partner_of, side_of
from pinochle_sim._search.worlds.constraints import HIDDEN, hidden_seat
from pinochle_sim._search.worlds.deal_hidden import FaceWeights
from pinochle_sim._search.worlds.play_evidence import SIGN_COUNT, PlayEvidence, read_play_evidence

# Whose hand it is, and what the seat that is guessing saw of the exchange.
HOLDERS = (
    DEFENDER,
    LONE_BIDDER,
    BIDDER,
    BIDDER_KEPT_SUIT,
    BIDDER_RETURNED_SUIT,
    PARTNER,
    PARTNER_SENT_TRUMPS,
    PARTNER_SENT_WELL,
    PARTNER_RAN_OUT,
    LONE_BIDDER_OF_TWENTY,
) = range(10)
_RANKS = len(RANKS)
KINDS = 2 * _RANKS

# How a card is drawn to each holder, where a defender's pull is 100. From `scripts.card_weights`.
PERCENT = (
    # In a side suit                In trump
    # 9    J    Q    K    T    A    9    J    Q    K    T    A
    (100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100),  # DEFENDER
    ( 73,  72,  81,  85,  80,  89, 100, 173, 138, 201, 247, 225),  # LONE_BIDDER
    ( 38,  28,   9,  10,  35, 178, 100, 339, 233, 255, 394, 245),  # BIDDER
    ( 74,  60,  39,  47,  87, 249, 100, 297, 260, 324, 345, 208),  # BIDDER_KEPT_SUIT
    ( 45,  28,   5,   4,  29,  98, 100, 639, 144, 158, 612, 314),  # BIDDER_RETURNED_SUIT
    (128, 127, 117,  91, 120,  27, 100,  12,   7,   7,   6,   3),  # PARTNER
    (135, 135, 120,  95, 113,  42,  38,  47,   8,   4,  15,   4),  # PARTNER_SENT_TRUMPS
    (119, 117, 114,  96, 115,  44, 102,  13,   6,   7,  12,   3),  # PARTNER_SENT_WELL
    (151, 127, 103,  91, 126,   4,   7,   3,   3,   3,   3,   3),  # PARTNER_RAN_OUT
    (100, 101,  78,  85, 100,  32, 100, 147, 137, 125, 194, 161),  # LONE_BIDDER_OF_TWENTY
)  # fmt: skip
SIGN_PERCENT = {2: (22, 28, 17, 32, 62, 63), 4: (16, 47, 12, 81, 57, 108)}
"""What is left of that pull after each of `SIGNS`, by the copies in the pack."""


class CardWeights(Struct):
    percent: Annotated[Floats, (len(HOLDERS), KINDS)]
    sign_percent: Annotated[Floats, SIGN_COUNT]
    play_evidence: PlayEvidence


@inline
def holder_of(view: View, lane: Lane, seat: Seat, face: Face) -> int:
    me, bidder, trump = view.seat[lane], view.bidder[lane], view.trump[lane]
    if view.rules.pass_cards == 0 or view.phase == SEND or side_of(seat) != side_of(bidder):
        lone_bidder = LONE_BIDDER if view.rules.copies == 2 else LONE_BIDDER_OF_TWENTY
        return lone_bidder if seat == bidder else DEFENDER
    if seat != partner_of(me) or not view.sent.once[lane]:
        return BIDDER if seat == bidder else PARTNER
    if seat == bidder:
        returned = overlap(suits_of(view.returned.once[lane]), face)
        return BIDDER_RETURNED_SUIT if returned else BIDDER_KEPT_SUIT
    if contains(trump, view.sent.once[lane]):
        return PARTNER_SENT_TRUMPS
    wanted = trump | ACES | PINOCHLE_FACES
    return PARTNER_SENT_WELL if contains(wanted, view.sent.once[lane]) else PARTNER_RAN_OUT


@inline
def kind_of(view: View, lane: Lane, number: int) -> int:
    """Side cards from nine to ace, and then trumps."""
    return number % _RANKS + _RANKS * overlap(bit(number), view.trump[lane])


@kernel
def weigh_faces(view: View, lane: Lane, card_weights: CardWeights, weights: FaceWeights) -> None:
    read_play_evidence(view, lane, card_weights.play_evidence)
    for hand in range(HIDDEN):
        seat = hidden_seat(view.seat[lane], hand)
        for number in range(FACES):
            holder = holder_of(view, lane, seat, bit(number))
            weight = card_weights.percent[holder, kind_of(view, lane, number)] / 100
            for sign in range(SIGN_COUNT):
                if has_bit(card_weights.play_evidence.faces[sign, hand], number):
                    weight *= card_weights.sign_percent[sign] / 100
            weights.of[hand, number] = weight
