"""Advice at the risk that is wanted, and for the table that is sat at."""

import json
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._base.source_hash import SOURCE_HASH
from pinochle_sim._learning.calibrate import fit_model, for_table
from tests.quick import quick_bid

GOOD, POOR = "A9.AATKQ.KQ9.AJ", "J99.QJ9.QJ9.KJ9"


def is_highest_at(advice, suit, limit, chance):
    above = advice.make_chance(suit, limit + 10 if limit else advice.next_bid)
    return above < chance and (limit is None or advice.make_chance(suit, limit) >= chance)


@pytest.mark.parametrize("chance", [0.3, 0.7, 0.95, 1])
def test_the_limit_is_the_highest_bid_with_the_confidence(contracts, chance):
    for row, effort in zip(contracts, [*2 * ["normal"], *58 * ["quick"]], strict=False):
        advice = ps.suggest_bid(row["hand"], "250 P", confidence=chance, effort=effort)
        assert all(is_highest_at(advice, s, each.limit, chance) for s, each in advice.suits.items())
        assert (advice.limit or 0) == max(each.limit or 0 for each in advice.suits.values())


def test_a_file_is_advised_at_the_confidence_too(contracts):
    hands = [row["hand"] for row in contracts[:40]]
    Path("hands.txt").write_text("\n".join(hands))
    found = ps.suggest_bids("hands.txt", confidence="70%", table="club").table
    each = [quick_bid(hand, confidence=70, table="club") for hand in hands]
    assert found.select("trump", "limit").rows() == [(a.trump, a.limit) for a in each]


@pytest.mark.parametrize("typed", ["0", "1.5", "101", "-0.7", "nan", "likely", ""])
def test_a_bad_confidence(pinsim, typed):
    code, _, err = pinsim("bid", GOOD, f"--confidence={typed}")
    assert (code, "like 0.7 or 70%" in err) == (2, True)


def test_the_ladder_rises_and_caution_costs():
    advice = ps.suggest_bid(GOOD, "250 P")
    sure, likely, best = advice.ladder
    assert (sure.limit, best.limit) == (advice.safe_bid, advice.limit)
    assert is_highest_at(advice, "H", likely.limit, 0.7)
    assert sure.limit < likely.limit < best.limit
    assert sure.cost > likely.cost > best.cost == 0
    assert not advice.sacrifice
    assert ps.suggest_bid(GOOD, "P P P").ladder == ()


def test_a_sacrifice_is_called_one(pinsim):
    asked = "bid", POOR, "--auction", "P P 250"
    assert "Bid 260 as a sacrifice" in pinsim(*asked).out
    assert json.loads(pinsim(*asked, "--json").out)["sacrifice"] is True
    assert json.loads(pinsim(*asked, "--confidence", "0.5", "--json").out)["limit"] is None


def test_the_club_model_comes_true_at_its_table_and_reads_a_jump():
    def error(model):
        audit = ps.calibrate("club", audit=model, hands=60_000, seed=3)
        return audit.scores.filter(of="all", measure="calibration_error")["value"].item()

    shipped = Path(ps.__file__).parent / "_search/bid_model/models" / "club-pass-4.json"
    assert error(shipped) < 0.01 < error("calibrated")
    jumped, raised = (ps.suggest_bid(GOOD, f"250 {bid} 300", table="club") for bid in (270, 260))
    assert jumped.suits["H"].total > raised.suits["H"].total + 30
    assert jumped.suits["H"].meld_in_hand == 60
    assert "Partner's jump shows" in " ".join(jumped.reasons)
    assert "jump" not in " ".join(ps.suggest_bid(GOOD, "250 270 300", table="standard").reasons)


def test_a_table_is_checked_by_its_own_play():
    said = ps.suggest_bid(GOOD, "250 270 280", table="club", simulate=1500, seed=1).to_dict()
    hearts = said["suits"]["H"]
    assert hearts["simulated"]["total"] == pytest.approx(hearts["total"], abs=40)
    with pytest.raises(ValueError, match="not both"):
        ps.suggest_bid(GOOD, table="club", model="aces")


def test_a_rule_that_hardly_matters_keeps_the_shipped_chances(caplog):
    rules = {"throw_in": True, "both_out": "higher", "stuck_bid": 200}
    usual = quick_bid(GOOD).make_chance("H", 400)
    assert quick_bid(GOOD, rules=rules).make_chance("H", 400) == usual
    assert quick_bid(GOOD, "P P P", rules=rules).limit == 200
    assert "Fitting" not in caplog.text


