"""The command on a page plays the same result again."""

import shlex
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._runs.report.recipe import RULES_FILE
from tests.runs.report.folders import manifest, odd_bots, recipe_of


@pytest.fixture
def plays_again(pinsim):
    def check(*arguments):
        first = pinsim(*arguments, "--seed", "7", "--out", "first")
        assert first.code == 0, first.err
        again = recipe_of("first")
        if again.rules:
            Path(RULES_FILE).write_text(again.rules)
        second = pinsim(*shlex.split(again.command)[1:])
        assert second.code == 0, second.err
        # A manifest has the tallies, the bots' fingerprints and a hash of every file.
        return manifest("first") == manifest("first-again")

    return check


@pytest.mark.parametrize(
    "command",
    [
        "simulate --hands 300 --ns standard:partner=easy --west random --detail full",
        "simulate --hands 300 --ns standard:partner=easy --south standard:partner=easy",
        "simulate --matches 20 --target 800 --min-bid 200 --pass-cards 3 --rules table.toml",
        "simulate --hands 300 --fix A9.AATKQ.KQ9.AJ --fix N=JH --bidder S --bid 330 --trump H",
        "compare standard:feed=ten,boldness=20 easy --deals 300 --by aces,meld --top 3",
        "compare standard easy --deals 300 --fix 'N=AS AS' --dealer W",
        "compare standard easy --matches 20 --top 2 --rules table.toml",
        "compare standard easy --precision 20",
        "sweep boldness=30:-30:20 feed=ten,king --against easy --deals 100",
        "sweep throw_in=no,yes min_bid=200,210,250,300 --matches 10 --rules table.toml",
        "simulate --hands 300 --swap 'north: an ace'",
        "simulate --matches 20 --score -100,700",
        "compare standard easy --matches 20 --score 900,1200",
        "sweep min_bid=200,250 bot=club:skill=1,jumps=no,easy --deals 100",
        "sweep against=easy,club boldness=0,20 --matches 10 --score 900,1200",
        "calibrate --audit winners --hands 1000 --bot standard:feed=ten --pass-cards 3",
        "calibrate --audit standard:side_ace=20,boldness=10 --hands 1000",
    ],
)
def test_it_gives_the_same_folder(plays_again, command):
    Path("table.toml").write_text('run = 250\ncounters = "11/10/4/3/2"\nspare_cards = true')
    assert plays_again(*shlex.split(command))


def test_odd_names_are_quoted(plays_again):
    one, other = odd_bots()
    assert plays_again("sweep", f"bidding={one},{other}", "--against", other, "--deals", "100")
    assert "same files" in " ".join(recipe_of("first").notes)


def test_a_setting_held_at_its_default_stays_held_as_the_rules_move(pinsim, plays_again):
    pinsim("simulate", "--hands", "1", "--out", "run")
    usual = manifest("run")["bots"]["N"]["settings"]["any_hand"]
    bot = f"standard:any_hand={usual}"
    assert plays_again("sweep", "pass_cards=0,4", "--bot", bot, "--deals", "100")
    assert manifest("first")["bots"]["A"]["name"] == "standard"
    assert bot in recipe_of("first").command


def test_a_sweep_that_does_not_say_what_was_typed_is_told_by_its_bots(pinsim):
    pinsim("sweep", "boldness=0,10", "--against", "easy", "--deals", "100", "--out", "first")
    assert "--bot standard --against easy" in recipe_of("first", asked={}).command


def test_an_audit_of_a_log(plays_again, report):
    hands = ps.simulate(300, seed=1, detail="full").hands.filter(bidder="N", stuck=False)
    log = hands.select("trump", "bid", "made", hand="dealt_n", calls="auction").collect()
    bad = log.head(1).with_columns(hand=pl.lit("AS"))
    pl.concat([log, log, bad]).write_csv("our log.csv")
    assert plays_again("calibrate", "--log", "our log.csv", "--skip-bad-rows")
    assert report("first")["findings"][0].count("trusted") == 1


@pytest.mark.slow
def test_a_fit(calibration):
    command = recipe_of(calibration).command
    assert command.startswith("pinsim calibrate --bot standard --hands 40000 --seed 1 --out ")


def test_a_python_object_cannot_be_named():
    class Shy:
        def call(self, view):
            return "P"

    ps.simulate(5, ns=Shy(), out="run")
    assert recipe_of("run").notes[-1].startswith("Shy was a Python object.")
