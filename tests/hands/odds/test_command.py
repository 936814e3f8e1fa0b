import json
from pathlib import Path

import pytest

from pinochle_sim._hands.odds.chances import figures
from pinochle_sim._hands.odds.counting import Chance

HANDS = 69_668_534_468
HAND = "A9.AATKQ.KQ9.AJ"
ECHO = "AS 9S AH AH TH KH QH KD QD 9D AC JC"


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_the_overview(pinsim):
    code, out, _ = pinsim("odds")
    assert code == 0
    assert {
        "Pinochle at least 1 40 18.5708% 1 in 5.38",
        "Run exactly 2 1500 0.00000101% 1 in 99,101,756",
        "Run exactly 2 1500 0.00000404% 1 in 24,775,439",
        "Hearts 40.7076 30 1540 15.5527%",
    } <= set(lines(out))


def test_json_has_every_table_with_its_counts(pinsim):
    result = json.loads(pinsim("odds", "--json").out)
    assert list(result) == ["hands", "melds", "totals", "shapes", "lengths"]
    assert result["melds"]["double_run"]["named_suit"] == {
        "count": 703,
        "total": HANDS,
        "probability": 703 / HANDS,
        "one_in": HANDS / 703,
    }
    assert list(result["totals"]) == ["none", "S", "H", "D", "C", "best"]
    for spread in result["totals"].values():
        assert sum(row["exactly"]["count"] for row in spread["rows"]) == HANDS


@pytest.mark.parametrize(
    ("arguments", "trumps"),
    [
        (["--table", "totals"], ["none", "H", "best"]),
        (["--trump", "♦"], ["D"]),
        (["--table", "shapes,totals", "--trump", "Best"], ["best"]),
    ],
)
def test_the_trump_picks_the_totals(pinsim, arguments, trumps):
    assert list(json.loads(pinsim("odds", *arguments, "--json").out)["totals"]) == trumps


def test_a_hand_is_placed_among_all_hands(pinsim):
    best = json.loads(pinsim("odds", HAND, "--json").out)["rarity"]["best"]
    rows = json.loads(pinsim("odds", "--trump", "best", "--json").out)["totals"]["best"]["rows"]
    assert (best.pop("trump"), best["meld"]) == ("D", 70)
    assert best in rows


def test_a_hand_may_start_with_a_dash(pinsim):
    out = lines(pinsim("odds", "-.AATTKKQQJJ99.-.-", "--trump", "H").out)
    assert out[0] == "AH AH TH TH KH KH QH QH JH JH 9H 9H"
    # Beside the double run: two dix or one of 12 marriages, and then 4 pinochles.
    assert out[-2].startswith("Hearts exactly 1520")
    assert out[-2].endswith(f"1 in {HANDS / 13:,.0f}")
    assert out[-1].endswith(f"1 in {HANDS / 17:,.0f}")


def test_who_holds_a_card(pinsim):
    out = lines(pinsim("odds", *ECHO.lower().split(), "--cards", "jh").out)
    assert out[:2] == [ECHO, "Who else was dealt JH?"]
    assert "Partner at least one 56.1905% 1 in 1.78" in out


def test_cards_that_nobody_else_can_hold(pinsim):
    out = lines(pinsim("odds", HAND, "--cards", "AH AS AS").out)
    assert "You hold both copies of AH, so nobody else has one." in out
    assert "You hold one copy of AS, so nobody else has two." in out
    assert "Partner all (at least these) 0% never" in out
    assert "any (at least one) 33.3333% 1 in 3.00" in out


def test_it_follows_the_meld_values_in_force(pinsim):
    Path("house.toml").write_text("dix = 0\ndouble_dix = 0\nmin_bid = 200\n")
    out = lines(pinsim("odds", "--table", "melds", "--rules", "house.toml").out)
    assert out[1] == "With dix=0, double_dix=0"
    assert "Dix at least 1 0 0% never" in out
    rarity = json.loads(pinsim("odds", HAND, "--rules", "house.toml", "--json").out)["rarity"]
    assert rarity["D"]["meld"] == 60


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--table", "totals,shapes"],
        ["AATTKKQQJJ..JJ."],
        ["AATTKKQQJJ99...", "--cards", ".AATTKKQQJJ99.."],
    ],
)
def test_it_is_plain_text_within_80_columns(pinsim, arguments):
    out = pinsim("odds", *arguments).out
    assert out.isascii()
    assert 0 < max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("chance", "expected"),
    [
        (Chance(0, 7), ("0%", "never")),
        (Chance(7, 7), ("100%", "always")),
        (Chance(1, 8), ("12.5000%", "1 in 8.00")),
        (Chance(1, 10**9), ("0.000000100%", "1 in 1,000,000,000")),
        (Chance(10**9 - 1, 10**9), ("99.999999900%", "1 in 1.00")),
    ],
)
def test_no_chance_is_rounded_to_a_certainty(chance, expected):
    assert figures(chance) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["A9.AATKQ.KQ9.A"], "this one has 11"),
        (["shapes"], "Use --table shapes"),
        (["--table", "shape"], "Did you mean 'shapes'?"),
        (["--tabel", "shapes"], "no option '--tabel'"),
        (["--trump", "stars"], "none or best, not 'stars'"),
        (["--table", "shapes", "--trump", "H"], "Leave out --trump"),
        ([HAND, "--table", "melds"], "takes no hand"),
        (["--cards", "JH"], "needs your hand"),
        ([HAND, "--cards", ""], "names no card"),
        ([HAND, "--cards", "JH JH JH"], "In --cards: JH appears 3 times"),
        ([HAND, "--cards", "JH", "AD"], "put them in quotes"),
        ([HAND, "--cards", "JH", "--trump", "H"], "Leave out --trump"),
    ],
)
def test_bad_input(pinsim, arguments, message):
    code, out, err = pinsim("odds", *arguments)
    assert (code, out) == (2, "")
    assert message in err
