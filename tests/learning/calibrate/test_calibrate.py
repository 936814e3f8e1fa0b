import json
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from threadpoolctl import threadpool_limits

import pinochle_sim as ps
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._hands.bid_state import as_one
from pinochle_sim._learning.calibrate.contract_log import read_log
from pinochle_sim._learning.calibrate.forced_auction import BID_ON, BID_ONCE, PASS_NOW
from pinochle_sim._learning.calibrate.forecasts import best_curve
from pinochle_sim._learning.calibrate.formula import ESTIMATE
from pinochle_sim._learning.calibrate.metrics import calibration_error
from pinochle_sim._learning.calibrate.plan import _warn_of_losses
from pinochle_sim._learning.calibrate.training_data import TrainingDeals
from pinochle_sim._present.document import findings_in
from pinochle_sim._rules.options import Options
from tests import reference
from tests.fits import small_fit
from tests.hand_files import write_log
from tests.quick import quick_bid

HOUSE = {"run": 250, "counters": "11/10/4/3/2", "throw_in": True, "pass_cards": 3}
ASTRAY = "standard:any_hand=60,trump_card=45,long_suit=0,any_limit=0"


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    return ps.calibrate(
        ASTRAY, hands="200k", seed=1, rules=HOUSE, out=tmp_path_factory.mktemp("fit")
    )


def overall(table, column, **keys):
    return dict(table.filter(**keys).select("estimator", column).rows())


@pytest.mark.slow
def test_a_fit_under_house_rules_comes_true_and_wins(fitted):
    brier = overall(fitted.scores, "value", of="all", measure="brier")
    assert brier["model"] < brier["simple"] < brier["before"]
    assert overall(fitted.scores, "value", of="all", measure="calibration_error")["model"] < 0.02
    assert fitted.margins.filter(estimator="model")["ci_low"].item() > 0


@pytest.mark.slow
def test_the_refitted_formula_mends_a_bias(fitted):
    bias = overall(fitted.bias, "bias", by="trump_length", level="7", measure="points")
    assert abs(bias["simple"]) < 20 < 40 < bias["before"]
    assert 8 < fitted.weights["trump_card"] < 20
    assert f"+ {fitted.weights['trump_card']:>3} for each trump" in fitted.formula
    assert set(fitted.bias["by"]) == {"all", "meld", "aces", "trump_length", "position", "partner"}


@pytest.mark.slow
def test_what_it_wrote_can_be_used(fitted):
    hand = "A9.AATKQ.KQ9.AJ"
    by_file, by_folder, by_object = (
        ps.suggest_bid(hand, model=each, rules=HOUSE) for each in (fitted.model, fitted.out, fitted)
    )
    assert by_file.suits == by_folder.suits == by_object.suits
    stored = json.loads(fitted.model.read_text())
    assert (stored["rules"]["run"], stored["bot"]["settings"]["trump_card"]) == (250, 45)
    simple = read_bot(fitted.out / "simple.toml", Options())
    assert fitted.weights.items() <= simple.settings.items()
    reliability = pl.read_parquet(fitted.out / "reliability.parquet")
    assert reliability.filter(estimator="model")["contracts"].sum() == 100_000
    with pytest.raises(ValueError, match="fitted to pass_cards=3"):
        ps.suggest_bid(hand, model=fitted)


@pytest.mark.slow
def test_a_seed_gives_one_model_on_any_number_of_workers(monkeypatch):
    monkeypatch.setattr("pinochle_sim._base.counts.usable_cores", lambda: 3)

    def fit_on(threads):
        with threadpool_limits(threads):
            return small_fit(workers=threads)

    one, three = fit_on(1), fit_on(3)
    assert one._model.encode() == three._model.encode()
    assert one.weights == three.weights


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hands": 5000}, "too few to fit"),
        ({"hands": "1B"}, "too many"),
        ({"hands": 50, "audit": "simple"}, "too few to audit"),
        ({"audit": "random"}, "no estimate"),
        ({"audit": "aces", "log": "log.csv", "hands": 1000}, "one or the other"),
        ({"bot": type("Slow", (), {"call": lambda *_: "P"}), "hands": 500}, "Ask for 1,000 to"),
    ],
)
def test_bad_input_leaves_no_folder(arguments, message):
    with pytest.raises(ValueError, match=message):
        ps.calibrate(out="fit", **arguments)
    assert not Path("fit").exists()


def test_a_plain_python_bot_can_play_the_cards():
    class Lowest:
        def play(self, view):
            return view.legal[-1]

    audit = ps.calibrate(Lowest, audit="calibrated", hands=600, seed=1)
    same = ps.calibrate("standard", audit="calibrated", hands=600, seed=1)
    assert audit.reliability["contracts"].sum() == 600
    assert audit.reliability["made"].sum() != same.reliability["made"].sum()


