"""A change of one card in a deal, as it is typed: `S:9H=AH`, `S:any=ace` or `S:run`."""

import re
from typing import NamedTuple

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.values import cleaned
from pinochle_sim._rules.cards import ALL_FACES, Faces
from pinochle_sim._rules.decks import SINGLE, Deck
from pinochle_sim._rules.seats import SEAT_NAMES, WHO, Seat
from pinochle_sim._rules.text.notation import FACE_NAMES, RANK_LETTERS, SUIT_LETTERS, SUIT_WORDS
from pinochle_sim._rules.text.parsing import plain_cards, read_seat

_SWAP = re.compile(r"(?:(?P<seat>[A-Za-z]+)\s*:)?\s*(?:an? (?=\w\w))?(?P<change>.*)", re.IGNORECASE)
_TWO_WORDS = re.compile(r"\w{0,3} ?= ?(?!\d+$)\w*")
"""It is meant for two cards, and not for a condition such as `aces = 4`."""
_ANY = "any"
_KINDS = {
    **{name: face for face, name in FACE_NAMES.items()},
    **{name[::-1]: face for face, name in FACE_NAMES.items()},
    **RANK_LETTERS,
    **SUIT_LETTERS,
    _ANY.upper(): ALL_FACES,
}
_RANK_WORDS = ("an ace", "a ten", "a king", "a queen", "a jack", "a nine")
_IN_WORDS = {
    **{name: f"the {name}" for name in FACE_NAMES.values()},
    **dict(zip(RANK_LETTERS, _RANK_WORDS, strict=True)),
    **{letter: f"a {word[:-1]}" for letter, word in SUIT_WORDS.items()},
    _ANY.upper(): "any card",
}


class Swap(NamedTuple):
    seat: Seat
    change: str
    """Like `9H=AH`, or else the `feature`."""
    gives: Faces = ALL_FACES
    takes: Faces = ALL_FACES
    feature: str = ""
    """An expression in facts of the deal, which the swap must raise or make true."""

    @property
    def name(self) -> str:
        return f"{SEAT_NAMES[self.seat]}:{self.change}"

    def sparing(self, holder: Seat, faces: Faces) -> "Swap":
        """So that a seat loses none of these faces."""
        if holder == self.seat:
            return self._replace(gives=self.gives & ~faces)
        return self._replace(takes=self.takes & ~faces)

    @property
    def in_words(self) -> str:
        if self.feature:
            return f"{WHO[self.seat]} swaps one card {_purpose(self.feature)}"
        given, taken = (_IN_WORDS[kind] for kind in self.change.split("="))
        return f"{WHO[self.seat]} swaps {given} for {taken}"


def read_swap(typed: object, deck: Deck = SINGLE) -> Swap:
    """With no seat, it is South's."""
    found = _SWAP.fullmatch(" ".join(cleaned(typed).split())) if isinstance(typed, str) else None
    if not found or not found["change"]:
        raise InputError(
            f"A swap is a seat and a change, like S:9H=AH, S:any=ace or S:run; not {quoted(typed)}."
        )
    seat, change = read_seat(found["seat"] or "S"), found["change"]
    change = f"{_ANY}={change}" if _kind(change) in FACE_NAMES.values() else change
    kinds = [_kind(part) for part in change.split("=")]
    if not _TWO_WORDS.fullmatch(change) and not (len(kinds) == 2 and all(kinds)):
        return Swap(seat, change.lower(), feature=change.lower())
    if not all(kinds):
        raise InputError(
            f"In {quoted(typed)}, each side of the = must be a card, a rank, a suit or any, as in "
            "S:9H=AH or S:nine=ace."
        )
    gives, takes = (_KINDS[kind] & deck.faces for kind in kinds)
    if not (gives and takes):
        raise InputError(f"{quoted(typed)} cannot be done: double deck has no nines.")
    return Swap(seat, "=".join(kinds), gives, takes)


def _kind(typed: str) -> str:
    """A card, a rank or a suit in its usual letters, or else nothing."""
    letters = plain_cards(typed).replace(" ", "")
    return FACE_NAMES.get(_KINDS[letters], letters) if letters in _KINDS else ""


def _purpose(feature: str) -> str:
    if re.search(r"[<=>]|\b(and|or|not|in|like|between)\b", feature):
        return f"so that {feature} comes true"
    if not feature.isidentifier() or re.search("est|_meld", feature):
        return f"so that {feature} goes up"
    article = "" if re.search(r"s(\b|_)", feature) else "an " if feature[0] in "aeiou" else "a "
    return f"to gain {article}{feature.replace('_', ' ')}"
