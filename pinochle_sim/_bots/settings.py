"""A bot's settings: declared on a record that its kernels read, so none recompiles anything."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, cast

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.values import (
    exact_number,
    number_in,
    one_word,
    plain_name,
    several,
    yes_or_no,
)
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.decks import DOUBLE, SINGLE, Deck
from pinochle_sim._rules.options import Options

POINTS = range(-SINGLE.max_bid, SINGLE.max_bid + 1)
SKILL, SKILLS, USUAL_SKILL = "skill", range(1, 6), 3
BOTH = SINGLE, DOUBLE
_SWITCH = ("no", "yes")
LONGEST_ORDER, ORDER_BITS, _NO_ORDER = 6, 5, "none"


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
    decks: tuple[Deck, ...] = BOTH
    in_points: bool = False
    scale: int = 1
    """What is held for each unit that is typed. Double deck's points are held in tenths."""

    def under(self, deck: Deck) -> "Setting":
        return replace(self, scale=deck.tenths) if self.in_points else self

    def default_at(self, skill: int, options: Options) -> int:
        at_skill = self.by_skill[skill - 1] if self.by_skill else None
        return self.default(options) if at_skill is None else at_skill

    def read(self, name: str, typed: object) -> int:
        if self.words == _SWITCH:
            return int(yes_or_no(typed, name))
        if self.words:
            return self.words.index(one_word(typed, self.words, name))
        if self.scale == 1:
            return number_in(typed, self.allowed, name)
        number = exact_number(typed)
        if (
            number is None
            or number * self.scale % 1
            or int(number * self.scale) not in self.allowed
        ):
            low, high = self.show(self.allowed[0]), self.show(self.allowed[-1])
            raise InputError(
                f"{name} must be from {low} to {high}, with at most one decimal place, "
                f"not {quoted(typed)}."
            )
        return int(number * self.scale)

    def show(self, value: int) -> int | float | str:
        if self.words:
            return self.words[value]
        return value / self.scale if value % self.scale else value // self.scale


class Order(Setting):
    """Some of the `words` in order, typed like `ace+trump`. Each has some bits of one number."""

    def read(self, name: str, typed: object) -> int:
        words = several(typed.replace("+", " ").split() if isinstance(typed, str) else typed)
        if [*map(plain_name, words)] == [_NO_ORDER]:
            return 0
        if not 0 < len(words) <= LONGEST_ORDER:
            raise InputError(f"{name} takes 1 to {LONGEST_ORDER} words, or else {_NO_ORDER}.")
        places = (self.words.index(one_word(word, self.words, name)) for word in words)
        return sum(place + 1 << ORDER_BITS * turn for turn, place in enumerate(places))

    def show(self, value: int) -> str:
        places = (value >> ORDER_BITS * turn & 2**ORDER_BITS - 1 for turn in range(LONGEST_ORDER))
        return "+".join(self.words[place - 1] for place in places if place) or _NO_ORDER


def order_of(meaning: str, words: tuple[str, ...]) -> Any:
    return Order(f"{meaning} Join them with +, or give {_NO_ORDER}.", lambda _: 0, words)


def points(
    meaning: str,
    *single: int,
    double: float | tuple[float, float] | None = None,
    levels: tuple[str, int] = ("", 1),
    hoping_for: str = "",
    plus: Callable[[Options], int] = lambda _: 0,
    allowed: range = POINTS,
) -> Any:
    """A number of points. It is a setting of each deck for which it has a default.

    Single deck has one default, or one each for 4, 3 and 0 cards passed. Double deck has one, or
    one each for 4 and 0. Those for other numbers of cards lie evenly between.
    A default that is `hoping_for` a meld moves in proportion to that meld's value at the table.
    """

    def usual(options: Options) -> int:
        if options.deck is SINGLE:
            four, three, none = single * (3 // len(single))
            passed = options.pass_cards
            return four if passed == 4 else none + (three - none) * passed // 3
        most, least = double if isinstance(double, tuple) else (double or 0,) * 2
        return round((least + (most - least) * options.pass_cards / 4) * DOUBLE.tenths)

    def default(options: Options) -> int:
        if not (hoping_for and options.pass_cards):
            return usual(options) + plus(options)
        meld = list(options.deck.melds).index(hoping_for)
        return usual(options) * options.meld[meld] // options.usual.meld[meld]

    decks = (SINGLE,) * bool(single) + (DOUBLE,) * (double is not None)
    return Setting(meaning, default, levels=levels, allowed=allowed, decks=decks, in_points=True)


def amount(meaning: str, allowed: range, default: int, only: Deck | None = None) -> Any:
    return Setting(meaning, lambda _: default, allowed=allowed, decks=(only,) if only else BOTH)


def one_of(
    meaning: str,
    words: tuple[str, ...],
    default: str | Callable[[Options], str],
    only: Deck | None = None,
) -> Any:
    def index(options: Options) -> int:
        return words.index(default if isinstance(default, str) else default(options))

    return Setting(meaning, index, words, decks=(only,) if only else BOTH)


def switch(
    meaning: str, default: bool | Callable[[Options], bool], only: Deck | None = None
) -> Any:
    if isinstance(default, bool):
        return one_of(meaning, _SWITCH, _SWITCH[default], only)
    return one_of(meaning, _SWITCH, lambda options: _SWITCH[default(options)], only)


@cache
def settings_of(record: type[Struct], deck: Deck) -> Mapping[str, Setting]:
    """Its own, and then those of any record within it. Those of the other deck stay at 0."""
    own = ((name, each) for name, each in vars(record).items() if isinstance(each, Setting))
    found = {name: each.under(deck) for name, each in own if deck in each.decks}
    for inner in _records_in(record).values():
        found |= settings_of(cast(Any, inner), deck)
    return found


def filled(record: type[Struct], values: Mapping[str, int]) -> Any:
    own = {name: value for name, value in values.items() if name in vars(record)}
    inner = {name: filled(each, values) for name, each in _records_in(record).items()}
    return record.new(**own, **inner)


def _records_in(record: type[Struct]) -> dict[str, type[Struct]]:
    fields = inspect.get_annotations(record).items()
    return {name: kind for name, kind in fields if issubclass(kind, Struct)}


def with_skills(
    settings: Mapping[str, Setting], levels: Mapping[str, Sequence[object]]
) -> dict[str, Setting]:
    """`levels` gives some settings' values at each skill, as they would be typed."""

    def varied(name: str, each: Setting) -> Setting:
        typed = levels.get(name, ())
        return replace(each, by_skill=tuple(v if v is None else each.read(name, v) for v in typed))

    return {name: varied(name, each) for name, each in settings.items()}


class NoSettings(Struct):
    pass
