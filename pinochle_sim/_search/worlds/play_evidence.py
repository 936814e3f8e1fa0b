"""What a seat's plays hint at: the faces that it would probably have played, had it held them."""

from typing import Annotated

from pinochle_sim._engine.lanes import Lane
from pinochle_sim._engine.view import CARD, View
from pinochle_sim._jit.bits import narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import (
    ACES,
    ALL_FACES,
    COUNTER_FACES,
    KINGS,
    TENS,
    Face,
    Suit,
    outranked_by,
    suits_of,
)
from pinochle_sim._rules.seats import SEATS, partner_of, seat_after, side_of
from pinochle_sim._rules.tricks import beaters, takes_trick
from pinochle_sim._search.worlds.constraints import HIDDEN

SIGNS = (
    "a lower card than the one that it threw away",
    "a lower card than the counter that it gave partner or won with",
    "a counter, when it gave partner's trick none",
    "the ace of the suit that it led low",
    "another side ace, when it led a side suit low",
    "the ace of trump, when the bidding side led a side suit",
)
_THREW, _SPENT, _UNFED, _UNDERLED, _UNCASHED, _UNPULLED = range(len(SIGNS))
SIGN_COUNT = len(SIGNS)


class PlayEvidence(Struct):
    faces: Annotated[Ints, (SIGN_COUNT, HIDDEN)]


@inline
def _note_lead(
    play_evidence: PlayEvidence, hand: int, card: Face, trump: Suit, bidding_side: bool
) -> None:
    low, side_suit = not overlap(card, ACES), not overlap(card, trump)
    play_evidence.faces[_UNDERLED, hand] |= only_if(low, ACES & suits_of(card))
    play_evidence.faces[_UNCASHED, hand] |= only_if(
        low & side_suit, ACES & ~trump & ~suits_of(card)
    )
    play_evidence.faces[_UNPULLED, hand] |= only_if(bidding_side & side_suit, ACES & trump)


@kernel
def read_play_evidence(view: View, lane: Lane, play_evidence: PlayEvidence) -> None:
    me, trump, bidders = view.seat[lane], view.trump[lane], side_of(view.bidder[lane])
    for sign in range(SIGN_COUNT):
        for hand in range(HIDDEN):
            play_evidence.faces[sign, hand] = 0
    winning = winner = narrow(0)
    for turn in range(only_if(view.phase == CARD, view.turn)):
        trick, position = divmod(turn, SEATS)
        seat, card = seat_after(view.leaders[trick, lane], position), view.plays[turn, lane]
        hand = seat_after(seat, -me) - 1
        takes = takes_trick(card, only_if(position != 0, winning), trump)
        if seat != me and position == 0:
            _note_lead(play_evidence, hand, card, trump, side_of(seat) == bidders)
        elif seat != me:
            lower = outranked_by(card) & pick(takes, beaters(winning, trump), ALL_FACES)
            counts, to_partner = (
                overlap(card, COUNTER_FACES),
                winner == partner_of(seat) and not takes,
            )
            if counts and (takes or to_partner):
                play_evidence.faces[_SPENT, hand] |= lower & COUNTER_FACES
            else:
                play_evidence.faces[_THREW, hand] |= lower
            if to_partner and not counts and (position == SEATS - 1 or overlap(winning, ACES)):
                play_evidence.faces[_UNFED, hand] |= suits_of(card) & (KINGS | TENS)
        if takes:
            winning, winner = card, seat
