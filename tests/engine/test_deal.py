import math
from functools import cache

import numpy as np
import pytest

from pinochle_sim._engine.deal import deal, deal_around
from pinochle_sim._engine.lanes import LANES, SeatCards, cards_at
from pinochle_sim._engine.table import Table
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.notation import format_cards
from tests import reference
from tests.tables import cards

DEALS = 2**16
SIGMAS = 4.9
"""A fair deal passes all of a test's 10,000 comparisons at this level 99 times in 100."""


@cache
def copies(seed=1, match=0, first=0, fixed=None):
    """How many of each face each seat holds: deals by seats by faces."""
    table, blocks = Table.new(seed=seed, match=match), []
    around = SeatCards.new()
    for seat, text in enumerate(fixed or ()):
        around.once[seat], around.twice[seat], *_ = cards(text)
    for start in range(first, first + DEALS, LANES):
        table.hand = np.arange(start, start + LANES)
        deal(table, RULES) if fixed is None else deal_around(table, around, RULES)
        held = (table.hands.once.T, table.hands.twice.T)
        blocks.append(sum(faces[:, :, None] >> np.arange(24) & 1 for faces in held))
    return np.concatenate(blocks).astype(np.int8)


RULES = Options().rules()


def is_near(hits, chance):
    error = math.sqrt(chance * (1 - chance) / len(hits))
    return bool(np.all(np.abs(hits.mean(axis=0) - chance) < SIGMAS * error))


@pytest.mark.parametrize(
    ("seed", "match", "hand"),
    [(0, 0, 0), (1, 0, 99_999_999_999), (2**63 + 5, 2**32, 7), (2**64 - 1, 99_999_999_999, 999)],
)
def test_the_deal_is_the_documented_one(seed, match, hand):
    table = Table.new(seed=np.uint64(seed).view(np.int64), match=match, hand=hand)
    deal(table, RULES)
    dealt = [format_cards(cards_at(table.hands, seat, 0)).split() for seat in range(4)]
    assert dealt == reference.deal(seed, match, hand)
    assert table.views.dealer[0] == (match + hand) % 4


def test_every_card_is_dealt_and_every_seat_has_twelve():
    assert (copies().sum(axis=1) == 2).all()
    assert (copies().sum(axis=2) == 12).all()


@pytest.mark.parametrize("held", [0, 1, 2])
def test_every_seat_gets_every_face_as_often_as_it_should(held):
    chance = math.comb(2, held) * math.comb(46, 12 - held) / math.comb(48, 12)
    assert is_near(copies() == held, chance)


def test_any_two_faces_meet_as_often_as_a_pinochle():
    first, second = np.triu_indices(24, 1)
    held = copies() > 0
    assert is_near(held[:, :, first] & held[:, :, second], 0.185708)


def test_partner_holds_a_face_that_i_lack():
    for face in range(24):
        lacking = copies()[copies()[:, 0, face] == 0]
        assert is_near(lacking[:, 2, face] > 0, 0.561905)


@pytest.mark.parametrize(
    "neighbour", [{"first": 1}, {"first": LANES}, {"first": 2**32}, {"seed": 2}, {"match": 1}]
)
def test_neighbouring_deals_are_independent(neighbour):
    these, those = (deals.reshape(DEALS, 96) for deals in (copies(), copies(**neighbour)))
    correlations = np.corrcoef(these, those, rowvar=False)[:96, 96:]
    assert np.abs(correlations).max() < SIGMAS / math.sqrt(DEALS)


def test_dealing_around_no_cards_is_the_usual_deal():
    assert (copies(fixed=()) == copies()).all()


def test_the_other_cards_are_dealt_fairly_around_a_fixed_hand():
    dealt = copies(fixed=("A9.AATKQ.KQ9.AJ",))
    mine, others = dealt[0, 0], dealt[:, 1:]
    assert (dealt[:, 0] == mine).all()
    assert (dealt.sum(axis=1) == 2).all()
    assert (dealt.sum(axis=2) == 12).all()
    assert is_near(others[:, :, mine == 0] > 0, 0.561905)
    assert is_near(others[:, :, mine == 1] > 0, 1 / 3)


def test_part_of_a_hand_can_be_fixed():
    dealt = copies(fixed=("", "9S KS KS AC"))
    assert (dealt.sum(axis=1) == 2).all()
    assert is_near(dealt[:, 1, [0, 23]] == 2, 8 / 44)
