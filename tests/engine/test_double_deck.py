"""The engine and the bots in double deck."""

import itertools
import math
import random
from collections import Counter
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from benchmarks import vectors
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.view import CARD, DONE
from pinochle_sim._hands.deal_setup import read_setup
from pinochle_sim._rules.text.house import read_options
from tests import reference as single
from tests import reference_double as reference
from tests.engine.test_views import decisions, with_hidden_cards_reshuffled
from tests.jit.test_vectors import needs_vectors
from tests.search.test_sampler import worlds_for
from tests.tables import ask, dealt_table, player, step

DOUBLE = read_options(deck="double")
EXAMPLES = Path(__file__).parents[2] / "examples"
OPTIONS = [
    {},
    {"board_meld": 0, "save_counters": 0, "keep_meld": "points"},
    {"board_meld": 35, "save_counters": 25, "throw_in": False},
    {"pass_cards": 4, "spare_cards": True},
    {"pass_cards": 1, "trump_needs_marriage": False, "min_bid": 65, "stuck_bid": 47},
    {"bid_steps": "ones", "opening_bid": "minimum", "all_pass": "pass_out", "min_bid": 57},
    {"must_beat": "trump", "first_lead": "after_dealer", "set_to_defenders": True, "min_bid": 20},
    {"meld": {"run": 25, "pinochle": 15, "triple_pinochle": 90, "jacks": 0}, "must_beat": "never"},
]


def simulate(*args, rules=reference.DEFAULT, **options):
    return ps.simulate(*args, seed=5, detail="full", deck="double", rules=vars(rules), **options)


@pytest.mark.parametrize("house", OPTIONS)
@pytest.mark.parametrize(("ns", "ew"), [("standard", "club"), ("random", "easy")])
def test_hands_are_those_of_the_plain_game(house, ns, ew):
    rules = reference.Rules(**house)
    run = simulate(150, ns=ns, ew=ew, rules=rules, out="run")
    for row in run.hands.collect().to_dicts():
        assert row == reference.replay(row, 5, rules)
    assert ps.verify(run).ok


@pytest.mark.parametrize(
    "house", [{}, {"target": 250, "both_out": "higher"}, {"target": 100, "must_bid_to_win": True}]
)
def test_matches_are_too(house):
    rules = reference.Rules(**house)
    run = simulate(matches=20, rules=rules)
    matches = itertools.groupby(run.hands.collect().to_dicts(), lambda row: row["match"])
    for (number, group), result in zip(matches, run.matches.collect().to_dicts(), strict=True):
        rows = list(group)
        assert rows == [reference.replay(row, 5, rules) for row in rows]
        assert result == {"match": number} | single.match_result(rows, rules)


def test_the_melds_are_tallied_at_every_level():
    run, seen = simulate(600, fix={"N": "QQ..JJ.", "E": "A.AA.AA.AA"}), Counter()
    for row in run.hands.drop_nulls("trump").collect().to_dicts():
        for seat in "nesw":
            seen.update(reference.meld_names(row[f"dealt_{seat}"].split(), row["trump"]))
        assert not Counter(["QS", "QS", "JD", "JD"]) - Counter(row["dealt_n"].split())
        dealt = [card for seat in "nesw" for card in row[f"dealt_{seat}"].split()]
        assert sorted(dealt) == sorted(reference.PACK)
    tallied = run.meld_frequency.filter(stage="dealt").group_by("meld").agg(pl.sum("count"))
    assert +Counter(dict(tallied.select("meld", "count").rows())) == seen
    assert seen["triple_pinochle"] > 50


def test_a_fixed_card_is_joined_by_its_copies_as_often_as_in_a_fair_deal_of_the_rest():
    hands = simulate(4000, fix={"N": "AS AS"}).hands.collect()["dealt_n"]
    mean = hands.str.count_matches("AS").mean()
    assert mean == pytest.approx(2 + 2 * 18 / 78, abs=0.035)


def test_described_deals():
    run = simulate(40, given="marriages_s >= 5 and aces_n >= 6 and dealt_e like '%AS AS%'")
    for row in run.hands.collect().to_dicts():
        south = Counter(row["dealt_s"].split())
        assert sum(min(south["K" + suit], south["Q" + suit]) for suit in "SHDC") >= 5
        assert (row["dealt_n"].count("A") >= 6, "AS AS" in row["dealt_e"]) == (True, True)


