"""The file in which a match is kept as it goes, and from which it is taken up again."""

import os
from collections.abc import Sequence
from pathlib import Path

from pinochle_sim._base.counts import read_seed
from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.files import as_text, check_new, read_path, read_text, write_over
from pinochle_sim._bots.parse import parse_bot
from pinochle_sim._hands.records.hand import HandRecord
from pinochle_sim._hands.records.lines import MOST_BYTES
from pinochle_sim._hands.records.read import GameRecord, read_record
from pinochle_sim._hands.records.rows import outcome_after
from pinochle_sim._hands.records.write import format_hand, format_opening, format_tags
from pinochle_sim._rules.scoring import UNDECIDED
from pinochle_sim._rules.text.house import RulesSource, read_options


class SavedMatch:
    """With no file, it is a new match that is not kept."""

    def __init__(self, file: str | None, rules: RulesSource, **flags: object) -> None:
        self._path: Path | None = None if file is None else read_path(file, "game record")
        self.hands: Sequence[HandRecord] = ()
        """Those that the file had already."""
        is_there = self._path is not None and os.path.lexists(self._path)
        if self._path and is_there and read_text(self._path, MOST_BYTES).strip():
            record = read_record(self._path, rules, **flags)
            self.options, self.hands = record.options, record.hands
            if outcome_after(self.hands[-1], len(self.hands)) != UNDECIDED:
                raise InputError(
                    f"The match in '{self.name}' is over. Name a new file for --save, or look "
                    "back on this one with pinsim review."
                )
            self._finished = _text_to_keep(record)
        else:
            self.options = read_options(rules, **flags)
            self._finished = format_opening(self.options)
            if self._path and not is_there:
                check_new(self._path)

    @property
    def name(self) -> str | None:
        return as_text(self._path) if self._path else None

    def seed(self, typed: object) -> int:
        origin = self.hands[-1].origin if self.hands else None
        if origin and typed is not None and read_seed(typed) != origin.seed:
            raise InputError(f"'{self.name}' was dealt with seed {origin.seed}. Leave out --seed.")
        return origin.seed if origin else read_seed(typed)

    def bot_at(self, seat: str, flag: str) -> str | None:
        """The file may be a stranger's, so its word runs no code."""
        name = self.hands[-1].names.get(seat) if self.hands else None
        try:
            is_built_in = name is None or not parse_bot(name, self.options).has_own_code
        except InputError:
            is_built_in = False
        if not is_built_in:
            raise InputError(
                f"In '{self.name}', seat {seat} is {quoted(name)}, which is not one of pinsim's "
                f"own bots. To go on, name a bot with {flag}."
            )
        return name

    def keep(self, hand: HandRecord) -> None:
        text = self._finished + format_hand(hand)
        if self._path:
            write_over(self._path, text.encode(errors="backslashreplace"))
        if hand.is_over:
            self._finished = text + "\n"


def _text_to_keep(record: GameRecord) -> str:
    """An unfinished hand is written afresh, so any line that was typed in it becomes a comment.

    The rules must outlast that, and be written down if they came from the command's options.
    """
    last, lines = record.hands[-1], record.lines
    start = len(lines) if last.is_over else min(t.line for t in record.hand_tags[-1].values()) - 1
    rules = format_opening(record.options)
    if any(tag.name != "Format" for tag in record.rule_tags):
        among_typed = (tag for tag in record.rule_tags if tag.line > start)
        rules = format_tags((tag.name, tag.text) for tag in among_typed)
    own = (rules + format_hand(last)).splitlines()
    typed = (line for line in lines[start:] if line.strip() and line not in own)
    kept = "\n".join([*lines[:start], *(f"# {line.removeprefix('# ')}" for line in typed)]).rstrip()
    return f"{kept}\n\n" * bool(kept) + rules
