"""Moves as Python programs write them: "P", 260, "H", "AS", or ["AS", "TH", "KH", "9H"]."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.values import whole_number
from pinochle_sim._engine.lanes import Lane, cards_in
from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, TRUMP, Answers
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.cards import MOST_COPIES, Cards, one_each
from pinochle_sim._rules.decks import Deck
from pinochle_sim._rules.options import MAX_BID_EVER
from pinochle_sim._rules.text.notation import (
    FACE_NAMES,
    SUIT_WORDS,
    card_names,
    gather,
    suit_letter,
)
from pinochle_sim._rules.text.parsing import check_copies, read_cards, read_suit
from pinochle_sim._rules.text.scale import points

Move = int | str | tuple[str, ...]

_FACES = {name: face for face, name in FACE_NAMES.items()}
_WORDS = {**SUIT_WORDS, "P": "pass"}


def encode(phase: int, move: Any, deck: Deck) -> int | Cards:
    """Check the form of a move. Whether it is legal is the engine's to say."""
    if phase == CARD:
        return (isinstance(move, str) and _FACES.get(move)) or _one_card(move, deck)
    if phase == CALL:
        return _call(move)
    return read_suit(move) if phase == TRUMP else gather(read_faces(move, deck))


def write_moves(answers: Answers, phase: int, moves: Mapping[int, int | Cards]) -> None:
    """Write encoded moves to their lanes. All at once, since reaching into a record is slow."""
    lanes, values = list(moves), np.array(list(moves.values()), np.int32)
    if phase in (SEND, RETURN):
        for name, faces in zip(Cards._fields, values.reshape(-1, MOST_COPIES).T, strict=True):
            getattr(answers.cards, name)[lanes] = faces
    else:
        np.asarray(answers.choice)[lanes] = values


@inline
def move_in(answers: Answers, lane: Lane, phase: int) -> Cards:
    """A gift is a set of cards. Any other move stands in `once` alone."""
    gives = phase in (SEND, RETURN)
    return cards_in(answers.cards, lane) if gives else one_each(answers.choice[lane])


def read_move(answers: Answers, lane: int, phase: int) -> Move:
    return decode(phase, move_in(answers, lane, phase))


def decode(phase: int, move: Cards) -> Move:
    choice = int(move.once)
    if phase == CALL:
        return "P" if choice == PASS else choice
    if phase == TRUMP:
        return suit_letter(choice)
    return FACE_NAMES[choice] if phase == CARD else card_names(*move)


def typed(move: Move) -> str:
    """As JSON gives it."""
    return " ".join(move) if isinstance(move, tuple) else str(move)


def spoken(move: Move) -> str:
    """As a sentence gives it."""
    return points(move) if isinstance(move, int) else _WORDS.get(typed(move), typed(move))


def _call(move: object) -> int:
    if isinstance(move, str) and move.strip().upper() in ("P", "PASS"):
        return PASS
    try:
        if 0 < (bid := whole_number(move, "A bid")) <= 2 * MAX_BID_EVER:
            return bid
    except InputError:
        pass
    raise InputError("A call is 'P' to pass, or a bid such as 260.")


def _one_card(move: object, deck: Deck) -> int:
    faces = read_cards(move, deck) if isinstance(move, str) else []
    if len(faces) != 1:
        raise InputError("A play is one card, as text such as 'AS'.")
    return faces[0]


def read_faces(move: Any, deck: Deck) -> list[int]:
    if not isinstance(move, str | list | tuple):
        raise InputError("Several cards are a list, such as ['AS', 'TH', 'KH', '9H'].")
    faces = [_FACES.get(card, 0) if isinstance(card, str) else 0 for card in move]
    if not all(faces):  # They are not in the form that a view gives.
        return read_cards(move, deck)
    check_copies({"": faces}, deck)
    return faces
