"""Matches that start at a given score, and what a report says of matches."""

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._present.document import charts_in
from pinochle_sim._runs.report.report import page_of
from pinochle_sim._runs.result import open_run


@pytest.mark.parametrize(
    ("rules", "typed", "score"),
    [
        ({}, "900,1200", (900, 1200)),
        ({"deck": "double"}, (-50, 400), (-50, 400)),
        ({"small_scale": True}, "90 to 120", (900, 1200)),
    ],
)
def test_every_match_starts_there_and_ends_at_the_target(rules, typed, score):
    ps.simulate(matches=150, seed=1, score=typed, rules=rules, out="a")
    run = ps.simulate(matches=300, out="a", resume=True)
    hands, matches = run.hands.collect(), run.matches.collect()
    assert {*hands.filter(hand=0).select("match_score_ns", "match_score_ew").rows()} == {score}
    won = hands.group_by("match", maintain_order=True).agg(pl.sum("score_ns", "score_ew"))
    assert (matches["score_ns"] == won["score_ns"] + score[0]).all()
    assert (matches["score_ew"] == won["score_ew"] + score[1]).all()
    assert run.to_dict()["wins_ns"] < run.to_dict()["wins_ew"]
    assert ps.verify("a").ok
    assert ps.replay("a", match=7, save="game.txt").as_stored
    assert ps.replay("game.txt").to_dict()["hands"][0]["match_score_ew"] == score[1]


def test_a_comparison_gives_each_bot_both_scores(pinsim):
    found = ps.compare("standard", "standard", matches=400, seed=1, score="900,1200", out="a")
    wins = ps.simulate(matches=400, seed=1, score="900,1200").to_dict()
    said = " ".join(pinsim("compare", "standard", "standard", "--out", "a", "--resume").out.split())
    assert found.win_rate == 0.5
    assert f"900, as NS {wins['wins_ns']} " in said
    assert f"1200, as EW {wins['wins_ew']} " in said
    assert ps.verify("a").ok


def test_a_sweep_says_how_to_bid_from_behind():
    table = ps.sweep("boldness=0,30", matches=300, seed=1, score="900,1200").table
    alone = ps.simulate(matches=300, seed=1, score="900,1200", ns="standard:boldness=30")
    assert table["ns_wins"][1] == alone.to_dict()["wins_ns"] / 300


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate --score 900,1200", "Add a number of --matches"),
        ("compare standard easy --score 900,1200", "Add a number of --matches"),
        ("simulate --matches 5 --score 1500,0", "already won"),
        ("sweep target=1000,1500 --matches 5 --score 900,1200", "a match to 1000 is already won"),
        ("simulate --matches 5 --score 900", "NS's and then EW's"),
    ],
)
def test_a_bad_score_is_refused(pinsim, command, message):
    code, _, err = pinsim(*command.split())
    assert (code, message in " ".join(err.split())) == (2, True)


@pytest.mark.parametrize("deck", ["single", "double"])
def test_a_report_charts_the_matches(deck):
    run = ps.simulate(matches=500, seed=1, deck=deck)
    matches, width = run.matches.collect(), 250 if deck == "single" else 85
    charts = {chart.name: chart.points for chart in charts_in(page_of(open_run(run)))}
    lengths = {point.level: point.counts["Count"] for point in charts["match-length"]}
    assert (lengths["6"], sum(lengths.values())) == (matches.filter(hands=6).height, 500)
    gaps = (matches["score_ns"] - matches["score_ew"]).abs()
    assert charts["final-gap"][0].counts["Count"] == (gaps < width).sum()
    lead = pl.col("match_score_ns") - pl.col("match_score_ew")
    ahead = (
        run.hands.filter(lead.is_between(width, 2 * width - 1)).collect().join(matches, on="match")
    )
    (point,) = [each for each in charts["win-by-lead"] if each.level.startswith(f"{width} to")]
    assert point.counts == {"Count": ahead.filter(winner="NS").height, "Hands": ahead.height}


def test_a_summary_of_matches_has_no_leads_to_chart():
    run = ps.simulate(matches=100, seed=1, detail="summary")
    names = {chart.name for chart in charts_in(page_of(open_run(run)))}
    assert names & {"match-length", "win-by-lead"} == {"match-length"}
