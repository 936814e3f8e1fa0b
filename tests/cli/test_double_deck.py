"""Every command, in double deck."""

import io
import json
import re
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from tests import reference_double as reference
from tests.advice.export.test_hint import CHECK, needs_node, node
from tests.cli.play.matches import flat, simulated, souths_moves

DECK = "--deck", "double"
HAND, THIRTY_MELD = "ATKQ.AATTKQJ.KQJJ.ATKQJ", "TKQQ.ATTJJ.ATTJJ.ATTKJJ"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("double") / "run"
    return ps.simulate(3000, seed=1, deck="double", ew="random", detail="full", out=folder)


@pytest.fixture(scope="module")
def rows(run):
    return run.hands.collect().to_dicts()


def test_a_bid_of_50_is_50(run, rows, pinsim):
    found = ps.stats(run, where="bid = 50", show="bid").table
    assert found.select("hands", "bid_mean").row(0) == (sum(row["bid"] == 50 for row in rows), 50)
    assert ps.simulate(9, deck="double", bid=50, bidder="S").to_dict()["mean_bid"] == 50
    advice = ps.suggest_bid(HAND, "50 P 55", deck="double", score="40,45")
    assert (advice.auction, advice.next_bid, advice._score) == ("50 P 55", 56, (40, 45))
    assert pinsim("bid", HAND, "--auction", "50", *DECK).err == ""


def test_the_worked_out_columns_follow_the_board_and_the_save(run, rows):
    names = "total", "on_board", "saved", "dead", "thrown_in"
    found = run.hands.select(ps.column(name, rules=run) for name in names).collect().to_dicts()
    for row, columns in zip(rows, found, strict=True):
        side = "ns" if row["bidder"] in "NS" else "ew"
        meld, counters = sum(row[f"meld_{s}"] or 0 for s in side), row[f"counters_{side}"]
        if row["trump"]:
            assert columns["on_board"] == (meld >= 20)
            assert (
                columns["dead"] == columns["thrown_in"] == reference.is_board_set(row["bid"], meld)
            )
        if counters is not None:
            assert columns["total"] == reference.earned(meld, counters, counters)
            assert columns["saved"] == (counters >= 20)


def test_runs_of_two_games_are_not_pooled(run, pinsim, caplog):
    ps.simulate(500, seed=1, ew="random", out="single")
    for question in ((), ("--where", "bid >= 55"), ("--topic", "meld")):
        caplog.clear()
        code, out, _ = pinsim("stats", str(run.out), "single", *question)
        assert code == 0
        assert caplog.messages == ["These runs are of different games, so they are not pooled."]
        assert "With the double deck" in out
    for resume in (("single", *DECK), (str(run.out), "--deck", "single")):
        code, _, err = pinsim("simulate", "--resume", "--out", *resume)
        assert (code, "Leave out --deck" in err) == (2, True)


def test_a_run_is_resumed_as_the_game_that_it_was(rows):
    ps.simulate(100, seed=1, deck="double", ew="random", detail="full", out="a")
    assert ps.simulate(300, out="a", resume=True).hands.collect().to_dicts() == rows[:300]


@pytest.mark.parametrize(
    ("where", "told"),
    [
        ("trump is null", "has no marriage to name as trump, and is set."),
        ("not on_board", "is board set, and the hand is not played: the side has under 20 meld."),
        ("not saved", "took fewer than 20 counters, so neither those nor their meld count."),
        ("made and not defenders_on_board", "off the board"),
    ],
)
def test_replay_tells_why(run, pinsim, where, told):
    hand = ps.stats(run, where=where, list=True, limit=1).table["hand"][0]
    out = pinsim("replay", str(run.out), "--hand", str(hand)).out
    assert told in flat(out)
    assert ("Trick 20: " in out) == ("saved" in where or "made" in where)


def test_a_report_gives_a_command_that_names_the_deck(run):
    page = ps.report(run, out="page.html").to_dict()
    assert "--deck double" in Path("page.html").read_text("utf-8"), page


def test_the_lab():
    plan = {"deck": "double", "seed": 1}
    found = ps.compare("standard", "easy", deals=2000, by="meld", out="c", **plan)
    assert (found.ci_low > 10, found.by["level"][0]) == (True, "29 or fewer")
    assert ps.verify("c").ok
    swept = ps.sweep("boldness=-0.5,0", "board_meld=0,20", deals=500, **plan).table
    assert swept["boldness"].to_list() == [-0.5, -0.5, 0, 0]
    tuned = ps.tune("standard:boldness=12", settings="boldness", deals="400k", out="t.toml", **plan)
    assert tuned.confirmed
    assert abs(tuned.settings["boldness"]) < 6
    assert ps.compare("t.toml", tuned.bot, deals=100, **plan).margin == 0
    with pytest.raises(ValueError, match="different games"):
        ps.sweep("deck=single,double")


