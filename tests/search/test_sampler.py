"""Sampled worlds, against the plain game."""

import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest

import pinochle_sim as ps
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.view import CARD, View
from pinochle_sim._hands.position import as_block
from pinochle_sim._jit.compile import kernel
from pinochle_sim._rules.text.notation import FACE_NAMES, card_names
from pinochle_sim._search.search import Search, sample
from pinochle_sim._search.worlds.sampler import start_sampling
from tests import reference
from tests.engine.test_house_rules import ALL
from tests.reference import SEATS

ODD_MELD = reference.Rules(meld={"marriage": 0, "dix": 0, "run": 30, "jacks": 0, "pinochle": 0})


@kernel
def draw(view: View, search: Search, wanted: int) -> int:
    search.world_count = 0
    start_sampling(view, 0, search.sampler)
    return sample(view, 0, search, wanted)


def search_of(bot, view):
    return read_bot(bot, view._options).player().deciders[CARD].settings


def worlds_for(view, wanted, search):
    found = draw(as_block(view), search, wanted)
    return [tuple(card_names(*hand) for hand in each) for each in search.worlds[:found].tolist()]


def views_of(hands, rules=reference.DEFAULT):
    """Every decision of hands between standard and a player who moves at random."""
    rng = random.Random(1)
    for hand in hands:
        game = ps.Game(3, hand=hand, rules=vars(rules))
        while not game.over:
            view = game.view()
            yield view
            wild = view.phase != "call" and view.side == ("NS", "EW")[hand % 2]
            game.apply(rng.choice(view.legal) if wild else ps.ask("standard", view))


def is_possible(world, view, rules):
    """Whether these hands, held now, could have given all that the seat has seen."""
    hands = {seat: list(cards) for seat, cards in zip(SEATS, world, strict=True)}
    for seat, card in view.plays:
        hands[seat].append(card)
    sizes = dict.fromkeys(SEATS, 12)
    if view.phase == "give_back":
        sizes |= {view.seat: 12 + rules.pass_cards, view.partner: 12 - rules.pass_cards}
    if (
        sorted(itertools.chain(*hands.values())) != sorted(reference.PACK)
        or {seat: len(cards) for seat, cards in hands.items()} != sizes
        or world[SEATS.index(view.seat)] != view.hand
    ):
        return False
    if view.phase != "play":
        return True

    bidder, partner = (Counter(hands[SEATS[SEATS.index(view.bidder) - n]]) for n in (0, 2))
    if Counter(view.returned) - partner or Counter(view.sent) - Counter(view.returned) - bidder:
        return False
    for seat, cards in hands.items():
        shown = tuple(reference.shown(cards, view.trump, rules))
        total = reference.meld_total(cards, view.trump, rules)
        if (shown, total) != (view.shown[seat], view.meld[seat]):
            return False
    for turn, (seat, card) in enumerate(view.plays):
        trick = [card for _, card in view.plays[turn - turn % 4 : turn]]
        if card not in reference.legal(hands[seat], trick, view.trump, rules):
            return False
        hands[seat].remove(card)
    return True


@pytest.mark.parametrize("bot", ["expert", "expert:infer=no"])
@pytest.mark.parametrize(
    "rules", [reference.DEFAULT, reference.Rules(150, 0, must_beat="never"), ALL, ODD_MELD]
)
def test_every_world_replays_the_history_and_shows_the_same_meld(bot, rules):
    views = [view for view in views_of(range(4), rules) if len(view.plays) % 3 == 0]
    search = search_of(bot, views[0])
    assert {view.phase for view in views} >= {"call", "name_trump", "play"}
    for view in views:
        worlds = worlds_for(view, 8, search)
        assert len(worlds) == 8
        assert all(is_possible(world, view, rules) for world in worlds)


