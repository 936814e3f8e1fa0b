import pytest

from pinochle_sim._rules.auction import PASS, is_legal_call
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import (
    NO_WINNER,
    UNDECIDED,
    bidding_score,
    match_outcome,
    side_total,
)
from pinochle_sim._rules.seats import EW, NS

RULES = Options().rules()


@pytest.mark.parametrize(
    ("bid", "meld", "counters", "tricks", "score"),
    [(300, 190, 110, 5, 300), (300, 190, 100, 5, -300), (250, 300, 0, 0, -250)],
)
def test_the_bidders_score(bid, meld, counters, tricks, score):
    assert bidding_score(bid, side_total(meld, counters, tricks, RULES)) == score


def test_any_trick_saves_the_defenders_meld():
    assert side_total(meld=100, counters=0, tricks=0, rules=RULES) == 0
    assert side_total(meld=100, counters=0, tricks=1, rules=RULES) == 100


@pytest.mark.parametrize(
    ("ns", "ew", "bidders", "hands", "outcome"),
    [
        (1510, 1600, NS, 6, NS),
        (1600, 1510, EW, 6, EW),
        (1490, 1500, NS, 6, EW),
        (1490, 1490, NS, 999, UNDECIDED),
        (-9000, -9000, NS, 1000, NO_WINNER),
        (1500, -9000, EW, 1000, NS),
    ],
)
def test_how_a_match_ends(ns, ew, bidders, hands, outcome):
    assert match_outcome(ns, ew, bidders, True, hands, RULES) == outcome


@pytest.mark.parametrize(
    ("high_bid", "legal"),
    [(0, [250]), (250, range(260, 3001, 10)), (2990, [3000]), (3000, [])],
)
def test_legal_calls(high_bid, legal):
    calls = [call for call in range(-20, 3100) if is_legal_call(call, high_bid, RULES)]
    assert calls == [PASS, *legal]
