"""Reading a game record: its rules, and then its hands in turn."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pinochle_sim._base.counts import MAX_COUNT
from pinochle_sim._base.errors import InputError, blaming, each_note_once, listed, quoted
from pinochle_sim._base.files import as_text, read_path
from pinochle_sim._base.values import choose, number_in, plain_name, whole_number
from pinochle_sim._hands.records.hand import HandRecord
from pinochle_sim._hands.records.lines import LineError, at_line, read_lines
from pinochle_sim._hands.records.read_hand import (
    UNKNOWN,
    Defaults,
    HandReader,
    check_result,
    typed_hands,
)
from pinochle_sim._hands.records.rows import outcome_after, result_of, score_after
from pinochle_sim._hands.records.tags import LATE_SCORE, OF_FILE, Tag, by_hand, read_tags
from pinochle_sim._rules.decks import DOUBLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import UNDECIDED
from pinochle_sim._rules.seats import SEAT_WORDS, left_of
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.parsing import plain_cards
from pinochle_sim._rules.text.rule_list import FLAGGED, PRESETS
from pinochle_sim._rules.text.scale import points, written_small

FORMAT_VERSION = 1
_MOST_IN_SINGLE = 16
"""A hand with more cards is of double deck, even if one was left out."""

HandTags = Mapping[str, Tag]


@dataclass(frozen=True)
class GameRecord:
    """A hand is checked only when it is asked for, since a record may have thousands."""

    path: Path
    options: Options
    lines: Sequence[str]
    rule_tags: Sequence[Tag]
    hand_tags: Sequence[HandTags]

    @property
    def name(self) -> str:
        return as_text(self.path)

    @cached_property
    def hands(self) -> Sequence[HandRecord]:
        return self._read(range(len(self.hand_tags)))

    def chosen(self, number: object) -> Sequence[HandRecord]:
        """Those with that number, or with None all of them."""
        if number is None:
            return self.hands
        wanted, numbers = whole_number(number, "The hand's number"), [n for n, _ in self._headings]
        if places := [at for at, each in enumerate(numbers) if each == wanted]:
            return [self._read(range(self._told_from(at), at + 1))[-1] for at in places]
        has = sorted(set(numbers))
        which = listed(has) if len(has) < 4 else f"one from {has[0]:,} to {has[-1]:,}"
        raise InputError(f"'{self.name}' has no hand {quoted(wanted)}. Choose {which}.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with blaming(self.path), each_note_once(), written_small(self.options.small_scale):
            yield

    @cached_property
    def _headings(self) -> list[tuple[int, Mapping[str, str]]]:
        """Each hand's number and players, which follow from the last hand's if not given."""
        headings, number, names = [], 0, dict[str, str]()
        with self._reading():
            for tags in self.hand_tags:
                number += 1
                if tag := _given(tags, "Hand"):
                    with at_line(tag.line):
                        number = number_in(tag.text, range(MAX_COUNT), "Hand")
                each = ((seat, _given(tags, word)) for seat, word in SEAT_WORDS.items())
                names = names | {seat: tag.text for seat, tag in each if tag}
                headings.append((number, names))
        return list(headings)

    def _told_from(self, place: int) -> int:
        """The first hand that must be read to know this one's dealer and score."""
        for at in range(place, 0, -1):
            has_own = all(_given(self.hand_tags[at], name) for name in ("Dealer", "Score"))
            if has_own and (at == place or not self.options.match_hands):
                return at
        return 0

    def _read(self, places: range) -> list[HandRecord]:
        """A hand takes its dealer and its score from the one before, unless it gives them."""
        hands: list[HandRecord] = []
        dealer, score, in_match = None, (0, 0), 0
        headings, is_pbn = self._headings, any(re.match("% *PBN", t) for t in self.lines[:3])
        with self._reading():
            for at in places:
                tags, is_last = self.hand_tags[at], at == len(self.hand_tags) - 1
                reader = HandReader(tags, self.options, is_pbn=is_pbn)
                hand = reader.read(Defaults(*headings[at], dealer, score))
                dealer, score, in_match = left_of(hand.dealer), score_after(hand), in_match + 1
                if outcome_after(hand, in_match) != UNDECIDED:
                    score, in_match = (0, 0), 0
                if late := _given(tags, LATE_SCORE):
                    with at_line(late.line):
                        if not _is_told_already(reader.totals(late.text), hand, is_last=is_last):
                            score = reader.score_before(late.text)
                            hand = replace(hand, score=score) if is_last else hand
                hands.append(hand)
        return hands


