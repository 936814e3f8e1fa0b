"""Rows of lanes. A block plays `LANES` hands side by side, and a row holds one fact about each.

Lanes have different seats on turn. Indexing a row by seat would scatter the memory accesses and
stop vectorisation, so these helpers touch all four seats' rows and select among them.
"""

from typing import Annotated

from pinochle_sim._jit.bits import has_bit, overwrite, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import Index, inline
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import Cards, cards_of
from pinochle_sim._rules.seats import SEATS, SIDES, Seat

# Enough to spread the cost of a step, and few enough that the rows in use stay in the L1 cache.
LANES = 128

Lane = Index
Place = Index
"""A seat's turn in a trick, from 0 for the leader."""

Row = Annotated[Ints, LANES]
LongRow = Annotated[Ints, LANES, "int64"]
SeatRows = Annotated[Ints, (SEATS, LANES)]
SideRows = Annotated[Ints, (SIDES, LANES)]


class CardsRow(Struct):
    once: Row
    twice: Row
    thrice: Row
    fourfold: Row


class SeatCards(Struct):
    once: SeatRows
    twice: SeatRows
    thrice: SeatRows
    fourfold: SeatRows


@inline
def of_side(rows: SideRows, side: int, lane: Lane) -> int:
    return pick(side == 0, rows[0, lane], rows[1, lane])


@inline
def add_to_side(rows: SideRows, side: int, lane: Lane, amount: int) -> None:
    rows[0, lane] += pick(side == 0, amount, 0)
    rows[1, lane] += pick(side == 0, 0, amount)


@inline
def of_seat(rows: SeatRows, seat: Seat, lane: Lane) -> int:
    north_or_east = pick(seat == 1, rows[1, lane], rows[0, lane])
    south_or_west = pick(seat == 3, rows[3, lane], rows[2, lane])
    return pick(seat > 1, south_or_west, north_or_east)


@inline
def of_partnership(rows: SeatRows, seat: Seat, lane: Lane) -> int:
    """The sum for a seat and its partner."""
    return pick(has_bit(seat, 0), rows[1, lane] + rows[3, lane], rows[0, lane] + rows[2, lane])


@inline
def set_of_seat(rows: SeatRows, seat: Seat, lane: Lane, value: int) -> None:
    for each in range(SEATS):
        rows[each, lane] = overwrite(seat == each, value, rows[each, lane])


@inline
def cards_in(row: CardsRow, lane: Lane) -> Cards:
    return cards_of(row.once[lane], row.twice[lane], row.thrice[lane], row.fourfold[lane])


@inline
def set_cards_in(row: CardsRow, lane: Lane, cards: Cards) -> None:
    row.once[lane], row.twice[lane] = cards.once, cards.twice
    if FOUR_COPIES:
        row.thrice[lane], row.fourfold[lane] = cards.thrice, cards.fourfold


@inline
def cards_at(rows: SeatCards, seat: Seat, lane: Lane) -> Cards:
    """Like `cards_of_seat`, but cheaper, for a seat that is the same in every lane."""
    once, twice = rows.once[seat, lane], rows.twice[seat, lane]
    return cards_of(once, twice, rows.thrice[seat, lane], rows.fourfold[seat, lane])


@inline
def set_cards_at(rows: SeatCards, seat: Seat, lane: Lane, cards: Cards) -> None:
    rows.once[seat, lane], rows.twice[seat, lane] = cards.once, cards.twice
    if FOUR_COPIES:
        rows.thrice[seat, lane], rows.fourfold[seat, lane] = cards.thrice, cards.fourfold


@inline
def cards_of_seat(rows: SeatCards, seat: Seat, lane: Lane) -> Cards:
    once, twice = of_seat(rows.once, seat, lane), of_seat(rows.twice, seat, lane)
    thrice, fourfold = of_seat(rows.thrice, seat, lane), of_seat(rows.fourfold, seat, lane)
    return cards_of(once, twice, thrice, fourfold)


@inline
def set_cards_of_seat(rows: SeatCards, seat: Seat, lane: Lane, cards: Cards) -> None:
    set_of_seat(rows.once, seat, lane, cards.once)
    set_of_seat(rows.twice, seat, lane, cards.twice)
    if FOUR_COPIES:
        set_of_seat(rows.thrice, seat, lane, cards.thrice)
        set_of_seat(rows.fourfold, seat, lane, cards.fourfold)


@inline
def overwrite_cards(condition: bool, new: Cards, old: Cards) -> Cards:
    return cards_of(
        overwrite(condition, new.once, old.once),
        overwrite(condition, new.twice, old.twice),
        overwrite(condition, new.thrice, old.thrice),
        overwrite(condition, new.fourfold, old.fourfold),
    )


@inline
def turn_rows(rows: SeatRows, steps: int, lane: Lane) -> None:
    """Make row `steps` the first, and keep the others in order after it."""
    a, b, c, d = rows[0, lane], rows[1, lane], rows[2, lane], rows[3, lane]
    by_one, by_two = has_bit(steps, 0), has_bit(steps, 1)
    a, b, c, d = pick(by_one, b, a), pick(by_one, c, b), pick(by_one, d, c), pick(by_one, a, d)
    rows[0, lane], rows[2, lane] = pick(by_two, c, a), pick(by_two, a, c)
    rows[1, lane], rows[3, lane] = pick(by_two, d, b), pick(by_two, b, d)


@inline
def turn_cards(rows: SeatCards, steps: int, lane: Lane) -> None:
    turn_rows(rows.once, steps, lane)
    turn_rows(rows.twice, steps, lane)
    if FOUR_COPIES:
        turn_rows(rows.thrice, steps, lane)
        turn_rows(rows.fourfold, steps, lane)
