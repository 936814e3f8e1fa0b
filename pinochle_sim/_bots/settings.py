"""A bot's settings: declared on a record that its kernels read, so none recompiles anything."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pinochle_sim._errors import InputError, choose, quoted
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.options import MAX_BID, PASS_CARDS

_POINTS = range(-MAX_BID, MAX_BID + 1)
_SWITCH = ("no", "yes")
_SWITCH_WORDS = {"false": "no", "off": "no", "0": "no", "true": "yes", "on": "yes", "1": "yes"}


@dataclass(frozen=True)
class Setting:
    meaning: str
    defaults: Mapping[int, int]
    """By the number of cards passed, since the exchange changes what a hand is worth."""
    words: tuple[str, ...] = ()
    """The names of the values 0, 1 and so on. With none, the value is a number of points."""

    def read(self, name: str, typed: str) -> int:
        if self.words:
            word = _SWITCH_WORDS.get(typed.lower(), typed) if self.words == _SWITCH else typed
            return self.words.index(choose(f"{name} called", word, self.words))
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", typed) or int(typed) not in _POINTS:
            raise InputError(
                f"The setting {name} must be a whole number from {_POINTS[0]} to {_POINTS[-1]}, "
                f"not {quoted(typed)}."
            )
        return int(typed)

    def show(self, value: int) -> int | str:
        return self.words[value] if self.words else value


def points(meaning: str, *defaults: int) -> Any:
    """A number of points, with one default, or one each for 4, 3 and 0 cards passed."""
    each = defaults * len(PASS_CARDS) if len(defaults) == 1 else defaults
    return Setting(meaning, dict(zip(PASS_CARDS, each, strict=True)))


def one_of(meaning: str, words: tuple[str, ...], default: str) -> Any:
    return Setting(meaning, dict.fromkeys(PASS_CARDS, words.index(default)), words)


def switch(meaning: str, default: bool) -> Any:
    return one_of(meaning, _SWITCH, _SWITCH[default])


def settings_of(record: type[Record]) -> dict[str, Setting]:
    return {name: value for name, value in vars(record).items() if isinstance(value, Setting)}


class NoSettings(Record):
    pass
