"""Runs on deals that fit a description."""

from itertools import count

import pytest

import pinochle_sim as ps
from tests import reference

GIVEN = "run_cards_s >= 4 and aces_n = 0"


def held(hand, text):
    return sum(text in card for card in hand)


def run_cards(hand):
    return max(len({rank + suit for rank in "ATKQJ"} & set(hand)) for suit in "SHDC")


def marriages(hand):
    return sum(min(held(hand, "K" + suit), held(hand, "Q" + suit)) for suit in "SHDC")


def best_meld(hand):
    return max(reference.meld_total(hand, suit) for suit in "SHDC")


@pytest.mark.parametrize(
    ("given", "fits"),
    [
        (GIVEN, lambda n, e, s, w: run_cards(s) >= 4 and held(n, "A") == 0),
        ("RUN_E", lambda n, e, s, w: run_cards(e) == 5),
        ("meld_w / 10 >= 10.5", lambda n, e, s, w: best_meld(w) >= 105),
        ("marriages_n = 2", lambda n, e, s, w: marriages(n) == 2),
        ("hearts_n + hearts_s >= 9", lambda n, e, s, w: held(n + s, "H") >= 9),
        ("longest_e > 5", lambda n, e, s, w: max(held(e, suit) for suit in "SHDC") > 5),
        (
            "aces_around_s | pinochle_cards_s = 3 & !pinochle_n",
            lambda n, e, s, w: (
                {"AS", "AH", "AD", "AC"} <= {*s}
                or (held(s, "QS") + held(s, "JD") == 3 and not {"QS", "JD"} <= {*n})
            ),
        ),
        (
            ["dealt_w like '%as as%'", "nines_e < 2"],
            lambda n, e, s, w: held(w, "AS") == 2 > held(e, "9"),
        ),
    ],
)
def test_each_hand_is_its_first_deal_that_fits(given, fits):
    rows = ps.simulate(12, seed=3, given=given, detail="full").hands.collect().to_dicts()
    assert [row["hand"] for row in rows] == list(range(12))
    for row in rows:
        match = next(m for m in count(step=4) if fits(*reference.deal(3, m, row["hand"])))
        assert row | {"match": match} == reference.replay(row | {"match": match}, 3)


def test_it_resumes_replays_and_compares(pinsim):
    whole = ps.simulate(700, seed=3, given=GIVEN, workers=1).hands.collect()
    ps.simulate(300, seed=3, given=GIVEN, out="a")
    assert ps.simulate(700, out="a", resume=True).hands.collect().equals(whole)
    code, out, _ = pinsim("replay", "a", "--hand", "555")
    assert (code, f"Only deals where {GIVEN}" in out, "not the stored" in out) == (0, True, False)
    assert "its --given is" in pinsim("simulate", "--out", "a", "--resume", "--given", "run_n").err
    pairs = ps.compare("standard", "standard", deals=700, seed=3, given=GIVEN, out="b").pairs
    assert pairs.collect()["a_ns_bid"].to_list() == whole["bid"].to_list()


def test_it_goes_with_fixed_cards():
    run = ps.simulate(50, seed=1, fix="S=AS AS AH AH AD AD", given="aces_s = 8", detail="full")
    assert run.hands.collect()["dealt_s"].str.count_matches("A").unique().to_list() == [8]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("aces_s + aces_n > 8", "is impossible, or too rare: 0 of 3,0"),
        ("longest_s = 10", "too rare"),
        ("bid > 300", "no column 'bid'. A deal is described by"),
        ("ace_n = 0", "Did you mean 'aces_n'"),
        ("dealer = N", "use --dealer"),
        ("aces_n", "is not true or false"),
        ("dealt_n > 3", "cannot be worked out"),
        (" ", "--given is empty"),
    ],
)
def test_a_bad_condition_is_refused_before_anything_is_written(pinsim, tmp_path, given, message):
    code, _, err = pinsim("simulate", "--given", given)
    assert (code, message in " ".join(err.split()), [*tmp_path.iterdir()]) == (2, True, [])


def test_matches_cannot_be_described():
    with pytest.raises(ValueError, match="not for matches"):
        ps.simulate(matches=10, given=GIVEN)
