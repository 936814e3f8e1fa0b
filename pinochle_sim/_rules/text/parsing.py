"""Cards, suits and seats as people type them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pinochle_sim._base.errors import InputError, listed, note, quoted
from pinochle_sim._base.values import cleaned, plain_name
from pinochle_sim._rules.cards import Cards, Face, Suit
from pinochle_sim._rules.decks import DOUBLE, SINGLE, Deck
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS, Seat
from pinochle_sim._rules.text.notation import (
    FACE_NAMES,
    RANK_LETTERS,
    SUIT_LETTERS,
    SUIT_WORDS,
    gather,
)

MAX_TEXT = 1000

SYMBOL_LETTERS = dict(zip("♠♤♥♡❤♦♢♣♧", "SSHHHDDCC", strict=True))
_SUIT_SYMBOLS = str.maketrans(SYMBOL_LETTERS)
_SPELLED_OUT = re.compile(
    r"(?:\bOF\s+)?(SPADE|HEART|DIAMOND|CLUB)S?|\b(ACE|TEN|KING|QUEEN|JACK|NINE)\b"
)
_BETWEEN_GROUPS = re.compile(r"[\s,;/|]+")
_PBN_SEAT = re.compile(r"""[\s'"]*([NESW])\s*:(?=(?:[^SHDC.]*\.){3}[^SHDC]*$)""")
_PUNCTUATION = re.compile(r"[\s,;/|:=.\-'\"()\[\]]+")
_EXAMPLE = "Write cards like 'AS TH 9C', or a hand like 'A9.AATKQ.KQ9.AJ'."


class _Group(NamedTuple):
    suit: str
    ranks: str


def read_cards(typed: str | Iterable[str], deck: Deck = SINGLE) -> list[Face]:
    """The cards in the order typed."""
    text = _without_seat(plain_cards(typed))
    if not any(letter in SUIT_LETTERS for letter in text):
        groups = _by_position(text)
    else:
        groups = _by_named_suit(_letters(text))
        _check_ranks_keep_together(text, groups)
    faces = [RANK_LETTERS[rank] & SUIT_LETTERS[suit] for suit, ranks in groups for rank in ranks]
    try:
        check_copies({"": faces}, deck)
    except InputError as error:
        raise InputError(f"{error}{_other_deck(faces, deck)}") from None
    return faces


def read_hand(typed: str | Iterable[str], deck: Deck) -> Cards:
    """A whole hand, as it is dealt."""
    faces = read_cards(typed, deck)
    check_hand(faces, [deck.hand_size], "A hand as dealt", deck)
    return gather(faces)


def check_hand(faces: Sequence[Face], sizes: Sequence[int], what: str, deck: Deck) -> None:
    try:
        check_size(len(faces), sizes, what)
    except InputError as error:
        raise InputError(f"{error}{_other_deck(faces, deck)}") from None


def _other_deck(faces: Sequence[Face], deck: Deck) -> str:
    """A sentence to add to an error, if the cards are a whole hand of the other game."""
    other = DOUBLE if deck is SINGLE else SINGLE
    fits = all(face & other.faces and n <= other.copies for face, n in Counter(faces).items())
    hint = f" For a hand of {other.name} deck, add --deck {other.name} (deck={other.name!r})."
    return hint * (fits and len(faces) == other.hand_size)


def names_no_suit(typed: object) -> bool:
    """`read_cards` would take bare ranks for a whole hand, and supply the suits."""
    return bool(re.fullmatch(r"[\dATKQJ\s,-]+", cleaned(typed), re.IGNORECASE))


def read_suit(typed: str) -> Suit:
    """A suit from its letter, word or symbol."""
    letter = plain_cards(typed).strip() if isinstance(typed, str) else ""
    if letter not in SUIT_LETTERS:
        raise InputError(
            f"{quoted(typed)} is not a suit. Use S, H, D or C, or the suit's name or symbol."
        )
    return SUIT_LETTERS[letter]


def read_seat(typed: object) -> Seat:
    for seat, letter in enumerate(SEAT_NAMES):
        if plain_name(typed) in (letter.lower(), SEAT_WORDS[letter].lower()):
            return seat
    raise InputError(f"{quoted(typed)} is not a seat. Use N, E, S or W, or the seat's name.")


def check_copies(places: Mapping[str, Iterable[Face]], deck: Deck) -> None:
    """Refuse more copies of a card than the pack has. A place is named like "North has"."""
    counts = {place: Counter(faces) for place, faces in places.items()}
    for face, copies in sum(counts.values(), Counter[Face]()).items():
        if not face & deck.faces:
            raise InputError(f"{FACE_NAMES[face]} is not in the pack: double deck has no nines.")
        if copies > deck.copies:
            where = [f"{place} {held[face]}" for place, held in counts.items() if held[face]]
            raise InputError(
                f"{FACE_NAMES[face]} appears {copies} times, but the pack has only {deck.copies}"
                + (f": {listed(where, 'and')}." if len(places) > 1 else ".")
            )


def check_size(cards: int, allowed: Sequence[int], what: str) -> None:
    if cards not in allowed:
        sizes = listed(allowed)
        if isinstance(allowed, range):
            sizes = f"{allowed[0]} to {allowed[-1]}" if allowed[0] else f"at most {allowed[-1]}"
        raise InputError(f"{what} has {sizes} cards, but this one has {cards}.")


def plain_cards(typed: str | Iterable[str]) -> str:
    """The text in capitals, with one letter for each rank and suit."""
    if not isinstance(typed, str):
        parts = list(typed) if isinstance(typed, Iterable) else [typed]
        if not all(isinstance(part, str) for part in parts):
            raise InputError(f"Cards must be text, not {quoted(typed)}. {_EXAMPLE}")
        typed = " ".join(parts)
    if len(typed) > MAX_TEXT:
        raise InputError(f"That is {len(typed):,} characters; cards may take {MAX_TEXT:,}.")
    text = cleaned(typed).upper()
    text = _SPELLED_OUT.sub(lambda word: (word[1] or word[2])[0].replace("N", "9"), text)
    return text.translate(_SUIT_SYMBOLS).replace("10", "T")


def _without_seat(text: str) -> str:
    """PBN puts a seat before a hand with dots. Before anything else, S is spades."""
    seat = _PBN_SEAT.match(text)
    if not seat:
        return text
    if len(re.findall(r"\S*\.\S*\.\S*\.\S*", text)) > 1:
        raise InputError("That is a deal of several hands. Give only one, like N:A9.AATKQ.KQ9.AJ.")
    note(f"Only the cards are read: the {seat[1]}: before them does not choose a seat.")
    return text[seat.end() :]


def _letters(text: str) -> str:
    """The ranks and suits in the text, which must hold nothing else but punctuation."""
    words = _PUNCTUATION.split(text)
    for word in words:
        if stray := re.search(r"\d+|[^ATKQJSHDC]", word.replace("9", "A")):
            where = "" if stray[0] == word else f" in {quoted(word)}"
            raise InputError(
                f"{quoted(stray[0])}{where} is not a rank or suit of the pack. "
                "The ranks are A T K Q J 9 and the suits are S H D C."
            )
    return "".join(words)


def _by_position(text: str) -> list[_Group]:
    """Four groups of ranks that name no suit: spades, hearts, diamonds and clubs."""
    if "." in text:
        groups = text.split(".")
    elif _letters(text):
        groups = _undotted_groups(text.strip())
    else:
        return []
    ranks = [_letters(group) for group in groups]
    if len(ranks) != len(SUIT_LETTERS):
        raise InputError(
            f"A hand that names no suit needs 4 groups of ranks, not {len(ranks)}, "
            f"with - for a void. {_EXAMPLE}"
        )
    if "." not in text:
        note(f"No suits are named, so the groups are read as {', '.join(SUIT_WORDS.values())}.")
    return [_Group(*group) for group in zip(SUIT_LETTERS, ranks, strict=True)]


def _undotted_groups(text: str) -> list[str]:
    """A dash may be a void, or join a suit's ranks. It parts the suits only if nothing else can."""
    groups = [group for group in _BETWEEN_GROUPS.split(text) if group]
    if len(groups) == 1:
        return groups[0].split("-")
    spaced = re.split(r"\s-\s", text)
    return spaced if len(spaced) == len(SUIT_LETTERS) != len(groups) else groups


def _by_named_suit(letters: str) -> list[_Group]:
    """Cards whose suits all come before their ranks, or all after."""
    suit_first = letters[0] in SUIT_LETTERS
    if suit_first:
        groups = [_Group(*group) for group in re.findall("([SHDC])([^SHDC]*)", letters)]
    else:
        found = re.findall("(?=.)([^SHDC]*)([SHDC]?)", letters)
        groups = [_Group(suit, ranks) for ranks, suit in found]
    # When cards are listed one by one, a rank without its own suit is a slip, not shorthand.
    one_by_one = len({group.suit for group in groups}) < len(groups)
    for suit, ranks in groups:
        if not suit or (one_by_one and len(ranks) > 1):
            rank = ranks[1] if suit_first else ranks[0]
            raise InputError(
                f"The {rank} in {quoted(_shown(suit, ranks, suit_first))} has no suit. {_EXAMPLE}"
            )
        if not ranks and (one_by_one or not suit_first):
            raise InputError(f"One {suit} ({SUIT_WORDS[suit]}) has no rank. {_EXAMPLE}")
    return groups


def _check_ranks_keep_together(text: str, groups: list[_Group]) -> None:
    """A stray suit must not claim the ranks before it, nor a hand written with dots."""
    if re.search(r"[ATKQJ9]\.+[ATKQJ9]", text):
        raise InputError(f"A hand written with dots names no suit. {_EXAMPLE}")
    suit_last = _letters(text)[0] not in SUIT_LETTERS
    loose = re.search(r"([ATKQJ9])[\s,;]+[ATKQJ9]", text)
    if loose and suit_last and len(groups) < len(SUIT_LETTERS):
        raise InputError(f"The {loose[1]} in {quoted(loose[0])} has no suit. {_EXAMPLE}")


def _shown(suit: str, ranks: str, suit_first: bool) -> str:
    return suit + " ".join(ranks) if suit_first else " ".join(ranks) + suit
