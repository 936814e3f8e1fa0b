"""The seed and the plan fix every row."""

import json

import pytest
from polars.testing import assert_frame_equal

import pinochle_sim as ps
from scripts import signature

DEALT = ["dealer", "dealt_n", "dealt_e", "dealt_s", "dealt_w"]


def hands(*args, seed=11, **kwargs):
    return ps.simulate(*args, seed=seed, **kwargs).hands.collect()


@pytest.mark.parametrize("size", [{"hands": 600_000}, {"matches": 80_000}])
def test_workers_change_nothing(size, monkeypatch):
    monkeypatch.setattr("pinochle_sim._base.counts.usable_cores", lambda: 3)
    one, two = (ps.simulate(seed=11, workers=workers, **size) for workers in (1, 3))
    assert one._manifest.chunks_done > 2
    assert one._manifest == two._manifest
    assert_frame_equal(one.hands, two.hands)


@pytest.mark.parametrize("size", [{"hands": 70_000}, {"matches": 9000}])
def test_detail_and_chunk_size_change_nothing(size):
    summary, rows, full = (
        ps.simulate(seed=11, detail=d, **size) for d in ("summary", "hands", "full")
    )
    assert full._manifest.chunks_done > rows._manifest.chunks_done
    assert summary._manifest.tallies == rows._manifest.tallies == full._manifest.tallies
    assert_frame_equal(full.hands.select(rows.hands.collect_schema().names()), rows.hands)


@pytest.mark.parametrize("unit", ["hands", "matches"])
@pytest.mark.parametrize("count", [1, 129])
def test_a_shorter_run_is_a_prefix(unit, count):
    bots = {"ns": "random", "detail": "full"}
    shorter, longer = hands(**{unit: count}, **bots), hands(**{unit: 1000}, **bots)
    assert_frame_equal(shorter, longer.head(shorter.height))


def test_bots_and_rules_change_no_deal():
    other = hands(200, detail="full", ns="random", ew="easy", pass_cards=0, min_bid=150)
    assert_frame_equal(hands(200, detail="full")[DEALT], other[DEALT])


def test_separate_hands_are_dealt_as_match_0():
    match = hands(matches=1, detail="full")
    assert_frame_equal(hands(match.height, detail="full")[DEALT], match[DEALT])


def test_a_fresh_seed_is_drawn_and_repeats_the_run():
    first, second = ps.simulate(100), ps.simulate(100)
    assert first.seed != second.seed
    assert 0 <= first.seed < 2**53
    assert_frame_equal(first.hands.collect(), hands(100, seed=first.seed))


def test_the_deals_are_those_of_every_release():
    assert signature.deals() == "e68e91cc31d35b6e", (
        "stored seeds depend on this: it must never change"
    )


def test_the_play_and_the_fingerprints_are_the_pinned_ones():
    pinned, now = json.loads(signature.PINNED.read_text()), signature.play()
    advice = "\n".join(signature.faults(pinned, now)) or "run python -m scripts.signature"
    assert now == pinned, advice


@pytest.mark.parametrize(
    ("play", "bots", "fault"),
    [("a", "x", ""), ("b", "y", ""), ("b", "x", "raise the bot's"), ("a", "y", "strands runs")],
)
def test_play_and_fingerprint_can_be_pinned_again_only_together(play, bots, fault):
    pinned = {"easy": "a", "fingerprints": {"easy": "x"}}
    found = signature.faults(pinned, {"easy": play, "fingerprints": {"easy": bots}})
    assert [fault in each for each in found] == [True] * bool(fault)
