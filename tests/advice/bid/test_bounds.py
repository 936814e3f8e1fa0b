"""Advice against what the rules prove: no less than is sure, and no more than there is."""

import random

import pytest

import pinochle_sim as ps
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._rules.text.parsing import read_suit
from pinochle_sim._search.bid_model.bounds import sure_total
from tests import reference
from tests.quick import quick_bid
from tests.tables import cards

DOUBLE_RUN, ALL_HEARTS = "9.AATTKKQQJJ.9.", ".AATTKKQQJJ99.."
NO_MELD = {f"{times}{name}": 0 for name in reference.VALUES for times in ("", "double_")}


@pytest.mark.parametrize("hand", ["A9.AATKQ.KQ9.AJ", ALL_HEARTS, "AQQ.AK.AJJ.KQJ9"])
def test_where_no_meld_scores_only_the_counters_are_expected(hand):
    advice = ps.suggest_bid(hand, rules=NO_MELD | {"min_bid": 150})
    assert all(suit.total <= 250 and (suit.limit or 0) <= 250 for suit in advice.suits.values())
    assert advice.reasons[0].startswith("No meld scores")
    assert not any("may send" in reason or "meld and" in reason for reason in advice.reasons)


def test_a_meld_that_does_not_score_is_not_hoped_for():
    def hopes(**rules):
        reasons = ps.suggest_bid("A9.AATKQ.KQ9.AJ", rules=rules, model="simple").reasons
        return " ".join(reason for reason in reasons if "may send" in reason)

    assert hopes() == "Partner may send you the JH for a run or the AD for aces around."
    assert hopes(run=0, double_run=0) == "Partner may send you the AD for aces around."
    assert hopes(aces=0, double_aces=0) == "Partner may send you the JH for a run."


@pytest.mark.parametrize("model", [None, "simple"])
@pytest.mark.parametrize(("hand", "trump"), [(DOUBLE_RUN, "H"), ("QQ9.ATKQJ9.JJ.9", "H")])
def test_a_big_meld_takes_the_contract_from_partner(hand, trump, model):
    advice = ps.suggest_bid(hand, "P 250 P", model=model)
    assert (advice.trump, advice.next_bid) == (trump, 260)
    assert advice.limit >= 260
    assert any("take the contract from partner" in reason for reason in advice.reasons)


@pytest.mark.parametrize("model", [None, "simple"])
def test_a_sure_bid_is_made_and_one_past_the_whole_pack_is_not(model):
    advice = quick_bid(ALL_HEARTS, "250 1740", model=model)
    assert (advice.trump, advice.next_bid) == ("H", 1750)
    assert advice.limit >= 1770
    assert any("sure of 1770" in reason for reason in advice.reasons)


def test_the_judge_lets_opponents_keep_a_contract_that_they_cannot_make():
    assert ps.suggest_bid(ALL_HEARTS, "250 1740").limit is None


def test_a_sure_bid_has_a_chance_of_one():
    advice = ps.suggest_bid(ALL_HEARTS, "250 1740")
    assert advice.safe_bid >= 1770
    assert advice.make_chance("H", 1770) == 1 > advice.make_chance("H", 1900)


class FromTheTop:
    """The bidder leads trumps and then side suits, from the top. The others play at random."""

    def __init__(self, hand, trump, rng):
        self.hand, self.trump, self.rng, self.turn = hand, trump, rng, 0
        self.tops = [card for card in hand if self.is_top(card)]

    def is_top(self, card):
        higher = reference.RANKS[reference.RANKS.index(card[0]) + 1 :]
        return all(self.hand.count(rank + card[1]) == 2 for rank in higher)

    def play(self, allowed):
        leads, self.turn = self.turn % 4 == 0, self.turn + 1
        if not (leads and allowed == self.hand):
            return self.rng.choice(allowed)
        trumps = [card for card in allowed if card[1] == self.trump]
        tops = [card for card in allowed if card in self.tops]
        choices = [card for card in trumps if card in tops] or tops or trumps or allowed
        return max(choices, key=lambda card: reference.RANKS.index(card[0]))


class AtRandom:
    def __init__(self, rng):
        self.play = rng.choice


def strong_hand(rng):
    hearts = [card for card in reference.in_order(reference.PACK) if card[1] == "H"]
    held = hearts[: rng.randrange(7)]
    held += rng.sample(hearts[len(held) :], rng.randrange(2, 7))
    others = [card for card in reference.PACK if card[1] != "H"]
    others.sort(key=lambda card: rng.random() - (card[0] == "A"))
    return held + others[: 12 - len(held)]


@pytest.mark.parametrize(
    "rules", [reference.DEFAULT, reference.Rules(counters="11/10/4/3/2", must_beat="never")]
)
@pytest.mark.parametrize("leader", [0, 1])
def test_what_is_called_sure_is_made_in_the_plain_game(rules, leader):
    rng, compiled, spare = random.Random(1), read_options(vars(rules)).rules(), []
    for _ in range(800):
        hand = strong_hand(rng)
        rest = list(reference.PACK)
        for card in hand:
            rest.remove(card)
        rng.shuffle(rest)
        meld = reference.meld_total(hand, "H", rules)
        sure = sure_total(cards(hand), meld, read_suit("H"), leader == 0, compiled)
        hands = [hand, rest[:12], rest[12:24], rest[24:]]
        players = AtRandom(rng) if leader else FromTheTop(hand, "H", rng)
        taken, tricks = reference.play_tricks(hands, leader, "H", players, rules)
        spare.append(taken[0] + meld * (tricks[0] > 0) - sure)
    assert 0 <= min(spare) <= 10 * leader
