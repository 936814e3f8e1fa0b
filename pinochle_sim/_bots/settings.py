"""A bot's settings: declared on a record that its kernels read, so none recompiles anything."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pinochle_sim._jit.records import Record
from pinochle_sim._rules.options import MAX_BID, MELDS, Options
from pinochle_sim._values import number_in, one_word, yes_or_no

POINTS = range(-MAX_BID, MAX_BID + 1)
SKILL, SKILLS, USUAL_SKILL = "skill", range(1, 6), 3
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
    by_skill: tuple[int | None, ...] = ()
    """Its default at each skill from 1, for a bot that has skills. None is the usual one."""

    def default_at(self, skill: int, options: Options) -> int:
        at_skill = self.by_skill[skill - 1] if self.by_skill else None
        return self.default(options) if at_skill is None else at_skill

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
    """Its own, and then those of any record within it."""
    found = {name: value for name, value in vars(record).items() if isinstance(value, Setting)}
    for inner in _records_in(record).values():
        found |= settings_of(inner)
    return found


def filled(record: type[Record], values: Mapping[str, int]) -> Any:
    own = {name: value for name, value in values.items() if name in vars(record)}
    inner = {name: filled(each, values) for name, each in _records_in(record).items()}
    return record.new(**own, **inner)


def _records_in(record: type[Record]) -> dict[str, type[Record]]:
    fields = vars(record).get("__annotations__", {}).items()
    return {name: kind for name, kind in fields if issubclass(kind, Record)}


def with_skills(
    settings: Mapping[str, Setting], levels: Mapping[str, Sequence[object]]
) -> dict[str, Setting]:
    """`levels` gives some settings' values at each skill, as they would be typed."""

    def varied(name: str, each: Setting) -> Setting:
        typed = levels.get(name, ())
        return replace(each, by_skill=tuple(v if v is None else each.read(name, v) for v in typed))

    return {name: varied(name, each) for name, each in settings.items()}


class NoSettings(Record):
    pass
