"""The rules of double deck, in their worked examples and against the plain game."""

import random
from collections import Counter

import pytest

import pinochle_sim as ps
from pinochle_sim._rules.scoring import bidding_score, is_thrown_in, match_outcome, side_total
from pinochle_sim._rules.seats import EW, NS
from pinochle_sim._rules.text.house import read_options
from tests import reference_double as reference

RULES = read_options(deck="double").rules()
HAND = "ATKQ.AATTKQJ.KQJJ.ATKQJ"


@pytest.mark.parametrize(
    ("hand", "trump", "total", "shown"),
    [
        ("TTTJJ.ATKQJ.TTTAA.TTTJJ", "H", 15, ".ATKQJ.."),
        ("TTTJJ.ATKQJ.TTTAA.TTTJJ", "S", 2, ".KQ.."),
        ("TTTJ.ATKKKQJ.AATTT.TTTJ", "H", 15, ".ATKQJ.."),
        ("TTTJ.ATKKQQJ.AATTT.TTTJ", "H", 19, ".ATKKQQJ.."),
        ("TTT.AATTKKKQQQJJ.TT.TTT", "H", 154, ".AATTKKKQQQJJ.."),
        ("KQTTJ.KQTTJ.KQTTT.KQTTJ", "H", 24, "KQ.KQ.KQ.KQ"),
        ("KQTTJ.ATKQJ.KQTTT.KQTTJ", "H", 35, "KQ.ATKQJ.KQ.KQ"),
        ("TKKQQ.TKKQQ.TKKQQ.TKKQQ", "H", 160, "KKQQ.KKQQ.KKQQ.KKQQ"),
        ("AAAT.AAATT.AAATT.AATTJJ", "C", 100, "AA.AA.AA.AA"),
        ("TKKQQQ.TTTJ.TTJJJ.ATTJJ", "C", 64, "KKQQQ..JJJ."),
        ("ATKQJ.TTTQJ.TTTQJ.TTTQJ", "S", 29, "ATKQJ.QJ.QJ.QJ"),
        ("AAATTTKKKQQQQJJJ..JJJJ.", "S", 315, "AAATTTKKKQQQQJJJ..JJJJ."),
    ],
)
def test_meld(hand, trump, total, shown):
    count = ps.count_meld(hand, trump, rules={"deck": "double"})
    assert (count.total, count.shown) == (total, ps.count_meld(shown, trump, deck="double").cards)
    assert sum(item.points for item in count.items) == total


@pytest.mark.parametrize(
    "house",
    [
        {},
        {"spare_cards": True},
        {"spare_cards": True, "meld": {"royal_marriage": 9, "double_run": 0, "triple_run": 0}},
        {"meld": {"run": 3, "double_run": 20, "double_royal_marriage": 30, "quadruple_run": 0}},
        {"meld": {"run": 0, "pinochle": 0, "triple_pinochle": 0, "marriage": 0, "double_aces": 0}},
    ],
)
def test_meld_is_counted_at_its_highest_at_any_values(house):
    rng, rules = random.Random(1), reference.Rules(**house)
    for _ in range(400):
        liked = rng.choice(["S", "H", "A", "KQ", "QJ"])  # So that the rare melds come too.
        pack = sorted(reference.PACK, key=lambda c: rng.random() - 0.6 * any(x in c for x in liked))
        hand, trump = pack[: rng.choice([20, 24])], rng.choice("SH")
        count = ps.count_meld(hand, trump, rules=house, deck="double")
        assert count.total == reference.meld_total(hand, trump, rules)
        assert count.shown.split() == reference.shown(hand, trump, rules)


def test_triples_are_named():
    items = ps.count_meld("TKKQQQ.TTTJ.TTJJJ.ATTJJ", "C", deck="double").items
    assert [(i.name, i.points) for i in items] == [("double_marriage", 4), ("triple_pinochle", 60)]


@pytest.mark.parametrize(
    ("trick", "hand", "legal"),
    [
        ("JS KS", "AS TS KS QS", "AS TS"),
        ("TS JS", "AS JS", "AS"),
        ("AS AS AS", "AS JS", "AS JS"),
        ("KS JH", "AS JS AH", "AS JS"),
        ("KS QH", "TH QH JH AC", "TH"),
        ("KS TH", "TH JH AC", "TH JH"),
        ("AS JS", "JH AC", "JH"),
    ],
)
def test_legal_cards(trick, hand, legal):
    assert ps.legal_cards(hand, trick, "H", deck="double") == legal.split()


def test_the_first_of_four_copies_wins():
    assert ps.trick_winner("AS AS AS AS", "H") == 0
    with pytest.raises(ValueError, match="9S appears 3 times"):
        ps.trick_winner("9S 9S 9S", "H")


