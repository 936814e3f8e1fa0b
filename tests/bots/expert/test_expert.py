import subprocess
import sys

import numpy as np
import pytest

import pinochle_sim as ps
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.view import CARD
from pinochle_sim._rules.cards import ALL_FACES
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.plan import Plan
from pinochle_sim._runs.simulate import Simulation
from tests import reference
from tests.engine.test_house_rules import ALL, EACH
from tests.engine.test_reference import check_matches
from tests.tables import ask, dealt_table, player, step

QUICK = "expert:worlds=8"
EVERYTHING = f"{QUICK},search_call=yes,search_trump=yes"
NO_SEARCH = "expert:search_trump=no,search_send=no,search_return=no,search_play=no"


def rows_of(count, **plan):
    return ps.simulate(count, seed=2, detail="full", **plan).hands.collect().to_dicts()


def test_it_beats_the_best_bidder_and_seldom_falls_back():
    result = ps.compare("expert:worlds=32", "standard:estimator=calibrated", deals=600, seed=9)
    assert result.ci_low > 15
    assert result.searches > 10 * 1200
    assert result.fallbacks < result.searches / 1000


@pytest.mark.slow
def test_hedging_pays_against_a_beginner():
    hedged, trusting = (
        ps.compare(f"expert:worlds=16,hedge={hedge}", "easy", deals=1200, seed=9)
        for hedge in ("yes", "no")
    )
    assert hedged.margin > trusting.margin + 10


def test_with_no_search_it_is_the_calibrated_standard():
    same = rows_of(200, ns="standard:estimator=calibrated,boldness=-20")
    assert rows_of(200, ns=f"{NO_SEARCH},boldness=-20") == same


@pytest.mark.parametrize(
    ("decision", "column"),
    [
        ("call", "auction"),
        ("trump", "trump"),
        ("send", "sent"),
        ("return", "returned"),
        ("play", "plays"),
    ],
)
def test_each_switch_changes_its_own_decision_and_none_before(decision, column):
    switches = {"trump": "no", "send": "no", "return": "no", "play": "no", decision: "yes"}
    bot = QUICK + "".join(f",search_{name}={value}" for name, value in switches.items())
    columns = ["auction", "trump", "sent", "returned", "plays"]
    pairs = list(zip(rows_of(60, ns=bot), rows_of(60, ns=NO_SEARCH), strict=True))
    assert next(c for c in columns if any(a[c] != b[c] for a, b in pairs)) == column


@pytest.mark.parametrize("change", [*EACH, vars(ALL)], ids=str)
def test_it_plays_legally_under_every_house_rule(change):
    rules = reference.Rules(**change)
    rows = rows_of(12, ns=EVERYTHING, east="random", west=QUICK, rules=vars(rules))
    assert rows == [reference.replay(row, 2, rules) for row in rows]


def test_separate_hands_are_played_for_points_whatever_the_target():
    low, high = (rows_of(60, ns=f"{QUICK},estimator=simple", target=t) for t in (500, 10_000))
    same_auction = [(a, b) for a, b in zip(low, high, strict=True) if a["auction"] == b["auction"]]
    assert len(same_auction) > 40
    assert all(a == b for a, b in same_auction)


def test_it_plays_whole_matches():
    check_matches(4, QUICK, "standard", reference.DEFAULT)


def test_a_decision_depends_on_the_view_alone():
    """So not on the lane, the workers, the chunk, or what was thought about before."""
    rows = rows_of(300, ns=EVERYTHING, workers=1)
    assert rows_of(270, ns=EVERYTHING) == rows[:270]
    for hand in (0, 133, 299):
        game = ps.Game(2, hand=hand)
        while not game.over:
            game.apply(ps.ask(EVERYTHING if game.view().side == "NS" else "standard", game.view()))
        assert game.result() == rows[hand]


def test_with_no_world_to_search_it_plays_as_standard_and_says_so():
    table, expert, standard = dealt_table(), player(QUICK), player("standard")
    while table.views.phase != CARD:
        step(table, standard)
    table.views.lacks = ALL_FACES
    assert np.array_equal(ask(table, expert).choice, ask(table, standard).choice)
    counts = expert.deciders[CARD].counts
    assert counts.fallbacks == counts.searches == 128


@pytest.mark.parametrize(
    ("bot", "matches", "most"),
    [("expert", False, 256), ("easy:play=expert", True, 64), ("expert:worlds=4096", False, 8)],
)
def test_chunks_are_small_enough_for_progress_to_show(bot, matches, most):
    bots = (read_bot(bot, Options()), read_bot("standard", Options())) * 2
    plan = Plan("matches" if matches else "hands", 10**6, 1, Options(), bots)
    assert 1 <= Simulation(plan, "hands").size_chunks() <= most


@pytest.mark.parametrize("worlds", ["0", "4097", "many"])
def test_a_budget_out_of_range_is_refused(worlds):
    with pytest.raises(ValueError, match="worlds must be"):
        ps.simulate(1, ns=f"expert:worlds={worlds}")


def test_a_run_without_it_neither_compiles_nor_counts_it():
    program = """
import pinochle_sim as ps
from pinochle_sim._search import search
assert ps.simulate(10).searches == 0
builds = search.decide.for_two_copies, search.sample.for_two_copies, search.decide, search.sample
assert not any(each.loaded_at for each in builds)
ps.simulate(1, ns="expert")
assert [bool(each.loaded_at) for each in builds] == [True, True, False, False]
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
