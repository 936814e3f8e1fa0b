"""The blunders that players report in bots, and that `standard` must not make."""

import random
from collections import Counter

import pytest

import pinochle_sim as ps
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.options import Options
from tests import reference
from tests.tables import ask, dealt_table, decide, names, player, stick_north

NORTH, EAST, SOUTH, WEST = range(4)
BIG_HAND = "QQ.ATKQJ9.JJ.T9"


@pytest.fixture(scope="module")
def rows():
    return ps.simulate(3000, seed=3, detail="full").hands.collect().to_dicts()


def test_it_sends_trumps_that_it_could_have_melded():
    table = dealt_table(hands={SOUTH: "J9.J9.ATJJ.JT99"})
    stick_north(table, "D")
    assert names(ask(table, player("standard")).cards) == ["AD", "TD", "JD", "JD"]


def returned_from(cards, trump):
    table = dealt_table(hands={NORTH: cards[:12], SOUTH: cards[12:]})
    stick_north(table, trump)
    decide(table, gift=cards[12:])
    return names(ask(table, player("standard")).cards)


def without(cards, gift):
    return list((Counter(cards) - Counter(gift)).elements())


def test_it_keeps_a_run_and_a_double_pinochle():
    cards = ps.count_meld("QQT9.ATKQJ9.JJT9.T9", "H").cards.split()
    assert reference.meld_total(without(cards, returned_from(cards, "H")), "H") == 460


def test_it_never_breaks_a_run_or_a_double_pinochle_for_less():
    rng, checked = random.Random(1), 0
    for trump in "SHDC" * 50:
        core = list((Counter(r + trump for r in "ATKQJ") | Counter(["QS", "JD"] * 2)).elements())
        rich = [card for card in without(reference.PACK, core) if card[0] in "AKQJ"]
        cards = core + rng.sample(rich, 16 - len(core))
        if {name for name in reference.meld_names(cards, trump) if "double" in name} <= {
            "double_pinochle",
            "double_marriage",
        }:
            kept = reference.meld_names(without(cards, returned_from(cards, trump)), trump)
            assert {"run", "double_pinochle"} <= kept
            checked += 1
    assert checked > 100


def test_it_makes_a_void():
    cards = ps.count_meld("T9.ATKQJ9.AAT9J9.TJ", "H").cards.split()
    assert returned_from(cards, "H") == ["TS", "9S", "TC", "JC"]


@pytest.mark.parametrize("pass_cards", [4, 3, 0])
def test_it_does_not_pass_at_260_with_460_in_meld(pass_cards):
    options = Options(pass_cards=pass_cards)
    table = dealt_table(options=options, hands={NORTH: BIG_HAND})
    for call in (250, PASS, 260):
        decide(table, call)
    assert ask(table, player("standard", options)).choice[0] == 270


def test_it_does_not_outbid_partner_once_both_opponents_have_passed():
    table = dealt_table(hands={NORTH: BIG_HAND})
    for call in (PASS, 250, PASS):
        decide(table, call)
    assert ask(table, player("standard")).choice[0] == PASS


def test_it_bids_higher_to_save_the_match():
    def limit(their_score):
        for bid in range(250, 3000, 10):
            table = dealt_table(hands={SOUTH: "A9.AATKQ.KQ9.AJ"})
            table.views.score[1], table.views.bid = their_score, bid
            table.views.seat, table.views.bidder, table.views.have_bid = SOUTH, EAST, 1 << EAST
            if ask(table, player("standard")).choice[0] == PASS:
                break
        return bid

    assert limit(1400) == limit(0) + 50


def turns(row):
    """Each play: the trick so far, the card, what was legal, and the next seat's shown cards."""
    hands = [row[f"dealt_{seat}"].split() for seat in "nesw"]
    leader, trump = "NESW".index(row["bidder"]), row["trump"]
    partner, sent, returned = (leader + 2) % 4, row["sent"].split(), row["returned"].split()
    hands[leader] = without(hands[leader] + sent, returned)
    hands[partner] = without(hands[partner], sent) + returned
    shown, plays = [reference.shown(hand, trump) for hand in hands], row["plays"].split()
    for start in range(0, 48, 4):
        trick = plays[start : start + 4]
        for position, card in enumerate(trick):
            seat = (leader + position) % 4
            legal = reference.legal(hands[seat], trick[:position], trump)
            yield trick[:position], card, legal, shown[(seat + 1) % 4]
            hands[seat].remove(card)
            shown[seat] = without(shown[seat], [card])
        leader = (leader + reference.winner(trick, trump)) % 4


@pytest.mark.slow
def test_it_feeds_no_counter_to_a_trick_that_the_last_player_will_surely_take(rows):
    tempted = 0
    for row in rows:
        for trick, card, legal, next_shows in turns(row):
            if len(trick) == 2 and 0 < reference.counters(legal) < 10 * len(legal):
                following = [shown for shown in next_shows if shown[1] == trick[0][1]]
                if any(reference.winner([*trick, card, c], row["trump"]) == 3 for c in following):
                    tempted += 1
                    assert not reference.counters([card]), row
    assert tempted > 100


@pytest.mark.slow
def test_last_to_play_it_feeds_partner_and_starves_opponents(rows):
    seen = Counter()
    for row in rows:
        for trick, card, legal, _ in turns(row):
            ranks = {each[0] for each in legal if each[1] != row["trump"]}
            if len(trick) == 3 and "K" in ranks and ranks & set("QJ9"):
                ours = reference.winner([*trick, card], row["trump"]) % 2 == 1
                seen[ours] += 1
                assert bool(reference.counters([card])) == ours, row
    assert min(seen[True], seen[False]) > 100
