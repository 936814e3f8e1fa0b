import pytest

import pinochle_sim as ps


def margin(a, b, **rules):
    return ps.compare(a, b, deals=20_000, seed=20261225, **rules).ci_low


@pytest.mark.parametrize("rules", [{}, {"pass_cards": 3}, {"pass_cards": 0, "min_bid": 150}])
def test_each_level_beats_the_one_below(rules):
    assert margin("standard", "easy", **rules) > 40
    assert margin("easy", "random", **rules) > 0


def test_random_plays_every_legal_face_alike():
    rows = ps.simulate(24_000, ns="random", ew="random", seed=1, detail="full").hands.collect()
    leads = rows["plays"].str.head(2).value_counts()["count"]
    assert len(leads) == 24
    assert 870 < leads.min() <= leads.max() < 1130


@pytest.mark.parametrize("habit", ["run_trumps", "keep_guards", "feed_low_lead"])
def test_each_habit_that_search_found_is_worth_having(habit):
    assert margin("standard", f"standard:{habit}=no") > 1