@pytest.mark.parametrize(
    ("bid", "meld", "counters", "scores"),
    [
        (60, (30, 24), (30, 20), (60, 44)),
        (60, (30, 24), (31, 19), (61, 0)),
        (60, (30, 24), (29, 21), (-60, 45)),
        (60, (30, 19), (28, 22), (-60, 22)),
        (50, (104, 0), (19, 31), (-50, 31)),
        (75, (25, 40), (50, 0), (75, 0)),
    ],
)
def test_scores(bid, meld, counters, scores):
    ours, theirs = (side_total(m, n, n // 3, RULES) for m, n in zip(meld, counters, strict=True))
    assert not is_thrown_in(bid, meld[0], RULES)
    assert (bidding_score(bid, ours), theirs) == scores


def test_a_board_set_and_the_end_of_a_match():
    assert is_thrown_in(50, 19, RULES)
    assert is_thrown_in(75, 24, RULES)
    assert match_outcome(540, 560, NS, True, 9, RULES) == NS
    assert match_outcome(250, 516, NS, False, 9, RULES) == EW


@pytest.mark.parametrize(
    ("calls", "bidder", "bid"),
    [("P P P", "N", 50), ("50 P 52 P 53 P", "E", 53), ("65 P P P", "E", 65), ("P 50 P P", "S", 50)],
)
def test_auctions(calls, bidder, bid):
    game = ps.Game(1, deck="double")
    for call in calls.split():
        game.apply(call)
    record = game._record()
    assert ("NESW"[record.bidder], record.bid) == (bidder, bid)


def test_bids_go_by_ones_and_then_by_fives():
    game = ps.Game(1, deck="double")
    assert game.legal_moves() == ("P", *range(50, 60), *range(60, 701, 5))
    for call in (58, "P", 60):
        game.apply(call)
    with pytest.raises(ValueError, match="a multiple of 5 from 65 to 700"):
        game.apply(61)


def test_a_side_off_the_board_shows_nothing():
    seen = Counter()
    for hand in range(40):
        game = ps.Game(1, hand=hand, deck="double")
        while not game.over and game.view().phase != "play":
            game.apply(ps.ask("standard", game.view()))
        if not game.over:
            view, dealt = game.view(), dict(zip("NESW", reference.deal(1, 0, hand), strict=True))
            for side in ("NS", "EW"):
                is_on = sum(reference.meld_total(dealt[s], view.trump) for s in side) >= 20
                seen[is_on] += 1
                for seat in side:
                    assert view.meld[seat] == is_on * reference.meld_total(dealt[seat], view.trump)
                    assert [*view.shown[seat]] == is_on * reference.shown(dealt[seat], view.trump)
            assert len(view.unseen) == 60
    assert min(seen[True], seen[False]) > 5


@pytest.mark.parametrize(
    ("hand", "deck", "fault"),
    [
        ("ATKQ.AATTKQJ.KQJJ.ATKQ9", "double", "9C is not in the pack"),
        ("AAAAA.ATTKQJ.KQJJ.ATKQJ", "double", "AS appears 5 times, but the pack has only 4"),
        (HAND, None, "has 20. For a hand of double deck, add --deck double"),
        ("AAAT.AAATT.AAATT.AATTJJ", None, "only 2. For a hand of double deck, add --deck double"),
        ("A9.AATKQ.KQ9.AJ", "double", "no nines. For a hand of single deck, add --deck single"),
    ],
)
@pytest.mark.parametrize("function", [ps.meld, ps.odds, ps.suggest_bid])
def test_a_hand_of_the_wrong_deck_is_refused_by_name(function, hand, deck, fault):
    with pytest.raises(ValueError, match=fault):
        function(hand, deck=deck)


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ({"deck": "double", "min_bid": 500}, "You probably mean 50"),
        ({"deck": "double", "target": 5000}, "You probably mean 500"),
        ({"deck": "double", "min_bid": 62}, "multiple of 5"),
        ({"deck": "double", "dix": 1}, "dix is a rule of single deck"),
        ({"deck": "double", "save_counters": 26}, "from 0 to 25"),
        ({"triple_run": 300}, 'put deck = "double"'),
        ({"deck": "triple"}, "single or double"),
    ],
)
def test_rules_that_do_not_fit_the_deck_are_refused(rules, fault):
    with pytest.raises(ValueError, match=fault):
        ps.rules(rules)


def test_a_rules_file_and_the_preset(pinsim, tmp_path):
    (tmp_path / "a.toml").write_text(pinsim("rules", "--deck", "double", "--target", "350").out)
    assert dict(ps.rules("a.toml")) == dict(ps.rules(deck="double")) | {"target": 350}
    assert (ps.rules("a.toml")["min_bid"], ps.rules("a.toml")["triple_pinochle"]) == (50, 60)
    (tmp_path / "b.toml").write_text("min_bid = 25\nrun = 25")
    assert (ps.rules("b.toml", deck="double")["min_bid"], ps.rules("b.toml")["min_bid"]) == (
        25,
        250,
    )
    no_twenties = {"board_meld": 0, "save_counters": 0}
    assert dict(ps.rules("pagat-double")) == dict(ps.rules(deck="double")) | no_twenties
    for clash in (("a.toml", "single"), ("pagat", "double")):
        with pytest.raises(ValueError, match="Leave out --deck"):
            ps.rules(clash[0], deck=clash[1])
