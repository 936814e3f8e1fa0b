"""What a seat knew at a decision in a record."""

from typing import Any

from pinochle_sim._bots.protocol.views import read_view
from pinochle_sim._bots.seat_view import SeatView
from pinochle_sim._engine.view import CALL, CARD, DECISION_NAMES, RETURN, TRUMP
from pinochle_sim._records.hand import HandRecord, Step
from pinochle_sim._rules.cards import Cards, minus, plus
from pinochle_sim._rules.seats import SEAT_NAMES, SIDE_NAMES, side_of
from pinochle_sim._rules.text.notation import FACE_NAMES, card_names, gather, suit_letter


def cards_at(hand: HandRecord, step: Step) -> Cards | None:
    """Those of the seat on turn, if the record tells them."""
    dealt, held = hand.dealt[step.seat], hand.held[step.seat]
    if step.phase == CARD:
        so_far = zip(hand.players, hand.plays[: step.turn], strict=False)
        return held and minus(held, gather(card for seat, card in so_far if seat == step.seat))
    return dealt and hand.sent and plus(dealt, hand.sent) if step.phase == RETURN else dealt


def view_at(hand: HandRecord, step: Step) -> SeatView | None:
    """None if the record does not tell the seat's cards."""
    if (cards := cards_at(hand, step)) is None:
        return None
    calls = hand.calls[: step.turn] if step.phase == CALL else hand.calls
    facts: dict[str, Any] = {
        "phase": DECISION_NAMES[step.phase],
        "seat": SEAT_NAMES[step.seat],
        "dealer": SEAT_NAMES[hand.dealer],
        "score": dict(zip(SIDE_NAMES, hand.score, strict=True)),
        "luck": 0,
        "hand": card_names(*cards),
        "calls": [(None, call or "P") for call in calls],
    }
    if step.phase > CALL:
        facts |= {"bid": hand.bid, "bidder": SEAT_NAMES[hand.bidder]}
    if step.phase > TRUMP:
        facts["trump"] = suit_letter(hand.trump)
    took_part = side_of(step.seat) == side_of(hand.bidder)
    if hand.sent and step.phase == RETURN:
        facts["sent"] = card_names(*hand.sent)
    if hand.sent and hand.returned and step.phase == CARD and took_part:
        facts |= {"sent": card_names(*hand.sent), "returned": card_names(*hand.returned)}
    if step.phase == CARD:
        shown = zip(SEAT_NAMES, hand.shown, strict=True)
        facts["shown"] = {seat: card_names(*meld) for seat, meld in shown if meld}
        so_far = zip(hand.players, hand.plays[: step.turn], strict=False)
        facts["plays"] = [(SEAT_NAMES[seat], FACE_NAMES[card]) for seat, card in so_far]
    return read_view(facts, hand.options)
