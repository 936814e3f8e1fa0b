"""`pinsim train`, with rounds that are made very short."""

import json
from pathlib import Path

import numpy as np
import pytest

import pinochle_sim as ps
from pinochle_sim._base import intervals
from pinochle_sim._bots.learned.weights import NETWORKS, shipped_weights
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._learning.fitter import BATCH
from pinochle_sim._learning.train import checkpoint, losses, rounds
from pinochle_sim._learning.train.examples import Example
from pinochle_sim._learning.train.fit import Fit, from_integers
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options

SHORT = "--rounds", "2", "--deals", "200", "--seed", "1", "--width", "128"
WHOLE_ROUND = {name: getattr(rounds, name) for name in ("SHARES", "BLOCKS_IN_SHARE")}


@pytest.fixture(autouse=True)
def _short_rounds(monkeypatch):
    monkeypatch.setattr(rounds, "SHARES", 2)
    monkeypatch.setattr(rounds, "BLOCKS_IN_SHARE", 2)


@pytest.fixture(scope="module")
def examples():
    table = rounds.TrainingTable(None, read_bot("standard", Options()))
    found = rounds.Round(Options(), [table], 1, 0, shipped_weights(SINGLE), 0)._examples(0)
    return {
        name: each.view(Example.array(0).dtype) for name, each in zip(NETWORKS, found, strict=True)
    }


def bits(planes):
    return planes[..., None] >> np.arange(24) & 1


def outputs(layers, inputs):
    first = np.maximum(inputs @ layers["first"].astype(float), 0)
    second = np.maximum(first @ layers["second"] + layers["second_biases"], 0)
    return second @ layers["third"] + layers["third_biases"]


def test_every_open_move_is_played_out_and_every_loose_card_is_placed(examples):
    for name in NETWORKS[:-1]:
        is_open, totals = bits(examples[name]["planes"][:, 0]), examples[name]["totals"]
        assert not totals[is_open == 0].any()
        assert (totals[is_open == 1] != 0).mean() > 0.9
    placed = sum(examples["place"]["scores"] >> shift & 15 for shift in (0, 4, 8))
    assert (placed == bits(examples["place"]["planes"][:, 7:10]).sum(1)).all()


def test_the_gradient_is_that_of_the_loss(examples):
    """For the log loss of the cards' places, in plain dense arithmetic."""
    batch, layers = (
        examples["place"][:BATCH].copy().view(Example.array(0).dtype),
        from_integers(shipped_weights(SINGLE).networks["place"]),
    )
    inputs, held = (
        bits(batch["planes"]).reshape(BATCH, -1),
        [batch["scores"] >> s & 15 for s in (0, 4, 8)],
    )

    def loss(layers):
        out = outputs(layers, inputs)
        logits = np.stack([out[:, :24], out[:, 24:48], 0 * out[:, :24]])
        return -(held * (logits - np.log(np.exp(logits).sum(0)))).sum() / BATCH

    for name, gradient in zip(layers, Fit(layers)._gradients(batch, losses.of_places), strict=True):
        nudge = 1e-5 * gradient.astype(float) / np.linalg.norm(gradient)
        change = loss(layers | {name: layers[name] + nudge}) - loss(
            layers | {name: layers[name] - nudge}
        )
        assert change / 2e-5 == pytest.approx(np.linalg.norm(gradient), rel=0.01)


def test_a_stopped_training_goes_on_to_the_same_bot(pinsim, monkeypatch):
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


def test_a_short_training_learns_which_moves_pay(examples, monkeypatch):
    """In positions that it never met, its choice plays out better than the average open move."""
    monkeypatch.setattr(rounds, "BLOCKS_IN_SHARE", 32)
    ps.train("short", rounds=1, deals=2, seed=2, width=128)
    learnt = read_bot("short/bot.toml", Options()).weights.networks
    for name in ("send", "give_back", "lead", "follow"):
        is_open, totals = bits(examples[name]["planes"][:, 0]) == 1, examples[name]["totals"]
        inputs = bits(examples[name]["planes"]).reshape(len(totals), -1)
        worths = outputs(from_integers(learnt[name]), inputs)[:, :24]
        chosen = np.where(is_open, worths, -np.inf).argmax(1)
        gains = totals[np.arange(len(totals)), chosen] - totals.sum(1) / is_open.sum(1)
        assert intervals.mean_of(gains.round()).low > 0, name


@pytest.mark.slow
def test_a_few_whole_rounds_beat_standard(monkeypatch):
    for name, usual in WHOLE_ROUND.items():
        monkeypatch.setattr(rounds, name, usual)
    assert ps.train("bot", rounds=8, deals=20_000, seed=1, width=128).to_dict()["ci_low"] > 0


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
        ("--width 200", "a multiple of 128"),
        ("--start standard", "has no networks"),
        ("--resume", "There is none"),
        ("--resume --out damaged", "is damaged"),
        ("--out taken", "never overwritten"),
    ],
)
def test_bad_input_is_refused_before_any_work(pinsim, options, said):
    for file in (Path("taken/bot.toml"), Path("damaged", checkpoint.CHECKPOINT)):
        file.parent.mkdir()
        file.write_text("mine")
    code, _, error = pinsim("train", *options.split())
    assert code == 2
    assert said in " ".join(error.split())
