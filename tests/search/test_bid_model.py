import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._rules.options import Options
from pinochle_sim._search.bid_model import model_file, network
from scripts import models, signature

HAND = "A9.AATKQ.KQ9.AJ"
SHIPPED = models.MODELS / "pass-4.json"


def saved(change, *, signed=True):
    document = json.loads(SHIPPED.read_text())
    change(document)
    if signed:
        header = ("kind", "format_version", "sha256")
        document["sha256"] = model_file._digest(
            {k: v for k, v in document.items() if k not in header}
        )
    Path("mine.json").write_text(json.dumps(document))
    return "mine.json"


def test_the_shipped_models_were_fitted_to_standard_as_it_is():
    """If not, run `python -m scripts.models`."""
    pinned = json.loads(signature.PINNED.read_text())  # Another test holds the bots to it.
    assert json.loads(models.FITTED_TO.read_text()) == models.tables_part(pinned)


@pytest.mark.parametrize(
    ("pass_cards", "min_bid"),
    [(4, 250), (4, 150), (3, 200), (0, 150), (0, 250)],
)
def test_the_shipped_models_come_true_and_win(pass_cards, min_bid):
    rules = {"pass_cards": pass_cards, "min_bid": min_bid}
    audit = ps.calibrate(audit="calibrated", hands=100_000, seed=4, rules=rules)
    scores = dict(audit.scores.filter(of="all").select("measure", "value").rows())
    assert scores["calibration_error"] < 0.015
    assert abs(audit.bias.filter(by="all", measure="points")["bias"].item()) < 4
    assert audit.margins["ci_low"].item() > 0


def random_weights(most, *widths):
    random = np.random.default_rng(2)
    layers = tuple(
        (random.choice([-most, -77, 300, most], (outs, ins)), random.integers(0, 10**6, outs))
        for ins, outs in pairwise(widths)
    )
    return network.NetworkWeights(*(np.full(widths[0], each) for each in (-5, 450, 9)), layers)


@pytest.mark.parametrize(
    "weights",
    [
        model_file.shipped_model(Options()).weights["outcome"],
        random_weights(network.MAX_WEIGHT, 15, 1),
        random_weights(900, 7, 63, 5, 3),
        random_weights(400, 64, 64, 64),
    ],
    ids=["shipped", "heaviest", "odd", "widest"],
)
def test_the_lanes_compute_just_what_the_weights_say(weights):
    assert weights.is_sound()
    signals = network.Signals.array(1)
    signals["rows"] = np.random.default_rng(1).integers(-50, 900, signals["rows"].shape)
    inputs = signals["rows"][0, : len(weights.low)].copy()
    network.run(weights.record(), signals[0], network.Pairs.new())

    expected = ((inputs.T.clip(weights.low, weights.high) - weights.low) * weights.stretch).T
    for matrix, biases in weights.layers:
        outputs = (matrix @ expected + biases[:, None]) // 1024
        expected = outputs.clip(0, 4095)
    assert (signals["rows"][0, : len(outputs)] == outputs).all()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_model_may_be_laid_out_afresh(encoding):
    text = json.dumps(json.loads(SHIPPED.read_text()), indent=2, sort_keys=True)
    Path("mine.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert (
        ps.suggest_bid(HAND, model="mine.json").suits
        == ps.suggest_bid(HAND, table="standard", effort="quick").suits
    )


def first_layer(document):
    return document["networks"]["gain"]["layers"][0]


@pytest.mark.parametrize(
    ("change", "signed"),
    [
        (lambda d: first_layer(d)["biases"].__setitem__(0, 7), False),
        (lambda d: first_layer(d)["weights"].pop(), True),
        (lambda d: first_layer(d)["weights"][0].__setitem__(0, 0.5), True),
        (lambda d: first_layer(d)["weights"][0].__setitem__(0, 40_000), True),
        (lambda d: first_layer(d)["biases"].__setitem__(0, 2**31 - 1), True),
        (lambda d: d["networks"].pop("endgame"), True),
        (lambda d: d["knots"].reverse(), True),
        (lambda d: d.update(band=[1]), True),
        (lambda d: d.update(kind="other"), True),
        (lambda d: d.update(format_version="one"), True),
    ],
)
def test_a_damaged_model_is_refused(change, signed):
    with pytest.raises(ValueError, match=r"mine\.json' is damaged"):
        ps.suggest_bid(HAND, model=saved(change, signed=signed))


@pytest.mark.parametrize("text", ["", "[]", "{}", SHIPPED.read_text()[:5000], "[" * 100_000])
def test_what_is_not_a_model_is_refused(text):
    Path("mine.json").write_text(text)
    with pytest.raises(ValueError, match="not a pinsim bid model"):
        ps.simulate(10, ns="standard:estimator=mine.json")


def test_a_newer_model_is_refused_by_its_version():
    with pytest.raises(ValueError, match=r"format version 2.*Upgrade"):
        ps.suggest_bid(HAND, model=saved(lambda d: d.update(format_version=2)))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"pass_cards": 3}, "pass_cards=4, .* pass_cards=3. .*calibrate --pass-cards 3"),
        ({"dix": 20}, "dix=10, .* dix=20. .*calibrate --rules FILE"),
        ({"counters": "10/10/5/5/0"}, "counters"),
        ({"must_beat": "never"}, "must_beat"),
    ],
)
def test_a_model_of_another_game_is_refused(rules, message):
    with pytest.raises(ValueError, match=message):
        ps.compare(f"standard:estimator={SHIPPED}", "standard", deals=10, rules=rules)


def test_a_bot_file_finds_its_model_and_a_run_records_it():
    Path("bots").mkdir()
    Path(saved(lambda d: d.update(band=[50, 0]))).rename("bots/mine.json")
    Path("bots/a.toml").write_text('bot = "standard"\nestimator = "mine.json"')
    names = ("bots/a.toml", "standard:estimator=bots/mine.json", "standard:estimator=calibrated")
    runs = [ps.simulate(300, ns=name, seed=1) for name in names]
    prints = [run._manifest.bots["N"]["fingerprint"] for run in runs]
    bids = [run.hands.select(pl.sum("bid")).collect().item() for run in runs]
    assert prints[0] == prints[1] != prints[2]
    assert bids[0] == bids[1] != bids[2]


@pytest.mark.slow
def test_calibrated_bidders_give_the_same_rows_on_any_number_of_workers():
    bot = "standard:estimator=calibrated"
    one, two = (
        ps.simulate(matches=100_000, ns=bot, seed=1, workers=n, detail="summary") for n in (1, 2)
    )
    assert two._manifest.chunks_done > 1
    assert two.matches.collect().height == 100_000
    assert one.matches.collect().equals(two.matches.collect())
