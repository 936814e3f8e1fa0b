"""Meld: finding it, valuing it and showing it."""

from typing import NamedTuple

from pinochle_sim._jit.bits import bit, contains, count, narrow, only_if
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import (
    ACES,
    DIAMONDS,
    JACKS,
    KINGS,
    NINES,
    QUEENS,
    SPADES,
    Cards,
    Faces,
    Suit,
    among,
    cards_of,
    minus,
    plus,
    union,
)
from pinochle_sim._rules.options import MELD_VALUES, Rules

KINDS = len(MELD_VALUES)
RUN, ROYAL_MARRIAGE, MARRIAGE, DIX = range(4)
ACES_AROUND, KINGS_AROUND, QUEENS_AROUND, JACKS_AROUND, PINOCHLE = range(4, KINDS)
PINOCHLE_FACES = QUEENS & SPADES | JACKS & DIAMONDS


class Meld(NamedTuple):
    """The cards that score as each kind of meld, in the order of `MELD_VALUES`."""

    run: Cards
    royal_marriage: Cards
    marriage: Cards
    dix: Cards
    aces: Cards
    kings: Cards
    queens: Cards
    jacks: Cards
    pinochle: Cards


@inline
def run_faces(trump: Suit) -> Faces:
    return trump & ~NINES


@inline
def _complete(cards: Cards, faces: Faces) -> Cards:
    """As many whole sets of `faces` as the cards hold."""
    return cards_of(
        only_if(contains(cards.once, faces), faces), only_if(contains(cards.twice, faces), faces)
    )


@inline
def _married(faces: Faces) -> Faces:
    queens = narrow(faces & faces >> 1 & QUEENS)
    return queens | queens << 1


@inline
def find_meld(cards: Cards, trump: Suit) -> Meld:
    run = _complete(cards, run_faces(trump))
    # A card serves once within a class, so a run uses up its own king and queen.
    spare = minus(cards, run)
    marriages = cards_of(_married(spare.once), _married(spare.twice))
    return Meld(
        run,
        among(marriages, trump),
        among(marriages, ~trump),
        among(cards, trump & NINES),
        _complete(cards, ACES),
        _complete(cards, KINGS),
        _complete(cards, QUEENS),
        _complete(cards, JACKS),
        _complete(cards, PINOCHLE_FACES),
    )


@inline
def kind_points(cards: Cards, kind: int, rules: Rules) -> int:
    """The value of one field of a `Meld`."""
    one, two = rules.meld_values[kind, 0], rules.meld_values[kind, 1]
    if kind == MARRIAGE:  # The only kind that several suits can hold at once.
        return count(cards.once & QUEENS) * one + count(cards.twice & QUEENS) * (two - one)
    return only_if(cards.once != 0, one) + only_if(cards.twice != 0, two - one)


@inline
def meld_points(meld: Meld, rules: Rules) -> int:
    # Spelled out, since a loop over a tuple compiles to a jump table and does not vectorise.
    return (
        kind_points(meld.run, RUN, rules)
        + kind_points(meld.royal_marriage, ROYAL_MARRIAGE, rules)
        + kind_points(meld.marriage, MARRIAGE, rules)
        + kind_points(meld.dix, DIX, rules)
        + kind_points(meld.aces, ACES_AROUND, rules)
        + kind_points(meld.kings, KINGS_AROUND, rules)
        + kind_points(meld.queens, QUEENS_AROUND, rules)
        + kind_points(meld.jacks, JACKS_AROUND, rules)
        + kind_points(meld.pinochle, PINOCHLE, rules)
    )


@inline
def shown_cards(meld: Meld) -> Cards:
    """The fewest cards that prove a meld: one card may serve in all three classes."""
    class_a = plus(meld.run, union(union(meld.royal_marriage, meld.marriage), meld.dix))
    class_b = union(union(meld.aces, meld.kings), union(meld.queens, meld.jacks))
    return union(union(class_a, class_b), meld.pinochle)


@inline
def _kind_bits(cards: Cards, kind: int) -> int:
    return only_if(cards.once != 0, bit(kind)) | only_if(cards.twice != 0, bit(KINDS + kind))


@inline
def kinds_held(meld: Meld) -> int:
    """A bit for each kind that scores, and above those a bit for each that scores double."""
    return (
        _kind_bits(meld.run, RUN)
        | _kind_bits(meld.royal_marriage, ROYAL_MARRIAGE)
        | _kind_bits(meld.marriage, MARRIAGE)
        | _kind_bits(meld.dix, DIX)
        | _kind_bits(meld.aces, ACES_AROUND)
        | _kind_bits(meld.kings, KINGS_AROUND)
        | _kind_bits(meld.queens, QUEENS_AROUND)
        | _kind_bits(meld.jacks, JACKS_AROUND)
        | _kind_bits(meld.pinochle, PINOCHLE)
    )
