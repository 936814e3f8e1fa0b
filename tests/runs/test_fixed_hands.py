"""Runs with fixed cards, a fixed dealer or a forced contract."""

from collections import Counter
from math import comb

import polars as pl
import pytest

import pinochle_sim as ps
from tests import reference

HAND = "AS 9S AH AH TH KH QH KD QD 9D AC JC"


def dealt_in(row):
    return [row[f"dealt_{seat}"].split() for seat in "nesw"]


@pytest.mark.parametrize("bot", ["standard", "random", "expert:worlds=4"])
@pytest.mark.parametrize("pass_cards", [4, 0])
def test_a_forced_contract_is_played_by_the_rules(bot, pass_cards):
    setup = {"fix": {"S": HAND, "e": "JH"}, "dealer": "west", "bidder": "S", "bid": 330}
    run = ps.simulate(
        40, ns=bot, seed=1, detail="full", trump="hearts", pass_cards=pass_cards, **setup
    )
    rules = reference.Rules(pass_cards=pass_cards)
    for row in run.hands.collect().to_dicts():
        dealt = dealt_in(row)
        assert (row["dealt_s"], row["auction"], row["trump"]) == (HAND, "", "H")
        assert "JH" in dealt[1]
        assert Counter(card for hand in dealt for card in hand) == Counter(reference.PACK)
        played = reference.play_hand(dealt, 3, reference.Recorded(row), rules, (2, 330, {2}))
        assert played.items() <= row.items()


def test_without_a_contract_the_auction_is_held_from_the_fixed_dealer():
    run = ps.simulate(200, seed=2, detail="full", fix="N=AS AS", dealer="E")
    for row in run.hands.collect().to_dicts():
        assert row["dealt_n"].startswith("AS AS")
        assert reference.play_hand(dealt_in(row), 1, reference.Recorded(row)).items() <= row.items()


@pytest.mark.parametrize("bot", ["standard", "standard:estimator=calibrated"])
def test_the_bot_names_trump_unless_that_is_forced_too(bot):
    hands = ps.simulate(100, ns=bot, seed=1, fix=HAND, bid=33).hands.collect()
    assert hands.select("bidder", "bid", "trump").unique().rows() == [("S", 330, "H")]


def test_the_other_cards_are_dealt_fairly():
    run = ps.simulate(200_000, seed=3, fix=HAND, bid=330, trump="H")
    arrives = run.hands.select((pl.col("run_cards_after") == 5).mean()).collect().item()
    assert arrives == pytest.approx(1 - comb(34, 12) / comb(36, 12), abs=0.004)


def test_a_fixed_dealer_changes_no_card():
    usual, fixed = (ps.simulate(50, seed=4, detail="full", dealer=seat) for seat in (None, "S"))
    assert (
        usual.hands.select("^dealt_.*$")
        .collect()
        .equals(fixed.hands.select("^dealt_.*$").collect())
    )


def test_a_comparison_plays_the_fixed_hand_from_both_sides():
    setup = {"seed": 5, "fix": HAND, "bid": 330, "trump": "H"}
    pairs = ps.compare("standard", "easy", deals=500, out="c", **setup).pairs.collect()
    for seating, (ns, ew) in {"a_ns": ("standard", "easy"), "a_ew": ("easy", "standard")}.items():
        hands = ps.simulate(500, ns=ns, ew=ew, **setup).hands.collect()
        assert pairs[f"{seating}_score_ns"].to_list() == hands["score_ns"].to_list()
        assert set(pairs[f"{seating}_bidder"]) == {"S"}


def test_a_plain_python_bot_sees_the_contract_and_no_calls():
    seen = set()

    class Watcher:
        def play(self, view):
            seen.add((view.calls, view.bidder, view.bid, view.trump))
            return view.legal[0]

    ps.simulate(3, ew=Watcher, seed=1, bidder="N", bid=400, trump="C")
    assert seen == {((), "N", 400, "C")}


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"fix": {"S": HAND, "N": "AH"}}, "AH appears 3 .* North has 1 and South has 2"),
        ({"fix": ["S=AS", "south=KS"]}, "South's cards are fixed twice"),
        ({"fix": f"{HAND} JH"}, "South's fixed cards: .* this one has 13"),
        ({"fix": "N="}, "North's fixed cards: .* this one has 0"),
        ({"fix": "N=AS S=KS"}, "one seat's cards at a time"),
        ({"fix": 7}, "one seat's cards at a time"),
        ({"fix": "X=AS"}, "'X' is not a seat"),
        ({"fix": "E=8S"}, "In East's fixed cards: '8'"),
        ({"dealer": "up"}, "'up' is not a seat"),
        ({"trump": "H"}, "needs its bid"),
        ({"bid": 300}, "who holds the contract"),
        ({"bid": 240, "bidder": "N"}, "from 250 to 3000"),
        ({"bid": 305, "bidder": "N"}, "a multiple of 10"),
        ({"matches": 3, "dealer": "N"}, "not for matches"),
    ],
)
def test_a_bad_setup_is_refused_before_anything_is_written(setup, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        ps.simulate(out="run", **setup)
    assert not (tmp_path / "run").exists()