def deals_giving(world, view):
    """In proportion, how many deals of 48 distinct cards lead to a world."""
    dealt = {seat: Counter(cards) for seat, cards in zip(SEATS, world, strict=True)}
    for seat, card in view.plays:
        dealt[seat][card] += 1
    bidder, partner = (dealt[SEATS[SEATS.index(view.bidder) - n]] for n in (0, 2))
    for giver, taker, gift in ((bidder, partner, view.returned), (partner, bidder, view.sent)):
        giver.update(gift)
        taker.subtract(gift)
    return 2 ** -sum(copies == 2 for hand in dealt.values() for copies in hand.values())


def every_world(view):
    others = [seat for seat in SEATS if seat != view.seat]
    sizes = [12 - sum(who == seat for who, _ in view.plays) for seat in others]
    unseen, worlds = Counter(view.unseen), {}
    for first in set(itertools.combinations(view.unseen, sizes[0])):
        rest = unseen - Counter(first)
        for second in set(itertools.combinations(rest.elements(), sizes[1])):
            third = tuple((rest - Counter(second)).elements())
            hands = dict(zip(others, (first, second, third), strict=True))
            world = tuple(hands.get(seat, view.hand) for seat in SEATS)
            if is_possible(world, view, reference.DEFAULT):
                worlds[world] = deals_giving(world, view)
    return worlds


@pytest.fixture(scope="module")
def endings():
    views = (view for view in views_of(range(16)) if len(view.plays) in (37, 38, 39))
    return [(view, every_world(view)) for view in views]


def weight_of(world, view, search):
    """The product of the bot's weights. The cards that are sure add the same to every world."""
    weights, me = np.asarray(search.sampler.weights.of), SEATS.index(view.seat)
    numbers = {name: face.bit_length() - 1 for face, name in FACE_NAMES.items()}
    return math.prod(
        weights[n, numbers[card]] for n in range(3) for card in world[(me + n + 1) % 4]
    )


@pytest.mark.parametrize("bot", ["expert", "expert:infer=no"])
@pytest.mark.slow
def test_on_small_endings_the_frequencies_are_those_of_full_enumeration(bot, endings):
    search, chi_square, freedom = search_of(bot, endings[0][0]), 0, 0
    for view, deals in endings:
        seen = Counter(worlds_for(view, 2048, search))
        assert set(seen) <= set(deals)
        assert (np.ptp(search.sampler.weights.of) == 0) == (bot != "expert")
        weights = {world: n * weight_of(world, view, search) for world, n in deals.items()}
        scale = seen.total() / sum(weights.values())
        due = {world: weight * scale for world, weight in weights.items() if weight * scale >= 5}
        chi_square += sum((seen[world] - count) ** 2 / count for world, count in due.items())
        freedom += len(due) - (len(due) == len(deals))
    assert freedom > 150
    assert abs(chi_square - freedom) < 4 * math.sqrt(2 * freedom)


def test_a_shown_cards_twin_is_where_real_deals_put_it():
    """Pinning the shown cards and shuffling the rest would put it in the same hand too often."""
    rules, true, sampled, search = reference.Rules(pass_cards=0), 0, 0, None
    for hand in range(400):
        game = ps.Game(1, hand=hand, rules=vars(rules))
        for move in ("P", "P", "P", "H"):
            game.apply(move)
        view, dealt = game.view(), reference.deal(1, 0, hand)
        search = search if hand else search_of("expert:infer=no", view)
        worlds = worlds_for(view, 32, search)
        for at, seat in enumerate(SEATS):
            for card in set(view.shown[seat]) if seat != view.seat else ():
                true += dealt[at].count(card) == 2
                sampled += np.mean([world[at].count(card) == 2 for world in worlds])
    assert abs(sampled - true) < 2.5 * math.sqrt(true)
    assert true > 400


def test_the_bidder_is_likely_to_hold_trumps():
    views = [view for view in views_of(range(0, 60, 2)) if view.phase == "send"]

    def mean_length(bot):
        search = search_of(bot, views[0])
        return np.mean(
            [
                "".join(world[SEATS.index(view.bidder)]).count(view.trump)
                for view in views
                for world in worlds_for(view, 32, search)
            ]
        )

    assert mean_length("expert") > mean_length("expert:infer=no") + 1
