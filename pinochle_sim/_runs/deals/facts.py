"""The columns that describe a deal. Each is one fact about one or two hands, as they were dealt."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np
import polars as pl

from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.cards import (
    ACES,
    ALL_FACES,
    JACKS,
    KINGS,
    MOST_COPIES,
    NINES,
    QUEENS,
    TENS,
)
from pinochle_sim._rules.decks import LEVELS
from pinochle_sim._rules.meld import PINOCHLE_FACES, run_faces
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS
from pinochle_sim._rules.text.notation import FACE_NAMES, SUIT_LETTERS, SUIT_WORDS
from pinochle_sim._runs.deals.measure import (
    CARDS,
    DIFFERENT_CARDS,
    EXACTLY,
    FACES_HELD,
    FEWEST,
    IN_EACH_SUIT,
    IN_HAND,
    IN_TRUMP,
    MELD_POINTS,
    MOST,
    SETS,
    SUM,
    Counted,
    Deals,
    Holders,
)
from pinochle_sim._runs.tables.transcript import hands_as_text

RANKS = {
    "aces": ACES,
    "tens": TENS,
    "kings": KINGS,
    "queens": QUEENS,
    "jacks": JACKS,
    "nines": NINES,
}
SUITS = {word: SUIT_LETTERS[letter] for letter, word in SUIT_WORDS.items()}
FACES = {name.lower(): face for face, name in FACE_NAMES.items()}
_RUN, _MARRIAGE = run_faces(ALL_FACES), KINGS | QUEENS
_MELDS = {
    "run": (_RUN, IN_EACH_SUIT),
    "marriage": (_MARRIAGE, IN_EACH_SUIT),
    **{f"{rank}_around": (RANKS[rank], IN_HAND) for rank in ("aces", "kings", "queens", "jacks")},
    "pinochle": (PINOCHLE_FACES, IN_HAND),
}
_TRUMP_MELDS = {"royal_marriage": (_MARRIAGE, IN_TRUMP), "dix": (NINES, IN_TRUMP)}
DEALT = "dealt"

_SETS_OF_MELDS = {
    level + (name.removesuffix("_around") if level else name): (
        Counted(SETS, *cards, of_seats=MOST),
        sets,
    )
    for name, cards in (_MELDS | _TRUMP_MELDS).items()
    for sets, level in enumerate(LEVELS, start=1)
}
"""These facts are true from so many sets."""
FACTS = {
    **{name: Counted(CARDS, faces) for name, faces in (RANKS | SUITS | FACES).items()},
    "longest": Counted(CARDS, where=IN_EACH_SUIT, of_seats=MOST),
    "shortest": Counted(CARDS, where=IN_EACH_SUIT, of_suits=FEWEST, of_seats=FEWEST),
    "voids": Counted(EXACTLY, where=IN_EACH_SUIT, of_suits=SUM, number=0),
    "singletons": Counted(EXACTLY, where=IN_EACH_SUIT, of_suits=SUM, number=1),
    "best_meld": Counted(MELD_POINTS, where=IN_EACH_SUIT),
    "marriages": Counted(SETS, _MARRIAGE, IN_EACH_SUIT, of_suits=SUM),
    "run_cards": Counted(DIFFERENT_CARDS, _RUN, IN_EACH_SUIT, of_seats=MOST),
    "pinochle_cards": Counted(CARDS, PINOCHLE_FACES),
    "trumps": Counted(CARDS, where=IN_TRUMP),
    "trump_aces": Counted(CARDS, ACES, IN_TRUMP),
    **{name: counted for name, (counted, _) in _SETS_OF_MELDS.items()},
}
MEANINGS = {
    (*RANKS,): "How many of that rank",
    (*SUITS, "longest", "shortest"): "How many of that suit, or of the longest or the shortest",
    ("voids", "singletons"): "How many suits have no card, or just one",
    ("AS", "TH", "9C"): "How many of that card, and so on for every card",
    ("best_meld",): "The meld, with the best suit as trump",
    (*_MELDS,): "Whether it holds that meld, in any suit. A run has a marriage in it.",
    ("double_run", "triple_aces"): "Whether it holds so many sets, and so on for every meld",
    ("marriages",): "How many pairs of a king and a queen",
    ("run_cards",): "The most of a run's five ranks in one suit",
    ("pinochle_cards",): "How many queens of spades and jacks of diamonds",
    ("trumps", "trump_aces"): "How many, once trump is named",
    (*_TRUMP_MELDS,): "Whether it holds the king and queen of trump, or the nine",
    (DEALT,): "The cards as text, as in dealt_s like '%AS%AH%'",
}

OWNERS = {
    **{
        f"{{}}_{seat.lower()}": (SEAT_WORDS[seat], Holders(at))
        for at, seat in enumerate(SEAT_NAMES)
    },
    "{}_ns": ("North and South", Holders(0, with_partner=True)),
    "{}_ew": ("East and West", Holders(1, with_partner=True)),
    "bidder_{}": ("the bidder", Holders(0, from_bidder=True)),
    "partner_{}": ("the bidder's partner", Holders(2, from_bidder=True)),
    "side_{}": ("the bidder and its partner", Holders(0, from_bidder=True, with_partner=True)),
    "defender_{}": ("the defender on the bidder's left", Holders(1, from_bidder=True)),
    "right_defender_{}": ("the defender on the bidder's right", Holders(3, from_bidder=True)),
    "defenders_{}": ("both defenders", Holders(1, from_bidder=True, with_partner=True)),
}
"""How a fact's name says whose cards it is about."""


class DealColumn(NamedTuple):
    fact: str
    owner: str
    holders: Holders

    @property
    def needs(self) -> list[str]:
        """The stored columns of the contract that it depends on."""
        needs_trump = self._counted[0].where == IN_TRUMP
        return ["bidder"] * self.holders.from_bidder + ["trump"] * needs_trump

    @property
    def dtype(self) -> pl.DataType:
        if self.fact == DEALT:
            return pl.String()
        return pl.Boolean() if self.fact in _SETS_OF_MELDS else pl.Int64()

    @property
    def _counted(self) -> list[Counted]:
        if self.fact == DEALT:
            return [Counted(FACES_HELD, number=copy) for copy in range(MOST_COPIES)]
        return [FACTS[self.fact]]

    def _from_counts(self, counts: Array, rules: Rules) -> pl.Series:
        if self.fact == DEALT:
            return hands_as_text(counts, rules)
        _, sets = _SETS_OF_MELDS.get(self.fact, (None, 0))
        return pl.Series(counts[0] >= sets if sets else counts[0])


COLUMNS = {
    pattern.format(fact): DealColumn(fact, owner, holders)
    for pattern, (owner, holders) in OWNERS.items()
    for fact in (*FACTS, DEALT)
    if not (fact == DEALT and holders.with_partner)
}


def described(deals: Deals, columns: Mapping[str, DealColumn]) -> pl.DataFrame:
    asked = [[(each.holders, counted) for counted in each._counted] for each in columns.values()]
    counts = np.split(deals.count([*chain(*asked)]), np.cumsum([*map(len, asked)]))
    each = zip(columns.items(), counts, strict=False)
    return pl.DataFrame(
        {name: column._from_counts(own, deals.rules) for (name, column), own in each}
    )
