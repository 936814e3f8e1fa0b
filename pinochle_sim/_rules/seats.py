"""Seats 0 to 3 are N, E, S and W. Sides 0 and 1 are NS and EW."""

from pinochle_sim._jit.bits import bit, narrow
from pinochle_sim._jit.compile import Long, inline

Seat = int
Seats = int
"""A set of seats, a bit for each."""

SEATS, SIDES = 4, 2
NORTH = 0
NS, EW = range(SIDES)
SEAT_NAMES = ("N", "E", "S", "W")
SEAT_WORDS = {"N": "North", "E": "East", "S": "South", "W": "West"}
WHO = tuple(SEAT_WORDS.values())
SIDE_NAMES = ("NS", "EW")
EVERY_SEAT = 0b1111


@inline
def seat_after(seat: Seat, steps: int) -> Seat:
    return (seat + steps) & 3


@inline
def left_of(seat: Seat) -> Seat:
    return seat_after(seat, 1)


@inline
def partner_of(seat: Seat) -> Seat:
    return seat_after(seat, 2)


@inline
def right_of(seat: Seat) -> Seat:
    return seat_after(seat, 3)


@inline
def side_of(seat: Seat) -> int:
    return seat & 1


@inline
def opponents_of(seat: Seat) -> Seats:
    return bit(left_of(seat)) | bit(right_of(seat))


@inline
def count_seats(seats: Seats) -> int:
    pairs = narrow(seats - (seats >> 1 & 0b0101))
    return (pairs & 3) + (pairs >> 2 & 3)


@inline
def dealer_of(match: Long, hand: Long) -> Seat:
    return (match + hand) & 3
