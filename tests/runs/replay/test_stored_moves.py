"""A run of a bot that may improve keeps its moves, so its hands are told with no bot."""

import json
from pathlib import Path

import pytest
from polars.testing import assert_frame_equal

import pinochle_sim as ps
from pinochle_sim._runs.replay.find import Wanted

HOUSE = {"all_pass": "pass_out", "min_bid": 330, "throw_in": True, "trump_needs_marriage": True}
PLANS = [
    {"hands": 12, "ns": "learned"},
    {"hands": 40, "north": "club:play=learned", "rules": HOUSE},
    {"matches": 2, "ew": "expert:worlds=8"},
    {"hands": 6, "ns": "learned", "deck": "double"},
    {"hands": 6, "ns": "learned", "given": "aces_s >= 4"},
    {"hands": 6, "ns": "learned", "fix": "S:A9.AATKQ.KQ9.AJ", "bid": 300, "bidder": "S"},
]


@pytest.fixture
def no_bots(monkeypatch):
    monkeypatch.setattr(Wanted, "_play", pytest.fail)


@pytest.mark.parametrize("plan", PLANS, ids=str)
def test_every_hand_is_told_as_at_full_detail(no_bots, plan):
    run, full = ps.simulate(seed=1, out="run", **plan), ps.simulate(seed=1, detail="full", **plan)
    assert_frame_equal(run.hands, full.hands.select(run.hands.collect_schema().names()))
    assert ps.verify("run").ok
    for row in full.hands.collect().to_dicts():
        assert row.items() <= ps.replay("run", row["hand"], row.get("match")).to_dict().items()


@pytest.mark.parametrize("size", [{"deals": 5}, {"matches": 2}], ids=str)
def test_so_is_each_seating_of_a_comparison(no_bots, size):
    ps.compare("learned", "club", seed=1, out="pairs", **size)
    match = 1 if "matches" in size else None
    told = ps.replay("pairs", 2, match).to_dict()
    plan = {"matches": 2} if match else {"hands": 5}
    for seating, ns, ew in (("a_ns", "learned", "club"), ("a_ew", "club", "learned")):
        full = ps.simulate(seed=1, ns=ns, ew=ew, detail="full", **plan).hands
        (row,) = full.filter(hand=2, **{"match": 1} if match else {}).collect().to_dicts()
        assert row.items() <= told[seating].items()


def test_a_review_needs_no_bot_either(no_bots):
    ps.simulate(3, seed=1, ns="learned", out="run")
    assert ps.review("run", hand=2, seat="S", worlds=16).to_dict()["hands"]


@pytest.mark.parametrize("plan", [{}, {"ns": "learned", "detail": "summary"}], ids=str)
def test_other_runs_keep_no_moves(plan):
    ps.simulate(3, out="run", **plan)
    assert not Path("run/moves").exists()


@pytest.mark.parametrize("bot", ["club", "learned"])
def test_a_whole_match_is_saved(pinsim, bot):
    full = ps.simulate(matches=4, seed=1, ns=bot, detail="full").hands.filter(match=3).collect()
    ps.simulate(matches=4, seed=1, ns=bot, out="run")
    assert "win the match" in pinsim("replay", "run", "--match", "3", "--save", "match.txt").out
    told = json.loads(pinsim("replay", "match.txt", "--json").out)["hands"]
    assert all(hand.items() <= row.items() for hand, row in zip(told, full.to_dicts(), strict=True))
