"""The tags of a record, such as `[Trump "H"]`, gathered into hands."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pinochle_sim._base.errors import InputError, likely_meant, note, quoted
from pinochle_sim._base.values import plain_name
from pinochle_sim._hands.records.compass import with_hands_as_tags
from pinochle_sim._hands.records.lines import (
    CARD,
    IN_BRACKETS,
    SEAT,
    SYMBOL,
    at_line,
    has_cards,
    is_notation,
    parts_of,
    read_lines,
    without_comments,
)
from pinochle_sim._hands.records.work_out import MELD_TAGS
from pinochle_sim._rules.seats import SEAT_WORDS, WHO
from pinochle_sim._rules.text.rule_list import FLAGGED, NAMES, PRESETS

DEALT_TAGS = tuple(f"Dealt{seat}" for seat in SEAT_WORDS)
OF_FILE = ("Format", "Deck", "Rules", *FLAGGED)
LATE_SCORE = "Score after the play"
_OPENING = ("Hand", "Seed", *SEAT_WORDS.values(), "Dealer", "Score", "Deal", *DEALT_TAGS)
_OF_MOVES = ("Auction", "Bidder", "Bid", "Trump", "Sent", "Returned", *MELD_TAGS, "Play", "Result")
_LISTS = ("Auction", "Play")
_FOR_PEOPLE = ("event", "site", "date", "note", "notes", "comment")
_NAMES = (
    {name.lower().replace("_", ""): name for name in (*OF_FILE, *_OPENING, *_OF_MOVES)}
    | {
        f"{tag}{word}".lower(): tag + word[0]
        for tag in ("Dealt", "Meld")
        for word in SEAT_WORDS.values()
    }
    | {"board": "Hand", "calls": "Auction", "declarer": "Bidder", "contract": "Bid"}
    | {"plays": "Play", "minimumbid": "min_bid"}
)
_ALSO = (
    dict.fromkeys(("bids", "bidding"), "Auction")
    | dict.fromkeys(("suit", "trumps", "trumpsuit"), "Trump")
    | {"tricks": "Play", "hands": "Deal", "scores": "Score"}
)
"""These are tags only if their values fit, since `Tricks: 7` and `Bidding: wild` are not."""

_WITH_COLON = re.compile(
    rf"(?!(?:{CARD.pattern}\W*){{2}})(?P<name>[a-z][a-z_ -]{{2,40}}?)\s*[:=](?P<value>.*)",
    re.IGNORECASE,
)
_WITH_NO_COLON = re.compile(r"\W*(?:the )?(?P<name>[a-z]{3,})(?P<value>\W.*|)", re.IGNORECASE)
_MOVES = re.compile(rf"{CARD.pattern}|(?:\d+|p|pass)(?:\W|$)", re.IGNORECASE)
_SEATS_HAND = re.compile(
    rf"(?P<seat>{SEAT})\s*[:=\s]\s*(?P<hand>(?:[ATKQJ910-]*\.){{3}}[ATKQJ910-]*"
    rf"|(?:(?:[\dATKQJSHDC]|{SYMBOL})[\s,:-]*){{16,}})",
    re.IGNORECASE,
)
_DATE_OR_RULING = re.compile(r"\d+([/.-])\d\d?\1\d+|[^\w?*]*")
_LINES_TO_TELL = 500
_TABLES = (".csv", ".tsv", ".jsonl", ".xlsx", ".parquet")


@dataclass
class Tag:
    name: str
    parts: list[tuple[int, str]] = field(default_factory=list)
    """Its value, in pieces with their lines' numbers: more of it may follow on the lines below."""

    @property
    def line(self) -> int:
        return self.parts[0][0]

    @property
    def text(self) -> str:
        between = ", " if self.name == "Rules" else " "
        return between.join(text for _, text in self.parts if text).strip()

    def add(self, line: int, text: str) -> None:
        if self.name in ("Rules", *WHO):  # These hold words.
            first, *rest = re.split(r"//", text)[0].split(";")
            text = ";".join([first, *(part for part in rest if self.name in WHO or _is_rule(part))])
            self.parts.append((line, text))
        else:
            self.parts += ((line, part) for part in parts_of(text))


def is_record(path: Path) -> bool:
    """For a command that also takes other kinds of file. Only a record has these tags."""
    if path.suffix.lower() in _TABLES or not os.path.isfile(path):  # noqa: PTH113
        return False  # A pipe can be read only once.
    with suppress(InputError):
        lines = with_hands_as_tags(without_comments(read_lines(path)[:_LINES_TO_TELL]))
        found = (tag for line in lines for tag in _tags_in(line[:200]))
        tags = {_name_of(name, value): value for name, value in found if name}
        is_position = has_cards(tags.get("Hand", ""))  # In a record, that is the hand's number.
        return not is_position and bool(tags.keys() & {"Deal", "Play", "Format", *DEALT_TAGS})
    return False


def read_tags(lines: list[str]) -> list[Tag]:
    """Titles, remarks and tags that are only for people are left out."""
    tags: list[Tag] = []
    unknown = None
    for number, line in enumerate(with_hands_as_tags(without_comments(lines)), start=1):
        for typed, value in _tags_in(line):
            last = tags[-1].name if tags else None
            with at_line(number):
                name, value = _placed(typed, value, last)
                if name is None and unknown and is_notation(value):
                    raise InputError(f"This follows {quoted(unknown)}, which is not a tag.")
                if name is None and _goes_on(value, last):
                    tags[-1].add(number, value)
                elif name:
                    tags.append(Tag(name))
                    tags[-1].add(number, value)
                else:
                    _pass_over(typed if name == "" else None, value, number)
            unknown = typed if name == "" and not value and not _is_for_people(typed) else None
    return tags


