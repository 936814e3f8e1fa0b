"""`pinsim train`, with rounds that are made very short."""

import json
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import pinochle_sim as ps
from pinochle_sim._base import intervals
from pinochle_sim._bots.learned.weights import NETWORKS, OF_MOVES
from pinochle_sim._bots.learned.weights_file import shipped_weights
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._learning.fitter import BATCH
from pinochle_sim._learning.train import checkpoint, generations, league, losses, rounds
from pinochle_sim._learning.train.first_layers import from_integers
from pinochle_sim._learning.train.fit import Fit
from pinochle_sim._learning.train.plan import TrainingPlan
from pinochle_sim._learning.train.trials import Example
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from tests.bots.learned.plain_network import bits, plain_outputs

SHORT = "--rounds", "2", "--deals", "200", "--seed", "1", "--width", "128"
WHOLE_ROUND = rounds.TABLES_IN_ROUND


@pytest.fixture(autouse=True)
def _short_rounds(monkeypatch):
    monkeypatch.setattr(rounds, "TABLES_IN_ROUND", 2)


@pytest.fixture(scope="module")
def examples():
    table = league.TrainingTable(Options(), None, read_bot("standard", Options()))
    every_move = dict.fromkeys(NETWORKS, league.Sampling(1, focus=10**6))
    found = [
        league.play_at(table, shipped_weights(SINGLE), every_move, seed, by_rules=True)
        for seed in range(2)
    ]
    return {
        name: np.concatenate(each).view(Example.array(0).dtype)
        for name, *each in zip(NETWORKS, *found, strict=True)
    }


def in_floats(name, weights):
    return from_integers(name, weights.networks[name], np.random.default_rng(1))


def test_moves_are_played_out_and_every_loose_card_is_placed(examples):
    for name in OF_MOVES:
        tried, totals = bits(examples[name]["moves"]), examples[name]["totals"]
        assert (examples[name]["moves"] == examples[name]["planes"][:, 0]).mean() > 0.99
        assert not totals[tried == 0].any()
        assert (totals[tried == 1] != 0).mean() > 0.9
    placed = sum(examples["place"]["worths"] >> shift & 15 for shift in (0, 4, 8))
    assert (placed == bits(examples["place"]["planes"][:, 7:10]).sum(1)).all()


def loss_of_places(batch, outputs):
    held = [batch["worths"] >> shift & 15 for shift in (0, 4, 8)]
    logits = np.stack([outputs[:, :24], outputs[:, 24:], 0 * outputs[:, :24]])
    return -(held * (logits - np.log(np.exp(logits).sum(0)))).sum()


def loss_of_moves(batch, outputs):
    errors = outputs + bits(batch["planes"][:, 1]) / 32 - batch["worths"] / 256
    errors = np.ma.masked_array(errors, bits(batch["moves"]) == 0)
    return ((errors - errors.mean(1, keepdims=True)) ** 2).sum() / 2


@pytest.mark.parametrize(
    ("name", "loss", "gradient_of"),
    [
        ("place", loss_of_places, losses.of_places),
        ("lead", loss_of_moves, partial(losses.of_moves, by_score=1)),
    ],
)
def test_the_gradient_is_that_of_the_loss(examples, name, loss, gradient_of):
    batch, layers = examples[name][:BATCH], in_floats(name, shipped_weights(SINGLE))
    exact = {key: each.astype(float) for key, each in layers.items()}
    for key, gradient in zip(
        layers, Fit(name, layers).gradients([batch], gradient_of), strict=True
    ):
        nudge = 1e-5 * gradient.astype(float) / np.linalg.norm(gradient)
        up, down = (
            loss(batch, plain_outputs(name, exact | {key: exact[key] + each}, batch["planes"]))
            for each in (nudge, -nudge)
        )
        assert (up - down) / BATCH / 2e-5 == pytest.approx(np.linalg.norm(gradient), rel=0.01)


def test_the_league_has_every_usual_rule_and_earlier_generations_and_partners_like_people():
    plan, earlier = TrainingPlan(Options().by_name(), 1, vary_rules=True), shipped_weights(SINGLE)
    tables = plan.tables(100, [earlier], np.random.default_rng(1))
    met = {(each.options.min_bid, each.options.pass_cards) for each in tables}
    assert met >= set(product((150, 200, 250), (0, 3, 4)))
    assert sum(bool(each.opponents and each.opponents.own_weights) for each in tables) == 10
    assert sum(bool(each.partner and each.partner.name == "club") for each in tables) == 10


