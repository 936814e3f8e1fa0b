import random
from itertools import pairwise

import pytest

import pinochle_sim as ps
from tests import reference

GOOD, POOR = "A9.AATKQ.KQ9.AJ", "JJ99.JJ9.K99.T9"
CALIBRATED = "standard:estimator=calibrated"


def hands(count, seed=1):
    rng = random.Random(seed)
    return [rng.sample(reference.PACK, 12) for _ in range(count)]


def test_a_good_hand_bids_and_a_poor_one_passes():
    good, poor = ps.suggest_bid(GOOD, auction="250 P"), ps.suggest_bid(POOR, auction="250 P")
    assert (good.trump, good.next_bid, poor.limit) == ("H", 260, None)
    assert 300 <= good.safe_bid < good.limit <= 470
    assert good.cards == "AS 9S AH AH TH KH QH KD QD 9D AC JC"
    assert any("the JH for a run" in reason for reason in good.reasons)


@pytest.mark.parametrize("pass_cards", [4, 3, 0])
@pytest.mark.parametrize("auction", ["", "250 P", "P P P", "250 260 270 280 P 400"])
def test_chances_never_rise_and_the_safe_bid_is_the_last_at_nine_in_ten(pass_cards, auction):
    for hand, effort in zip(hands(8), ["normal", *7 * ["quick"]], strict=True):
        advice = ps.suggest_bid(hand, auction, pass_cards=pass_cards, effort=effort)
        for trump, suit in advice.suits.items():
            bids = [*range(advice.next_bid, 700, 10), 1000, 2000, 3000]
            chances = [advice.make_chance(trump, bid) for bid in bids]
            assert all(1 >= a >= b >= 0 for a, b in pairwise(chances))
            safe = [bid for bid, chance in zip(bids, chances, strict=True) if chance >= 0.9]
            assert suit.safe_bid == max(safe, default=None)
            assert suit.meld_in_hand == reference.meld_total(hand, trump) <= suit.meld


@pytest.mark.parametrize(
    ("bot", "model"),
    [(CALIBRATED, CALIBRATED), ("standard", "simple"), ("standard:estimator=aces", "aces")],
)
@pytest.mark.parametrize("rules", [{}, {"all_pass": "pass_out", "min_bid": 350}])
def test_the_advice_is_what_the_bot_does(bot, model, rules):
    seen = set()
    for number in range(25):
        score = (0, 0) if number % 2 else (40 * number, 1400 - 50 * number)
        game, calls = ps.Game(seed=2, hand=number, score=score, rules=rules), []
        while not game.over and game.view().phase == "call":
            view = game.view()
            ours_first = score if view.seat in "NS" else score[::-1]
            advice = ps.suggest_bid(view.hand, calls, score=ours_first, model=model, rules=rules)
            calls.append(ps.ask(bot, view))
            # The advice goes further only for a sure bid, or to take over from partner.
            if not (calls[-1] == "P" and advice._outlook._figures["overruled"].any()):
                assert calls[-1] == ("P" if advice.limit is None else advice.next_bid)
            game.apply(calls[-1])
            seen.add(calls[-1] == "P")
            if calls[-1] != "P":
                trump = advice.trump
        if set(calls) != {"P"}:
            assert ps.ask(bot, game.view()) == trump
    assert seen == {True, False}


def test_a_stuck_dealer_holds_the_minimum_whatever_its_cards():
    advice = ps.suggest_bid(POOR, "P P P", min_bid=200)
    assert (advice.stuck, advice.limit, advice.suits["S"].gain) == (True, 200, None)
    assert ps.suggest_bid(POOR, "P P P", rules={"all_pass": "pass_out"}, min_bid=300).limit is None


def test_a_merely_good_hand_leaves_the_contract_to_partner():
    advice = ps.suggest_bid("A9.AAKQ9.KQ9.TJ", "P 250 P")
    assert advice.limit is None
    assert advice.suits["H"].gain < 0


def test_a_big_meld_is_bid_to_its_worth():
    assert 1600 <= ps.suggest_bid(".AATTKKQQJJ99..", "250 P").limit <= 1900
    assert ps.suggest_bid("QQ.ATKQJ9.JJ.T9", "250 P 260", effort="quick").limit >= 560


def test_a_limit_under_the_safe_bid_is_explained():
    advice = ps.suggest_bid("QQ.ATKQJ9.JJ.T9", "250 P 260")
    assert 470 <= advice.limit < advice.safe_bid
    assert "are likely to be set" in advice.reasons[-1]