def _plain(name: str) -> str:
    return re.sub("^the |[ _-]", "", name.lower())


def _is_for_people(typed: str | None) -> bool:
    return _plain(typed or "") in _FOR_PEOPLE


def _is_rule(text: str) -> bool:
    return "=" in text or plain_name(text.strip(" ,")) in PRESETS


def _tags_in(line: str) -> Iterator[tuple[str | None, str]]:
    """Each tag on a line with its value, and then with no name any text that is left."""
    rest = whole = line.strip()
    while found := IN_BRACKETS.match(rest):
        value = re.sub(r"\\(.)", r"\1", found["value"] or found["bare"] or "")
        yield found["name"] or found["word"], value
        rest = rest[found.end() :].strip()
    if not rest or (rest != whole and rest.startswith((";", "//", "%"))):
        return
    if found := _WITH_COLON.match(rest):
        yield found["name"], found["value"].strip().strip("\"'")
    elif (found := _WITH_NO_COLON.fullmatch(rest)) and _needs_no_colon(*found.groups()):
        yield found["name"], found["value"].strip(" \t-*\"'")
    else:
        yield None, rest


def _needs_no_colon(typed: str, value: str) -> bool:
    """Like `Play` or `Dealer West`, but not `West claims` or `Play was slow`."""
    return _name_of(typed, value) not in (None, *WHO) and is_notation(parts_of(value)[0])


def _name_of(typed: str, value: str) -> str | None:
    also, first = _ALSO.get(_plain(typed)), parts_of(value)[0]
    is_count = also in ("Play", "Deal") and re.search(r"\d", first) and not has_cards(first)
    return _NAMES.get(_plain(typed)) or (also if is_notation(first) and not is_count else None)


def _placed(typed: str | None, value: str, last: str | None) -> tuple[str | None, str]:
    """The tag that starts here, and its value. It is None if none does, and "" if it is unknown."""
    name = typed and _name_of(typed, value)
    whole = f"{typed}: {value}" if typed else value
    if last in _LISTS and (name in WHO or _plain(typed or "") == "trick") and _MOVES.match(value):
        return None, whole if name else value  # It says who made the move.
    if last == "Rules" and typed and not name and plain_name(typed) in NAMES:
        return None, f"{typed}={value}"
    is_more = not typed and last in ("Deal", *DEALT_TAGS, *_LISTS) and "." not in value[2:]
    if (seated := _SEATS_HAND.fullmatch(whole)) and not is_more and (typed or last != "Deal"):
        return f"Dealt{seated['seat'][0].upper()}", seated["hand"]
    return (name or "") if typed else None, value


def _goes_on(text: str, last: str | None) -> bool:
    """Whether a line with no tag is more of the last tag's value."""
    if last is None or text.startswith("[") or _DATE_OR_RULING.fullmatch(text):
        return False
    if last == "Rules":
        return _is_rule(text)
    is_move = last in _LISTS and _MOVES.match(text) and not re.search(r"[^\W\d]{4}", text[:9])
    return bool(is_move) or is_notation(parts_of(text)[0]) or has_cards(text) or last in DEALT_TAGS


def _pass_over(typed: str | None, value: str, line: int) -> None:
    """Another program's tag is passed over, but a slip in one of ours would lose a fact."""
    if typed is None:
        if has_cards(value) or value.startswith("["):
            raise InputError(f'{quoted(value)} is not a tag, like [Dealer "N"].')
        if re.search(r"\w", value):
            note(f"Passing over line {line}, {quoted(value)}, as a remark.")
    elif not _is_for_people(typed):
        if _plain(typed) not in _ALSO and (meant := likely_meant(_plain(typed), _NAMES)):
            raise InputError(f"There is no tag {quoted(typed)}. Did you mean {_NAMES[meant]}?")
        if CARD.match(value) or has_cards(value):
            raise InputError(f"There is no tag {quoted(typed)}, so its cards cannot be read.")
        if is_notation(value) and re.search(r"\d\W+(p|pass)\b", value, re.IGNORECASE):
            raise InputError(f"There is no tag {quoted(typed)}. Give the calls as Auction.")
        note(f"Passing over the tag {quoted(typed)}, which pinsim does not know.")


def by_hand(tags: list[Tag]) -> Iterator[dict[str, Tag]]:
    """A new hand starts where a tag that opens one, such as Dealer or Deal, comes again."""
    hand: list[Tag] = []
    for tag in tags:
        moves = [at for at, each in enumerate(hand) if each.name in _OF_MOVES]
        if tag.name == "Score" and hand and hand[-1].name in ("Play", "Result"):
            tag = Tag(LATE_SCORE, tag.parts)
        is_again = any(each.name == tag.name for each in hand)
        if is_again and tag.name not in _OPENING:
            with at_line(tag.line):
                raise InputError(f"This hand already has its {tag.name}. Start the next with Deal.")
        if is_again or (moves and tag.name == "Hand"):
            start = moves[-1] + 1 if moves else len(hand)
            start += start < len(hand) and hand[start].name == LATE_SCORE
            start = len(hand) if any(each.name == tag.name for each in hand[start:]) else start
            yield {each.name: each for each in hand[:start]}
            hand = hand[start:]
        hand.append(tag)
    if hand:
        yield {each.name: each for each in hand}
