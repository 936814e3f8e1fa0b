"""Meld: finding it, valuing it and showing it."""

from typing import NamedTuple

from pinochle_sim._jit.bits import bit, contains, narrow, only_if, overlap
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
    count_rank,
    minus,
    plus,
    union,
)
from pinochle_sim._rules.options import (
    MELD_VALUES,
    NO_RUN,
    RUN_WITH_SPARES,
    SPARE_CARD_POINTS,
    TWO_RUNS,
    Rules,
)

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
    spare_cards: Cards
    """A second trump king or queen beside a run, where a house rule pays for it."""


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
def _scoring(cards: Cards, kind: int, rules: Rules) -> Cards:
    """A meld that is worth nothing at this table is not shown."""
    twice = narrow(cards.twice & rules.meld_scores[kind, 1])
    return cards_of(cards.once & rules.meld_scores[kind, 0] | twice, twice)


@inline
def _spares_in(faces: Faces) -> int:
    return only_if(overlap(faces, KINGS), 1) + only_if(overlap(faces, QUEENS), 1)


@inline
def find_meld(cards: Cards, trump: Suit, rules: Rules) -> Meld:
    runs = _complete(cards, run_faces(trump))
    spares = narrow(runs.once & cards.twice & (KINGS | QUEENS))
    plan = narrow(rules.run_plans >> (2 * (_spares_in(spares) + (runs.twice != 0)) & 31) & 3)
    run = cards_of(only_if(plan != NO_RUN, runs.once), only_if(plan == TWO_RUNS, runs.twice))
    spares = only_if(plan == RUN_WITH_SPARES, spares)
    # A card serves once within a class, so a run uses up its own king and queen.
    left = minus(cards, cards_of(run.once, run.twice | spares))
    marriages = cards_of(_married(left.once), _married(left.twice))
    return Meld(
        run,
        _scoring(among(marriages, trump), ROYAL_MARRIAGE, rules),
        _scoring(among(marriages, ~trump), MARRIAGE, rules),
        _scoring(among(cards, trump & NINES), DIX, rules),
        _scoring(_complete(cards, ACES), ACES_AROUND, rules),
        _scoring(_complete(cards, KINGS), KINGS_AROUND, rules),
        _scoring(_complete(cards, QUEENS), QUEENS_AROUND, rules),
        _scoring(_complete(cards, JACKS), JACKS_AROUND, rules),
        _scoring(_complete(cards, PINOCHLE_FACES), PINOCHLE, rules),
        cards_of(spares, 0),
    )


@inline
def kind_points(cards: Cards, kind: int, rules: Rules) -> int:
    """The value of one field of a `Meld`."""
    one, two = rules.meld_values[kind, 0], rules.meld_values[kind, 1]
    if kind == MARRIAGE:  # The only kind that several suits can hold at once.
        return count_rank(cards.once, QUEENS) * one + count_rank(cards.twice, QUEENS) * (two - one)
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
        + _spares_in(meld.spare_cards.once) * SPARE_CARD_POINTS
    )


@inline
def meld_total(cards: Cards, trump: Suit, rules: Rules) -> int:
    return meld_points(find_meld(cards, trump, rules), rules)


@inline
def shown_cards(meld: Meld) -> Cards:
    """The fewest cards that prove a meld: one card may serve in all three classes."""
    beside_run = union(union(meld.royal_marriage, meld.spare_cards), union(meld.marriage, meld.dix))
    class_a = plus(meld.run, beside_run)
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
