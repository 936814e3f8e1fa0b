"""Cards as pinsim prints them: rank then suit, sorted S H D C and high to low."""

from collections.abc import Iterable
from functools import cache, reduce

from pinochle_sim._rules.cards import RANKS, SUITS, Cards, Face, Faces, Suit, with_one

SUIT_LETTERS = dict(zip("SHDC", SUITS, strict=True))
RANK_LETTERS = dict(zip("ATKQJ9", reversed(RANKS), strict=True))
SUIT_WORDS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
FACE_NAMES = {
    SUIT_LETTERS[suit] & RANK_LETTERS[rank]: rank + suit
    for suit in SUIT_LETTERS
    for rank in RANK_LETTERS
}
"""Every face, in the order that a hand is printed."""


def gather(faces: Iterable[Face]) -> Cards:
    return reduce(with_one, faces, Cards(0, 0))


def suit_letter(suit: Suit) -> str:
    return "SHDC"[SUITS.index(suit)]


def face_names(faces: Faces) -> list[str]:
    return [name for face, name in FACE_NAMES.items() if face & faces]


def card_names(cards: Cards) -> tuple[str, ...]:
    once, twice = cards
    spades, hearts, diamonds, clubs = (_in_suit(once & suit, twice & suit) for suit in SUITS)
    return spades + hearts + diamonds + clubs


@cache
def _in_suit(once: Faces, twice: Faces) -> tuple[str, ...]:
    return tuple(name for face, name in FACE_NAMES.items() for held in (once, twice) if face & held)


def format_cards(cards: Cards) -> str:
    return " ".join(card_names(cards))
