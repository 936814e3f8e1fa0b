"""Saying what was wrong with an illegal decision."""

from collections.abc import Sequence

from pinochle_sim._engine.lanes import cards_in, cards_of_seat
from pinochle_sim._engine.lineup import Player
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.tricks import playable
from pinochle_sim._engine.view import CALL, CARD, SEND, TRUMP
from pinochle_sim._errors import PinsimError, listed
from pinochle_sim._rules.auction import highest_bid, lowest_bid
from pinochle_sim._rules.notation import FACE_NAMES, SUIT_LETTERS, face_names, format_cards
from pinochle_sim._rules.options import BID_STEP
from pinochle_sim._rules.seats import SEAT_NAMES


def illegal_decision(
    table: Table, lane: int, seated: Sequence[Player], *, in_match: bool
) -> PinsimError:
    seat = table.views.seat[lane]
    match = f" of match {table.match[lane]}" if in_match else ""
    chosen, legal = _chosen_and_legal(table, lane)
    return PinsimError(
        f"The bot {seated[seat].name!r} at seat {SEAT_NAMES[seat]} {chosen} in hand "
        f"{table.hand[lane]}{match} with seed {int(table.seed) % 2**64}, which is illegal. It held "
        f"{format_cards(cards_of_seat(table.hands, seat, lane))}, and could {legal}."
    )


def _chosen_and_legal(table: Table, lane: int) -> tuple[str, str]:
    view, choice = table.views, int(table.answers.choice[lane])
    if view.phase == CALL:
        low, high = lowest_bid(view.bid[lane], view.rules), highest_bid(view.bid[lane], view.rules)
        bids = f"{low}" if low == high else f"a multiple of {BID_STEP} from {low} to {high}"
        return f"bid {choice}", f"pass or bid {bids}" if low <= high else "only pass"
    if view.phase == TRUMP:
        return f"named {choice:#x} as trump", f"name {listed(SUIT_LETTERS)}"
    if view.phase == CARD:
        card = FACE_NAMES.get(choice, f"{choice:#x} (not a card)")
        return f"played {card}", f"play {listed(face_names(playable(table, lane)))}"
    did, do = ("sent", "send") if view.phase == SEND else ("returned", "return")
    gift = format_cards(cards_in(table.answers.cards, lane)) or "nothing"
    return f"{did} {gift}", f"{do} any {view.rules.pass_cards} of those"
