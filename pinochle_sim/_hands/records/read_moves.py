"""The calls and the plays of a record, apart from the numbers, seats and notes written by them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.values import plain_name
from pinochle_sim._hands.auction import Auction
from pinochle_sim._hands.records.lines import CARD, SEAT, at_line
from pinochle_sim._hands.records.tags import Tag
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.cards import Face, Suit
from pinochle_sim._rules.decks import Deck
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS, Seat, seat_after
from pinochle_sim._rules.text.calls import read_calls
from pinochle_sim._rules.text.parsing import names_no_suit, read_cards, read_seat
from pinochle_sim._rules.text.plays import players_of

NONE = ("", "_", "none", "nothing", "0")

_LABEL = re.compile(rf"\b({SEAT})\s*:|^\s*({SEAT})\s*$", re.IGNORECASE)
_HEADING = re.compile(r"\W*(?:trick\W+)?" + rf"({SEAT})\b\W*" * SEATS, re.IGNORECASE)
_ALL_PASS = re.compile(r"\b(?:AP|all pass)\W*$", re.IGNORECASE)
_PBN_NOTES = re.compile(r"=\d+=|\$\d+|(?<=[^\s!?])[!?]+|!+|[*+]")
_TRICK_NUMBER = re.compile(
    rf"^\s*(?:trick\s*\d{{1,2}}[.:)]?|\d{{1,2}}\s*[.:)]"
    rf"|(?!{CARD.pattern})\d{{1,2}}(?=\W+(?:{SEAT}\W+)?{CARD.pattern}))",
    re.IGNORECASE,
)
_AFTER_TRICK = re.compile(
    rf"[\s,=>\u2192(\[-]+(?:(?:{SEAT}|ns|ew|\d+)\b(?!\s*(?::|of\b|[\u2660-\u2667]))"
    r"|(?!ace|ten|king|queen|jack|nine)[^\W\d]{3})",
    re.IGNORECASE,
)
_WINNER = re.compile(
    rf"\b({SEAT})\s+(?:wins|won|takes)\b|\b(?:won|taken) by ({SEAT})\b|^\W*({SEAT})\W*$",
    re.IGNORECASE,
)
_SEAT_IN_BRACKETS = re.compile(rf"\(({SEAT})\)", re.IGNORECASE)
_NOT_PLAYED = re.compile(r"(?<!\S)-+(?!\S)")

Labels = dict[int, tuple[Seat, int]]
"""The seats that are named, each with its line, by turn."""


@dataclass
class NotedCalls:
    auction: Auction
    calls: list[int] = field(default_factory=list)
    callers: Labels = field(default_factory=dict)
    typed: str = ""
    """The calls on the scale that they were written on."""


@dataclass
class NotedPlays:
    cards: list[Face] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    players: Labels = field(default_factory=dict)
    winners: Labels = field(default_factory=dict)
    """By the turn that follows the trick."""
    rows: list[tuple[int, list[Face]]] = field(default_factory=list)
    """Each line's cards, with 0 for a dash."""
    columns: list[Seat] = field(default_factory=list)
    """The seats in a heading above the rows."""

    @property
    def may_be_in_columns(self) -> bool:
        return all(len(row) == SEATS for _, row in self.rows) and self.players.keys() <= {0}

    def from_columns(self, leader: Seat, trump: Suit) -> "NotedPlays":
        """As PBN has them: each column is one seat's, and the first is the opening leader's."""
        columns = self.columns or [seat_after(leader, steps) for steps in range(SEATS)]
        ordered = NotedPlays(players=self.players, winners=self.winners)
        for line, row in self.rows:
            trick = [row[columns.index(seat_after(leader, steps))] for steps in range(SEATS)]
            played = trick[: [*trick, 0].index(0)]
            with at_line(line):
                if any(trick[len(played) :]) or (played and len(ordered.cards) % SEATS):
                    raise InputError("A card is left out before others that were played after it.")
            ordered.cards += played
            ordered.lines += [line] * len(played)
            leader = players_of(played, leader, trump)[-1]
        return ordered


def faces_named(text: str, deck: Deck) -> list[Face]:
    if plain_name(text) in NONE:
        return []
    if names_no_suit(text):
        raise InputError(f"{quoted(text)} names no suit. Write cards like 'KS QS'.")
    return read_cards(text, deck)