@pytest.mark.parametrize("bot", ["club", "standard:estimator=calibrated", "expert:worlds=1"])
def test_no_bot_sees_another_seats_cards(bot):
    table, who, rng = dealt_table(options=DOUBLE), player(bot, DOUBLE), random.Random(1)
    while table.views.phase != DONE:
        if table.views.turn % 13 == 0:
            other = with_hidden_cards_reshuffled(table, rng)
            other.meld = 0
            here, there = ask(table, who), ask(other, who)
            assert table.views == other.views
            assert decisions(here, table.views) == decisions(there, other.views)
        step(table, player("standard", DOUBLE))


@pytest.mark.slow
def test_each_bot_beats_the_one_before():
    ladder = "random", "easy", "club:skill=1", "club", "club:skill=5", "standard"
    for weaker, stronger in itertools.pairwise(ladder):
        assert ps.compare(stronger, weaker, deals=20_000, seed=2, deck="double").ci_low > 0
    assert ps.compare("expert:worlds=32", "standard", deals=250, seed=2, deck="double").ci_low > 3


def first_call(hand, calls, bot="club:skill=5"):
    game, seat = ps.Game(1, deck="double"), "ESWN"[len(calls)]
    game._start(read_setup(DOUBLE, {seat: hand}))
    for call in calls:
        game.apply(call)
    return ps.ask(bot, game.view())


THIRTY_MELD, NO_SUIT = "TKQQ.ATTJJ.ATTJJ.ATTKJJ", "ATTJ.ATTJJ.ATTJJ.ATTKKK"


@pytest.mark.parametrize(
    ("hand", "calls", "call"),
    [
        (THIRTY_MELD, (), 53),
        (THIRTY_MELD, (50, "P"), 53),
        (THIRTY_MELD, (50, 55), 58),
        (THIRTY_MELD, (50, 57), 59),
        (NO_SUIT, (), 51),
        (NO_SUIT, (50,), "P"),
        ("AT.AAATTKKQJJ.TTKJ.ATTQ", (), 50),
        ("TTK.ATTKQJJ.TTKKJ.ATTQQ", ("P", 53, "P"), 54),
    ],
)
def test_club_gives_and_reads_meld_bids(hand, calls, call):
    assert first_call(hand, calls) == call


def test_settings_are_typed_in_points():
    bot = read_bot("standard:boldness=2.5,trump_card=2", DOUBLE)
    assert (bot.name, bot.settings["boldness"]) == ("standard:trump_card=2,boldness=2.5", 25)
    for typed, fault in [("boldness=0.25", "one decimal"), ("cash_first=all", "no setting")]:
        with pytest.raises(ValueError, match=fault):
            read_bot(f"standard:{typed}", DOUBLE)
    with pytest.raises(ValueError, match="no setting"):
        ps.simulate(1, ns="standard:meld_bids=no")


COMPILED = """
import numba
from pinochle_sim.compiled import *

@numba.njit
def held(view, lane):
    once, twice, _, _ = hand = cards_in(view.hand, lane)
    assert length(cards_of(once, twice), ACES) == count(once & ACES) + count(twice & ACES)
    assert (hand == cards_of(once, twice)) == (hand.thrice == 0)
    return hand

@decision
def send(view, answers):
    for lane in range(LANES):
        hand, gift = held(view, lane), cards_of(0, 0)
        for _ in range(view.rules.pass_cards):
            face = highest(either(hand.thrice, either(gift.once & hand.once, hand.once)))
            hand, gift = without_one(hand, face), with_one(gift, face)
        set_cards_in(answers.cards, lane, gift)

@decision
def call(view, answers):
    for lane in range(LANES):
        hand = held(view, lane)
        if meld_total(hand, HEARTS, view.rules) < 2 * length(hand, HEARTS):
            answers.choice[lane] = PASS
"""


def test_a_bot_that_unpacks_cards_as_a_pair_is_told_what_to_write():
    Path("mine.py").write_text(COMPILED.replace("twice, _, _ =", "twice ="))
    with pytest.raises(ValueError, match=r"write cards\.once and cards\.twice"):
        simulate(1, ns="mine.py")


