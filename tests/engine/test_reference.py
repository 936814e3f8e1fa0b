"""The engine against the plain game, on every column."""

import itertools

import pytest

import pinochle_sim as ps
from tests import reference

PAIRINGS = [("standard", "standard"), ("random", "easy"), ("standard", "random")]


@pytest.mark.parametrize("min_bid", [150, 200, 250])
@pytest.mark.parametrize("pass_cards", [4, 3, 0])
@pytest.mark.parametrize(("ns", "ew"), PAIRINGS)
def test_hands(min_bid, pass_cards, ns, ew):
    rules, seed = reference.Rules(min_bid, pass_cards), min_bid + pass_cards
    run = ps.simulate(150, ns=ns, ew=ew, seed=seed, detail="full", rules=vars(rules))
    rows = run.hands.collect().to_dicts()
    assert [row["hand"] for row in rows] == list(range(150))
    for row in rows:
        assert row == reference.replay(row, seed, rules)


def check_matches(count, ns, ew, rules):
    run = ps.simulate(matches=count, ns=ns, ew=ew, seed=7, detail="full", rules=vars(rules))
    results = []
    for match, group in itertools.groupby(run.hands.collect().to_dicts(), lambda r: r["match"]):
        rows = list(group)
        assert [row["hand"] for row in rows] == list(range(len(rows)))
        assert rows == [reference.replay(row, 7, rules) for row in rows]
        for side in ("ns", "ew"):
            before = itertools.accumulate((row[f"score_{side}"] for row in rows[:-1]), initial=0)
            assert [row[f"match_score_{side}"] for row in rows] == list(before)
        results.append({"match": match} | reference.match_result(rows, rules))
    assert [result["match"] for result in results] == list(range(count))
    assert run.matches.collect().to_dicts() == results
    return results


@pytest.mark.parametrize("target", [1000, 1500])
@pytest.mark.parametrize(("min_bid", "pass_cards"), [(250, 4), (200, 3), (150, 0)])
def test_matches(min_bid, pass_cards, target):
    results = check_matches(
        100, "standard", "standard", reference.Rules(min_bid, pass_cards, target)
    )
    assert any(min(match["score_ns"], match["score_ew"]) >= target for match in results)


def test_a_match_between_reckless_sides_stops_with_no_winner():
    results = check_matches(1, "random", "random", reference.Rules(min_bid=400))
    assert {"winner": None, "hands": 1000}.items() <= results[0].items()


def test_the_longest_auction_is_recorded_whole():
    reckless = "standard:boldness=3000"
    run = ps.simulate(4, ns=reckless, ew=reckless, seed=1, detail="full", min_bid=100)
    for row in run.hands.collect().to_dicts():
        assert row["auction"].split() == [*map(str, range(100, 3001, 10)), "P", "P", "P"]
        assert row == reference.replay(row, 1, reference.Rules(min_bid=100))