def test_a_pass_from_partner_is_bad_news_and_one_from_an_opponent_good():
    def total(auction):
        return ps.suggest_bid(GOOD, auction).suits["H"].total

    assert total("P 250") < total("250 260") < total("250 P") + 15
    assert total("P 250") < total("250 P")


def test_it_bids_higher_to_save_the_match_and_lower_to_protect_a_lead():
    def limit(score, target=1500):
        return ps.suggest_bid(GOOD, "P 250", score=score, target=target).limit or 0

    assert limit((1400, 300)) < limit(None) < limit((1100, 1250))
    assert limit((1100, 1250)) == pytest.approx(limit((4600, 4750), target=5000), abs=20)


@pytest.mark.parametrize(
    "typed",
    ["250 p 260", "250,Pass,260", "25 P 26", "250-P-260", " 250 ; PASS > 260 ", [250, "P", "260"]],
)
def test_auctions_as_people_type_them(typed):
    assert ps.suggest_bid(GOOD, typed).auction == "250 P 260"


def test_a_bid_with_a_thousands_separator():
    assert ps.suggest_bid(GOOD, "250, 1,500").auction == "250 1500"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"auction": "260"}, "Call 1 .* 260, .* exactly the minimum, 250"),
        ({"auction": "250 P 250"}, "Call 3 .* 250, .* from 260 to 3000"),
        ({"auction": "250 265"}, "Call 2 .* 265, .* multiple of 10"),
        ({"auction": "250 3010"}, "Call 2 .* 3010"),
        ({"auction": "250 double"}, "Call 2 .*DOUBLE"),
        ({"auction": "-250"}, "Call 1 .*-250"),
        ({"auction": "P P P 250"}, "Call 4 .* after the auction has ended"),
        ({"auction": "250 P P P"}, "auction is over"),
        ({"auction": "P " * 30_000}, "50,000"),
        ({"score": (1500, 0)}, "already won"),
        ({"score": 100}, "your side's and then theirs"),
        ({"hand": "A9.AATKQ.KQ9.A"}, "has 11"),
        ({"model": "calibrted"}, "Did you mean 'calibrated'"),
        ({"model": "easy"}, "no estimate"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message) as raised:
        ps.suggest_bid(**{"hand": GOOD, **arguments})
    assert isinstance(raised.value, ps.PinsimError)


def test_a_formula_gives_no_chances_and_bots_use_one_where_no_model_fits():
    rules = {"run": 250}
    advice = ps.suggest_bid(GOOD, rules=rules, model="simple")
    assert (advice.estimator, advice.trump, advice.suits["H"].counters) == ("simple", "H", None)
    assert (advice.ladder, advice.sacrifice, advice.table) == ((), False, None)
    with pytest.raises(ps.PinsimError, match="gives no chances"):
        advice.make_chance("H", 300)
    assert ps.compare(CALIBRATED, "standard", deals=500, rules=rules).margin == 0


@pytest.mark.parametrize("pass_cards", [4, 3, 0])
def test_a_double_run_gains_its_worth(pass_cards):
    assert ps.suggest_bid(".AATTKKQQJJ99..", pass_cards=pass_cards).suits["H"].gain > 1200


@pytest.mark.parametrize(
    ("effort", "count"), [("quick", 400), pytest.param("normal", 8, marks=pytest.mark.slow)]
)
def test_no_suit_has_a_higher_limit_than_the_best(effort, count):
    for hand in hands(count):
        advice = ps.suggest_bid(hand, "250", effort=effort)
        assert max(suit.limit or 0 for suit in advice.suits.values()) == (advice.limit or 0)


def test_boldness_raises_a_models_limit():
    bold = ps.suggest_bid(GOOD, "P 250", model=f"{CALIBRATED},boldness=100")
    assert bold.limit > ps.suggest_bid(GOOD, "P 250").limit + 30


def test_a_score_is_on_the_scale_of_the_bids():
    small, full = (
        ps.suggest_bid(GOOD, a, score=s) for a, s in [("25", (110, 125)), ("250", (1100, 1250))]
    )
    assert small.suits == full.suits != ps.suggest_bid(GOOD, "250", score=(110, 125)).suits


def test_with_no_exchange_a_fair_hand_passes_to_stick_the_dealer():
    advice = ps.suggest_bid("A9.AATKQ.AT9.AJ", "P P", pass_cards=0)
    assert advice.suits["H"].total > 300
    assert advice.limit is None
    assert "sticks the dealer" in advice.reasons[-1]