def test_one_users_bot_plays_both_games():
    Path("mine.py").write_text(COMPILED)
    rules = reference.Rules(pass_cards=3)
    rows = simulate(200, ns="mine.py", ew=EXAMPLES / "plain_bot.py", rules=rules).hands.collect()
    assert all(row == reference.replay(row, 5, rules) for row in rows.to_dicts())
    ours = rows.filter(rows["bidder"].is_in(["N", "S"]) & ~rows["stuck"]).to_dicts()
    assert sum(len({*row["sent"].split()}) == 1 for row in ours) > 10
    for row in ours:
        hand = row[f"dealt_{row['bidder'].lower()}"]
        assert reference.meld_total(hand.split(), "H") >= 2 * hand.count("H")
    rows = ps.simulate(50, seed=5, ns="mine.py", detail="full").hands.collect().to_dicts()
    assert all(row == single.replay(row, 5) for row in rows)


def views_in_play(hands, rules):
    for hand in hands:
        game = ps.Game(3, hand=hand, deck="double", rules=vars(rules))
        while not game.over:
            view = game.view()
            if view.phase == "play":
                yield view
            game.apply(ps.ask("standard", view))


def as_melded(world, view):
    hands = {seat: list(cards) for seat, cards in zip("NESW", world, strict=True)}
    for seat, card in view.plays:
        hands[seat].append(card)
    return hands


def is_possible(world, view, rules):
    hands = as_melded(world, view)
    if sorted(itertools.chain(*hands.values())) != sorted(reference.PACK):
        return False
    for side in ("NS", "EW"):
        is_on = sum(reference.meld_total(hands[s], view.trump) for s in side) >= rules.board_meld
        if any([*view.shown[s]] != is_on * reference.shown(hands[s], view.trump) for s in side):
            return False
    for turn, (seat, card) in enumerate(view.plays):
        trick = [card for _, card in view.plays[turn - turn % 4 : turn]]
        if card not in single.legal(hands[seat], trick, view.trump):
            return False
        hands[seat].remove(card)
    return True


@pytest.mark.parametrize("house", [{}, {"board_meld": 0, "pass_cards": 2}])
def test_every_world_agrees_with_the_view(house):
    rules = reference.Rules(**house)
    views = list(views_in_play(range(5), rules))[::7]
    search = player("expert:worlds=8", views[0]._options).deciders[CARD].settings
    for view in views:
        worlds = worlds_for(view, 8, search)
        assert len(worlds) == 8
        assert all(is_possible(world, view, rules) for world in worlds)


def test_with_no_meld_to_fit_each_world_is_as_likely_as_the_deals_that_give_it():
    """A hand that has played some copies of a face is less likely to hold each further one."""
    no_meld = {level + name: 0 for name in reference.VALUES for level in reference.LEVELS}
    rules = reference.Rules(board_meld=0, throw_in=False, must_beat="never", meld=no_meld)
    views = [view for view in views_in_play(range(12), rules) if len(view.plays) == 69]
    search = player("expert:worlds=4096,infer=no", views[0]._options).deciders[CARD].settings
    chi_square = freedom = 0
    for view in views:
        seen = Counter(worlds_for(view, 4096, search))
        orders = {
            world: math.prod(
                math.factorial(n)
                for h in as_melded(world, view).values()
                for n in Counter(h).values()
            )
            for world in seen
        }
        scale = seen.total() / sum(1 / each for each in orders.values())
        chi_square += sum((n - scale / orders[w]) ** 2 * orders[w] / scale for w, n in seen.items())
        freedom += len(seen) - 1
    assert freedom > 150
    assert abs(chi_square - freedom) < 4 * math.sqrt(2 * freedom)


@needs_vectors
def test_a_run_is_played_in_vectors():
    """Only the kernels that are in use are read. The benchmark checks the rest too."""
    simulate(1, ns="expert", ew="club")
    used = [each for each in vectors.kernels(copies=4) if each.loaded_at]
    assert len(used) > 30
    assert vectors.scalar_loops(used) - Counter(vectors.KNOWN_SCALAR) == {}
