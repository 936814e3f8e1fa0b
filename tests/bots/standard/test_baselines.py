"""Other programs' formulas, against the same written plainly."""

import random

import pytest

import pinochle_sim as ps
from tests import reference


def run_lacks(hand, trump):
    return sum(rank + trump not in hand for rank in "ATKQJ")


def royal(hand, trump):
    return "K" + trump in hand and "Q" + trump in hand


def winners(hand, trump):
    count = 0
    for suit in "SHDC":
        missing = 0
        for rank in "ATKQJ9":
            held = hand.count(rank + suit)
            for _ in range(held):
                count += not missing
                missing -= bool(missing) and suit == trump
            missing += 2 - held
    run = (150 - 40 * royal(hand, trump)) * (run_lacks(hand, trump) == 1)
    return reference.meld_total(hand, trump) + run + 25 * (count + 2) + 30


def aces(hand, trump):
    real = limit = reference.meld_total(hand, trump)
    if run_lacks(hand, trump) == 1:
        limit += 120 - 40 * royal(hand, trump)
    if hand.count("QS") + hand.count("JD") == 3:
        limit += 225 - 40
    held = [card for card in hand if card[0] == "A"]
    limit += 20 * len(held) + (len(set(held)) == 3) * (50 if trump in "SD" else 60) + 130
    return limit if real > 300 else min(limit, 400)


def points(hand, trump):
    in_trump, outside = {"A": 30, "T": 20}, {"A": 20, "J": -10, "9": -10}
    cards = sum(in_trump.get(r, 10) if s == trump else outside.get(r, 0) for r, s in hand)
    voids = len(set("SHDC") - {card[1] for card in hand} - {trump})
    return reference.meld_total(hand, trump) + 50 + cards + 10 * voids


@pytest.mark.parametrize("formula", [winners, aces, points])
def test_a_formula_and_its_limit(formula):
    rng = random.Random(1)
    for _ in range(300):
        hand = sorted(reference.PACK, key=lambda c: rng.random() - 0.3 * (c[1] == "H"))[:12]
        advice = ps.suggest_bid(hand, "P 100", model=formula.__name__, min_bid=100)
        expected = {trump: formula(hand, trump) for trump in "SHDC"}
        assert {trump: suit.total for trump, suit in advice.suits.items()} == expected
        best = max(expected.values())
        assert advice.trump == max(expected, key=expected.get)
        assert advice.limit == (best // 10 * 10 if best >= 110 else None)


def test_winners_worked_by_hand():
    # The ten and king that are missing cancel two trumps. Three win, and so do two side aces.
    advice = ps.suggest_bid("A9.AATKQ.KQ9.AJ", model="winners")
    assert advice.suits["H"].total == 20 + 150 + 25 * (3 + 2 + 2) + 30