def test_watching_an_auction_changes_nothing_and_sees_the_winning_call(contracts):
    bot = read_bot("standard", Options())
    (played,) = TrainingDeals((bot,) * 4, Options(), 8, range(len(contracts))).play()
    assert (played.total >= played.bid).tolist() == [each["made"] for each in contracts]
    assert as_one(played.states).price.tolist() == [each["bid"] for each in contracts]


@pytest.mark.parametrize("jumps", [False, True])
def test_a_trial_plays_one_spot_three_ways(jumps):
    bot, forcings = read_bot("standard", Options()), (BID_ON, PASS_NOW, BID_ONCE)
    taken, passed, bid = TrainingDeals(
        (bot,) * 4, Options(), 1, range(20_000), forcings, 450, jumps=jumps
    ).play()
    every = as_one(taken.states)
    assert ((every.have_bid == 0b1010) & (every.high_bid > 270)).any() == jumps
    choice = as_one(taken.states).passed != 0b1110
    assert taken.declares.all()
    assert not passed.declares[choice].any()
    assert 0.1 < bid.declares.mean() < 0.9
    assert (np.minimum(taken.bid, bid.bid) >= as_one(taken.states).price).all()
    # At its first turn a seat's cards have had no say in whether it is tried.
    first = as_one(taken.states[:, as_one(taken.states).position == 1])
    opening = first.high_bid == 0
    aces = sum(np.bitwise_count(faces[opening] & 0x820820) for faces in (first.once, first.twice))
    assert abs(aces.mean() - 2) < 0.1


def test_calibration_error_on_known_values():
    chance, made = np.array([0.15] * 10 + [0.95] * 30), np.arange(40) >= 5
    assert calibration_error(chance, made).value == pytest.approx((10 * 0.35 + 30 * 0.05) / 40)


def test_a_true_forecast_has_no_error_beyond_luck():
    random = np.random.default_rng(1)
    errors = [calibration_error(c, random.random(500) < c) for c in random.random((200, 500))]
    assert np.mean([error.low == 0 for error in errors]) >= 0.95


def test_the_best_curve_finds_a_bent_one_and_is_not_fooled_by_noise():
    random = np.random.default_rng(1)
    spare = random.integers(-200, 200, 50_000)
    true = np.interp(spare, [-200, -50, 50, 200], [0.05, 0.5, 0.55, 0.95])
    assert np.abs(best_curve(spare, random.random(len(spare)) < true) - true).mean() < 0.015
    coins = random.random(len(spare)) < 0.5
    assert ((best_curve(spare, coins) - coins) ** 2).mean() >= 0.25


@pytest.mark.parametrize("name", ["log.csv", "log.parquet"])
def test_an_audit_of_a_log_agrees_with_suggest_bid(contracts, name):
    rows = contracts[:300]
    audit = ps.calibrate(audit="calibrated", log=write_log(rows, name))
    errors = []
    for row in rows:
        before = row["calls"].partition(str(row["bid"]))[0]
        chance = quick_bid(row["hand"], before).make_chance(row["trump"], row["bid"])
        errors.append((chance - row["made"]) ** 2)
    brier = audit.scores.filter(of="all", measure="brier")["value"].item()
    assert brier == pytest.approx(np.mean(errors), abs=1e-4)


@pytest.mark.parametrize("name", ["log.csv", "log.xlsx", "log.jsonl"])
@pytest.mark.parametrize(("number", "cards"), [("Hand #", "Cards"), ("Board", "My hand")])
def test_a_log_reads_the_same_in_any_format(contracts, name, number, cards):
    clean = pl.DataFrame(contracts[:100])
    theirs = clean.rename({"hand": cards}).with_row_index(number)
    found, expected = (
        read_log(log, Options()).contracts
        for log in (write_log(theirs, name), write_log(clean, "clean.parquet"))
    )
    np.testing.assert_equal(tuple(found), tuple(expected))


def test_a_log_as_people_keep_it_reads_the_same(contracts):
    def typed(row):
        before = row["calls"].partition(str(row["bid"]))[0].replace("0 ", " ").replace("P", "pass")
        made = "Made" if row["made"] else "set"
        return f'{made};{row["trump"].lower()};{row["bid"] // 10};"{before}";{row["hand"]};'

    contracts = contracts[:1000]
    lines = ["Friday's games", "", "Made;Trump;Bid;Auction;Cards;", *map(typed, contracts)]
    Path("typed.csv").write_text("\r\n".join(lines), encoding="utf-16")
    audits = [ps.calibrate(audit="winners", log=log) for log in ("typed.csv", write_log(contracts))]
    assert audits[0].scores.equals(audits[1].scores)


