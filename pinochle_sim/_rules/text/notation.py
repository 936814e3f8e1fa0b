"""Cards as pinsim prints them: rank then suit, sorted S H D C and high to low."""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce

from pinochle_sim._rules.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    RANKS,
    SPADES,
    SUITS,
    Cards,
    Face,
    Faces,
    Suit,
    with_one,
)

SUIT_LETTERS = dict(zip("SHDC", SUITS, strict=True))
RANK_LETTERS = dict(zip("ATKQJ9", reversed(RANKS), strict=True))
SUIT_WORDS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_SYMBOLS = dict(zip(SUIT_LETTERS, "♠♥♦♣", strict=True))
FACE_NAMES = {
    SUIT_LETTERS[suit] & RANK_LETTERS[rank]: rank + suit
    for suit in SUIT_LETTERS
    for rank in RANK_LETTERS
}
"""Every face, in the order that a hand is printed."""


def gather(faces: Iterable[Face]) -> Cards:
    return reduce(with_one, faces, Cards(0))


def faces_in(cards: Cards) -> list[Face]:
    """The reverse of `gather`."""
    return [face for face in FACE_NAMES for held in cards if face & held]


def suit_letter(suit: Suit) -> str:
    return "SHDC"[SUITS.index(suit)]


@lru_cache(maxsize=2**14)
def card_names(
    once: Faces, twice: Faces = 0, thrice: Faces = 0, fourfold: Faces = 0
) -> tuple[str, ...]:
    # Cached and spelled out, since a plain Python bot's speed rests on it.
    return (
        _in_suit(once & SPADES, twice & SPADES, thrice & SPADES, fourfold & SPADES)
        + _in_suit(once & HEARTS, twice & HEARTS, thrice & HEARTS, fourfold & HEARTS)
        + _in_suit(once & DIAMONDS, twice & DIAMONDS, thrice & DIAMONDS, fourfold & DIAMONDS)
        + _in_suit(once & CLUBS, twice & CLUBS, thrice & CLUBS, fourfold & CLUBS)
    )


@cache
def _in_suit(*cards: Faces) -> tuple[str, ...]:
    return tuple(name for face, name in FACE_NAMES.items() for held in cards if face & held)


def format_cards(cards: Cards) -> str:
    return " ".join(card_names(*cards))


def meld_title(name: str) -> str:
    around = name in ("aces", "kings", "queens", "jacks")
    return (f"{name} around" if around else name).replace("_", " ").capitalize()


def suit_letters(faces: Faces) -> tuple[str, ...]:
    return tuple(letter for letter, suit in SUIT_LETTERS.items() if suit & faces)
