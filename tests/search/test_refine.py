"""The deals behind `advise`: each could have happened, and together their chances come true."""

import json

import numpy as np
import pytest

import pinochle_sim as ps
from benchmarks.advice import MOMENTS, forecast
from pinochle_sim._advice.adviser import read_adviser
from pinochle_sim._hands.facts import as_north
from pinochle_sim._rules.text.notation import card_names
from pinochle_sim._search.worlds.world import LEFT_OVER, SENT
from tests import reference
from tests.engine.test_house_rules import ALL
from tests.search.test_sampler import is_possible, views_of

BOLD_AUCTION = "250 260 270 280 290 300 310 320 330 340 350"
DENIED = "AAQ.AAK.TKQQJJ99.AA --bidder S --bid 450 --trump D --sent AS,AS,TD,9D --table standard"


@pytest.mark.parametrize("rules", [reference.DEFAULT, ALL, reference.Rules(150, 0)])
def test_every_deal_still_fits_all_that_the_seat_has_seen(rules):
    views = [view for view in views_of(range(4), rules) if len(view.plays) % 7 == 0]
    assert len(views) > 15
    judge = read_adviser(views[0]._options, worlds=8).judge
    for view in map(as_north, views):
        ((_, worlds),) = judge._sample([view], "test")
        for world in worlds["cards"][:8, LEFT_OVER:SENT].tolist():
            assert is_possible(tuple(card_names(*hand) for hand in world), view, rules)


@pytest.mark.parametrize(("calls", "bold"), [("250 P P", False), (BOLD_AUCTION, True)])
def test_the_calls_say_which_kind_of_table_it_is(calls, bold):
    view = ps.advise("J9.KJ9.TQ9.KQJ9", auction=calls, worlds=8).view
    seatings = read_adviser(view._options).evaluate(view).seatings
    share = np.mean(seatings == 3)  # `standard` has one table in seven.
    assert share > 0.3 if bold else share < 0.02


def test_a_card_that_partner_would_have_sent_is_not_counted_on(pinsim):
    said = json.loads(
        pinsim("advise", *DENIED.split(), "--you", "standard", "--seed", "1", "--json").out
    )
    assert said["choices"][0]["make_chance"]["value"] < 0.02


@pytest.mark.slow
def test_partner_and_a_defender_give_the_chances_that_the_bidder_does():
    """The bidder's come true. They have far less luck in them than the outcomes have."""
    names = [name for name in MOMENTS if "first card" in name or "second card" in name]
    *others, bidders, _ = np.array(
        [forecast(hand, {name: MOMENTS[name] for name in names}) for hand in range(300)]
    ).T
    assert len(others) == 2
    assert all(abs((each - bidders).mean()) < 0.03 for each in others)
