"""Hands that are drawn as in a book or on a forum, with a suit to a line.

Forums squeeze spaces together, so only the order of the hands counts, and not their columns.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pinochle_sim._hands.records.lines import RANK, SEAT, SUIT_WORD, SYMBOL, LineError
from pinochle_sim._rules.text.notation import SUIT_LETTERS
from pinochle_sim._rules.text.parsing import plain_cards

_RANKS = rf"{RANK}(?:[ ,-]?{RANK})*(?!\w)"
_NO_RANKS = r"-+|\?|void\b"
_HOLDING = re.compile(
    rf"(?P<suit>{SYMBOL}|\b(?:{SUIT_WORD}|[SHDC])(?=[\s:]+(?:{_RANKS}|{_NO_RANKS})))"
    rf":?[ \t]{{0,2}}(?P<ranks>{_RANKS}|{_NO_RANKS}|)",
    re.IGNORECASE,
)
_BARE_RANKS = re.compile(rf"\s*(?:(?:{_RANKS}|-+)\s*){{1,4}}", re.IGNORECASE)
_SEAT_AND_NAME = rf"\b({SEAT})\b(?:\s*\([^)]*\)|\s*[:-]\s*(?!{SEAT}\b)[^\W\d]*)?"
_SEATS = re.compile(rf"\W*(?:{_SEAT_AND_NAME}\W*){{1,4}}", re.IGNORECASE)
_DRAWN_TABLE = re.compile(r"[\W_]*(?:[NESW]\b[\W_]*)*")
_ROUND_THE_TABLE = [["N"], ["W", "E"], ["S"]]
_FEWEST_CARDS = 8
"""With fewer to a hand, four such lines are tricks that are written with the suits first."""
_LONGEST_ROW = 200


class _Row(NamedTuple):
    at: int
    holdings: list[tuple[str, str]]
    """Each hand's suit, if it is named, and its ranks."""
    rest: str


class _Drawing(NamedTuple):
    rows: Sequence[_Row]
    hands: list[str]
    heading: int | None
    """The line above it that names its seats."""


def with_hands_as_tags(lines: list[str]) -> list[str]:
    """Each drawn hand becomes a tag such as DealtN. Anything written beside it is kept."""
    drawings, retyped = list(_drawings(lines)), list(lines)
    unnamed: list[list[str]] = []
    for at, drawing in enumerate(drawings):
        first = drawing.rows[0].at if drawing.heading is None else drawing.heading
        if drawing.heading is not None:
            seats = re.findall(_SEAT_AND_NAME, lines[first], re.IGNORECASE)
        else:
            if not unnamed and [len(each.hands) for each in drawings[at : at + 3]] == [1, 2, 1]:
                unnamed = list(_ROUND_THE_TABLE)
            seats = unnamed.pop(0) if unnamed else []
        if len(seats) != len(drawing.hands):
            raise LineError(first + 1, "Write each hand's seat, like North, on the line above it.")
        retyped[first] = ""
        for row in drawing.rows:
            retyped[row.at] = "" if _DRAWN_TABLE.fullmatch(row.rest) else row.rest
        each = zip(seats, drawing.hands, strict=True)
        retyped[first] = "".join(f'[Dealt{seat} "{hand}"]' for seat, hand in each) + retyped[first]
    return retyped


def _drawings(lines: Sequence[str]) -> Iterator[_Drawing]:
    filled = [at for at, line in enumerate(lines) if line.strip()]
    rows: list[_Row] = []
    for place, at in enumerate(filled):
        row = _row(at, lines[at])
        rows = [*rows[1 - len(SUIT_LETTERS) :], row] if row else []
        if len(rows) == len(SUIT_LETTERS) and (hands := _hands_in(rows)):
            above = filled[place - len(rows)] if place >= len(rows) else None
            heading = "" if above is None else lines[above][:_LONGEST_ROW]
            if not re.match(r"\W*dealt\b|\W*dealt[ _-]?[nesw]", heading, re.IGNORECASE):
                yield _Drawing(rows, hands, above if _SEATS.fullmatch(heading) else None)
            rows = []


def _row(at: int, line: str) -> _Row | None:
    if len(line) > _LONGEST_ROW:
        return None
    if found := _HOLDING.findall(line):
        holdings = [(plain_cards(suit), ranks) for suit, ranks in found]
        return _Row(at, holdings, _HOLDING.sub(" ", line))
    if _BARE_RANKS.fullmatch(line):
        return _Row(at, [("", ranks) for ranks in re.split(r"\s{2,}|\t", line.strip())], "")
    return None


def _hands_in(rows: Sequence[_Row]) -> list[str]:
    """With dots between the suits, or `?` for one that is not known. None if they are no hands."""
    if len({len(row.holdings) for row in rows}) > 1:
        return []
    hands = []
    for column in zip(*(row.holdings for row in rows), strict=True):
        each = zip(column, SUIT_LETTERS, strict=True)
        by_suit = {suit or usual: re.findall(RANK, ranks.upper()) for (suit, ranks), usual in each}
        if all(ranks == "?" for _, ranks in column):
            hands.append("?")
        elif len(by_suit) == len(rows) and sum(map(len, by_suit.values())) >= _FEWEST_CARDS:
            hands.append(".".join("".join(by_suit[suit]) for suit in SUIT_LETTERS))
        else:
            return []
    return hands