@pytest.mark.slow
def test_a_stopped_training_goes_on_to_the_same_bot(pinsim, monkeypatch):
    monkeypatch.setattr(generations, "ROUNDS_IN_GENERATION", 1)
    told = json.loads(pinsim("train", *SHORT, "--out", "whole", "--workers", "1", "--json").out)
    assert (told["bot"], told["deals"]) == ("whole/bot.toml", 200)
    assert told["ci_low"] < told["margin"] < told["ci_high"]
    assert sorted(path.name for path in Path("whole").iterdir()) == ["bot.toml", "weights.npz"]
    play = rounds.Round.play

    def stop_in_the_second(self, *arguments):
        play(self, *arguments)
        if self.number == 1:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(rounds.Round, "play", stop_in_the_second)
        ps.train("stopped", rounds=2, seed=1, width=128, deals=200)
    assert "Add --resume" in pinsim("train", "--out", "stopped").err
    resume = "train", "--out", "stopped", "--resume"
    assert "began with seed 1, not 2" in pinsim(*resume, "--seed", "2").err
    assert "began with min_bid 250, not 200" in pinsim(*resume, "--min-bid", "200").err
    as_begun = "--rounds", "2", "--seed", "1", "--width", "128", "--deck", "single"
    assert "On 200 fresh deals" in pinsim(*resume, *as_begun).out
    whole, stopped = (read_bot(f"{name}/bot.toml", Options()) for name in ("whole", "stopped"))
    assert whole.weights == stopped.weights
    assert whole.weights.networks["lead"]["third"].any()


@pytest.mark.slow
def test_a_short_training_learns_which_moves_pay(examples, monkeypatch):
    """In positions that it never met, its choice plays out better than the average open move."""
    monkeypatch.setattr(rounds, "TABLES_IN_ROUND", 16)
    monkeypatch.setattr(generations, "_LAST_TABLE_HANDS", 0.1)
    ps.train("short", rounds=1, deals=2, seed=2, width=64)
    learnt = read_bot("short/bot.toml", Options()).weights
    for name in ("lead", "follow"):
        some = examples[name][:6000]
        is_open, totals = bits(some["moves"]) == 1, some["totals"]
        worths = plain_outputs(name, in_floats(name, learnt), some["planes"])
        chosen = np.where(is_open, worths, -np.inf).argmax(1)
        gains = totals[np.arange(len(totals)), chosen] - totals.sum(1) / is_open.sum(1)
        assert intervals.mean_of(gains.round()).low > 0, name


@pytest.mark.slow
def test_a_few_whole_rounds_beat_standard(monkeypatch):
    monkeypatch.setattr(rounds, "TABLES_IN_ROUND", WHOLE_ROUND)
    assert ps.train("bot", rounds=3, deals=20_000, seed=1, width=128).to_dict()["ci_low"] > 0


def test_it_takes_rules_opponents_and_a_start():
    rules = {
        "pass_cards": 2,
        "throw_in": True,
        "all_pass": "pass_out",
        "trump_needs_marriage": True,
    }
    made = ps.train(
        against=["easy", "club"], start="learned", rounds=1, deals=300, rules=rules, seed=1
    )
    against = made.to_dict()["against"]
    assert list(against) == ["easy", "club", "standard"]
    assert against["easy"]["ci_low"] > 0
    assert ps.simulate(10, ns=made.bot, rules=rules).hand_count == 10


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--against expert", "too slow"),
        ("--width 200", "a multiple of 64"),
        ("--start standard", "has no networks"),
        ("--resume", "There is none"),
        ("--resume --out damaged", "is damaged"),
        ("--resume --out older", "needs pinsim 0.1.0"),
        ("--out taken", "never overwritten"),
    ],
)
def test_bad_input_is_refused_before_any_work(pinsim, options, said):
    for file in (Path("taken/bot.toml"), Path("damaged", checkpoint.CHECKPOINT)):
        file.parent.mkdir()
        file.write_text("mine")
    Path("older").mkdir()
    np.savez(Path("older", checkpoint.CHECKPOINT), about=np.array('{"format_version": 1}'))
    code, _, error = pinsim("train", *options.split())
    assert code == 2
    assert said in " ".join(error.split())
