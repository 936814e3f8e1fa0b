"""The engine does less for bots that read less of the view, and every hand comes out the same."""

from pathlib import Path

import pytest

import pinochle_sim as ps
from pinochle_sim._engine.driver import Driver
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._rules.options import Options
from tests.tables import player

# It changes nothing, but a bot in a file is shown the whole view.
WATCHER = """
from pinochle_sim.compiled import decision

@decision
def name_trump(view, answers):
    pass
"""


@pytest.fixture(scope="module")
def watcher(tmp_path_factory):
    path = Path(tmp_path_factory.mktemp("bots"), "watcher.py")
    path.write_text(WATCHER)
    return path


@pytest.mark.parametrize(
    ("settings", "plan"),
    [
        ("", {"hands": 20_000}),
        ("", {"hands": 5000, "ew": "easy", "min_bid": 100}),
        ("", {"hands": 2000, "east": "random", "pass_cards": 3}),
        ("", {"hands": 5000, "rules": {"all_pass": "pass_out", "throw_in": True}, "min_bid": 350}),
        ("boldness=2900", {"hands": 500, "ew": "standard:boldness=2900"}),
        ("partner_bid=-150,over_partner=90,to_open=200", {"hands": 5000}),
        ("save_match=-90", {"matches": 1500, "target": 800, "ew": "standard:save_match=200"}),
    ],
)
def test_the_whole_view_gives_the_same_hands(watcher, settings, plan):
    quick, whole = (
        ps.simulate(seed=1, ns=f"{bot}:{settings}", **plan) for bot in ("standard", watcher)
    )
    assert quick.hands.collect().equals(whole.hands.collect())


@pytest.mark.parametrize(
    ("rival", "keeps_history", "skips"),
    [
        ("easy", False, True),
        ("easy", True, False),
        ("random", False, False),
        ("standard:play=expert", False, False),
    ],
)
def test_raises_are_skipped_only_where_nobody_needs_the_calls(rival, keeps_history, skips):
    seated = [player("standard"), player(rival)] * 2
    driver = Driver(
        Options().rules(), seated, 1, range(1), matches=False, keeps_history=keeps_history
    )
    driver.play(Scoresheet.array(1))
    assert (driver.table.views.call_count[0] == 0) == skips
