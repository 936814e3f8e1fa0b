import itertools
import math
import random
from collections import Counter, defaultdict

import pytest
from hypothesis import given

import pinochle_sim as ps
from pinochle_sim._rules.cards import ACES, SPADES, SUITS, Cards, among, size
from pinochle_sim._rules.meld import PINOCHLE_FACES, find_meld, meld_points
from pinochle_sim._rules.options import Options
from tests import reference
from tests.strategies import hands, suits


@pytest.mark.parametrize(
    ("hand", "trump", "total"),
    [
        ("T9.ATKQJ.T9.TJ9", "H", 150),
        ("T9.ATKKQJ.T9.T9", "H", 150),
        ("T9.ATKKQQJ.T9.T", "H", 190),
        (".AATTKKQQJJ99..", "H", 1520),
        ("ATKQJ.Q9.QJ.QT9", "S", 250),
        ("KQ9.KQT.KQT.KQT", "H", 240),
        ("KKQQ.T9.JT9.TJ9", "C", 90),
    ],
)
def test_worked_cases(hand, trump, total):
    assert ps.count_meld(hand, trump).total == reference.meld_total(_cards(hand), trump) == total


def _cards(hand):
    return [r + suit for suit, ranks in zip("SHDC", hand.split("."), strict=True) for r in ranks]


@pytest.mark.parametrize(
    ("name", "cards", "one", "two"),
    [
        ("run", "AH TH KH QH JH", 150, 1500),
        ("royal_marriage", "KH QH", 40, 80),
        ("marriage", "KC QC", 20, 40),
        ("dix", "9H", 10, 20),
        ("aces", "AS AH AD AC", 100, 1000),
        ("kings", "KS KH KD KC", 80, 800),
        ("queens", "QS QH QD QC", 60, 600),
        ("jacks", "JS JH JD JC", 40, 400),
        ("pinochle", "QS JD", 40, 300),
    ],
)
def test_each_meld_once_and_twice(name, cards, one, two):
    (single,) = ps.count_meld(cards, "H").items
    (double,) = ps.count_meld(f"{cards} {cards}", "H").items
    assert (single.name, single.cards, single.points) == (name, cards, one)
    assert (double.name, double.points) == (f"double_{name}", two)


def test_the_fewest_cards_are_shown():
    assert ps.count_meld("KKQQ.T9.JT9.TJ9", "C").shown == "KS KS QS QS JD 9C"


def _check_against_reference(hand, trump):
    count = ps.count_meld(hand, trump)
    assert count.total == reference.meld_total(hand, trump) == sum(i.points for i in count.items)
    assert count.shown.split() == reference.shown(hand, trump)
    assert ps.count_meld(count.shown, trump).total == count.total
    for spared in count.shown.split():
        fewer = Counter(count.shown.split()) - Counter([spared])
        assert reference.meld_total(list(fewer.elements()), trump) < count.total


@given(hands(0, 16), suits)
def test_any_hand_agrees_with_the_reference(hand, trump):
    _check_against_reference(hand, trump)


@pytest.mark.parametrize("ranks", ["KQ", "KQJ", "AQJ", "AKQJ"])
def test_hands_rich_in_meld_agree_with_the_reference(ranks):
    rng = random.Random(ranks)
    for trump in "SHDC" * 50:
        pool = [card for card in reference.PACK if card[0] in ranks or card[1] == trump]
        _check_against_reference(rng.sample(pool, 16), trump)


def test_more_than_sixteen_cards_are_refused():
    with pytest.raises(ValueError, match="at most 16 cards, but this one has 17"):
        ps.count_meld(reference.PACK[:17], "S")


ALL_HANDS = math.comb(48, 12)


def _holdings(faces):
    """Every way to hold some of these faces, with the number of whole hands that do."""
    bits = [1 << i for i in range(24) if faces >> i & 1]
    for copies in itertools.product(range(3), repeat=len(bits)):
        held = Cards(*(sum(b for b, n in zip(bits, copies, strict=True) if n > k) for k in (0, 1)))
        yield held, 2 ** copies.count(1) * math.comb(48 - 2 * len(bits), 12 - size(held))


def _chance(faces, kind):
    hits = sum(
        n
        for held, n in _holdings(faces)
        if getattr(find_meld(held, SPADES, Options().rules()), kind).once
    )
    return 100 * hits / ALL_HANDS


def test_exact_counts_of_hands():
    distinct = defaultdict(int, {0: 1})
    for _ in SUITS:
        before, distinct = distinct, defaultdict(int)
        for (cards, ways), (held, _) in itertools.product(before.items(), _holdings(SPADES)):
            distinct[cards + size(held)] += ways
    assert distinct[12] == 287_134_346
    assert sum(n for _, n in _holdings(SPADES)) == 69_668_534_468


def test_exact_chances():
    assert _chance(PINOCHLE_FACES, "pinochle") == pytest.approx(18.5708, abs=5e-5)
    assert _chance(ACES, "aces") == pytest.approx(2.76243, abs=5e-6)


def test_exact_mean_meld():
    # Each group of faces holds melds that no other group does, so their means add.
    groups = [*SUITS, ACES, ACES >> 2, ACES >> 3, ACES >> 4, PINOCHLE_FACES]
    rules = Options().rules()
    total = sum(
        n * int(meld_points(find_meld(among(held, faces), SPADES, rules), rules))
        for faces in groups
        for held, n in _holdings(faces)
    )
    assert total / ALL_HANDS == pytest.approx(40.7076, abs=5e-5)
