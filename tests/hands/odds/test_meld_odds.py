"""The chance of each meld and of each total, against formulas, lists of hands and the simulator."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._hands.odds import holdings
from pinochle_sim._hands.odds.melds import (
    depends_on_trump,
    in_named_suit,
    in_some_suit,
    meld_chances,
)
from pinochle_sim._hands.odds.totals import TRUMPS, _floors, best_total, meld_distribution
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._rules.text.notation import RANK_LETTERS, gather
from pinochle_sim._rules.text.parsing import read_cards
from tests import reference

HANDS = 69_668_534_468
USUAL = Options()
TABLES = {
    "usual": {},
    "spare cards": {"spare_cards": True, "double_pinochle": 80, "dix": 7, "kings": 83},
    "a marriage beats its run": {"run": 30, "double_run": 70, "double_royal_marriage": 200},
    "trump is a loss, and some melds are worthless": {"marriage": 55}
    | dict.fromkeys(["run", "royal_marriage", "dix", "aces", "pinochle", "double_pinochle"], 0),
}
FEW_HOLDINGS = ["", "A", "99", "JJ", "AA", "KQJ", "KKQQ", "AKQJ", "ATKQJ", "AAKQJ9"]
FEW_HOLDINGS += ["ATKKQJ", "ATKKQQJ", "AATTKKQQJJ"]
SIGMAS = 4.5


def ways(cards):
    return math.prod(comb(2, copies) for copies in Counter(cards).values())


def names(hand, trump, rules):
    found = [(name, n) for name, n, *_ in reference.melds(hand, trump, rules) if name != "spare"]
    return {name for name, _ in found} | {f"double_{name}" for name, n in found if n == 2}


def test_the_known_values():
    chances = meld_chances(USUAL)
    assert list(chances) == list(SINGLE.melds)
    assert HANDS == 69_668_534_468
    assert f"{float(chances['pinochle']):.4%}" == "18.5708%"
    assert f"{float(chances['aces']):.5%}" == "2.76243%"
    for suit in "SHDC":
        assert f"{float(meld_distribution(TRUMPS[suit], USUAL).mean):.4f}" == "40.7076"


@pytest.mark.parametrize(("name", "faces"), [("run", 5), ("dix", 1), ("kings", 4), ("pinochle", 2)])
def test_a_set_of_faces_has_a_closed_form(name, faces):
    one = sum((-1) ** n * comb(faces, n) * comb(48 - 2 * n, 12) for n in range(faces + 1))
    chances = meld_chances(USUAL)
    assert chances[name] == Fraction(one, HANDS)
    assert chances[f"double_{name}"] == Fraction(comb(48 - 2 * faces, 12 - 2 * faces), HANDS)


def test_a_double_run_comes_once_in_25_million():
    assert in_some_suit("double_run", USUAL).count == 4 * comb(38, 2)


@pytest.mark.parametrize("trumps", TRUMPS.values(), ids=TRUMPS)
def test_every_hand_is_counted_once(trumps):
    assert meld_distribution(trumps, USUAL).at_least(0).share == 1


def test_the_highest_totals_are_those_of_the_double_runs():
    expected = Counter()
    for suit in reference.SUITS:
        run = [rank + suit for rank in "AATTKKQQJJ"]
        for rest in combinations([card for card in reference.PACK if card not in run], 2):
            expected[reference.meld_total([*run, *rest], suit)] += 1
    found = meld_distribution(TRUMPS["best"], USUAL).hands
    assert {meld: count for meld, count in found.items() if meld >= 1500} == expected


def forget_the_counts():
    holdings.holdings.cache_clear()
    _floors.cache_clear()


@pytest.fixture
def few_hands(monkeypatch):
    """Allow a suit so few holdings that every hand can be listed."""
    allowed = [
        ({rank: ranks.count(letter) for letter, rank in RANK_LETTERS.items()}, ways(ranks))
        for ranks in FEW_HOLDINGS
    ]
    monkeypatch.setattr(holdings, "_ways_to_hold_a_suit", lambda _: allowed)
    forget_the_counts()
    yield [
        [rank + suit for ranks, suit in zip(four, reference.SUITS, strict=True) for rank in ranks]
        for four in product(FEW_HOLDINGS, repeat=4)
        if sum(map(len, four)) == 12
    ]
    forget_the_counts()


@pytest.mark.parametrize("house", TABLES.values(), ids=TABLES)
def test_counting_agrees_with_listing_every_hand(few_hands, house):
    options = read_options(house)
    rules = reference.Rules(spare_cards=options.spare_cards, meld=house)
    totals, named, some = {trump: Counter() for trump in TRUMPS}, Counter(), Counter()
    for hand in few_hands:
        melds = {suit: reference.meld_total(hand, suit, rules) for suit in reference.SUITS}
        # No card is of the suit X.
        melds |= {"best": max(melds.values()), "none": reference.meld_total(hand, "X", rules)}
        for trump, meld in melds.items():
            totals[trump][meld] += ways(hand)
        scored = [names(hand, suit, rules) for suit in reference.SUITS]
        named.update(dict.fromkeys(scored[0], ways(hand)))
        some.update(dict.fromkeys(set.union(*scored), ways(hand)))

    for trump, trumps in TRUMPS.items():
        assert meld_distribution(trumps, options).hands == totals[trump]
    for name in SINGLE.melds:
        # Class A is counted as all hands less those that lack it.
        unlisted = HANDS - totals["none"].total() if depends_on_trump(name) else 0
        assert in_named_suit(name, options).count - unlisted == named[name]
        assert in_some_suit(name, options).count - unlisted == some[name]


@pytest.mark.parametrize(
    ("trump", "expected"), [("none", ("none", 40)), ("H", ("H", 60)), ("best", ("D", 70))]
)
def test_a_hand_takes_its_best_trump(trump, expected):
    hand = gather(read_cards("A9.AATKQ.KQ9.AJ"))
    assert best_total(hand, TRUMPS[trump], USUAL) == (TRUMPS[expected[0]], expected[1])


def is_near(hits, trials, chance):
    # The one allows for a meld so rare that its count is far from normal.
    return abs(hits - trials * chance) <= SIGMAS * math.sqrt(trials * chance * (1 - chance)) + 1


@pytest.mark.parametrize("table", ["usual", "a marriage beats its run"])
def test_the_simulator_deals_the_same(table):
    house, hands = TABLES[table], 400_000
    options = read_options(house)
    contract = {"bidder": "N", "bid": 250, "trump": "D", "pass_cards": 0}
    run = ps.simulate(hands, ns="random", ew="random", seed=1, rules=house, **contract)

    dealt = run.meld_frequency.filter(stage="dealt", role="bidder")
    counts = dict(dealt.select("meld", "count").iter_rows())
    for name, chance in meld_chances(options).items():
        assert is_near(counts[name], hands, chance), name

    spread = meld_distribution(TRUMPS["D"], options)
    melds = run.hands.select(pl.col("meld_e")).collect().to_series()
    assert set(melds.unique()) <= set(spread.values)
    for meld in spread.values:
        assert is_near((melds >= meld).sum(), hands, spread.at_least(meld).share), meld
