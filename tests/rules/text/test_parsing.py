from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pinochle_sim as ps
from tests import reference
from tests.strategies import hands

HAND = "AS 9S AH AH TH KH QH KD QD 9D AC JC"


def read(text):
    return ps.count_meld(text, "S").cards


@pytest.mark.parametrize(
    "typed",
    [
        HAND,
        "as, 9s, ah, ah, 10h, kh, qh, kd, qd, 9d, ac, jc",
        "A♠ 9♠ A♥ A♥ 10♥ K♥ Q♥ K♦ Q♦ 9♦ A♣ J♣",
        "A♤ 9♤ A♡ A♡ 10♡ K♡ Q♡ K♢ Q♢ 9♢ A♧ J♧",
        "A♠️ 9♠️ A♥️ A❤️ 10♥️ K♥️ Q♥️ K♦️ Q♦️ 9♦️ A♣️ J♣️",
        "AS9S AHAHTHKHQH KDQD9D ACJC",
        "SA S9 HA HA HT HK HQ DK DQ D9 CA CJ",
        "A9.AATKQ.KQ9.AJ",
        "A9.AA10KQ.KQ9.AJ",
        "S: A 9  H: A A 10 K Q  D: K Q 9  C: A J",
        "♠A9 ♥A-A-10-K-Q ♦KQ9 ♣AJ",
        "Spades: A 9\r\nHearts: A A 10 K Q\r\nDiamonds: K Q 9\r\nClubs: A J\r\n",
        "A9 AATKQ KQ9 AJ",
        "A9-AATKQ-KQ9-AJ",
        "A9 \u2013 AA10KQ \u2013 KQ9 \u2013 AJ",
        "A-9 A-A-10-K-Q K-Q-9 A-J",
        *(f"{seat}:A9.AATKQ.KQ9.AJ" for seat in "NESW"),
        f"\ufeff {HAND}\n".replace(" ", "\u00a0"),
        f"{HAND}.",
        str(HAND.split()),
    ],
)
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_every_form_is_the_same_hand(typed, case):
    assert read(case(typed)) == HAND


@pytest.mark.parametrize(
    "typed", [".AK..9", "-.AK.-.9", "- AK - 9", "S: - H: AK D: - C: 9", "-AK--9", "S:.AK..9"]
)
def test_voids(typed):
    assert read(typed) == "AH KH 9C"


def test_only_bare_groups_need_a_word_about_their_order(caplog):
    read("A9.AATKQ.KQ9.AJ")
    assert not caplog.text
    read("A9 AATKQ KQ9 AJ")
    assert "spades, hearts, diamonds, clubs" in caplog.text


@pytest.mark.parametrize("typed", ["H", "h", "hearts", "Heart", "♥", "♡", "♥️", " H "])
def test_suits(typed):
    assert ps.count_meld("9H", typed).trump == "H"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("AS AS AS", "AS appears 3 times"),
        ("AAA...", "AS appears 3 times"),
        ("AS 8H", "'8' in '8H' is not a rank"),
        ("AS 1H", "'1' in '1H' is not a rank"),
        ("AS KX", "'X' in 'KX' is not a rank or suit"),
        ("AS KS Q", "The Q .* has no suit"),
        ("AS K QS", "The K .* has no suit"),
        ("K QS JD", "The K .* has no suit"),
        ("A9.TKQ.KQJ9.ATJ hearts", "dots names no suit"),
        ("H A9.TKQ.KQJ9.ATJ", "dots names no suit"),
        ("A9 TKQ KQJ9 ATJ hearts", "has no suit"),
        ("AS H", "has no rank"),
        ("A9.AATKQ.KQ9", "4 groups of ranks, not 3"),
        ("A9-AATKQ-KQ9", "4 groups of ranks, not 3"),
        ("N:A9.AATKQ.KQ9.AJ JJ99.JJ9.K99.T9 - -", "a deal of several hands"),
        ("AS " * 1000, "3,000 characters"),
        (None, "must be text"),
        (b"AS", "must be text"),
    ],
)
def test_malformed_hands_are_refused(typed, message):
    with pytest.raises(ValueError, match=message):
        read(typed)


def _by_suit(hand):
    return {suit: "".join(card[0] for card in hand if card[1] == suit) for suit in "SHDC"}


FORMS = [
    " ".join,
    "".join,
    lambda hand: ", ".join(hand).lower().replace("t", "10"),
    lambda hand: " ".join(card[::-1] for card in hand),
    lambda hand: ".".join(_by_suit(hand).values()),
    lambda hand: "-".join(_by_suit(hand).values()),
    lambda hand: "S:" + ".".join(_by_suit(hand).values()),
    lambda hand: " ".join(ranks or "-" for ranks in _by_suit(hand).values()),
    lambda hand: " ".join(f"{suit}: {' '.join(ranks)}" for suit, ranks in _by_suit(hand).items()),
]


@given(hands(1, 16), st.sampled_from(FORMS))
def test_any_hand_survives_any_form(hand, form):
    assert read(form(hand)).split() == reference.in_order(hand)


@given(st.text("ATKQJ910SHDC♠♥ .,:-x", max_size=30) | st.text(max_size=30))
def test_any_text_is_refused_or_read_to_a_hand_that_reads_the_same(text):
    with suppress(ps.PinsimError):
        hand = read(text)
        assert hand == " ".join(reference.in_order(hand.split()))
