"""`count_melds`, against the plain reference and against `count_meld`."""

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pinochle_sim as ps
from pinochle_sim._hands import meld_column
from tests import reference, reference_double


def by_suit(hand):
    return ["".join(card[0] for card in hand if card[1] == suit) for suit in "SHDC"]


FORMS = (
    " ".join,
    "".join,
    lambda hand: ", ".join(hand).lower().replace("t", "10"),
    lambda hand: " ".join(hand).translate(str.maketrans("SHDC", "♠♡♦♧")),
    lambda hand: " ".join(card[::-1] for card in hand),
    lambda hand: ".".join(ranks or "-" for ranks in by_suit(hand)),
    lambda hand: "  ".join(
        f"{s}: {' '.join(r)}" for s, r in zip("SHDC", by_suit(hand), strict=True)
    ),
    lambda hand: " ".join(ranks or "-" for ranks in by_suit(hand)),
    lambda hand: "\n".join(hand).replace("H", " of hearts"),
)


@pytest.mark.parametrize(("rules", "deck"), [(reference, "single"), (reference_double, "double")])
def test_every_way_of_typing_gives_the_meld_of_the_reference(rules, deck, monkeypatch):
    monkeypatch.setattr(meld_column, "_AT_ONCE", 100)
    hands = [hand for number in range(90) for hand in rules.deal(1, 0, number)]
    typed = [FORMS[at % len(FORMS)](hand) for at, hand in enumerate(hands)]
    melds = [[rules.meld_total(hand, suit) for suit in "SHDC"] for hand in hands]
    trumps = pl.Series(["S", "hearts", "♦", "c"] * 90)
    assert ps.count_melds(typed, deck=deck).to_list() == [max(each) for each in melds]
    assert ps.count_melds(iter(typed), "H", deck=deck).to_list() == [each[1] for each in melds]
    found = ps.count_melds(pl.Series(typed), trumps, deck=deck)
    assert found.to_list() == [each[at % 4] for at, each in enumerate(melds)]


@given(
    st.lists(st.sampled_from([*"AKQJ9SHDC .,-:k", "10", "KH", "QH", "QS JD ", "..."]), max_size=14)
)
def test_any_text_reads_as_it_does_alone(pieces):
    def outcome(count):
        try:
            return count("".join(pieces))
        except ValueError as error:
            return str(error).removeprefix("In row 0, counting from 0: ")

    alone = outcome(lambda text: ps.count_meld(text, "H").total)
    assert outcome(lambda text: ps.count_melds([text], "H").item()) == alone


def test_blanks_house_rules_and_a_runs_own_columns():
    found = ps.count_melds(
        ["QS JD", None, float("nan"), "", "QS JD"], ["H"] * 4 + [None], rules={"pinochle": 50}
    )
    assert found.to_list() == [50, None, None, 0, None]
    assert ps.count_melds([]).to_list() == []
    rows = ps.simulate(100, seed=1, pass_cards=0, detail="full").hands.collect()
    assert ps.count_melds(rows["dealt_w"], rows["trump"]).equals(rows["meld_w"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["AS", "AS AS AS"],), "In row 1, counting from 0: AS appears 3 times"),
        ((["AATTKKQQJJ.AATTKKQ.."],), "at most 16 cards"),
        ((["AS", "8S"],), "In row 1, counting from 0: '8'"),
        (("AS KS",), "must be a list or a column of text"),
        (([1, 2],), "must be a list or a column of text"),
        ((["AS"], ["H", "S"]), "one trump for each hand, which makes 1, not 2"),
        ((["AS"], ["X"]), "'X' is not a suit"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        ps.count_melds(*arguments)


def test_double_deck_has_no_nines():
    with pytest.raises(ValueError, match="no nines"):
        ps.count_melds(["9S"], deck="double")
