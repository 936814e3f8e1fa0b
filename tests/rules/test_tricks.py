import pytest
from hypothesis import given
from hypothesis import strategies as st

import pinochle_sim as ps
from pinochle_sim._rules.cards import suits_of
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.notation import FACE_NAMES, SUIT_LETTERS, card_names
from pinochle_sim._rules.tricks import ruled_out
from tests import reference
from tests.strategies import hands, packs, suits
from tests.tables import face

duties = st.sampled_from(["always", "trump", "never"])


@pytest.mark.parametrize(
    ("trick", "hand", "legal"),
    [
        ("JS KS", "AS QS 9S", "AS"),
        ("TS JS", "AS 9S", "AS"),
        ("AS", "AS 9S", "AS 9S"),
        ("KS 9H", "AS JS AH", "AS JS"),
        ("KS QH", "TH JH AC", "TH"),
        ("KS QH", "JH 9H AC", "JH 9H"),
        ("AS 9S", "9H AC", "9H"),
        ("", "9C 9C AH", "AH 9C"),
    ],
)
def test_worked_cases(trick, hand, legal):
    assert ps.legal_cards(hand, trick=trick, trump="H") == legal.split()
    assert set(reference.legal(hand.split(), trick.split(), "H")) == set(legal.split())


@pytest.mark.parametrize(
    ("trick", "winner"), [("AS 9H 9H TS", 1), ("AS AS", 0), ("9C AD AS JC", 3), ("KD", 0)]
)
def test_winner(trick, winner):
    assert ps.trick_winner(trick, trump="H") == winner


@given(packs, st.integers(0, 3), st.integers(1, 12), suits, duties)
def test_legal_cards_agree_with_the_reference(pack, played, held, trump, duty):
    trick, hand = pack[:played], pack[-held:]
    expected = set(reference.legal(hand, trick, trump, reference.Rules(must_beat=duty)))
    found = ps.legal_cards(hand, trick, trump, rules={"must_beat": duty})
    assert found == reference.in_order(expected)


@given(hands(1, 4), suits)
def test_winner_agrees_with_the_reference(trick, trump):
    assert ps.trick_winner(trick, trump) == reference.winner(trick, trump)


@given(hands(2, 4), suits, duties)
def test_a_play_rules_out_just_the_faces_that_would_have_forbidden_it(cards, trump, duty):
    rules, in_force = reference.Rules(must_beat=duty), Options(must_beat=duty).rules()
    *trick, card = cards
    winning = face(trick[reference.winner(trick, trump)])
    found = ruled_out(face(card), suits_of(face(trick[0])), winning, SUIT_LETTERS[trump], in_force)
    others = FACE_NAMES.values()
    assert list(card_names(found)) == [
        other for other in others if card not in reference.legal([card, other], trick, trump, rules)
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ps.legal_cards("", "AS", trump="H"), "1 to 12 cards, but this one has 0"),
        (
            lambda: ps.legal_cards("9C", "AS KS QS JS", trump="H"),
            "at most 3 cards, but this one has 4",
        ),
        (lambda: ps.legal_cards("AS", "AS AS", trump="H"), "AS appears 3 times"),
        (lambda: ps.trick_winner("", "H"), "1 to 4 cards, but this one has 0"),
        (lambda: ps.trick_winner("AS", "X"), "'X' is not a suit"),
        (lambda: ps.trick_winner("AS", None), "None is not a suit"),
    ],
)
def test_impossible_positions_are_refused(call, message):
    with pytest.raises(ps.PinsimError, match=message) as caught:
        call()
    assert isinstance(caught.value, ValueError)
