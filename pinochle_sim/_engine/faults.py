"""Saying what a bot did wrong, where it is written, and in which hand."""

import traceback
from collections.abc import Sequence

import numpy as np

from pinochle_sim._base.errors import PinsimError, listed
from pinochle_sim._engine.columns import matrix_of, view_from
from pinochle_sim._engine.lanes import cards_in, cards_of_seat
from pinochle_sim._engine.lineup import Decider, Player
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, CARD, DECISION_NAMES, SEND, TRUMP, Answers, View
from pinochle_sim._rules.auction import highest_bid, legal_trumps, lowest_bid
from pinochle_sim._rules.cards import is_suit
from pinochle_sim._rules.seats import SEAT_NAMES, SIDES
from pinochle_sim._rules.text.calls import bids_between
from pinochle_sim._rules.text.notation import (
    FACE_NAMES,
    card_names,
    format_cards,
    suit_letter,
    suit_letters,
)


class BotError(Exception):
    """A bot's fault in one lane. Whoever catches it knows which hand that is."""

    def __init__(self, lane: int, did: str, remark: str = "") -> None:
        self.lane, self.did, self.remark = lane, did, remark

    def explained(self, table: Table, seated: Sequence[Player], *, in_match: bool) -> PinsimError:
        seat = table.views.seat[self.lane]
        score = tuple(int(table.views.score[side, self.lane]) for side in range(SIDES))
        match = f" of match {table.match[self.lane]}, at the score {score}," if in_match else ""
        hand = f"hand {table.hand[self.lane]}{match} with seed {int(table.seed) % 2**64}"
        where = f"at seat {SEAT_NAMES[seat]} in {hand}"
        return self.blaming(seated[seat], table.views.phase, where)

    def blaming(self, player: Player, phase: int, where: str) -> PinsimError:
        sentences = [f"The bot {player.name!r} {self.did} {where}.", self.remark]
        if player.deciders[phase].is_program:
            sentences.insert(1, f"The decision was {DECISION_NAMES[phase]!r}.")
        if source := player.deciders[phase].source:
            file, line = source
            sentences.append(f"See {file}, line {line_of(self.__cause__, file) or line}.")
        return PinsimError(" ".join(filter(None, sentences)))


def line_of(error: BaseException | None, file: str) -> int | None:
    """The last line of a file that an error passed through."""
    frames = traceback.extract_tb(error.__traceback__ if error else None)
    return next((frame.lineno for frame in reversed(frames) if frame.filename == file), None)


def raised(lane: int, error: BaseException) -> BotError:
    said = f"It said: {str(error).rstrip('.')}." if str(error) else ""
    return BotError(lane, f"raised {type(error).__name__}", said)


def raised_by(decider: Decider, view: View, error: Exception) -> BotError:
    """A kernel fails for a whole block, so try each lane alone to find the hand."""
    asked = np.flatnonzero(np.asarray(view.asked)).tolist()
    for lane in asked:
        alone = view_from(matrix_of(view)[:, lane], view.rules, view.phase, view.turn)
        try:
            decider.decide(alone, decider.settings, Answers.new())
        except Exception:
            return raised(lane, error)
    fault = raised(min(asked, default=0), error)
    fault.remark += " It fails only on the blank lanes that it is not asked about."
    return fault


def engine_fault(table: Table, error: Exception) -> PinsimError:
    return PinsimError(
        f"Compiled code raised {error!r} with seed {int(table.seed) % 2**64}, and no bot of yours "
        "does so when it is asked again. Unless one goes by more than its view, this is a fault "
        "in pinsim: please report it, with the command."
    )


def illegal_decision(table: Table, lane: int) -> BotError:
    did, could = _chosen_and_legal(table, lane)
    held = format_cards(cards_of_seat(table.hands, table.views.seat[lane], lane))
    return BotError(lane, did, f"That is illegal: it held {held}, and could {could}.")


def _chosen_and_legal(table: Table, lane: int) -> tuple[str, str]:
    view, choice = table.views, int(table.answers.choice[lane])
    if view.phase == CALL:
        low, high = lowest_bid(view.bid[lane], view.rules), highest_bid(view.bid[lane], view.rules)
        bids = f"{low}" if low == high else bids_between(low, high, view.rules)
        return f"bid {choice}", f"pass or bid {bids}" if low <= high else "only pass"
    if view.phase == TRUMP:
        suits = legal_trumps(cards_of_seat(table.hands, view.seat[lane], lane), view.rules)
        named = suit_letter(choice) if is_suit(choice) else f"{choice:#x}"
        why = "" if view.rules.any_trump else ", since trump needs a marriage"
        return f"named {named} as trump", f"name {listed(suit_letters(suits))}{why}"
    if view.phase == CARD:
        card = FACE_NAMES.get(choice, f"{choice:#x} (not a card)")
        return f"played {card}", f"play {listed(card_names(table.legal[lane]))}"
    did, do = ("sent", "send") if view.phase == SEND else ("returned", "return")
    gift = format_cards(cards_in(table.answers.cards, lane)) or "nothing"
    return f"{did} {gift}", f"{do} any {view.rules.pass_cards} of those"
