"""Telling hands from titles, and what each column of a header means."""

import re
from collections.abc import Sequence
from pathlib import Path

from pinochle_sim._base.errors import InputError, listed, note, quoted
from pinochle_sim._base.values import cleaned

_OTHER_NAMES = {
    "cards": "hand",
    "hands": "hand",
    "calls": "auction",
    "bids": "auction",
    "bidding": "auction",
    "trumps": "trump",
    "trump_suit": "trump",
    "contract": "bid",
}
_WORDS_FOR_CARDS = {"hand", "hands", "cards", "holding"}
_OWN_HAND = ("my_hand", "my_cards", "your_hand", "your_cards", "own_hand")
_DOZEN_RANKS = re.compile(r"(?:(?:[ATKQJ9]|10)(?:[SHDC]|\W){0,8}){12}")
_SOME_RANKS = re.compile(r"(?:(?:[ATKQJ2-9]|10)(?:[SHDC]|\W){0,8}){7}")
_SUIT_WORD = re.compile(r"(?:\bOF\s+)?(?:SPADE|HEART|DIAMOND|CLUB)S?")
_RANK_WORD = re.compile(r"\b(?:ACE|TEN|KING|QUEEN|JACK|NINE)\b")
_LONGEST_LINE = 2000


def holds_a_hand(text: str) -> bool:
    """Roughly: a dozen ranks in a row, with only suits and punctuation among them."""
    return bool(_DOZEN_RANKS.search(_in_letters(text)))


def could_be_a_title(text: str) -> bool:
    """A mistyped hand is no title. It must be reported, and not passed over."""
    letters = _in_letters(text)
    return not _SOME_RANKS.search(letters) and bool(re.search(r"[^\WATKQJ9SHDC]", letters))


def _in_letters(text: str) -> str:
    capitals = cleaned(text[:_LONGEST_LINE]).upper()
    return _RANK_WORD.sub("A", _SUIT_WORD.sub("S", capitals))


def plain(name: str) -> str:
    words = _words(name)
    return _OTHER_NAMES.get("_".join(words), "_".join(words))


def _words(name: str) -> list[str]:
    text = re.sub(r"(?<=\w)\s*#", " number", cleaned(name).lower())
    return re.findall(r"[^\W_]+", text)


def speaks_of_cards(name: str) -> bool:
    return bool(_WORDS_FOR_CARDS & {*_words(name)})


def read_columns(names: Sequence[str], rows: Sequence[Sequence[str]], path: Path) -> dict[str, str]:
    """Each column's plain name, and its name as typed. The first `rows` show which has cards."""
    cards, columns = _column_of_cards(names, rows, path), dict[str, str]()
    for at, name in enumerate(names):
        meaning = plain(name) or f"column_{at + 1}"
        if at == cards:
            meaning = "hand"
        elif meaning == "hand" and cards is not None:  # It numbers the hands, or counts the cards.
            meaning = f"column_{at + 1}"
        if meaning in columns:
            raise InputError(
                f"'{path}' has the columns {listed(map(quoted, (columns[meaning], name)), 'and')}, "
                "which mean the same. Rename one."
            )
        columns[meaning] = name
    return columns


def _column_of_cards(names: Sequence[str], rows: Sequence[Sequence[str]], path: Path) -> int | None:
    """None leaves it to the names alone."""
    named = [at for at, name in enumerate(names) if speaks_of_cards(name)]
    filled = [at for at in named if any(at < len(row) and holds_a_hand(row[at]) for row in rows)]
    if exact := [at for at in filled if plain(names[at]) == "hand"]:
        return exact[0] if len(exact) == 1 else None
    others = (
        row[at] for at in named if plain(names[at]) == "hand" for row in rows if at < len(row)
    )
    if not filled or any(map(_SOME_RANKS.search, map(_in_letters, others))):
        return None
    own = [at for at in filled if plain(names[at]) in _OWN_HAND]
    if len(own or filled) > 1:
        raise InputError(
            f"'{path}' has cards under {listed((quoted(names[at]) for at in filled), 'and')}. "
            "Rename the column that you mean to 'hand'."
        )
    if not own:
        note(f"Reading the column {quoted(names[filled[0]])} as the hand.")
    return (own or filled)[0]
