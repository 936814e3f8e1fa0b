"""Programs written against a release keep working, so the surface changes only on purpose."""

import doctest

import pinochle_sim as ps
from pinochle_sim._rules import queries


def test_the_public_names():
    assert {name for name in dir(ps) if getattr(ps, name)} == {
        "PinsimError",
        "Run",
        "Comparison",
        "Game",
        "SeatView",
        "BidAdvice",
        "Advice",
        "advise",
        "Calibration",
        "calibrate",
        "suggest_bid",
        "ask",
        "compare",
        "load_comparison",
        "__version__",
        "count_meld",
        "legal_cards",
        "load_run",
        "simulate",
        "trick_winner",
    }


def test_the_examples_in_docstrings():
    failed, attempted = doctest.testmod(queries)
    assert (failed, attempted) == (0, 3)
