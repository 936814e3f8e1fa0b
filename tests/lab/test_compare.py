from pathlib import Path

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import pinochle_sim as ps
from pinochle_sim._base.intervals import Z
from pinochle_sim._runs.tables.ratios import Ratio
from tests import reference

A, B = "standard:boldness=-40", "standard:play=easy"
RULES = {"throw_in": True, "all_pass": "pass_out", "min_bid": 300}


def both_ways(**size):
    return [ps.simulate(ns=ns, ew=ew, seed=1, rules=RULES, **size) for ns, ew in ((A, B), (B, A))]


def lead(run):
    return run.hands.select(pl.col("score_ns") - pl.col("score_ew")).collect().to_series()


def test_the_margin_is_that_of_two_simulations():
    first, second = both_ways(hands=70_001)
    pairs = (lead(first) - lead(second)) / 2
    result = ps.compare(A, B, deals=70_001, seed=1, rules=RULES, out="c")
    reach = Z * pairs.std() / len(pairs) ** 0.5
    assert (result.deals, result.margin) == (70_001, pytest.approx(pairs.mean()))
    assert result.ci_high - result.margin == pytest.approx(reach, rel=1e-4)
    assert result.margin - result.ci_low == pytest.approx(reach, rel=1e-4)
    assert result.verdict == f"{A} is better."

    stored = result.pairs.collect()
    assert stored["margin"].to_list() == pairs.to_list()
    for seating, run in (("a_ns", first), ("a_ew", second)):
        for column in ("bidder", "bid", "trump", "made", "score_ns", "score_ew"):
            assert stored[f"{seating}_{column}"].equals(run.hands.collect()[column])


@pytest.mark.parametrize(
    ("ours", "theirs"), [({"deals": 3000}, "hands"), ({"matches": 300}, "matches")]
)
def test_the_breakdown_is_that_of_two_simulations(ours, theirs):
    runs = both_ways(**{theirs: next(iter(ours.values()))})
    breakdown = ps.compare(A, B, seed=1, rules=RULES, **ours).breakdown
    totals = {(measure, of): total for measure, of, total, *_ in breakdown.rows()}
    expected = dict.fromkeys(totals, 0)
    for run, bots in zip(runs, ("AB", "BA"), strict=True):
        for row in run.hands.collect().to_dicts():
            for bot, side in zip(bots, ("ns", "ew"), strict=True):
                score, bids = row[f"score_{side}"], (row["bidder"] or "-").lower() in side
                is_set = bids and not row["made"]
                counters = 0 if is_set else row[f"counters_{side}"] or 0
                found = {"score": score, "bidding" if bids else "defending": score}
                found |= {"penalties": score} if is_set else {"meld": score - counters}
                found |= {"counters": counters}
                for measure, points in found.items():
                    expected[measure, bot] += points
                    expected[measure, "lead"] += points if bot == "A" else -points
                if row["bidder"]:
                    expected["per_contract" if bids else "per_defence", bot] += score
                expected["contracts", bot] += bids
                expected["sets", bot] += is_set
                expected["bid", bot] += row["bid"] if bids else 0
    assert totals == expected


def test_the_win_rate_is_that_of_two_simulations():
    first, second = (run.matches.collect() for run in both_ways(matches=5000))
    wins = ((first["winner"] == "NS").cast(int) + (second["winner"] == "EW").cast(int)) / 2
    result = ps.compare(A, B, matches=5000, seed=1, rules=RULES)
    assert (result.matches, result.win_rate) == (5000, pytest.approx(wins.mean()))
    assert result.ci_high - result.ci_low == pytest.approx(2 * Z * wins.std() / 5000**0.5, rel=0.05)
    assert result.deals == np.maximum(first["hands"], second["hands"]).sum()


def test_a_match_with_no_winner_counts_half():
    result = ps.compare("random", "random:play=easy", matches=3, seed=1, min_bid=500, out="c")
    assert result.pairs.collect()["a_ns_winner"].is_null().all()
    assert result.win_rate == 0.5


def test_winning_every_match_is_not_certainty():
    result = ps.compare("standard", "random", matches=10, seed=1)
    assert result.win_rate == result.ci_high == 1
    assert 0.6 < result.ci_low < 0.8


@pytest.mark.parametrize("bot", ["random", "easy", "standard", "easy:partner=random"])
def test_a_bot_against_itself_is_exactly_even(bot):
    result = ps.compare(bot, bot, deals=3000)
    assert (result.margin, result.ci_low, result.ci_high) == (0, 0, 0)
    assert result.verdict.startswith("No difference")
    result = ps.compare(bot, bot, matches=20)
    assert (result.win_rate, result.ci_low, result.ci_high) == (0.5, 0.5, 0.5)


