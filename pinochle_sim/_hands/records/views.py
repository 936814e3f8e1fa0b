"""What a seat knew at a decision in a record."""

from pinochle_sim._engine.view import CALL, CARD, RETURN
from pinochle_sim._hands.facts import Facts, position_from
from pinochle_sim._hands.position import SeatView
from pinochle_sim._hands.records.hand import HandRecord, Step
from pinochle_sim._rules.cards import Cards, minus, plus
from pinochle_sim._rules.seats import side_of
from pinochle_sim._rules.text.notation import gather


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
    facts = Facts(
        hand.options, step.phase, step.seat, hand.dealer, cards, hand.score, calls, luck=0
    )
    if step.phase > CALL:
        facts = facts._replace(bid=hand.bid, bidder=hand.bidder, trump=hand.trump)
    if step.phase == RETURN and hand.sent:
        facts = facts._replace(sent=hand.sent)
    if step.phase == CARD:
        facts = facts._replace(meld=hand.shown, plays=hand.plays[: step.turn])
        if hand.sent and hand.returned and side_of(step.seat) == side_of(hand.bidder):
            facts = facts._replace(sent=hand.sent, returned=hand.returned)
    return position_from(facts)
