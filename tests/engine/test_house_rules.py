"""Each house rule against the plain game, and what it does to the tables."""

import dataclasses
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from tests import reference
from tests.engine.test_reference import check_matches

EACH = [
    {"opening_bid": "any"},
    {"all_pass": "pass_out", "pass_cards": 0},
    {"throw_in": True},
    {"must_beat": "trump"},
    {"must_beat": "never"},
    {"counters": "11/10/4/3/2"},
    {"counters": "10/10/5/5/0"},
    {"keep_meld": "points"},
    {"keep_meld": "always"},
    {"spare_cards": True},
    {"meld": {"run": 250, "dix": 0, "pinochle": 45, "double_pinochle": 80}},
    {"trump_needs_marriage": True},
    {"first_lead": "after_dealer"},
    {"stuck_bid": 190, "pass_cards": 0},
    {"pass_cards": 1},
    {"pass_cards": 2},
    {"misdeal_nines": 5},
    {"set_to_defenders": True},
    {"min_bid": 100},
    {"min_bid": 500},
]
ALL = reference.Rules(250, 3, 2000, "any", "pass_out", True, "trump", "11/10/4/3/2", "points", True)
NEWER = reference.Rules(
    pass_cards=2,
    trump_needs_marriage=True,
    first_lead="after_dealer",
    stuck_bid=190,
    misdeal_nines=5,
    set_to_defenders=True,
)
ROOT = Path(__file__).parents[2]


class Jumper:
    """Opens high whenever the rules let it."""

    def call(self, view):
        return view.legal[:4][-1] if view.bid is None else NotImplemented


def rows_under(rules, count=500, **bots):
    run = ps.simulate(count, seed=2, detail="full", rules=vars(rules), **bots)
    return run.hands.collect().to_dicts()


def each_undone(change):
    for name, value in change.items():
        rest = {other: change[other] for other in change if other != name}
        parts = each_undone(value) if isinstance(value, dict) else ()
        yield from [rest | {name: part} for part in parts] or [rest]


def follows(row, rules):
    try:
        return row == reference.replay(row, 2, rules)
    except (AssertionError, IndexError, TypeError):  # A move is illegal, or some are missing.
        return False


@pytest.mark.parametrize("change", EACH, ids=str)
def test_each_rule_is_followed_and_matters(change):
    rules = reference.Rules(**change)
    rows = rows_under(rules, 200, ns=Jumper(), ew="easy:partner=random") + rows_under(rules, 200)
    assert rows == [reference.replay(row, 2, rules) for row in rows]
    if "keep_meld" not in change:  # It matters too seldom, so it has the next test to itself.
        for one_less in each_undone(change):
            assert not all(follows(row, reference.Rules(**one_less)) for row in rows), one_less


@pytest.mark.parametrize(("keep_meld", "tricks"), [("points", 1), ("always", 0)])
def test_keeping_meld_with_no_counters(keep_meld, tricks):
    rules = reference.Rules(keep_meld=keep_meld)
    hands = ps.simulate(100_000, seed=2, ns="random", detail="full", rules=vars(rules)).hands
    rare = hands.filter(pl.col("meld_n") > 0, counters_ns=0, tricks_ns=tricks, bidder="E")
    rows = rare.head(20).collect().to_dicts()
    assert rows
    for row in rows:
        assert row == reference.replay(row, 2, rules) != reference.replay(row, 2)


def test_matches_under_every_rule_at_once():
    check_matches(60, "standard", "easy", ALL)
    check_matches(5, "easy", "easy", dataclasses.replace(ALL, target=500))


@pytest.mark.parametrize(
    "change",
    [
        {"both_out": "higher"},
        {"must_bid_to_win": True},
        {"must_bid_to_win": True, "both_out": "higher", "all_pass": "pass_out"},
        {"match_hands": 1, "all_pass": "pass_out", "pass_cards": 0},
        {"match_hands": 7},
    ],
    ids=str,
)
def test_each_way_to_end_a_match(change):
    results = check_matches(100, "standard", "standard", reference.Rules(target=600, **change))
    usual = ps.simulate(matches=100, seed=7, target=600).matches.collect()
    assert [match["winner"] for match in results] != usual["winner"].to_list()
    if change.get("match_hands") == 1:
        assert any(match["winner"] is None for match in results)


