"""The two games, as far as no table's rules change them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pinochle_sim._rules.cards import ALL_FACES, NINES, Faces
from pinochle_sim._rules.seats import SEATS

LEVELS = ("", "double_", "triple_", "quadruple_")
"""What a meld's name starts with, for one set of it up to four."""
TENTHS = 10
"""Bots and bid models count in tenths of a counter, which in single deck are just points."""


@dataclass(frozen=True, eq=False)
class Deck:
    name: str
    faces: Faces
    copies: int
    counter: int
    """The points for one counter, and so the scale of every other number."""
    last_trick: int
    all_counters: int
    max_bid: int
    """No side can make this much at the usual meld values, so it changes nothing to stop there."""
    meld_values: Mapping[str, tuple[int, ...]]
    """For one set of each kind, for two, and so on."""

    def __reduce__(self) -> str:
        return self.name.upper()

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def pack_size(self) -> int:
        return self.faces.bit_count() * self.copies

    @cached_property
    def hand_size(self) -> int:
        return self.pack_size // SEATS

    @property
    def tenths(self) -> int:
        """How many of those make a point."""
        return TENTHS // self.counter

    @cached_property
    def melds(self) -> dict[str, tuple[str, int]]:
        """Each meld's kind and its number of sets, by names such as `double_run`."""
        return {
            LEVELS[sets - 1] + kind: (kind, sets)
            for sets in range(1, self.copies + 1)
            for kind in self.meld_values
        }

    @property
    def melds_by_kind(self) -> list[str]:
        return [level + kind for kind in self.meld_values for level in LEVELS[: self.copies]]

    @cached_property
    def usual_meld(self) -> tuple[int, ...]:
        return tuple(self.meld_values[kind][sets - 1] for kind, sets in self.melds.values())


SINGLE = Deck(
    "single",
    ALL_FACES,
    copies=2,
    counter=10,
    last_trick=10,
    all_counters=250,
    max_bid=3000,
    meld_values={
        "run": (150, 1500),
        "royal_marriage": (40, 80),
        "marriage": (20, 40),
        "dix": (10, 20),
        "aces": (100, 1000),
        "kings": (80, 800),
        "queens": (60, 600),
        "jacks": (40, 400),
        "pinochle": (40, 300),
    },
)
DOUBLE = Deck(
    "double",
    ALL_FACES & ~NINES,
    copies=4,
    counter=1,
    last_trick=2,
    all_counters=50,
    max_bid=700,
    meld_values={
        "run": (15, 150, 225, 300),
        "royal_marriage": (4, 8, 12, 16),
        "marriage": (2, 4, 6, 8),
        "aces": (10, 100, 150, 200),
        "kings": (8, 80, 120, 160),
        "queens": (6, 60, 90, 120),
        "jacks": (4, 40, 60, 80),
        "pinochle": (4, 30, 60, 90),
    },
)
DECKS = {deck.name: deck for deck in (SINGLE, DOUBLE)}
MELD_KINDS = tuple(SINGLE.meld_values)
MOST_CARDS = DOUBLE.pack_size
MOST_TRICKS = DOUBLE.hand_size
