"""Moves as Python programs write them: "P", 260, "H", "AS", or ["AS", "TH", "KH", "9H"]."""

from typing import Any

from pinochle_sim._engine.lanes import cards_in, set_cards_in
from pinochle_sim._engine.view import CALL, CARD, TRUMP, Answers
from pinochle_sim._errors import InputError
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.notation import FACE_NAMES, card_names, gather, suit_letter
from pinochle_sim._rules.options import MAX_BID_EVER
from pinochle_sim._rules.parsing import read_cards, read_suit
from pinochle_sim._values import whole_number

Move = int | str | tuple[str, ...]

_FACES = {name: face for face, name in FACE_NAMES.items()}


def write_move(answers: Answers, lane: int, phase: int, move: Any) -> None:
    """Check the form of a move. Whether it is legal is the engine's to say."""
    if phase == CARD:
        answers.choice[lane] = (isinstance(move, str) and _FACES.get(move)) or _one_card(move)
    elif phase == CALL:
        answers.choice[lane] = _call(move)
    elif phase == TRUMP:
        answers.choice[lane] = read_suit(move)
    else:
        set_cards_in(answers.cards, lane, gather(_cards(move)))


def read_move(answers: Answers, lane: int, phase: int) -> Move:
    choice = int(answers.choice[lane])
    if phase == CALL:
        return "P" if choice == PASS else choice
    if phase == TRUMP:
        return suit_letter(choice)
    return FACE_NAMES[choice] if phase == CARD else card_names(cards_in(answers.cards, lane))


def _call(move: object) -> int:
    if isinstance(move, str) and move.strip().upper() in ("P", "PASS"):
        return PASS
    try:
        if 0 < (bid := whole_number(move, "A bid")) <= 2 * MAX_BID_EVER:
            return bid
    except InputError:
        pass
    raise InputError("A call is 'P' to pass, or a bid such as 260.")


def _one_card(move: object) -> int:
    faces = read_cards(move) if isinstance(move, str) else []
    if len(faces) != 1:
        raise InputError("A play is one card, as text such as 'AS'.")
    return faces[0]


def _cards(move: Any) -> list[int]:
    if not isinstance(move, str | list | tuple):
        raise InputError("The cards to pass are a list, such as ['AS', 'TH', 'KH', '9H'].")
    return read_cards(move)