@pytest.mark.parametrize(
    "bot",
    [
        "random",
        "easy",
        "club",
        "standard:estimator=aces",
        "expert:worlds=8,search_call=yes",
        "examples/plain_bot.py",
        "examples/compiled_bot.py",
    ],
)
def test_every_bot_plays_by_the_newer_rules(bot):
    bot = ROOT / bot if bot.endswith(".py") else bot
    rows = rows_under(NEWER, 150, ns=bot, ew="random")
    assert rows == [reference.replay(row, 2, NEWER) for row in rows]


@pytest.mark.parametrize("bot", ["easy", "club", "standard", "standard:estimator=winners"])
def test_a_bot_with_no_marriage_does_not_bid_where_trump_needs_one(bot):
    run = ps.simulate(5000, seed=1, ns=bot, ew=bot, rules={"trump_needs_marriage": True})
    without = run.hands.filter(pl.col("trump").is_null()).collect()
    assert without.height > 0
    assert without["stuck"].all()


def test_a_contract_with_no_trump_is_counted_and_told(pinsim):
    run = ps.simulate(3000, seed=1, ns="easy", ew="random", rules=vars(NEWER), out="a")
    hands = run.hands.collect()
    without = hands.filter(pl.col("trump").is_null(), pl.col("bid").is_not_null())
    by_cut = run.set_rates.group_by("by").agg(pl.sum("contracts"))
    assert set(by_cut["contracts"]) == {hands["bid"].count()}
    assert run.set_rates.filter(by="trump", level="none")["sets"].item() == without.height > 0
    assert run.meld_frequency["hands"][0] == hands["trump"].count()
    assert ps.verify("a").ok
    assert "no marriage to name" in pinsim("replay", "a", "--hand", str(without["hand"][0])).out
    misdeal = hands.filter(pl.col("bid").is_null())["hand"][0]
    assert "nines, and throws the hand in" in pinsim("replay", "a", "--hand", str(misdeal)).out
    assert ps.stats("a", by="trump").table.height == 4


def test_the_award_for_a_set_is_not_counted_as_meld():
    found = [
        ps.compare("standard", "easy", deals=500, seed=1, rules=rules, out=name)._manifest.tallies
        for name, rules in (("a", {"set_to_defenders": True}), ("b", {}))
    ]
    assert found[0]["A/meld/x"] == found[1]["A/meld/x"] > 0
    assert found[0]["A/penalties/x"] > found[1]["A/penalties/x"]
    assert ps.verify("a").ok


def test_a_forced_trump_needs_its_marriage():
    contract = {"bidder": "S", "bid": 300, "trump": "H", "rules": {"trump_needs_marriage": True}}
    with pytest.raises(ValueError, match="--fix S='KH QH'"):
        ps.simulate(10, **contract)
    assert ps.simulate(10, fix="S=KH QH", **contract).set_rates.filter(level="H").height == 1


def test_a_passed_out_hand_counts_in_no_rate_but_its_own():
    run = ps.simulate(5000, seed=1, ns="easy", ew="easy", rules={"all_pass": "pass_out"})
    hands = run.hands.collect()
    contracts = hands.drop_nulls("bid")
    assert run.hand_count == hands.height == 5000 > 2 * contracts.height > 0
    assert run.bid_success["contracts"].sum() == run.meld_frequency["hands"][0] == contracts.height
    assert run.meld_frequency["count"].max() < 2 * contracts.height
    assert run.set_rate == pytest.approx(1 - contracts["made"].mean())
    assert run.mean_bid == pytest.approx(contracts["bid"].mean())


def test_a_thrown_in_hand_is_a_set_contract():
    run = ps.simulate(5000, seed=1, rules={"throw_in": True})
    thrown = run.hands.filter(pl.col("tricks_ns").is_null()).collect()
    hopeless = run.set_rates.filter(by="counters_needed", level="260")
    assert thrown.height == hopeless["sets"].item() == run._manifest.tallies["thrown_in"] > 0
    assert not thrown["made"].any()


@pytest.mark.parametrize("change", EACH[:-1], ids=str)
def test_the_ladder_holds_under_each_rule(change):
    assert ps.compare("standard", "easy", deals=5000, seed=1, rules=change).ci_low > 20
    assert ps.compare("easy", "random", deals=5000, seed=1, rules=change).ci_low > 0


@pytest.mark.parametrize("meld", [{"pinochle": 3000}, {"marriage": 500}, {"aces": 3000}])
def test_standard_bids_up_when_melds_are_dear(meld):
    assert (
        ps.compare("standard", "standard:any_hand=150", deals=5000, seed=1, rules=meld).ci_low > 20
    )
