"""A world, as the judge keeps it: a whole deal, and the kind of table at which it is played.

The judge turns every position round so that the seat on turn is North.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

import numpy as np

from pinochle_sim._engine.lanes import LANES, Lane, cards_at, cards_in
from pinochle_sim._engine.view import View
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct, Structs
from pinochle_sim._rules.cards import MOST_COPIES, Cards, cards_of, minus, plus
from pinochle_sim._rules.seats import NORTH, SEATS
from pinochle_sim._search.worlds.constraints import before_exchange
from pinochle_sim._search.worlds.sampler import Sampler, deal_block, may_go_on, start_sampling

DEALT, LEFT_OVER = 0, SEATS
"""Rows of `World.cards`, for each seat: its hand as dealt, and as it is now."""
SENT, RETURNED = 2 * SEATS, 2 * SEATS + 1


class World(Struct):
    seating: int
    family: int
    """Worlds that grew from one deal share this. They are alike, so intervals allow for that."""
    oddness: int
    """How many times the others' choices so far halve this world's weight."""
    conflicts: int
    """In how many ways it contradicts what is known. With any, it is impossible."""
    luck: Annotated[Ints, SEATS]
    cards: Annotated[Ints, (RETURNED + 1, MOST_COPIES)]


@inline
def cards_in_world(world: World, row: int) -> Cards:
    cards = world.cards
    return cards_of(cards[row, 0], cards[row, 1], cards[row, 2], cards[row, 3])


@inline
def set_in_world(world: World, row: int, cards: Cards) -> None:
    for copy in range(MOST_COPIES):
        world.cards[row, copy] = cards[copy]


@inline
def _fill_in(world: World, view: View, sampler: Sampler, lane: Lane) -> None:
    set_in_world(world, SENT, cards_in(view.sent, 0))
    set_in_world(world, RETURNED, cards_in(view.returned, 0))
    for seat in range(SEATS):
        played = cards_at(view.played, seat, 0)
        had = plus(cards_in(view.hand, 0), played)
        if seat != NORTH:
            had = cards_at(sampler.hidden_deals.hands, seat - 1, lane)
        set_in_world(world, LEFT_OVER + seat, minus(had, played))
        set_in_world(world, DEALT + seat, before_exchange(view, 0, seat, had))


@kernel
def deal_worlds(view: View, sampler: Sampler, worlds: Structs[World]) -> int:
    """Fill in the cards of as many as can be found, and say how many that is."""
    found = 0
    if start_sampling(view, 0, sampler):
        while found < len(worlds) and may_go_on(sampler, len(worlds)):
            deal_block(view, 0, sampler)
            for lane in range(LANES):
                if sampler.fit.fits[lane] and found < len(worlds):
                    _fill_in(worlds[found], view, sampler, lane)
                    found += 1
    return found


def by_seating(worlds: Array) -> Iterator[tuple[int, slice]]:
    """Worlds are kept in the order of their seatings, so that a block of them has just one."""
    ends = np.cumsum(np.bincount(worlds["seating"])).tolist()
    for seating, (start, end) in enumerate(pairwise([0, *ends])):
        if start < end:
            yield seating, slice(start, end)
