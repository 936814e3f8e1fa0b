"""The lines of a record, and telling the game's notation in them from people's own words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import read_text
from pinochle_sim._base.values import STRAY_MARKS, cleaned

MOST_BYTES = 10_000_000
_LONGEST_LINE = 60_000

RANK, SYMBOL = r"(?:10|[ATKQJ9])", r"[\u2660-\u2667\u2764]"
SUIT_WORD = r"(?:spade|heart|diamond|club)s?"
SEAT = r"(?:north|east|south|west|[nesw])"
_SUIT = rf"(?:[SHDC]|{SYMBOL})"
CARD = re.compile(rf"(?<!\w)(?:{RANK}{_SUIT}|{_SUIT}{RANK})(?!\w)", re.IGNORECASE)
DOTTED_HAND = re.compile(r"(?=\S*[ATKQJ]\S*[ATKQJ])(?:[ATKQJ910-]*\.){3}", re.IGNORECASE)
IN_BRACKETS = re.compile(
    r"""\[\s*(?P<name>[A-Za-z][A-Za-z_ -]{2,40}?)\s*[:=]?\s*"""
    r"""(?P<quote>["'])(?P<value>(?:\\.|[^\\\n])*?)(?P=quote)\s*\]"""
    r"|\[\s*(?P<word>[A-Za-z_]{3,40})(?:[\s:=]+(?P<bare>[^\]\"'\n]*))?\]"
)

_NOTATION = re.compile(
    rf"[\dATKQJSHDC]+|{SEAT}|{SUIT_WORD}|ns|ew|a?p|all|pass(?:e[ds])?|none|trick|to|of|in|by"
    r"|ace|ten|king|queen|jack|nine|wins|single|double|deck",
    re.IGNORECASE,
)
_SHARE_OF_NOTATION = 0.75
"""So a trick with one mistyped card is still a trick, and is refused."""
_NUMBER_SIGN = rf"\b(?:hand|board|deal|trick) *#(?=\d)|#(?=\d+\W+(?:{SEAT}\W+)?{CARD.pattern})"
_COMMENT = re.compile(
    rf"(?P<kept>{IN_BRACKETS.pattern})|(?P<number>{_NUMBER_SIGN})"
    r"|\{[^{}]*\}|^[ \t]*[\u00b7\u2022\u25aa\u25e6\uf0b7]|(?:^[ \t]*(?:[;%]|//|```)|#).*",
    re.IGNORECASE | re.MULTILINE,
)
_BETWEEN_PARTS = re.compile(r";|//")


class LineError(InputError):
    def __init__(self, line: int, fault: object) -> None:
        super().__init__(line, str(fault))
        self.line, self.fault = line, str(fault)

    def __str__(self) -> str:
        return f"Line {self.line}: {self.fault}"


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except LineError:
        raise
    except InputError as error:
        raise LineError(number, error) from None


def read_lines(path: Path) -> list[str]:
    text = read_text(path, MOST_BYTES)
    if text.startswith("{\\rtf"):
        raise InputError(f"'{path}' is rich text. Save it as plain text.")
    return text.translate(STRAY_MARKS).splitlines()


def without_comments(lines: list[str]) -> list[str]:
    """Every line keeps its place. A comment in braces may go on over several."""

    def left_of(found: re.Match[str]) -> str:
        if found["number"]:
            return found["number"].replace("#", " ")
        return found["kept"] or " " + "\n" * found[0].count("\n")

    for number in (n for n, line in enumerate(lines, start=1) if len(line) > _LONGEST_LINE):
        raise LineError(number, f"A line may have {_LONGEST_LINE:,} characters.")
    return _COMMENT.sub(left_of, "\n".join(map(cleaned, lines))).split("\n")


def is_notation(text: str) -> bool:
    """Whether it is cards, calls, seats and numbers, or nothing, and not a sentence."""
    words = re.findall(r"[^\W_]+", text)
    return sum(map(bool, map(_NOTATION.fullmatch, words))) >= _SHARE_OF_NOTATION * len(words)


def has_cards(text: str) -> bool:
    """More than a remark would mention."""
    return len(CARD.findall(text)) > 2 or bool(DOTTED_HAND.search(text))


def parts_of(text: str) -> list[str]:
    """A `;` or a `//` parts one trick from the next, unless a comment follows it."""
    parts = _BETWEEN_PARTS.split(text)
    for at, part in enumerate(parts[1:], start=1):
        starts_with_trick = all(map(CARD.match, (part.split() + [""] * 3)[:3]))
        if not (is_notation(part) or starts_with_trick):
            return parts[:at]
    return parts