def _given(tags: HandTags, name: str) -> Tag | None:
    return tags[name] if name in tags and tags[name].text not in UNKNOWN else None


def _is_told_already(late: tuple[int, int], hand: HandRecord, *, is_last: bool) -> bool:
    """For a Score below the play. If not, it is how the match stands at that point."""
    result = result_of(hand)
    if (result and late in (result, score_after(hand))) or (is_last and late == hand.score):
        return True
    could_be_result = False
    with suppress(InputError):
        check_result(replace(hand, noted_result=late))
        could_be_result = bool(hand.plays)
    if (is_last and result) or (could_be_result and (is_last or any(hand.score))):
        scored = result and f", which is NS {points(result[0])} EW {points(result[1])}"
        raise InputError(
            f"A Score below the play could be the totals before this hand or after it, or this "
            f"hand's result{scored or ''}. Put the totals before the hand above its Auction, and "
            "give what it scored as Result."
        )
    return False


def read_record(source: object, rules: RulesSource = None, **flags: object) -> GameRecord:
    """The rules and flags are for a record that does not say what rules it was played by."""
    path = read_path(source, "game record")
    lines = read_lines(path)
    with blaming(path), each_note_once():
        tags = read_tags(lines)
        rule_tags = [tag for tag in tags if tag.name in OF_FILE]
        hand_tags = list(by_hand([tag for tag in tags if tag.name not in OF_FILE]))
        deck = _deck_by_size(hand_tags) if flags.get("deck") is None else None
        own = _own_rules(rule_tags, deck)
        if not hand_tags:
            raise InputError('There is no hand. A record has lines like [Dealer "N"].')
    if rules is None:
        rules = own.by_name() if own else {"deck": deck} if deck else None
    options = read_options(rules, **flags)
    if own and own != options:
        raise InputError(f"'{path}' gives other rules. Leave out the options for rules.")
    return GameRecord(path, options, lines, rule_tags, hand_tags)


def _deck_by_size(each: Sequence[HandTags]) -> str | None:
    for _, _, text in (hand for tags in each for hand in typed_hands(tags)):
        with suppress(InputError):  # Reading the hand will say what is wrong with it.
            if len(re.findall("[ATKQJ]", plain_cards(text))) > _MOST_IN_SINGLE:
                return DOUBLE.name
        break
    return None


def _own_rules(tags: Sequence[Tag], usual_deck: str | None) -> Options | None:
    """They may be given again, as they are in files that were joined, but may not change."""
    first: dict[str, Tag] = {}
    for tag in tags:
        if tag.name == "Format":
            with at_line(tag.line):
                _check_format(tag.text)
        elif plain_name(first.setdefault(tag.name, tag).text) != plain_name(tag.text):
            raise LineError(
                tag.line,
                f"This differs from line {first[tag.name].line}, and a file has one set of rules.",
            )
    if not first:
        return None
    deck, rules = first.get("Deck"), first.get("Rules")
    with at_line(max(tag.line for tag in first.values())):
        changes = _changes(rules.text if rules else "")
        return read_options(
            ({"deck": usual_deck} if usual_deck else {}) | changes,
            deck=deck and deck.text.lower().removesuffix("deck"),
            **{name: first[name].text for name in FLAGGED if name in first},
        )


def _check_format(text: str) -> None:
    version = whole_number(text.lower().removeprefix("pinsim").strip(), "The format")
    if version > FORMAT_VERSION:
        raise InputError(f"The record has format {version}. Upgrade pinsim to read it.")


def _changes(text: str) -> dict[str, object]:
    """Like `pagat, target=1000`. A record may be a stranger's, so it never names a file."""
    changes: dict[str, object] = {}
    for part in filter(str.strip, re.split(r";|,(?!\d)", text)):
        pairs = re.findall(r"([^=]+?)\s*=\s*(\S+)", part)
        changes |= dict(pairs) or PRESETS[choose("preset", part, [*PRESETS])]
    return changes
