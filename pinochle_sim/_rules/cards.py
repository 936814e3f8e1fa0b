"""Cards as bits.

A set of faces is 24 bits: six to a suit, spades lowest, and within a suit the nine lowest and
the ace highest. A face is a set of one, and a suit is the set of its six faces. The double deck
leaves the nines empty.
"""

from typing import NamedTuple

from pinochle_sim._jit.bits import count, either, lowest_bit, narrow, only_if, overlap, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline

Faces = int
Face = int
Suit = int

FACES, MOST_COPIES = 24, 4
ALL_FACES = (1 << FACES) - 1
SUITS = SPADES, HEARTS, DIAMONDS, CLUBS = tuple(0b111111 << 6 * suit for suit in range(4))
RANKS = NINES, JACKS, QUEENS, KINGS, TENS, ACES = tuple(0x041041 << rank for rank in range(6))
UNBIDDABLE = -100_000
"""The worth of a suit that may not be named. No setting adds enough to make it worth a bid."""
_BELOW_ACES = ALL_FACES & ~ACES
COUNTER_FACES = ACES | TENS | KINGS


class Cards(NamedTuple):
    """The faces held at least once, at least twice, and so on. Copies cannot be told apart."""

    once: Faces
    twice: Faces = 0
    thrice: Faces = 0
    fourfold: Faces = 0


NO_CARDS = Cards(0)


@inline
def cards_of(once: Faces, twice: Faces, thrice: Faces, fourfold: Faces) -> Cards:
    if FOUR_COPIES:
        return Cards(once, twice, thrice, fourfold)
    return Cards(once, twice, narrow(0), narrow(0))


@inline
def one_each(faces: Faces) -> Cards:
    return cards_of(faces, 0, 0, 0)


@inline
def no_cards() -> Cards:
    return one_each(0)


@inline
def pick_cards(condition: bool, if_so: Cards, if_not: Cards) -> Cards:
    return if_so if condition else if_not


@inline
def cards_if(condition: bool, cards: Cards) -> Cards:
    return pick_cards(condition, cards, no_cards())


@inline
def size(cards: Cards) -> int:
    return count(cards.once) + count(cards.twice) + count(cards.thrice) + count(cards.fourfold)


@inline
def among(cards: Cards, faces: Faces) -> Cards:
    """Those of the cards that have one of the faces."""
    return cards_of(
        cards.once & faces, cards.twice & faces, cards.thrice & faces, cards.fourfold & faces
    )


@inline
def length(cards: Cards, faces: Faces) -> int:
    """How many of the cards are of a suit or a rank, or of any other set of faces."""
    return size(among(cards, faces))


@inline
def faces_in_each_suit(faces: Faces) -> int:
    pairs = narrow(faces - (faces >> 1 & (NINES | QUEENS | TENS)))
    low = NINES | JACKS
    return (pairs & low) + (pairs >> 2 & low) + (pairs >> 4 & low)


@inline
def suit_lengths(cards: Cards) -> int:
    """All four at once, each in the six bits of its own suit."""
    firsts = faces_in_each_suit(cards.once) + faces_in_each_suit(cards.twice)
    return firsts + faces_in_each_suit(cards.thrice) + faces_in_each_suit(cards.fourfold)


@inline
def in_suit(per_suit: int, suit: Suit) -> int:
    """One suit's number, from four that are each in their suit's own bits."""
    return _ranks_of(per_suit & suit)


@inline
def count_rank(faces: Faces, rank: Faces) -> int:
    """How many of the faces have one rank. Most CPUs do this faster than `count` in a vector."""
    sums = narrow(int(faces & rank) * NINES)  # The clubs' bits now hold the sum of all four suits'.
    return sums >> count(lowest_bit(rank & CLUBS) - 1) & 7


@inline
def rank_length(cards: Cards, rank: Faces) -> int:
    firsts = count_rank(cards.once, rank) + count_rank(cards.twice, rank)
    return firsts + count_rank(cards.thrice, rank) + count_rank(cards.fourfold, rank)


@inline
def by_copies(cards: Cards, first: int, second: int, third: int, fourth: int) -> int:
    """The sum of one amount for each copy, as far as the face with the most copies goes."""
    return (
        only_if(cards.once != 0, first)
        + only_if(cards.twice != 0, second)
        + only_if(cards.thrice != 0, third)
        + only_if(cards.fourfold != 0, fourth)
    )


@inline
def copies(cards: Cards, face: Face) -> int:
    return by_copies(among(cards, face), 1, 1, 1, 1)