def test_facts_are_those_of_the_cards_as_dealt():
    result = ps.compare(A, B, deals=500, seed=1, by="meld,position,aces,length,run_cards", out="c")
    pairs = result.pairs.collect()
    for pair in pairs.to_dicts():
        dealt = reference.deal(1, 0, pair["deal"])
        in_turn = [dealt[(pair["deal"] + turn) % 4] for turn in (1, 2, 3, 4)]
        melds = [max(reference.meld_total(hand, suit) for suit in "SHDC") for hand in in_turn]
        suits = [[c[0] for c in hand if c[1] == suit] for hand in dealt for suit in "SHDC"]
        assert (pair["meld"], pair["position"]) == (max(melds), melds.index(max(melds)) + 1)
        assert pair["aces"] == max("".join(hand).count("A") for hand in dealt)
        assert pair["length"] == max(map(len, suits))
        assert pair["run_cards"] == max(len(set(ranks) - {"9"}) for ranks in suits)

    assert result.by.group_by("by").agg(pl.sum("deals"))["deals"].to_list() == [500] * 5
    for by, level, low, high in [("meld", "80 to 119", 80, 119), ("position", "4", 4, 4)]:
        within = pairs.filter(pl.col(by).is_between(low, high))["margin"]
        row = result.by.filter(by=by, level=level).row(0, named=True)
        assert (row["deals"], row["margin"]) == (len(within), pytest.approx(within.mean()))


def test_a_stored_comparison_opens_whole():
    result = ps.compare(A, B, deals=100_000, seed=1, top=7, by="aces", out="c")
    loaded = ps.load_comparison("c")
    assert (loaded.margin, loaded.ci_low, loaded.out) == (result.margin, result.ci_low, Path("c"))
    assert_frame_equal(loaded.by, result.by)
    widest = loaded.pairs.sort(-pl.col("margin").abs(), "deal").head(7).collect()
    assert loaded.top.to_dicts() == widest.to_dicts()
    with pytest.raises(ValueError, match=r"holds a comparison.*load_comparison"):
        ps.load_run("c")


def test_precision_stops_at_the_same_place_with_any_workers(monkeypatch):
    monkeypatch.setattr("pinochle_sim._base.counts.usable_cores", lambda: 3)
    one, two = (ps.compare(A, "standard", precision=1.5, seed=1, workers=n) for n in (1, 3))
    assert one._manifest.chunks_done > 1
    assert one._manifest == two._manifest
    assert one.finished
    assert 1.2 < one.ci_high - one.ci_low <= 1.5


def test_precision_with_matches_is_in_percentage_points_and_may_run_out(caplog):
    result = ps.compare(A, "standard", matches="1M", precision=1, seed=1)
    assert 0.006 < result.ci_high - result.ci_low <= 0.01
    assert not caplog.text
    assert ps.compare(A, "standard", deals=1000, precision=1, seed=1).deals == 1000
    assert "1,000 deals are too few" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"precision": 0}, "above 0"),
        ({"precision": float("nan")}, "above 0"),
        ({"precision": 1e-300}, "more than the limit"),
        ({"by": "mled"}, "Did you mean 'meld'"),
        ({"by": "meld", "matches": 5}, "only a comparison by deals"),
        ({"deals": 1, "matches": 1}, "not both"),
        ({"top": -1}, "top must be from 0"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        ps.compare(A, B, **arguments)


def covers(margins, samples, size):
    """Whether an interval from each sample of these margins holds the mean of them all."""
    leads = np.random.default_rng(1).choice((2 * margins).astype(np.int64), (samples, size))
    truth = margins.mean()
    estimates = [Ratio.of(sample, np.full_like(sample, 2)).mean() for sample in leads]
    return np.array([low <= truth <= high for _, low, high in estimates])


@pytest.mark.parametrize(
    ("a", "size"),
    [
        ("easy", 100),
        ("easy", 1000),
        ("standard:send_pinochle=never", 1000),
        ("standard:aces_first=no", 1000),
        ("standard:boldness=10", 300),
    ],
)
@pytest.mark.slow
def test_intervals_cover_95_percent_in_spite_of_the_big_melds(a, size):
    pairs = ps.compare(a, "standard", deals=300_000, seed=7, out="c").pairs
    margins = pairs.select("margin").collect().to_series().to_numpy()
    assert np.abs(margins).max() > 600
    # Three standard errors either side, at this many samples.
    assert 0.935 < covers(margins, 2000, size).mean() < 0.965


@pytest.mark.slow
def test_stopping_on_precision_keeps_the_coverage(monkeypatch):
    monkeypatch.setattr("pinochle_sim._lab.paired_play._HANDS_IN_CHUNK", 1024)
    a = "standard:send_pinochle=never"
    truth = ps.compare(a, "standard", deals=500_000, seed=10**6).margin
    results = [ps.compare(a, "standard", precision=6, seed=seed, workers=1) for seed in range(300)]
    assert len({result.deals for result in results}) > 2
    assert 0.91 < np.mean([result.ci_low <= truth <= result.ci_high for result in results]) < 0.99
