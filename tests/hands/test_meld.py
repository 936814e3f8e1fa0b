import json

import pytest


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_the_breakdown(pinsim):
    code, out, _ = pinsim("meld", "ATKQJ.Q9.QJ.QT9", "--trump", "spades")
    assert code == 0
    assert lines(out) == [
        "AS TS KS QS JS QH 9H QD JD TC QC 9C",
        "Trump: spades",
        "",
        "Class Meld Cards Points",
        "A Run AS TS KS QS JS 150",
        "B Queens around QS QH QD QC 60",
        "C Pinochle QS JD 40",
        "",
        "Total: 250",
        "Shown: AS TS KS QS JS QH QD JD QC",
    ]


def test_the_preview(pinsim):
    assert lines(pinsim("meld", "A9.AATKQ.KQ9.AJ").out)[-4:] == [
        "Spades 50 marriage 20, marriage 20, dix 10",
        "Hearts 60 royal marriage 40, marriage 20",
        "Diamonds 70 royal marriage 40, marriage 20, dix 10",
        "Clubs 40 marriage 20, marriage 20",
    ]


def test_json_gives_the_best_suit_and_all_four(pinsim):
    result = json.loads(pinsim("meld", "A9.AATKQ.KQ9.AJ", "--json").out)
    assert result["cards"] == "AS 9S AH AH TH KH QH KD QD 9D AC JC"
    assert (result["trump"], result["total"]) == ("D", 70)
    assert [suit["total"] for suit in result["suits"].values()] == [50, 60, 70, 40]


@pytest.mark.parametrize(
    "words",
    [["-.AATTKKQQJJ99.-.-"], ["-", "AATTKKQQJJ99", "-", "-"], [f"{r}h" for r in "AATTKKQQJJ99"]],
)
def test_a_hand_may_start_with_a_dash_or_come_unquoted(pinsim, words):
    assert json.loads(pinsim("meld", *words, "--trump", "♥", "--json").out)["total"] == 1520


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["A9.AATKQ.KQ9.A"], "this one has 11"),
        (["A9.AAAKQ.KQ9.AJ"], "AH appears 3 times"),
        (["A8.AATKQ.KQ9.AJ"], "'8' in 'A8'"),
        (["A9.AATKQ.KQ9.AJ", "--trump", "stars"], "'stars' is not a suit"),
        (["AS 9S AH AH KH QH KD QD 9D AC JC", "-t", "H"], "no option '-t'"),
        (["A9.AATKQ.KQ9.AJ", "--trmp", "H"], "no option '--trmp'"),
    ],
)
def test_bad_input(pinsim, arguments, message):
    code, out, err = pinsim("meld", *arguments)
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("hand", ["-AATKQJ-KQ9-AJ9", "--aa10kqj-akqj99"])
def test_a_hand_that_starts_with_a_dash_is_no_option(pinsim, hand):
    code, out, _ = pinsim("meld", hand, "--trump", "S")
    assert (code, "Total: 40" in out) == (0, True)
