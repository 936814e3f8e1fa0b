"""The lines of a record: tags such as `[Trump "H"]`, gathered into hands."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from pinochle_sim._errors import InputError, likely_meant, note, quoted
from pinochle_sim._files import read_text
from pinochle_sim._records.work_out import MELD_TAGS
from pinochle_sim._rules.seats import SEAT_WORDS, WHO
from pinochle_sim._values import STRAY_MARKS, cleaned

MOST_BYTES = 10_000_000
DEALT_TAGS = tuple(f"Dealt{seat}" for seat in SEAT_WORDS)
OF_FILE = ("Format", "Deck", "Rules")
_OPENING = ("Hand", "Seed", *SEAT_WORDS.values(), "Dealer", "Score", "Deal", *DEALT_TAGS)
_OF_MOVES = ("Auction", "Bidder", "Bid", "Trump", "Sent", "Returned", *MELD_TAGS, "Play", "Result")
_FOR_PEOPLE = ("Event", "Site", "Date", "Note", "Comment")
_NAMES = (
    {name.lower(): name for name in (*OF_FILE, *_OPENING, *_OF_MOVES, *_FOR_PEOPLE)}
    | {
        f"{tag}{word}".lower(): tag + word[0]
        for tag in ("Dealt", "Meld")
        for word in SEAT_WORDS.values()
    }
    | {
        "board": "Hand",
        "calls": "Auction",
        "declarer": "Bidder",
        "contract": "Bid",
        "plays": "Play",
    }
)

_NAME = r"(?P<name>[A-Za-z][A-Za-z_ -]{2,40}?)"
_IN_BRACKETS = re.compile(
    rf"""\[\s*{_NAME}\s*[:=]?\s*(?P<quote>["'])(?P<value>(?:\\.|[^\\])*?)(?P=quote)\s*\]"""
    r"|\[\s*(?P<word>[A-Za-z_]{3,40})(?:[\s:=]+(?P<bare>[^\]\"']*))?\]"
)
_WITH_COLON = re.compile(rf"{_NAME}\s*[:=](?P<value>.*)")
_CARDS = r"(?:10|[ATKQJ9])[SHDC\u2660-\u2667](?:\W|$)"
_MOVES, _LISTS = re.compile(rf"{_CARDS}|(?:\d+|p|pass)(?:\W|$)", re.IGNORECASE), ("Auction", "Play")
_COMMENT = re.compile(r"\{[^{}]*\}|(?:^[;%]|^```|#|//).*")
_LONGEST_LINE, _LINES_TO_TELL = 60_000, 500
_TABLES = (".csv", ".tsv", ".jsonl", ".xlsx", ".parquet")


@dataclass
class Tag:
    name: str
    lines: dict[int, str] = field(default_factory=dict)
    """Its value, by line: more of it may follow on the lines below."""

    @property
    def line(self) -> int:
        return next(iter(self.lines))

    @property
    def text(self) -> str:
        return " ".join(self.lines.values()).strip()


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Line {number}: {error}") from None


def read_lines(path: Path) -> list[str]:
    return read_text(path, MOST_BYTES).translate(STRAY_MARKS).split("\n")


def is_record(path: Path) -> bool:
    """For a command that also takes other kinds of file. Only a record has these tags."""
    if path.suffix.lower() in _TABLES or not os.path.isfile(path):  # noqa: PTH113
        return False  # A pipe can be read only once.
    with suppress(InputError):
        for line in read_lines(path)[:_LINES_TO_TELL]:
            names = {_plain(name or "") for name, _ in _tags_in(cleaned(line[:200]).strip())}
            if names & {"deal", "play", "format", *map(str.lower, DEALT_TAGS)}:
                return True
    return False


def _plain(name: str) -> str:
    return re.sub("[ _-]", "", name.lower())


def _tags_in(line: str) -> Iterator[tuple[str | None, str]]:
    """Each tag on a line with its value, and then with no name any text that is left."""
    while found := _IN_BRACKETS.match(line):
        value = re.sub(r"\\(.)", r"\1", found["value"] or found["bare"] or "")
        yield found["name"] or found["word"], value
        line = line[found.end() :].strip()
    line = _COMMENT.sub(" ", line).strip()
    if found := _WITH_COLON.match(line):
        yield found["name"], found["value"].strip().strip("\"'")
    elif line:
        yield None, line


def read_tags(lines: list[str]) -> list[Tag]:
    """A tag that is only for people is left out, and takes none of the lines below it."""
    tags: list[Tag] = []
    for number, line in enumerate(lines, start=1):
        with at_line(number):
            if len(line) > _LONGEST_LINE:
                raise InputError(f"A line may have {_LONGEST_LINE:,} characters.")
            for typed, value in _tags_in(cleaned(line).strip()):
                name = typed and _known(typed, value)
                if name in WHO and tags and tags[-1].name in _LISTS and _MOVES.match(value):
                    name, value = None, f"{name}: {value}"  # It says who made the move.
                if name is None and tags and not value.startswith("["):
                    tags[-1].lines[number] = f"{tags[-1].lines.get(number, '')} {value}"
                elif name is None:
                    raise InputError(f'{quoted(value)} is not a tag, like [Dealer "N"].')
                elif name not in _FOR_PEOPLE:
                    tags.append(Tag(name, {number: value}))
    return tags


def _known(typed: str, value: str) -> str:
    """Another program's tag is passed over, but a slip in one of ours would lose a fact."""
    if name := _NAMES.get(_plain(typed)):
        return name
    if meant := likely_meant(_plain(typed), _NAMES):
        raise InputError(f"There is no tag {quoted(typed)}. Did you mean {_NAMES[meant]}?")
    if re.match(_CARDS, value, re.IGNORECASE):
        raise InputError(f"There is no tag {quoted(typed)}, so its cards cannot be read.")
    note(f"Passing over the tag {quoted(typed)}, which pinsim does not know.")
    return "Note"


def by_hand(tags: list[Tag]) -> Iterator[dict[str, Tag]]:
    """A new hand starts where a tag that opens one, such as Dealer or Deal, comes again."""
    hand: list[Tag] = []
    for tag in tags:
        is_again = any(each.name == tag.name for each in hand)
        moves = [at for at, each in enumerate(hand) if each.name in _OF_MOVES]
        if is_again and tag.name not in _OPENING:
            with at_line(tag.line):
                raise InputError(f"This hand already has its {tag.name}. Start the next with Deal.")
        if is_again or (moves and tag.name == "Hand"):
            start = moves[-1] + 1 if moves else len(hand)
            start = len(hand) if any(each.name == tag.name for each in hand[start:]) else start
            yield {each.name: each for each in hand[:start]}
            hand = hand[start:]
        hand.append(tag)
    if hand:
        yield {each.name: each for each in hand}