def test_a_rule_that_matters_is_fitted_once(caplog, monkeypatch):
    rules, stored = {"run": 250, "trump_needs_marriage": True}, {}

    class Slot:  # The real one is tested with the kernels, and would keep this small fit.
        def __init__(self, *key):
            self.read, self.write = lambda: stored.get(key), lambda text: stored.update({key: text})

    monkeypatch.setattr(for_table, "Slot", Slot)
    monkeypatch.setattr(for_table, "_fitted", {})
    monkeypatch.setattr(for_table, "_HANDS", 60_000)
    monkeypatch.setattr(fit_model, "_CASES_TO_REFIT", 300_000)
    advice = quick_bid(GOOD, rules=rules)
    for_table._fitted.clear()
    audit = ps.calibrate(audit="calibrated", table="mixed", hands=40_000, seed=3, rules=rules)
    assert caplog.text.count("Fitting a bid model") == len(stored) == 1
    assert SOURCE_HASH in next(iter(stored))  # So it does not outlive the code that fitted it.
    assert audit.scores.filter(of="all", measure="calibration_error")["value"].item() < 0.02
    assert advice.suits["H"].total > quick_bid(GOOD).suits["H"].total + 20
    assert (advice.suits["S"].limit, advice.make_chance("S", 250)) == (None, 0)
    unmarried = quick_bid("AT.AATTJ9.A9.KJ", rules=rules)
    assert (unmarried.limit, "no marriage" in unmarried.reasons[0]) == (None, True)


def test_a_misdeal_is_not_bid():
    with pytest.raises(ValueError, match="has 5 nines"):
        ps.suggest_bid(POOR, rules={"misdeal_nines": 5})


def test_the_small_scale_is_typed_and_printed_but_not_stored(pinsim):
    Path("small.toml").write_text("small_scale = true")
    small = "--rules", "small.toml"
    usual = ps.suggest_bid(GOOD, "250 P", score=(1200, 900))
    asked = "bid", GOOD, "--auction", "25 P", "--score", "120,90", *small
    assert json.loads(pinsim(*asked, "--json").out) == usual.to_dict()
    code, out, err = pinsim(*asked)
    assert (code, err) == (0, "")
    assert "after 25 P, with the score at 120 to 90" in out
    assert f"Bid 26, and go up to {usual.limit // 10} in hearts" in out
    assert "from 26 to 300" in pinsim("bid", GOOD, "--auction", "25 25", *small).err
    assert "Total: 6\n" in pinsim("meld", GOOD, "--trump", "H", *small).out
    assert "4.07076" in pinsim("odds", *small).out

    summary = pinsim("simulate", "--hands", "2k", "--seed", "1", "--out", "a", *small).out
    run, full = ps.load_run("a"), ps.simulate(2000, seed=1)
    assert run.hands.collect().equals(full.hands.collect())
    assert f"averaged {full.mean_bid / 10:.1f}" in summary
    assert "25 to 29 " in summary
    bid = run.hands.select(pl.first("bid")).collect().item()
    assert f"wins the auction at {bid // 10}." in pinsim("replay", "a", "--hand", "0").out
    margin = ps.compare("standard", "easy", deals=2000, seed=1).margin
    compared = pinsim("compare", "standard", "easy", "--deals", "2k", "--seed", "1", *small).out
    assert f"outscored easy by {margin / 10:.1f}" in compared


def test_the_advice_says_who_made_each_call(pinsim):
    callers = ps.suggest_bid(GOOD, "250 P 260 270 280").callers
    assert callers == ["partner", "right", "you", "left", "partner"]
    told = " ".join(pinsim("bid", GOOD, "--auction", "250 P").out.split())
    assert "Partner bid 250. The opponent on your right passed." in told


def test_a_suit_that_cannot_be_named_has_no_gain(pinsim):
    hand = "TKQQ.ATTJJ.ATTJJ.ATTKJJ"
    suits = quick_bid(hand, deck="double").suits
    assert [suit for suit in suits if suits[suit].gain is not None] == ["S"]
    assert (
        "You cannot name hearts, diamonds or clubs" in pinsim("bid", hand, "--deck", "double").out
    )


def test_an_audit_takes_the_table():
    def error(**table):
        audit = ps.calibrate("club", audit="calibrated", hands=30_000, seed=1, **table)
        return audit.scores.filter(of="all", measure="calibration_error")["value"].item()

    assert error(table="club") < 0.012 < error()
