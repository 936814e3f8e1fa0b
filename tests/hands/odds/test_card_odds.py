"""Suit shapes, and who holds the cards that I lack."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, perm

import pytest

import pinochle_sim as ps
from pinochle_sim._hands.odds.shapes import shape_chances, suit_lengths
from pinochle_sim._hands.odds.unseen import holders
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.notation import gather
from pinochle_sim._rules.text.parsing import read_cards
from tests import reference

HAND = "AS 9S AH AH TH KH QH KD QD 9D AC JC"
DEALS, SIGMAS = 10_000, 4.5


def chances(wanted):
    return holders(gather(read_cards(HAND)), gather(read_cards(wanted)), Options())


def outcomes(wanted, partner, left, right):
    """Whether each holder has all of the cards, and any."""

    def has(cards):
        return not Counter(wanted) - Counter(cards), any(card in wanted for card in cards)

    return {
        "partner": has(partner),
        "given_opponent": has(left),
        "either_opponent": tuple(map(max, has(left), has(right))),
        "opponents_together": has(left + right),
    }


def is_near(hits, chance):
    return abs(hits - DEALS * chance) <= SIGMAS * math.sqrt(DEALS * chance * (1 - chance)) + 1


def dealt_around_south(**setup):
    run = ps.simulate(DEALS, ns="random", ew="random", seed=2, detail="full", **setup)
    rows = run.hands.select("dealt_n", "dealt_w", "dealt_e").collect().iter_rows()
    return [[cards.split() for cards in row] for row in rows]


def test_the_known_value():
    assert f"{float(chances('JH')['partner'].any.share):.4%}" == "56.1905%"


@pytest.mark.parametrize("wanted", ["JH", "AS", "JH AD", "JH JH", "JH AS TC TC", "AH JH", "AS AS"])
def test_counting_agrees_with_placing_each_copy(wanted):
    unseen = Counter(reference.PACK) - Counter(HAND.split())
    copies = [card for card in unseen.elements() if card in wanted.split()]
    expected = Counter()
    for seats in product(range(3), repeat=len(copies)):
        hands = [[c for c, s in zip(copies, seats, strict=True) if s == seat] for seat in range(3)]
        chance = Fraction(math.prod(perm(12, len(hand)) for hand in hands), perm(36, len(copies)))
        for holder, (has_all, has_any) in outcomes(wanted.split(), *hands).items():
            expected[holder, "all"] += chance * has_all
            expected[holder, "any"] += chance * has_any
    for holder, holds in chances(wanted).items():
        assert holds.all.share == expected[holder, "all"]
        assert holds.any.share == expected[holder, "any"]


def test_thirteen_cards_take_two_seats():
    found = chances("TS KS QS JS JH 9H AD TD JD TC KC QC 9C")
    assert found["partner"].all.count == found["either_opponent"].all.count == 0
    assert found["opponents_together"].all.count > 0


def test_the_simulator_deals_the_other_hands_the_same():
    found = [outcomes(["JH", "AD", "AC"], *hands) for hands in dealt_around_south(fix={"S": HAND})]
    for holder, holds in chances("JH AD AC").items():
        for which, chance in enumerate(holds):
            assert is_near(sum(deal[holder][which] for deal in found), chance.share)


def test_shapes_have_closed_forms():
    shapes, lengths = shape_chances(SINGLE), suit_lengths(SINGLE)
    assert sum(chance.share for chance in shapes.values()) == 1
    assert shapes[4, 3, 3, 2].count == 12 * comb(12, 4) * comb(12, 3) ** 2 * comb(12, 2)
    assert lengths["named_suit"].hands == {n: comb(12, n) * comb(36, 12 - n) for n in range(13)}
    assert (lengths["named_suit"].mean, lengths["named_suit"].median) == (3, 3)
    assert lengths["longest_suit"].at_least(12).count == 4
    assert lengths["shortest_suit"].exactly(0).count == 4 * comb(36, 12) - 6 * comb(24, 12) + 4


def test_the_simulator_deals_the_same_shapes():
    dealt = Counter(
        tuple(sorted((sum(card[1] == suit for card in hand) for suit in "SHDC"), reverse=True))
        for hand, *_ in dealt_around_south()
    )
    for shape, chance in shape_chances(SINGLE).items():
        assert is_near(dealt[shape], chance.share), shape
