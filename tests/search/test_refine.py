"""The deals behind `advise`: each could have happened, and together their chances come true."""

import json

import numpy as np
import pytest
from pinochle_sim._advice.advise.try_moves import MoveTester, read_table
from tests.bots.expert.test_sampler import is_possible, views_of

from benchmarks.advice import MOMENTS, forecast
from pinochle_sim._hands.position import as_block
from pinochle_sim._rules.text.notation import card_names
from tests import reference
from tests.engine.test_house_rules import ALL

DENIED = "AAQ.AAK.TKQQJJ99.AA --bidder S --bid 450 --trump D --sent AS,AS,TD,9D --worlds 512"


@pytest.mark.parametrize("rules", [reference.DEFAULT, ALL, reference.Rules(150, 0)])
def test_every_deal_still_fits_all_that_the_seat_has_seen(rules):
    views = [view for view in views_of(range(4), rules) if view.phase != "call"]
    views = [view for view in views if len(view.plays) % 7 == 0]
    assert len(views) > 15
    tester = MoveTester(read_table(None, views[0]._options))
    for view in views:
        block = as_block(view)
        assert tester.play_out(block, tester.candidates(block)[:1], 8, "test").ours.shape == (1, 8)
        worlds = tester._search.sampler.worlds
        for world in worlds.cards[:8, :4].tolist():
            assert is_possible(tuple(card_names(*hand) for hand in world), view, rules)


def test_a_card_that_partner_would_have_sent_is_not_counted_on(pinsim):
    said = json.loads(pinsim("advise", *DENIED.split(), "--seed", "1", "--json").out)
    assert said["choices"][0]["make_chance"]["value"] < 0.02
    assert "kept no card that standard would have sent" in said["assumes"]


@pytest.mark.slow
def test_partner_and_a_defender_give_the_chances_that_the_bidder_does():
    """The bidder's come true. They have far less luck in them than the outcomes have."""
    names = [name for name in MOMENTS if "first card" in name or "second card" in name]
    *others, bidders, _ = np.array(
        [forecast(hand, {name: MOMENTS[name] for name in names}) for hand in range(300)]
    ).T
    assert len(others) == 2
    assert all(abs((each - bidders).mean()) < 0.03 for each in others)
