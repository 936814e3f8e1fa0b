"""The numbers on a page are the stored ones, and its sentences claim no more than they bear."""

import re
from collections import Counter
from math import comb
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._base.intervals import Estimate, apart, direction
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.document.rate_charts import make_rate
from pinochle_sim._runs.tables.summaries import per_hand
from tests.runs.report.folders import amend, charts, findings


def said(folder):
    return " ".join(findings(folder))


def test_a_runs_charts_are_its_tables_with_thin_groups_pooled(run):
    stored, found = ps.load_run(run), charts(run)
    made = stored.set_rates.with_columns(
        count=pl.col("contracts") - pl.col("sets"),
        set_rate=1 - pl.col("set_rate"),
        ci_low=1 - pl.col("ci_high"),
        ci_high=1 - pl.col("ci_low"),
    )
    tables = {
        "make-rate": stored.bid_success.rename({"bid": "level", "made": "count"}),
        "make-rate-by-trump-length": made.filter(by="trump_length"),
        "make-rate-by-aces": made.filter(by="aces"),
    }
    for name, table in tables.items():
        points = found[name].points
        assert len(points) < table.height
        assert sum(point.counts["Contracts"] for point in points) == 20_000
        for point in points:
            ends = [int(end) for end in point.level.split(" to ")]
            rows = table.filter(pl.col("level").cast(int).is_between(ends[0], ends[-1]))
            assert point.counts == {
                "Count": rows["count"].sum(),
                "Contracts": rows["contracts"].sum(),
            }
            assert point.counts["Contracts"] >= 40 or not point.drawn
            assert rows.height > 1 or point.estimate == pytest.approx(
                rows.drop("count").row(0)[-3:]
            )


def test_hundreds_of_bids_are_banded_and_none_is_lost():
    bids = range(250, 3001, 10)
    tallies = Counter({f"contracts/bid/{bid}": 7 for bid in bids} | {"sets/bid/290": 3})
    points = make_rate(tallies, Options()).points
    assert len(points) <= 31
    assert sum(point.counts["Contracts"] for point in points) == 7 * len(bids)
    assert (points[0].level, points[0].x, points[0].estimate.value) == ("250 to 290", 270, 32 / 35)


def test_meld_is_counted_in_all_four_hands_and_held_to_the_odds():
    hands = ps.simulate(3000, seed=2, detail="full", out="run").hands.collect()
    dealt = [hand for seat in "nesw" for hand in hands[f"dealt_{seat}"]]
    points = {point.level: point for point in charts("run")["meld-dealt"].points}
    assert not {"Run", "Marriage", "Dix"} & points.keys()
    assert points["Pinochle"].counts["Count"] == sum("QS" in h and "JD" in h for h in dealt)
    assert points["Pinochle"].counts["Seats"] == len(dealt)
    assert points["Double pinochle"].exact == pytest.approx(comb(44, 8) / comb(48, 12))
    assert "of the 10 melds" in said("run")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"fix": "S=AS AH AD AC"}, "were fixed"),
        ({"rules": {"all_pass": "pass_out"}, "min_bid": 350}, "passed out"),
    ],
)
def test_picked_deals_are_not_held_to_the_odds(options, why):
    ps.simulate(1000, seed=1, out="run", **options)
    chart = charts("run")["meld-dealt"]
    assert {point.exact for point in chart.points} == {None}
    assert why in chart.note
    assert "exact" not in said("run")


def test_a_lead_is_claimed_only_when_it_is_clear(run):
    ps.simulate(matches=50, ns="easy", seed=1, out="uneven")
    assert "any lead is the luck of the cards" in said(run)
    assert "standard (EW) outscored easy (NS)" in said("uneven")
    assert "of 50 matches" in said("uneven")


def test_luck_is_not_a_finding():
    tallies = ps.simulate(200_000, seed=1, detail="summary", out="same")._manifest.tallies
    assert per_hand(tallies, "margin").high < 0
    assert "outscored" not in said("same")
    assert "sides play alike" in said("same")


def test_the_more_is_looked_at_the_clearer_a_difference_must_be():
    lead, other = Estimate(-2.2, -4.2, -0.2), Estimate(2.2, 0.2, 4.2)
    assert (direction(lead, looks=1), direction(lead, looks=4)) == (-1, 0)
    assert (apart(lead, other, looks=1), apart(lead, other, looks=4)) == (True, False)


def test_set_rates_come_with_the_remark_that_better_hands_bid_higher(run):
    ps.simulate(5000, seed=1, bidder="S", bid=300, out="forced")
    contrasts = said(run).count("Contracts were made more often with")
    assert said(run).count("better hands are bid higher") == contrasts > 0
    assert "usually bid higher" in charts(run)["make-rate-by-trump-length"].note
    assert "bid higher" not in said("forced") + charts("forced")["make-rate-by-aces"].note


def test_a_contrast_is_claimed_only_when_it_is_clear(run):
    ps.simulate(200, seed=1, out="small")
    assert "aces than with 0 aces" in said(run)
    assert "cannot tell whether contracts are made more often" in said("small")


