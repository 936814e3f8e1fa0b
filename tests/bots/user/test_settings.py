"""Users' bots take settings, so that `sweep` and `tune` work on them."""

import copy
import json
import pickle
from dataclasses import dataclass
from pathlib import Path

import pytest

import pinochle_sim as ps

CARELESS = """
    if view.random.random() < {eps}:
        return view.random.choice(view.legal)
    return NotImplemented
"""
FORMS = {
    "a constant": "é = 'é'; EPS = 0.5  # How often.\ndef play(view):" + CARELESS.format(eps="EPS"),
    "a default": "def play(view, *, eps=0.5):" + CARELESS.format(eps="eps"),
    "an attribute": "class Bot:\n  eps: float = 0.5\n  def play(self, view):"
    + CARELESS.format(eps="self.eps"),
    "a constructor": "class Bot:\n  def __init__(self, eps=0.5):\n    self.p = eps\n"
    "  def play(self, view):" + CARELESS.format(eps="self.p"),
}
COMPILED = """
from pinochle_sim.compiled import LANES, decision
MOST = 300

@decision
def call(view, answers):
    for lane in range(LANES):
        if answers.choice[lane] > MOST + view.rules.min_bid:
            answers.choice[lane] = 0
"""


@pytest.fixture
def mine():
    Path("mine.py").write_text(FORMS["a constant"], encoding="utf-8")


def hands(bot):
    return ps.simulate(60, ns=bot, ew=bot, seed=1).hands.collect()


@pytest.mark.parametrize("form", FORMS)
def test_a_setting_plays_as_if_it_were_written_in_the_file(form):
    Path("mine.py").write_text(FORMS[form], encoding="utf-8")
    Path("edited.py").write_text(FORMS[form].replace("0.5", "0.25"), encoding="utf-8")
    assert hands("mine.py:eps=0.25").equals(hands("edited.py"))
    assert hands("mine.py:Eps=0").equals(hands("standard"))
    assert not hands("mine.py").equals(hands("edited.py"))


def test_a_compiled_bot_takes_them_too():
    Path("shy.py").write_text(COMPILED)
    assert hands("shy.py:most=20")["bid"].max() == 270 < hands("shy.py")["bid"].max()


@dataclass(frozen=True)
class Careless:
    eps: float = 0.5

    def play(self, view):
        return view.random.choice(view.legal) if view.random.random() < self.eps else NotImplemented


class WorksItOut:
    def __init__(self, eps=0.5):
        self.eps, self._percent = eps, 100 * eps

    def play(self, view):
        is_careless = 100 * view.random.random() < self._percent
        return view.random.choice(view.legal) if is_careless else NotImplemented


class FromItsClass(WorksItOut):
    eps = 0.5

    def __init__(self):
        self._percent = 100 * self.eps


class ForgetsAnArgument(WorksItOut):
    def __init__(self, name, eps=0.5):
        super().__init__(eps)


def test_an_object_that_cannot_be_made_again_is_not_swept_in_vain():
    with pytest.raises(ValueError, match="give the class in place of the object"):
        ps.sweep("eps=0,1", bot=ForgetsAnArgument("mine"), against="standard", deals=10)


@pytest.mark.parametrize(
    "bot", ["mine.py", Careless, Careless(0.9), WorksItOut(0.9), FromItsClass, FromItsClass()]
)
def test_a_sweep(mine, bot):
    table = ps.sweep("eps=0:1:0.5", bot=bot, against="standard", deals=150, seed=1).table
    assert table["eps"].to_list() == [0, 0.5, 1]
    level, halfway, careless = table["margin"]
    assert level == 0 > halfway > careless


def test_tuning_finds_that_carelessness_loses(mine, pinsim, caplog):
    Path("mine.py").write_text(Path("mine.py").read_text("utf-8").replace("0.5", "0.9"), "utf-8")
    code, out, _ = pinsim("tune", "mine.py", "--deals", "3000", "--seed", "1", "--json")
    eps = json.loads(out)["settings"]["eps"]
    assert (code, eps < 0.9) == (0, True)
    assert "Tuning the bot's own eps." in caplog.text
    assert hands("tuned.toml").equals(hands(f"mine.py:eps={eps}"))


def test_tuning_skips_a_value_that_the_bot_cannot_play(caplog):
    Path("picky.py").write_text("N = 0\ndef name_trump(view):\n    return ['S'][N]\n")
    assert not ps.tune("picky.py", deals=400, seed=1).confirmed
    assert "Skipping n=1." in caplog.text


def test_a_run_records_them_and_is_resumed_and_replayed_with_them(mine):
    ps.simulate(20, ns="mine.py:eps=0.25", seed=1, out="run")
    bot = json.loads(Path("run/manifest.json").read_text())["bots"]["N"]
    assert (bot["name"], bot["settings"]["eps"]) == ("mine.py:eps=0.25", 0.25)
    assert ps.replay("run", 3).as_stored
    assert ps.simulate(40, out="run", resume=True).hand_count == 40
    with pytest.raises(ValueError, match=r"is mine\.py:eps=0\.25, not mine\.py"):
        ps.simulate(60, ns="mine.py", out="run", resume=True)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("eps=often", "eps must be a number, such as 0.5, not 'often'"),
        ("eps=1e999", "eps must be a number"),
        ("esp=1", "no setting of mine.py's called 'esp'. Did you mean 'eps'"),
        ("é=');print('", "é must be one word"),
        ("eps=0,eps=1", "set twice"),
    ],
)
def test_a_bad_setting_is_named(mine, typed, message):
    with pytest.raises(ValueError, match=message):
        hands(f"mine.py:{typed}")


def test_a_name_that_standard_has_too_is_not_guessed_at():
    Path("mine.py").write_text("boldness = 0\ndef play(view):\n    return NotImplemented\n")
    assert hands("mine.py").equals(hands("standard"))
    with pytest.raises(ValueError, match="Rename yours"):
        hands("mine.py:boldness=40")


def test_rules_read_the_same_in_both_forms():
    rules = ps.Game(1, rules={"min_bid": 300}).view().rules
    assert rules.min_bid == rules["min_bid"] == 300
    assert rules == ps.rules(min_bid=300).to_dict() == json.loads(json.dumps(rules))
    assert pickle.loads(pickle.dumps(rules)).target == copy.deepcopy(rules).target == 1500
    with pytest.raises(AttributeError, match="Did you mean 'min_bid'"):
        _ = rules.minbid
