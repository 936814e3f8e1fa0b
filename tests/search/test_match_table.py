"""The chance of winning a match, and playing for it."""

import numpy as np
import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._learning.train.fit_match_table import fit_match_table
from pinochle_sim._rules.options import USUAL, Options
from pinochle_sim._search.match_table import MatchTable, chance_to_win


@pytest.mark.parametrize("options", USUAL.values())
def test_the_sides_chances_add_up_and_a_lead_helps(options):
    odds, rules = read_bot("learned", options).match_table, options.rules()
    needs = [round(options.target * share) for share in (0.05, 0.25, 0.5, 0.75, 1, 1.5, 3, 10**4)]
    chances = np.array([[chance_to_win(odds, a, b, rules) for b in needs] for a in needs])
    assert chances + chances.T == pytest.approx(1)
    assert (np.diff(chances) > -0.002).all()
    assert 0.8 < chances[1, 4] < 0.99


@pytest.mark.slow
def test_a_fitted_table_comes_true_in_whole_matches():
    options = Options()
    seated = [read_bot("club", options).player()] * 4
    odds = MatchTable.new(log_odds=fit_match_table(seated, options, 60_000, seed=1))
    run = ps.simulate(matches=30_000, seed=2, ns="club", ew="club")
    after_four = (
        run.hands.filter(pl.col("hand") < 4)
        .group_by("match")
        .agg(-pl.col("score_ns", "score_ew").sum() + 1500)
        .join(run.matches.filter(pl.col("hands") > 4).select("match", "winner"), on="match")
        .collect()
    )
    needs, won = after_four.select("score_ns", "score_ew").rows(), after_four["winner"] == "NS"
    chances = np.array([chance_to_win(odds, *each, options.rules()) for each in needs])
    for band in range(5):
        inside = (chances * 5).astype(int) == band
        assert won.filter(inside).mean() == pytest.approx(chances[inside].mean(), abs=0.025)


def share_that_bid(score, calls):
    games = [ps.Game(1, hand=4 * hand, score=score) for hand in range(150)]
    for game in games:
        for call in calls:
            game.apply(call)
    return np.mean([ps.ask("learned", game.view()) != "P" for game in games])


def test_learned_bids_for_the_match():
    """East holds 350, which would win it the match. Or else South has only to avoid a set."""
    assert (
        share_that_bid((1100, 1300), [250, 320, 330, 340, 350])
        > share_that_bid((1450, 300), [250, 320, 330, 340, 350]) + 0.15
    )