def test_a_run_of_one_hand(report):
    ps.simulate(1, seed=1, out="run")
    first, second = report("run")["findings"]
    assert "of 1 contract " in first
    assert second.startswith("The two sides play alike")


def test_a_run_with_no_contract(report):
    Path("shy.py").write_text("def call(view):\n    return 'P'\n")
    ps.simulate(5, ns="shy.py", ew="shy.py", rules={"all_pass": "pass_out"}, out="run")
    made = report("run", "--charts", "charts")
    assert made["findings"] == ["Every hand was passed out, so there is no contract to chart."]
    assert made["charts"] == []


def test_an_unfinished_run_says_so(report):
    ps.simulate(matches=100, seed=1, out="run")
    amend("run", finished=False, count=900, chunk_size=100)
    made = report("run")
    html = Path(made["out"]).read_text(encoding="utf-8")
    assert "Unfinished: this covers the first 100 of 900 matches." in html
    assert "<h1>100 matches" in html
    assert not made["finished"]
    assert "--matches 100 " in made["command"]


def test_a_comparisons_charts_are_its_figures():
    result = ps.compare("standard", "easy", deals=500, by="aces", seed=1, out="duel")
    found = charts("duel")
    assert list(found) == ["lead", "contracts", "lead-by-aces"]
    assert found["lead"].points[0].estimate == (result.margin, result.ci_low, result.ci_high)
    rows = [("aces", p.level, p.counts["Deals"], *p.estimate) for p in found["lead-by-aces"].points]
    assert rows == result.by.rows()
    assert said("duel").startswith("standard is better.")


@pytest.mark.parametrize("size", [{"deals": 1}, {"matches": 20}])
def test_a_bot_against_itself(report, size):
    ps.compare("standard", "standard", seed=1, out="duel", **size)
    assert report("duel")["findings"][0].startswith("No difference: they are the same bot.")


@pytest.mark.parametrize(
    ("axes", "axis", "drawn"),
    [
        ("boldness=20", "boldness", 1),
        ("feed=king,ten", "feed", 2),
        ("boldness=-50:50:2", "boldness", 51),
        ("feed=king,ten boldness=-20:20:20", "boldness", 6),
        ("feed=king,ten side_ace=0,10,20 boldness=0:30", "boldness", 20),
    ],
)
def test_a_sweep_shows_every_row_and_draws_the_best(pinsim, report, axes, axis, drawn):
    pinsim("sweep", *axes.split(), "--deals", "100", "--seed", "1", "--out", "sweep")
    stored, chart = pl.read_parquet("sweep/sweep.parquet"), charts("sweep")["margin"]
    assert [p.estimate for p in chart.points] == stored.select(pl.col("^margin.*$")).rows()
    assert (chart.by, sum(point.drawn for point in chart.points)) == (axis, drawn)
    assert max(chart.points, key=lambda point: point.estimate.value).drawn
    ahead = (stored["margin_low"] > 0).sum()
    assert f"clearly ahead in {ahead} " in report("sweep")["findings"][1]


def test_a_sweep_of_rules_has_no_lead_to_chart(pinsim):
    pinsim("sweep", "pass_cards=0,4", "--matches", "50", "--seed", "1", "--out", "sweep")
    assert list(charts("sweep")) == [
        *("set-rate", "mean-bid", "match-hands"),
        *("stuck-rate", "side-meld", "side-counters", "run-rate"),
    ]
    assert said("sweep").startswith("When pass_cards goes from 0 to 4, the set rate falls.")
    assert "may be one bot's habit" in said("sweep")


def test_reliability_before_and_after(calibration):
    stored, found = pl.read_parquet(calibration / "reliability.parquet"), charts(calibration)
    points = found["reliability"].points
    assert {point.series for point in points} == {"Before", "Refitted formula", "Model"}
    assert [(p.x, *p.estimate) for p in points] == stored[:, "chance":].rows()
    gaps = [point.estimate.value for point in found["reliability-gaps"].points]
    assert gaps == pytest.approx((stored["make_rate"] - stored["chance"]).to_list())
    brier = pl.read_parquet(calibration / "scores.parquet").filter(of="all", measure="brier")
    (low, _, _), (_, _, high) = brier["ci_low"], brier["ci_high"]
    assert ("Brier score is better than before" in said(calibration)) == (high < low)
    assert "A formula gives no chances" in said(calibration)


@pytest.mark.parametrize(
    "command",
    [
        "simulate --hands 50 --fix A9.AATKQ.KQ9.AJ --bid 330 --trump H",
        "compare standard easy --deals 1",
        "compare standard easy --matches 1",
        "compare easy easy --deals 5 --min-bid 500 --rules table.toml",
        "sweep boldness=-40:40:40 --against easy --deals 1",
        "sweep min_bid=250,490,500 --bot easy --deals 5 --rules table.toml",
    ],
)
def test_too_little_to_measure_is_never_shown_as_a_number(pinsim, report, command):
    Path("table.toml").write_text("all_pass = pass_out")
    pinsim(*command.split(), "--seed", "1", "--out", "run")
    html = Path(report("run")["out"]).read_text(encoding="utf-8")
    assert "<svg" in html
    assert not re.findall(r"(?i)\b(?:nan|inf|infinity|undefined|null)\b", html)
