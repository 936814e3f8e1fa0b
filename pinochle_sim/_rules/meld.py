"""Meld: finding it, valuing it and showing it."""

from typing import NamedTuple

from pinochle_sim._jit.bits import bit, contains, has_bit, narrow, only_if, pick
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import (
    ACES,
    DIAMONDS,
    FACES,
    JACKS,
    KINGS,
    MOST_COPIES,
    NINES,
    QUEENS,
    SPADES,
    Cards,
    Faces,
    Suit,
    among,
    by_copies,
    cards_if,
    cards_of,
    count_rank,
    minus,
    plus,
    union,
    with_one,
)
from pinochle_sim._rules.decks import MELD_KINDS, Deck
from pinochle_sim._rules.options import Rules

KINDS = len(MELD_KINDS)
RUN, ROYAL_MARRIAGE, MARRIAGE, DIX = range(4)
ACES_AROUND, KINGS_AROUND, QUEENS_AROUND, JACKS_AROUND, PINOCHLE = range(4, KINDS)
NO_TRUMP: Suit = 0
"""Under this, a hand has just the meld that it would have whatever were trump."""
PINOCHLE_FACES = QUEENS & SPADES | JACKS & DIAMONDS


class Meld(NamedTuple):
    """The cards that score as each kind of meld, in the order of `MELD_KINDS`."""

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
    """Any more trump kings or queens beside a run, where a house rule pays for it."""


@inline
def run_faces(trump: Suit) -> Faces:
    return trump & ~NINES


@inline
def whole_sets(cards: Cards, faces: Faces) -> Cards:
    """As many whole sets of `faces` as the cards hold."""
    return cards_of(
        only_if(contains(cards.once, faces), faces),
        only_if(contains(cards.twice, faces), faces),
        only_if(contains(cards.thrice, faces), faces),
        only_if(contains(cards.fourfold, faces), faces),
    )


@inline
def _married(faces: Faces) -> Faces:
    queens = narrow(faces & faces >> 1 & QUEENS)
    return queens | queens << 1


@inline
def marriages_in(cards: Cards) -> Cards:
    once, twice, thrice, fourfold = cards
    return cards_of(_married(once), _married(twice), _married(thrice), _married(fourfold))


@inline
def _scoring(cards: Cards, kind: int, rules: Rules) -> Cards:
    """Sets that add nothing at this table are not shown."""
    scores = rules.meld_scores
    fourfold = narrow(cards.fourfold & scores[kind, 3])
    thrice = narrow(cards.thrice & scores[kind, 2] | fourfold)
    twice = narrow(cards.twice & scores[kind, 1] | thrice)
    return cards_of(cards.once & scores[kind, 0] | twice, twice, thrice, fourfold)


@inline
def _run_case(runs: Cards, marriages: Cards, kings_and_queens: Cards) -> int:
    """The place of some trumps in `RUN_CASES`. Each amount is how many cases that copy skips."""
    return (
        by_copies(runs, 0, 1, 1, 1)
        + by_copies(marriages, 0, 1, 2, 3)
        + by_copies(kings_and_queens, 0, 1, 3, 6)
    )


@inline
def _counted(runs: Cards, case: int, rules: Rules) -> Cards:
    return cards_of(
        only_if(has_bit(rules.counts_run[0], case), runs.once),
        only_if(has_bit(rules.counts_run[1], case), runs.twice),
        only_if(has_bit(rules.counts_run[2], case), runs.thrice),
        only_if(has_bit(rules.counts_run[3], case), runs.fourfold),
    )


@inline
def find_meld(cards: Cards, trump: Suit, rules: Rules) -> Meld:
    runs, marriages = whole_sets(cards, run_faces(trump)), marriages_in(cards)
    beside_runs = among(cards, runs.once & (KINGS | QUEENS))
    case = _run_case(runs, among(marriages, runs.once), beside_runs)
    run = _counted(runs, case, rules)
    # A card serves once within a class, so a run uses up its own king and queen.
    pairs_are_spare = has_bit(rules.pairs_are_spare, case)
    royal = cards_if(not pairs_are_spare, minus(among(marriages, trump), run))
    spares = minus(minus(among(beside_runs, run.once & rules.spare_faces), run), royal)
    return Meld(
        run,
        _scoring(royal, ROYAL_MARRIAGE, rules),
        _scoring(among(marriages, ~trump), MARRIAGE, rules),
        _scoring(among(cards, trump & NINES), DIX, rules),
        _scoring(whole_sets(cards, ACES), ACES_AROUND, rules),
        _scoring(whole_sets(cards, KINGS), KINGS_AROUND, rules),
        _scoring(whole_sets(cards, QUEENS), QUEENS_AROUND, rules),
        _scoring(whole_sets(cards, JACKS), JACKS_AROUND, rules),
        _scoring(whole_sets(cards, PINOCHLE_FACES), PINOCHLE, rules),
        spares,
    )


@inline
def kind_points(cards: Cards, kind: int, rules: Rules) -> int:
    """The value of one field of a `Meld`."""
    steps = rules.meld_steps
    if kind == MARRIAGE:  # The only kind that several suits can hold at once.
        return (
            count_rank(cards.once, QUEENS) * steps[kind, 0]
            + count_rank(cards.twice, QUEENS) * steps[kind, 1]
            + count_rank(cards.thrice, QUEENS) * steps[kind, 2]
            + count_rank(cards.fourfold, QUEENS) * steps[kind, 3]
        )
    return by_copies(cards, steps[kind, 0], steps[kind, 1], steps[kind, 2], steps[kind, 3])


@inline
def spare_points(spares: Cards, rules: Rules) -> int:
    each = rules.spare_card
    kings = by_copies(among(spares, KINGS), each, each, each, 0)
    return kings + by_copies(among(spares, QUEENS), each, each, each, 0)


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
        + spare_points(meld.spare_cards, rules)
    )


@inline
def meld_total(cards: Cards, trump: Suit, rules: Rules) -> int:
    return meld_points(find_meld(cards, trump, rules), rules)


@inline
def shown_cards(meld: Meld) -> Cards:
    """The fewest cards that prove a meld: one card may serve in all three classes."""
    beside_run = union(plus(meld.royal_marriage, meld.spare_cards), union(meld.marriage, meld.dix))
    class_a = plus(meld.run, beside_run)
    class_b = union(union(meld.aces, meld.kings), union(meld.queens, meld.jacks))
    return union(union(class_a, class_b), meld.pinochle)


@inline
def _first_bit(kind: int) -> int:
    """Each kind has four. No pack has both nines and third copies, so the dix takes the run's."""
    return pick(kind == DIX, 2, MOST_COPIES * (kind - (kind > DIX)))


def meld_bits(deck: Deck) -> dict[str, int]:
    """Where `kinds_held` puts each of a deck's melds."""
    melds = deck.melds.items()
    return {name: _first_bit(MELD_KINDS.index(kind)) + sets - 1 for name, (kind, sets) in melds}


@inline
def _kind_bits(cards: Cards, kind: int) -> int:
    return by_copies(cards, 1, 2, 4, 8) << _first_bit(kind)


@inline
def kinds_held(meld: Meld) -> int:
    """A bit for each kind that scores, another if it scores at least double, and so on."""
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


@inline
def would_meld(sure: Cards, shown: int, trump: Suit, rules: Rules) -> Faces:
    """The faces that would have added to the meld that a seat showed."""
    faces = narrow(0)
    for number in range(FACES):
        more = meld_total(with_one(sure, bit(number)), trump, rules) > shown
        faces = narrow(faces | only_if(more, bit(number)))
    return faces
