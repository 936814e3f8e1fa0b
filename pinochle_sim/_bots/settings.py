"""A bot's settings: declared on a record that its kernels read, so none recompiles anything."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pinochle_sim._jit.records import Record
from pinochle_sim._rules.options import MAX_BID, MELDS, Options
from pinochle_sim._values import number_in, one_word, yes_or_no

POINTS = range(-MAX_BID, MAX_BID + 1)
_SWITCH = ("no", "yes")


@dataclass(frozen=True)
class Setting:
    meaning: str
    default: Callable[[Options], int]
    """It depends on the rules: the exchange, above all, changes what a hand is worth."""
    words: tuple[str, ...] = ()
    """The names of the values 0, 1 and so on. With none, the value is a number."""
    levels: tuple[str, int] = ("", 1)
    """For a weight, its formula's constant, and how often it counts in a typical bidder's hand."""
    allowed: range = POINTS

    def read(self, name: str, typed: object) -> int:
        if self.words == _SWITCH:
            return int(yes_or_no(typed, name))
        if self.words:
            return self.words.index(one_word(typed, self.words, name))
        return number_in(typed, self.allowed, name)

    def show(self, value: int) -> int | str:
        return self.words[value] if self.words else value


def points(
    meaning: str,
    *defaults: int,
    levels: tuple[str, int] = ("", 1),
    hoping_for: str = "",
    plus: Callable[[Options], int] = lambda _: 0,
) -> Any:
    """A number of points, with one default, or one each for 4, 3 and 0 cards passed.

    Those for 2 cards and for 1 then lie evenly between the last two.

    A default that is `hoping_for` a meld moves in proportion to that meld's value at the table.
    """

    def default(options: Options) -> int:
        four, three, none = defaults * (3 // len(defaults))
        usual = four if options.pass_cards == 4 else none + (three - none) * options.pass_cards // 3
        if not (hoping_for and options.pass_cards):
            return usual + plus(options)
        meld = MELDS.index(hoping_for)
        return usual * options.meld[meld] // Options().meld[meld]

    return Setting(meaning, default, levels=levels)


def amount(meaning: str, allowed: range, default: int) -> Any:
    return Setting(meaning, lambda _: default, allowed=allowed)


def one_of(meaning: str, words: tuple[str, ...], default: str | Callable[[Options], str]) -> Any:
    if isinstance(default, str):
        return Setting(meaning, lambda _: words.index(default), words)
    return Setting(meaning, lambda options: words.index(default(options)), words)


def switch(meaning: str, default: bool | Callable[[Options], bool]) -> Any:
    if isinstance(default, bool):
        return one_of(meaning, _SWITCH, _SWITCH[default])
    return one_of(meaning, _SWITCH, lambda options: _SWITCH[default(options)])


def settings_of(record: type[Record]) -> dict[str, Setting]:
    return {name: value for name, value in vars(record).items() if isinstance(value, Setting)}


class NoSettings(Record):
    pass
