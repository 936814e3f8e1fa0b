"""Exact odds in double deck, against known values and against plain counting."""

import random
from collections import Counter
from fractions import Fraction
from math import comb, sqrt

import numpy as np
import pytest

import pinochle_sim as ps
from pinochle_sim._hands.odds.holdings import holdings
from pinochle_sim._rules.text.house import read_options
from tests import reference_double as reference


@pytest.fixture(scope="module")
def odds():
    return ps.odds(deck="double").to_dict()


def test_the_known_values(odds):
    assert odds["hands"] == 3_535_316_142_212_174_320
    percent = {name: 100 * m["some_suit"]["probability"] for name, m in odds["melds"].items()}
    assert percent["double_pinochle"] == pytest.approx(6.01356, abs=5e-6)
    assert percent["double_aces"] == pytest.approx(0.214351, abs=5e-7)
    assert 100 - percent["marriage"] == pytest.approx(5.59045, abs=5e-6)
    for suit in "SHDC":
        assert odds["totals"][suit]["mean"] == pytest.approx(16.748615, abs=5e-7)
    assert odds["totals"]["best"]["rows"][-1]["meld"] == 315
    for total in odds["totals"].values():
        assert sum(row["exactly"]["count"] for row in total["rows"]) == odds["hands"]
    assert odds["melds"]["quadruple_run"]["some_suit"]["count"] == 4


def test_the_best_trumps_totals_are_those_of_random_hands(odds):
    rng, rows = random.Random(1), odds["totals"]["best"]["rows"]
    hands = [rng.sample(reference.PACK, 20) for _ in range(1500)]
    best = [max(reference.meld_total(hand, suit) for suit in "SHDC") for hand in hands]
    for least in (10, 20, 30, 40, 60):
        due = next(row for row in rows if row["meld"] >= least)["at_least"]["probability"]
        seen = sum(meld >= least for meld in best) / len(best)
        assert abs(seen - due) < 3.5 * sqrt(due * (1 - due) / len(best))


def test_who_holds_a_card():
    hand = "ATKQ.AATTKQJ.KQJJ.AAAAT"
    holders = ps.odds(hand, cards="JS", deck="double").to_dict()["holders"]
    assert holders["partner"]["any"]["probability"] == pytest.approx(0.812585, abs=5e-7)
    either = ps.odds(hand, cards="JS JS", deck="double").to_dict()["holders"]["either_opponent"]
    ways = Counter()  # By whether either opponent has two of the four jacks.
    for left in range(5):
        for right in range(5 - left):
            spread = comb(20, left) * comb(20, right) * comb(20, 4 - left - right)
            ways[max(left, right) >= 2] += spread
    assert Fraction(either["all"]["count"], either["all"]["total"]) == Fraction(
        ways[True], comb(60, 4)
    )


def test_cards_that_nobody_else_can_hold(pinsim):
    out = pinsim(
        "odds", "ATKQ.AATTKQJ.KQJJ.AAAAT", "--cards", "AC AH AH AH", "--deck", "double"
    ).out
    assert "You hold all four copies of AC, so nobody else has one." in out
    assert "You hold two copies of AH, so nobody else has three." in out


def test_the_holdings_make_every_distinct_hand():
    hands = np.ones(1, np.int64)
    for suit in holdings(read_options(deck="double")).values():
        hands = np.convolve(hands, np.bincount([holding.length for holding in suit]))
    assert hands[20] == 35_561_166_195


def test_one_in_so_many_is_exact_however_large(pinsim):
    assert f"1 in {comb(80, 20):,}" in pinsim("odds", "--deck", "double").out