def read_auction(tag: Tag, options: Options) -> NotedCalls:
    noted, columns = NotedCalls(Auction([], options)), list[Seat]()
    rows: list[tuple[int, int]] = []
    for line, text in tag.parts:
        with at_line(line):
            if heading := _HEADING.fullmatch(text):
                columns = list(map(read_seat, heading.groups()))
                continue
            for seat, calls in _by_seat(_PBN_NOTES.sub(" ", text)):
                if seat is not None:
                    noted.callers[len(noted.calls)] = seat, line
                _add_calls(noted, calls, options)
        rows += [(line, len(noted.calls))] * bool(noted.calls)
    if columns and len(rows) > 1 and rows[0][1] <= SEATS:  # The first row ends in the last column.
        noted.callers.setdefault(0, (columns[-rows[0][1]], rows[0][0]))
    return noted


def _add_calls(noted: NotedCalls, text: str, options: Options) -> None:
    noted.typed += f" {_ALL_PASS.sub('', text)}"
    for call in read_calls(_ALL_PASS.sub("", text), options):
        noted.auction.add(call)
        noted.calls.append(call)
    while _ALL_PASS.search(text) and not noted.auction.is_over:
        noted.auction.add(PASS)
        noted.calls.append(PASS)


def read_plays(tag: Tag, deck: Deck) -> NotedPlays:
    noted = NotedPlays()
    for line, text in tag.parts:
        with at_line(line):
            heading = _HEADING.fullmatch(text)
            if (
                heading
                and len(seats := [*dict.fromkeys(map(read_seat, heading.groups()))]) == SEATS
            ):
                noted.columns = seats
            else:
                _add_plays(noted, line, _TRICK_NUMBER.sub("", _PBN_NOTES.sub(" ", text)), deck)
            if len(noted.cards) > deck.pack_size:
                raise InputError(f"That makes more than the pack's {deck.pack_size} cards.")
    return noted


def _add_plays(noted: NotedPlays, line: int, text: str, deck: Deck) -> None:
    text, remark = _trick_and_remark(_with_seats_first(text))
    start = len(noted.cards)
    for seat, cards in _by_seat(text):
        if seat is not None:
            noted.players[len(noted.cards)] = seat, line
        noted.cards += faces_named(cards.strip(" \t-"), deck)
    row = noted.cards[start:]
    noted.lines += [line] * len(row)
    if len(cells := text.split()) == SEATS and len(row) + len(_NOT_PLAYED.findall(text)) == SEATS:
        played = iter(row)
        row = [0 if _NOT_PLAYED.match(cell) else next(played, 0) for cell in cells]
    noted.rows += [(line, row)] * bool(row)
    if (winner := _WINNER.search(remark)) and len(noted.cards) % SEATS == 0:
        noted.winners[len(noted.cards)] = read_seat(winner[winner.lastindex or 0]), line


def _with_seats_first(text: str) -> str:
    """From `AD (W) JD (N)` or `(W) AD JD`. One seat after a trick is its winner, and stays."""
    if _SEAT_IN_BRACKETS.match(text.strip()):
        return _SEAT_IN_BRACKETS.sub(r" \1: ", text)
    if len(_SEAT_IN_BRACKETS.findall(text)) > 1:
        return re.sub(
            rf"(\S+?)\s*{_SEAT_IN_BRACKETS.pattern}", r"\2: \1", text, flags=re.IGNORECASE
        )
    return text


def _trick_and_remark(text: str) -> tuple[str, str]:
    """Whole tricks may have their winner, their counters or a few words after them."""
    ends = [card.end() for card in CARD.finditer(text)]
    end = ends[len(ends) // SEATS * SEATS - 1] if len(ends) >= SEATS else len(text)
    is_remark = _AFTER_TRICK.match(text, end) and len(ends) % SEATS < SEATS - 1
    return (text[:end], text[end:]) if is_remark else (text, "")


def _by_seat(text: str) -> Iterator[tuple[Seat | None, str]]:
    """A seat's name before some moves says who made the first of them."""
    seat, start = None, 0
    for label in _LABEL.finditer(text):
        yield seat, text[start : label.start()]
        seat, start = read_seat(label[1] or label[2]), label.end()
    yield seat, text[start:]
