"""The hands of a match are not independent, and a run's intervals allow for that."""

from pathlib import Path

import pytest

import pinochle_sim as ps
from pinochle_sim._runs.tables import summaries

# Once behind, it bids whatever it holds, so that one set leads to more in that match.
DESPERATE = """
from pinochle_sim.compiled import LANES, decision, lowest_bid

@decision
def call(view, answers):
    for lane in range(LANES):
        if view.score[view.seat[lane] % 2, lane] < 0 and view.bid[lane] < 700:
            answers.choice[lane] = max(700, lowest_bid(view.bid[lane], view.rules))
"""
RULES = {"opening_bid": "any"}
FIGURES = {
    "set rate": summaries.set_rate,
    "mean bid": summaries.mean_bid,
    "margin": lambda tallies: summaries.per_hand(tallies, "margin"),
}


@pytest.mark.parametrize("bot", ["standard", "desperate.py"])
@pytest.mark.slow
def test_they_hold_the_truth_nineteen_times_in_twenty(bot):
    Path("desperate.py").write_text(DESPERATE)

    def tallies(matches, seed):
        run = ps.simulate(matches=matches, seed=seed, ns=bot, rules=RULES, detail="summary")
        return run._manifest.tallies

    truth, runs = tallies(50_000, 0), [tallies(200, seed) for seed in range(1, 151)]
    for name, figure in FIGURES.items():
        true = figure(truth).value
        held = sum(figure(run).low <= true <= figure(run).high for run in runs)
        assert held >= 0.9 * len(runs), name


def test_stats_gives_the_intervals_of_the_tables():
    Path("desperate.py").write_text(DESPERATE)
    run = ps.simulate(matches=500, seed=1, ns="desperate.py", rules=RULES)
    expected = run.set_rates.filter(by="all").select("ci_low", "ci_high").row(0)
    for where in (None, "bid > 0"):  # From the tallies, and from the rows.
        (row,) = ps.stats(run, where=where, show="set").to_dict()["rows"]
        assert (row["set_ci_low"], row["set_ci_high"]) == pytest.approx(expected)