@inline
def plus(cards: Cards, more: Cards) -> Cards:
    (a1, a2, a3, a4), (b1, b2, b3, b4) = cards, more
    return cards_of(
        a1 | b1,
        a2 | a1 & b1 | b2,
        a3 | a2 & b1 | a1 & b2 | b3,
        a4 | a3 & b1 | a2 & b2 | a1 & b3 | b4,
    )


@inline
def minus(cards: Cards, fewer: Cards) -> Cards:
    """What is left of `cards`. Any of `fewer` that are not among them are ignored."""
    (a1, a2, a3, a4), (b1, b2, b3, b4) = cards, fewer
    return cards_of(
        a1 & ~b1 | a2 & ~b2 | a3 & ~b3 | a4 & ~b4,
        a2 & ~b1 | a3 & ~b2 | a4 & ~b3,
        a3 & ~b1 | a4 & ~b2,
        a4 & ~b1,
    )


@inline
def with_one(cards: Cards, faces: Faces) -> Cards:
    """The cards, and one more of each of the faces."""
    return plus(cards, one_each(faces))


@inline
def without_one(cards: Cards, faces: Faces) -> Cards:
    """The cards, less one of each of the faces."""
    a1, a2, a3, a4 = cards
    return cards_of(a1 & ~faces | a2, a2 & ~faces | a3, a3 & ~faces | a4, a4 & ~faces)


@inline
def union(these: Cards, those: Cards) -> Cards:
    """The fewest cards that include both sets."""
    (a1, a2, a3, a4), (b1, b2, b3, b4) = these, those
    return cards_of(a1 | b1, a2 | b2, a3 | b3, a4 | b4)


@inline
def suits_of(faces: Faces) -> Faces:
    """Every face of each suit that `faces` touches."""
    # Adding five ones to a suit's five low bits carries into its ace if any of them is set.
    aces = narrow(((faces & _BELOW_ACES) + _BELOW_ACES | faces) & ACES)
    return (aces << 1) - (aces >> 5)


@inline
def outranked_by(faces: Faces) -> Faces:
    """The faces that one of `faces` outranks within its suit."""
    lower = narrow(faces >> 1 & _BELOW_ACES)
    lower = narrow(lower | lower >> 1 & _BELOW_ACES)
    lower = narrow(lower | lower >> 2 & (_BELOW_ACES & ~TENS))
    return lower | lower >> 4 & (NINES | JACKS)


@inline
def _ranks_of(faces: Faces) -> Faces:
    """The ranks that `faces` touches, as spades."""
    halves = narrow(faces | faces >> 12)
    return (halves | halves >> 6) & SPADES


@inline
def lowest(faces: Faces) -> Face:
    """The face of lowest rank, the first suit's among equals; nothing if there is none."""
    return lowest_bit(faces & lowest_bit(_ranks_of(faces)) * NINES)


@inline
def highest(faces: Faces) -> Face:
    """The face of highest rank, the first suit's among equals; nothing if there is none."""
    ranks = _ranks_of(faces)
    return lowest_bit(faces & (ranks & ~outranked_by(ranks)) * NINES)


@inline
def nth_suit(number: int) -> Suit:
    return SPADES << len(RANKS) * number


@inline
def suit_number(suit: Suit) -> int:
    """0 to 3 for spades, hearts, diamonds and clubs."""
    return only_if(overlap(suit, HEARTS | CLUBS), 1) + only_if(overlap(suit, DIAMONDS | CLUBS), 2)


@inline
def best_suit(spades: int, hearts: int, diamonds: int, clubs: int) -> tuple[Suit, int]:
    """The suit with the highest value, the first among equals, and that value."""
    major, minor = max(spades, hearts), max(diamonds, clubs)
    major_suit = pick(spades >= hearts, SPADES, HEARTS)
    minor_suit = pick(diamonds >= clubs, DIAMONDS, CLUBS)
    return pick(major >= minor, major_suit, minor_suit), max(major, minor)


@inline
def if_among(suits: Faces, suit: Suit, worth: int) -> int:
    return pick(overlap(suits, suit), worth, UNBIDDABLE)


@inline
def best_of(suits: Faces, spades: int, hearts: int, diamonds: int, clubs: int) -> tuple[Suit, int]:
    """`best_suit`, of just those that may be named."""
    return best_suit(
        if_among(suits, SPADES, spades),
        if_among(suits, HEARTS, hearts),
        if_among(suits, DIAMONDS, diamonds),
        if_among(suits, CLUBS, clubs),
    )


@inline
def is_suit(faces: Faces) -> bool:
    return faces == either(suits_of(lowest_bit(faces & ALL_FACES)), SPADES)


@inline
def is_one_of(face: Face, faces: Faces) -> bool:
    """Whether `face` is a single face, and one of `faces`."""
    return (face != 0) & (lowest_bit(face & faces) == face)