def test_bid_says_when_to_give_a_meld_bid_and_reads_one(pinsim):
    assert (
        "Bid 53, to show partner 30 meld."
        in pinsim("bid", THIRTY_MELD, "--auction", "50 P", *DECK).out
    )
    assert ps.suggest_bid(THIRTY_MELD, "P 50", deck="double").meld_bid is None
    asked, shown = (ps.suggest_bid(HAND, calls, deck="double") for calls in ("50 P", "54 P"))
    assert (asked.partners_meld, shown.partners_meld) == (None, 40)
    assert shown.safe_bid >= asked.safe_bid + 15
    assert "Partner's meld bid shows at least 40 meld, and that is counted." in shown.reasons
    weak = ps.suggest_bid("TTK.ATTKQJJ.TTKKJ.ATTQQ", "P 53 P", deck="double")
    assert (weak.trump, weak.limit >= 54) == ("H", True)
    assert all(rung.limit in (None, *range(60), *range(60, 701, 5)) for rung in shown.ladder)


@pytest.mark.parametrize("table", ["standard", "club"])
def test_the_shipped_models_come_true(table):
    model = Path(ps.__file__).parent / "_search/bid_model/models"
    model /= "double-pass-0.json" if table == "standard" else "double-club-pass-0.json"
    audit = ps.calibrate(table, audit=model, hands=30_000, seed=2, deck="double")
    errors = audit.scores.filter(measure="calibration_error")
    assert errors.filter(of="all")["value"][0] < 0.01
    assert errors["ci_low"].max() < 0.03
    with pytest.raises(ValueError, match='fitted to deck="double"'):
        ps.suggest_bid("A9.AATKQ.KQ9.AJ", model=model)


def test_the_chances_are_those_of_playing_the_hand():
    advice = ps.suggest_bid(HAND, "53 P", deck="double", simulate=2000, seed=1).to_dict()
    best = advice["suits"][advice["trump"]]
    (played,) = (row for row in best["simulated"]["bids"] if row["bid"] == advice["limit"])
    assert played["make_rate"] == pytest.approx(best["make_chance"][str(advice["limit"])], abs=0.03)


def test_a_log_corrects_a_model(run):
    dealt = pl.coalesce(pl.when(bidder=seat).then(f"dealt_{seat.lower()}") for seat in "NESW")
    log = run.hands.drop_nulls("trump").select("trump", "bid", "made", hand=dealt, calls="auction")
    log.sink_csv("log.csv")
    fitted = ps.calibrate(log="log.csv", deck="double", seed=1, out="model")
    before, after = (
        scores.filter(of="all", measure="brier")["value"][0]
        for scores in (fitted.scores, fitted.held_out["scores"])
    )
    assert after < before
    assert ps.suggest_bid(HAND, model="model", deck="double").limit >= 60


@needs_node
@pytest.mark.parametrize("table", [pytest.param("standard", marks=pytest.mark.slow), "club"])
def test_node_agrees_with_python(pinsim, table):
    files = json.loads(pinsim("export", *DECK, "--table", table, "--cases", "300", "--json").out)
    assert node(CHECK, files["module"], files["fixture"]) == "300"
    cases = [case["expected"] for case in json.loads(Path(files["fixture"]).read_text())]
    assert min(sum(bool(case[key]) for case in cases) for key in ("meldBid", "partnersMeld")) > 10


def typed_position(view):
    calls = " ".join(str(call) for _, call in view.calls)
    return {"hand": view.hand, "seat": view.seat, "trump": view.trump, "auction": calls} | {
        "dealer": view.dealer,
        "meld": {seat: " ".join(cards) or "none" for seat, cards in view.shown.items()},
        "plays": " ".join(card for _, card in view.plays),
    }


def test_advise_takes_a_typed_position_as_it_takes_the_view(pinsim, capsys):
    off_the_board = 0
    for hand in range(8):
        game = ps.Game(1, hand=hand, deck="double")
        while not game.over and len(game.view().plays) < 5 + 8 * hand:
            game.apply(ps.ask("standard", game.view()))
        if not game.over:
            advice = ps.advise(**typed_position(game.view()), deck="double", worlds=16, seed=1)
            assert (advice.view.meld, advice.view.shown) == (game.view().meld, game.view().shown)
            assert sorted(choice.move for choice in advice.choices) == sorted(game.view().legal)
            advice.show()
            assert max(map(len, capsys.readouterr().out.splitlines())) <= 100
            off_the_board += 0 in advice.view.meld.values()
    assert off_the_board


def test_meld_that_is_too_little_does_not_count():
    hand, facts = "TTK.ATTKQJJ.TTKKJ.ATTQQ", {"trump": "H", "bidder": "S", "bid": 55, "worlds": 8}
    with pytest.raises(ValueError, match="is thrown in"):
        ps.advise(hand, meld={"N": "none"}, deck="double", **facts)
    meld = {"N": "KS QS JD QS JD", "E": "KC QC", "W": "none"}
    assert ps.advise(hand, meld=meld, deck="double", **facts).view.meld["E"] == 0


def test_a_match_fits_a_narrow_terminal_and_hides_meld_off_the_board(pinsim, monkeypatch):
    rules = {"deck": "double", "target": 150}
    rows = simulated(1, **rules)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(souths_moves(rows, 1, **rules)) + "\n"))
    code, screen, _ = pinsim(
        "play", *DECK, "--seed=1", "--target=150", "--no-review", "--effort=quick"
    )
    assert (code, max(map(len, screen.splitlines())) <= 80) == (0, True)
    totals = (sum(row[f"score_{side}"] for row in rows) for side in ("ns", "ew"))
    assert screen.endswith("Final score: North-South {}, East-West {}.\n".format(*totals))
    assert re.search(r"^East +- +- +off the board", screen, re.MULTILINE)
