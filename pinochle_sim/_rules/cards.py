"""Cards as bits.

A set of faces is 24 bits: six to a suit, spades lowest, and within a suit the nine lowest and
the ace highest. A face is a set of one, and a suit is the set of its six faces.
"""

from typing import NamedTuple

from pinochle_sim._jit.bits import count, either, lowest_bit, narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline

Faces = int
Face = int
Suit = int

FACES, COPIES, HAND_SIZE = 24, 2, 12
PACK_SIZE = FACES * COPIES
ALL_FACES = (1 << FACES) - 1
SUITS = SPADES, HEARTS, DIAMONDS, CLUBS = tuple(0b111111 << 6 * suit for suit in range(4))
RANKS = NINES, JACKS, QUEENS, KINGS, TENS, ACES = tuple(0x041041 << rank for rank in range(6))
UNBIDDABLE = -100_000
"""The worth of a suit that may not be named. No setting adds enough to make it worth a bid."""
_BELOW_ACES = ALL_FACES & ~ACES


class Cards(NamedTuple):
    """The faces held at least once, and those held twice. Copies cannot be told apart."""

    once: Faces
    twice: Faces


@inline
def cards_of(once: Faces, twice: Faces) -> Cards:
    return Cards(once, twice)


@inline
def cards_if(condition: bool, cards: Cards) -> Cards:
    return cards_of(only_if(condition, cards.once), only_if(condition, cards.twice))


@inline
def size(cards: Cards) -> int:
    return count(cards.once) + count(cards.twice)


@inline
def among(cards: Cards, faces: Faces) -> Cards:
    """Those of the cards that have one of the faces."""
    return cards_of(cards.once & faces, cards.twice & faces)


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
    return faces_in_each_suit(cards.once) + faces_in_each_suit(cards.twice)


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
    return count_rank(cards.once, rank) + count_rank(cards.twice, rank)


@inline
def copies(cards: Cards, face: Face) -> int:
    return only_if(overlap(cards.once, face), 1) + only_if(overlap(cards.twice, face), 1)


@inline
def plus(cards: Cards, more: Cards) -> Cards:
    return cards_of(cards.once | more.once, cards.twice | more.twice | cards.once & more.once)


@inline
def minus(cards: Cards, fewer: Cards) -> Cards:
    """What is left of `cards`. Any of `fewer` that are not among them are ignored."""
    return cards_of(
        cards.once & ~fewer.once | cards.twice & ~fewer.twice, cards.twice & ~fewer.once
    )


@inline
def with_one(cards: Cards, faces: Faces) -> Cards:
    """The cards, and one more of each of the faces."""
    return plus(cards, cards_of(faces, 0))


@inline
def without_one(cards: Cards, faces: Faces) -> Cards:
    """The cards, less one of each of the faces."""
    return minus(cards, cards_of(faces, 0))


@inline
def union(these: Cards, those: Cards) -> Cards:
    """The fewest cards that include both sets."""
    return cards_of(these.once | those.once, these.twice | those.twice)


@inline
def rest_of_pack(cards: Cards) -> Cards:
    return cards_of(ALL_FACES & ~cards.twice, ALL_FACES & ~cards.once)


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
