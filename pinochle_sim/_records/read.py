"""Reading a game record: its rules, and then its hands in turn."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pinochle_sim._errors import InputError, blaming, each_note_once, listed, quoted
from pinochle_sim._files import as_text, read_path
from pinochle_sim._records.hand import HandRecord
from pinochle_sim._records.read_hand import HandReader
from pinochle_sim._records.rows import outcome_after, score_after
from pinochle_sim._records.tags import OF_FILE, Tag, at_line, by_hand, read_lines, read_tags
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import UNDECIDED
from pinochle_sim._rules.text.house import PRESETS, RulesSource, read_options
from pinochle_sim._rules.text.scale import written_small
from pinochle_sim._values import choose, plain_name, whole_number

FORMAT_VERSION = 1


@dataclass(frozen=True)
class GameRecord:
    path: Path
    hands: Sequence[HandRecord]
    text: str
    before_last: str
    """The text as far as the last hand."""

    @property
    def name(self) -> str:
        return as_text(self.path)

    @property
    def options(self) -> Options:
        return self.hands[0].options

    def chosen(self, number: object) -> Sequence[HandRecord]:
        """Those with that number, or with None all of them."""
        if number is None:
            return self.hands
        wanted = whole_number(number, "The hand's number")
        if found := [hand for hand in self.hands if hand.number == wanted]:
            return found
        has = sorted({hand.number for hand in self.hands})
        which = listed(has) if len(has) < 4 else f"one from {has[0]:,} to {has[-1]:,}"
        raise InputError(f"'{self.name}' has no hand {quoted(wanted)}. Choose {which}.")


def read_record(source: object, rules: RulesSource = None, **flags: object) -> GameRecord:
    """The rules and flags are for a record that does not say what rules it was played by."""
    path = read_path(source, "game record")
    lines = read_lines(path)
    with blaming(path), each_note_once():
        tags = read_tags(lines)
        own = _own_rules([tag for tag in tags if tag.name in OF_FILE])
    options = read_options(own.by_name() if own and rules is None else rules, **flags)
    with blaming(path), each_note_once(), written_small(options.small_scale):
        if own and own != options:
            raise InputError("The record gives other rules. Leave out the options for rules.")
        each = list(by_hand([tag for tag in tags if tag.name not in OF_FILE]))
        if not each:
            raise InputError('There is no hand. A record has lines like [Dealer "N"].')
        start = min(tag.line for tag in each[-1].values())
        before_last = "\n".join([*lines[: start - 1], ""])
        return GameRecord(path, _hands(each, options), "\n".join(lines), before_last)


def _own_rules(tags: Sequence[Tag]) -> Options | None:
    """They may be given again, as they are in files that were joined, but may not change."""
    first: dict[str, Tag] = {}
    for tag in tags:
        with at_line(tag.line):
            if tag.name == "Format":
                _check_format(tag.text)
            elif plain_name(first.setdefault(tag.name, tag).text) != plain_name(tag.text):
                raise InputError(
                    f"This differs from line {first[tag.name].line}, and one file has one set of "
                    "rules."
                )
    if not first:
        return None
    deck, rules = first.get("Deck"), first.get("Rules")
    with at_line(max(tag.line for tag in first.values())):
        return read_options(
            _changes(rules.text if rules else ""),
            deck=deck and deck.text.lower().removesuffix("deck"),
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


def _hands(each: Sequence[Mapping[str, Tag]], options: Options) -> list[HandRecord]:
    """A hand takes its dealer and its score from the one before, unless it gives them."""
    hands: list[HandRecord] = []
    score, in_match = (0, 0), 0
    for tags in each:
        hands.append(HandReader(tags, options, hands[-1] if hands else None, score).read())
        score, in_match = score_after(hands[-1]), in_match + 1
        if outcome_after(hands[-1], in_match) != UNDECIDED:
            score, in_match = (0, 0), 0
    return hands