def test_totals_in_a_log_give_the_bias_in_points(contracts):
    rows = [row | {"total": row["bid"] - 10 * (not row["made"])} for row in contracts[:1000]]
    only_meld = "standard:" + ",".join(f"{name}=0" for name in ESTIMATE)
    audit = ps.calibrate(audit=only_meld, log=write_log(rows))
    gaps = [reference.meld_total(row["hand"].split(), row["trump"]) - row["total"] for row in rows]
    assert audit.bias.filter(by="all", measure="points")["bias"].item() == pytest.approx(
        np.mean(gaps)
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": "AS AS AS"}, "Line 9: AS appears 3 times"),
        (
            {"calls": "250 260 P P P", "bid": 250},
            "Line 9: The bid is 250, but the calls go on to 260",
        ),
        ({"calls": "P P P", "bid": 300}, "Line 9: The bid is 300, but the calls make it 250"),
        ({"calls": "250 300", "bid": 290}, "Line 9: Call 3"),
        ({"trump": "X"}, "Line 9: 'X' is not a suit"),
    ],
)
def test_a_bad_row_stops_an_audit(contracts, change, message):
    rows = [*contracts[:7], contracts[7] | change, *contracts[8:200]]
    with pytest.raises(ValueError, match=f"1 of the 200 rows.*\n{message}"):
        ps.calibrate(audit="simple", log=write_log(rows))


def test_bad_rows_are_all_listed_and_can_be_left_out(contracts, pinsim, caplog):
    good, bad = contracts[:100], [row | {"trump": "X"} for row in contracts[100:112]]
    log, lines = write_log([*good, *bad], "bad.csv"), [f"Line {n}: " for n in range(102, 114)]
    code, _, err = pinsim("calibrate", "--log", log)
    assert code == 2
    assert all(text in err for text in ("12 of the 112 rows", *lines, "--skip-bad-rows"))
    assert not Path("runs").exists()

    audit = ps.calibrate(audit="simple", log=log, skip_bad_rows=True, seed=1)
    clean = ps.calibrate(audit="simple", log=write_log(good), seed=1)
    assert (audit.bad_rows, clean.bad_rows) == (12, 0)
    assert audit.scores.equals(clean.scores)
    assert all(line in caplog.text for line in lines)

    command = "calibrate", "--audit", "simple", "--log", log, "--skip-bad-rows"
    said = json.loads(pinsim(*command, "--json").out)
    assert (said["contracts"], said["bad_rows"]) == (100, 12)
    assert "leaves out 12 rows" in pinsim(*command).out
    with pytest.raises(ValueError, match="Only a log has bad rows"):
        ps.calibrate(audit="simple", skip_bad_rows=True)


def test_a_log_that_is_short_or_lacks_a_column(contracts):
    with pytest.raises(ValueError, match="has 20 contracts"):
        ps.calibrate(log=write_log(contracts[:20]))
    with pytest.raises(ValueError, match="has no trump"):
        ps.calibrate(log=write_log(pl.DataFrame(contracts).drop("trump")))


def test_a_fit_that_loses_says_so(caplog):
    rows = [("simple", 1000, -0.5, -0.9, -0.1), ("model", 1000, -40.0, -45.0, -35.0)]
    _warn_of_losses(pl.DataFrame(rows, orient="row"), read_bot("standard", Options()))
    assert "the model loses 40.0 points" in caplog.text
    assert "formula" not in caplog.text


@pytest.mark.parametrize(
    ("count", "spoilt", "verdict", "where"),
    [
        pytest.param(
            12_000,
            "bid < 0",
            "Its chances can be trusted.",
            "For no kind of hand",
            marks=pytest.mark.slow,
        ),
        (1000, "bid > 0", "Its chances cannot be trusted.", "percentage points too high"),
        pytest.param(
            12_000,
            "trump_length = 7",
            "can be trusted for most hands",
            "furthest out with 7 trumps",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_an_audit_says_whether_the_chances_can_be_trusted_and_where(count, spoilt, verdict, where):
    hands = ps.simulate(count, seed=3, detail="full").hands
    dealt = pl.coalesce(pl.when(bidder=seat).then(f"dealt_{seat.lower()}") for seat in "NESW")
    made = pl.col("made") & ~(pl.sql_expr(spoilt) & (pl.col("hand") % 2 == 0))
    hands.select("trump", "bid", made, hand=dealt, calls="auction").sink_csv("log.csv")
    first, second, *_ = findings_in(ps.calibrate(log="log.csv")._document())
    assert verdict in first
    assert where in second
