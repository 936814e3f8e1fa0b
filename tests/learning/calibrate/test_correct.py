"""Models from contracts alone: from a site's log, and from a bot in plain Python."""

import json
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from benchmarks.tables import write_log

STRANGER = "standard:estimator=aces,boldness=40,play=easy"


def gap(model, bot):
    """The chance that is stated less the share that is made, on fresh contracts."""
    audit = ps.calibrate(bot, audit=model, hands=30_000, seed=2)
    return audit.bias.filter(by="all", measure="chance")["bias"].item()


@pytest.mark.slow
def test_a_log_corrects_the_nearest_model(pinsim):
    write_log(STRANGER, 5000, 1, "log.csv")
    code, out, _ = pinsim("calibrate", "--log", "log.csv", "--out", "site")
    assert code == 0
    assert "A model corrected by the log" in out
    assert abs(gap("site", STRANGER)) < 0.015 < abs(gap("calibrated", STRANGER))
    assert pinsim("bid", "A9.AATKQ.KQ9.AJ", "--model", "site").code == 0
    assert ps.verify("site").ok
    assert "--audit" not in ps.report("site").to_dict()["command"]


@pytest.mark.slow
def test_the_audit_is_the_same_with_or_without_a_model(pinsim):
    write_log(STRANGER, 1000, 1, "log.csv")
    both, audit = (ps.calibrate(log="log.csv", audit=each) for each in (None, "calibrated"))
    assert both.scores.equals(audit.scores)
    assert both.held_out["reliability"]["contracts"].sum() == 1000
    assert audit.held_out == {}
    asked = "calibrate", "--log", "log.csv", "--audit", "calibrated", "--out", "a", "--json"
    assert "model" not in json.loads(pinsim(*asked).out)
    assert not Path("a/model.json").exists()


def test_a_contract_is_not_judged_by_a_model_that_saw_it():
    write_log("standard", 300, 1, "log.csv")
    rows = pl.read_csv("log.csv")
    rows.with_columns(made=pl.int_range(pl.len()) % 5 == 0).write_csv("log.csv")
    # All that were made are in the first of the five parts, so the rest cannot foretell them.
    scores = ps.calibrate(log="log.csv").held_out["scores"]
    assert scores.filter(of="all", measure="brier")["value"].item() > 0.2 * 0.8


@pytest.mark.parametrize(
    ("bot", "settings"),
    [
        ("club:skill=5", ["skill=5"]),
        ("club:boldness=40,needs_marriage=no,jumps=no", ["needs_marriage=no", "jumps=no"]),
    ],
)
@pytest.mark.slow
def test_the_club_bot_that_bids_like_a_log(bot, settings):
    write_log(bot, 5000, 1, "log.csv")
    found = ps.calibrate(log="log.csv").most_like
    assert all(setting in found for setting in settings)
    bids = [ps.simulate(20_000, seed=2, ns=each, ew=each).mean_bid for each in (bot, found)]
    assert bids[0] == pytest.approx(bids[1], abs=6)


class ByAces:
    def call(self, view):
        limit = 230 + 30 * sum(card[0] == "A" for card in view.hand)
        return next((bid for bid in view.legal[1:2] if bid <= limit), "P")


def test_a_bot_that_bids_in_plain_python_gets_a_model():
    fitted = ps.calibrate(ByAces(), hands=3000, seed=1)
    bias = fitted.bias.filter(by="all", measure="chance", estimator="model").row(0, named=True)
    assert (bias["contracts"], abs(bias["bias"]) < 0.03) == (1500, True)
    assert ps.suggest_bid("A9.AATKQ.KQ9.AJ", model=fitted).table == "ByAces"
