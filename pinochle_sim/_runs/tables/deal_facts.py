"""Facts of a deal that are fixed before any bot decides, so that a margin can be cut by them."""

from typing import NamedTuple

import numpy as np

from pinochle_sim._engine.lanes import LANES, Lane, Row, cards_at
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._jit.bits import count, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Array, Struct, Structs
from pinochle_sim._rules.auction import position_of
from pinochle_sim._rules.cards import ACES, SUITS, Suit, length, nth_suit
from pinochle_sim._rules.decks import SINGLE, Deck
from pinochle_sim._rules.meld import meld_total, run_faces
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import SEATS, Seat
from pinochle_sim._rules.text.scale import points
from pinochle_sim._runs.tables.column_buffer import Columns


class Fact(NamedTuple):
    meaning: str
    edges: tuple[int, ...]
    """The lowest value of each band but the first. With none, each value is a band."""
    in_points: bool = False

    def bands(self, values: Array) -> Array:
        return np.searchsorted(self.edges, values, side="right") if self.edges else values

    def label(self, band: int) -> str:
        write = points if self.in_points else str
        if not self.edges:
            return str(band)
        if band == len(self.edges):
            return f"{write(self.edges[-1])} or more"
        if band == 0:
            return f"{write(self.edges[0] - 1)} or fewer"
        low, high = self.edges[band - 1], self.edges[band] - 1
        return write(low) if low == high else f"{write(low)} to {write(high)}"


FACTS = {
    "meld": Fact("The most meld dealt to a seat, in its best suit", (80, 120, 160, 200, 300), True),
    "position": Fact("The turn in the auction of the seat with the most meld", ()),
    "aces": Fact("The most aces dealt to a seat", (3, 4, 5, 6)),
    "length": Fact("The longest suit dealt to a seat", (5, 6, 7, 8)),
    "run_cards": Fact("The most cards of one run dealt to a seat", (4, 5)),
}
_DOUBLE_EDGES = {"meld": (30, 40, 50, 70, 100), "aces": (6, 7, 8, 9), "length": (8, 9, 10, 11)}
MOST_BANDS = max(len(fact.edges) for fact in FACTS.values()) + 1


def fact_in(deck: Deck, name: str) -> Fact:
    fact = FACTS[name]
    return fact if deck is SINGLE else fact._replace(edges=_DOUBLE_EDGES.get(name, fact.edges))


class DealFacts(Struct):
    meld: Row
    position: Row
    aces: Row
    length: Row
    run_cards: Row


@inline
def _consider(
    sheet: Scoresheet, rules: Rules, facts: DealFacts, lane: Lane, seat: Seat, suit: Suit
) -> None:
    hand, position = cards_at(sheet.dealt, seat, lane), position_of(seat, sheet.dealer[lane])
    meld, most = meld_total(hand, suit, rules), facts.meld[lane]
    leads = (meld > most) | (meld == most) & (position < facts.position[lane])
    facts.position[lane] = pick(leads, position, facts.position[lane])
    facts.meld[lane] = max(meld, most)
    facts.aces[lane] = max(length(hand, ACES), facts.aces[lane])
    facts.length[lane] = max(length(hand, suit), facts.length[lane])
    facts.run_cards[lane] = max(count(hand.once & run_faces(suit)), facts.run_cards[lane])


@kernel
def _find_in_block(sheet: Scoresheet, rules: Rules, facts: DealFacts) -> None:
    for lane in range(LANES):
        facts.position[lane] = SEATS
    for each in range(SEATS * len(SUITS)):
        seat, suit = each % SEATS, nth_suit(each // SEATS)
        for lane in range(LANES):
            _consider(sheet, rules, facts, lane, seat, suit)


@kernel
def _find(sheets: Structs[Scoresheet], rules: Rules, found: Structs[DealFacts]) -> None:
    for block in range(len(sheets)):
        _find_in_block(sheets[block], rules, found[block])


def fact_columns(sheets: Array, rules: Rules) -> Columns:
    found, live = DealFacts.array(len(sheets)), sheets["live"] != 0
    _find(sheets, rules, found)
    return {name: found[name][live] for name in FACTS}
