"""`learned` and `master`, and the files of their weights."""

import io
import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import pinochle_sim as ps
from benchmarks.first_learned import first_learned
from pinochle_sim._bots.learned.inputs import (
    EMPTY,
    PLANES,
    Inputs,
    from_order,
    in_order,
    order_of_suits,
)
from pinochle_sim._bots.learned.network import Working, run_network
from pinochle_sim._bots.learned.weights import MOVE_PLANES, NETWORKS
from pinochle_sim._bots.learned.weights_file import encode, shipped_weights
from pinochle_sim._bots.parse import as_file, read_bot
from pinochle_sim._rules.cards import HEARTS, SPADES
from pinochle_sim._rules.decks import DECKS, SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._rules.text.notation import card_names
from pinochle_sim._rules.text.parsing import read_hand
from tests.bots.learned.plain_network import bits, plain_outputs

WEIGHTS = shipped_weights(SINGLE)


def rows(hands=300, **plan):
    return ps.simulate(hands, seed=1, detail="full", **plan).hands.collect()


def saved(name, **changes):
    """The shipped weights, with some arrays replaced."""
    arrays = dict(np.load(io.BytesIO(encode(WEIGHTS)))) | changes
    np.savez(name, **arrays)
    return name


def about(**changes):
    return np.array(
        json.dumps({"kind": "pinsim weights", "format_version": 2, **WEIGHTS.about, **changes})
    )


@pytest.mark.parametrize("name", NETWORKS)
def test_the_kernel_gives_what_plain_arithmetic_does(name):
    chance, inputs, lanes = np.random.default_rng(1), Inputs.new(), [7, 100, 31]
    planes = (chance.random((len(lanes), PLANES, 24)) < 0.1) @ (1 << np.arange(24))
    planes[:, EMPTY] = 0
    inputs.planes[:, lanes], working = planes.T, Working.new(count=len(lanes))
    working.lanes[: len(lanes)] = lanes
    run_network(WEIGHTS.record(name), inputs, working)
    layers = {key: each.astype(np.int64) for key, each in WEIGHTS.networks[name].items()}
    expected = plain_outputs(name, layers, planes, lambda sums: sums >> 10, 8191)
    found = working.outputs.rows[: expected.shape[1], : len(lanes)].T
    matters = bits(planes[:, 0]) == 1 if name in MOVE_PLANES else expected == expected
    assert found[matters].tolist() == expected[matters].tolist()
    assert expected[matters].any()


def test_suits_are_sorted_with_trump_and_then_the_suit_led_first():
    hand = read_hand("A9.KQ.AJ9.ATKQJ", SINGLE)
    order = order_of_suits(hand, HEARTS, SPADES)
    assert " ".join(card_names(in_order(hand.once, order))) == "KS QS AH 9H AD TD KD QD JD AC JC 9C"
    assert from_order(in_order(hand.once, order), order) == hand.once


def test_networks_that_have_learnt_nothing_play_as_standard():
    blank = {
        n: {k: 0 * each for k, each in layers.items()} for n, layers in WEIGHTS.networks.items()
    }
    Path("blank.npz").write_bytes(encode(replace(WEIGHTS, networks=blank)))
    assert rows(ns="learned:weights=blank.npz").equals(rows())
    assert not rows(ns="learned").equals(rows())


def test_it_beats_standard_in_each_part_of_the_game():
    for part in ("exchange", "play"):
        assert ps.compare(f"standard:{part}=learned", "standard", deals=6000, seed=1).ci_low > 0
    assert ps.compare("learned", "standard", deals=6000, seed=1).ci_low > 35


@pytest.mark.parametrize("bot", ["learned", "master:worlds=16,search_send=yes"])
def test_a_move_depends_only_on_the_view(bot):
    for row in rows(3, ns=bot, ew=bot).to_dicts():
        game = ps.Game(1, hand=row["hand"])
        while not game.over:
            game.apply(ps.ask(bot, game.view().to_dict()))
        assert game.result() == row


def calls_by(bot, **rules):
    return read_bot(bot, read_options(rules)).describe()["calls_by"]


def test_it_calls_by_its_networks_under_every_usual_rule_with_nothing_to_say(caplog):
    for min_bid, passed, target in product((150, 200, 250), (0, 3, 4), (1000, 1500)):
        assert calls_by("master", min_bid=min_bid, pass_cards=passed, target=target) == "networks"
    assert calls_by("learned", deck="double") == "networks"
    assert not caplog.text


@pytest.mark.parametrize(
    ("bot", "rules", "like", "said"),
    [
        ("learned", {"must_beat": "never"}, None, "another must_beat. It calls by them all the"),
        ("learned", {"deck": "double", "board_meld": 30}, None, "It calls by them all the same"),
        ("learned", {"trump_needs_marriage": True}, "standard", "calls by the simple estimator"),
        ("learned", {"min_bid": 400}, "standard:estimator=calibrated", "calls by a bid model"),
        ("learned", {"pinochle": 150}, "standard", "calls by the simple estimator"),
        ("expert:worlds=1", {"must_beat": "never"}, "learned", "by the networks of learned"),
        ("expert:worlds=1", {"pinochle": 150}, "standard", "calls by the simple estimator"),
    ],
)
def test_under_other_rules_it_says_how_it_calls(caplog, bot, rules, like, said):
    auctions = rows(40, ns=bot, rules=rules)["auction"]
    assert caplog.text.count(said) == 1
    assert auctions.equals(rows(40, ns=like or "standard", rules=rules)["auction"]) == bool(like)


@pytest.mark.parametrize("passed", [3, 0])
def test_it_wins_matches_against_its_first_release_under_other_rules(passed):
    rules = {"pass_cards": passed, "min_bid": 200, "target": 1000}
    assert ps.compare("learned", first_learned(**rules), matches=300, seed=1, **rules).ci_low > 0.5


@pytest.mark.parametrize(
    ("bot", "hand", "calls", "wanted"),
    [
        ("learned", "TTKKJ.TQQJJ.TTKKK.TQQJJ", [50], {"P"}),
        ("learned", "AATTKJ.AATJ.AATKJ.AATQJ", [50, "P"], {59}),
        ("learned", "AQJ.AATTKKQQJJ.TKJ.ATQJ", ["P", 50, "P"], set(range(51, 61))),
        ("expert", "AQJ.AATTKKQQJJ.TKJ.ATQJ", ["P", 50, "P"], set(range(51, 61))),
    ],
)
def test_its_calls_in_double_deck_make_sense(bot, hand, calls, wanted):
    view = {
        "phase": "call",
        "seat": "ESWN"[len(calls)],
        "dealer": "N",
        "hand": [
            rank + suit
            for suit, ranks in zip("SHDC", hand.split("."), strict=True)
            for rank in ranks
        ],
        "calls": [[None, call] for call in calls],
    }
    assert ps.ask(bot, view | {"rules": {"deck": "double"}}) in wanted


@pytest.mark.parametrize("opponent", ["standard", "club"])
def test_master_beats_the_rule_bots(opponent):
    assert ps.compare("master:worlds=16", opponent, deals=150, seed=1).ci_low > 0


def test_master_searches_and_advice_can_use_it():
    assert ps.simulate(4, seed=1, ns="master:worlds=16").searches > 20
    position = {
        "trump": "H",
        "bidder": "W",
        "bid": 300,
        "plays": "AS QS KS",
        "worlds": 32,
        "seed": 1,
    }
    usual, own = (ps.advise("AT9.KJ9.TQ9.AK9", table=t, **position) for t in (None, "master"))
    assert (own.table, len(own.choices)) == ("master", 3)
    assert own.choices[0].net != usual.choices[0].net
    review = ps.review(
        ps.simulate(1, seed=1, south="easy"), hand=0, table="master", worlds=8, seed=1
    )
    assert review.total_loss > 0


def test_weights_are_part_of_a_bots_name_and_fingerprint():
    other = saved("other.npz", **{"lead.third": WEIGHTS.networks["follow"]["third"]})
    bots = [
        read_bot(name, Options())
        for name in ("learned", f"learned:weights={saved('same.npz')}", f"learned:weights={other}")
    ]
    shipped, same, changed = (bot.describe()["fingerprint"] for bot in bots)
    assert shipped == same != changed
    Path("in").mkdir()
    Path("in/bot.toml").write_text(as_file(bots[2], Path("in/bot.toml"), []))
    assert read_bot("in/bot.toml", Options()).describe()["fingerprint"] == changed


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"about": about(format_version=3)}, "Upgrade"),
        ({"about": about(rules={"deck": "double"})}, "Add --deck double"),
        ({"about": np.array("[]")}, "is damaged"),
        ({"about": np.array([print], object)}, "is damaged"),
        ({"lead.second": np.zeros((7, 64), int)}, "is damaged"),
        ({"lead.third": np.zeros((64, 56))}, "is damaged"),
        ({"lead.move_first": np.zeros((6, 32), int)}, "is damaged"),
        ({"match_tables": np.zeros((1, 16, 16), int)}, "is damaged"),
        ({"about": about(rule_sets=[])}, "is damaged"),
    ],
)
def test_a_bad_file_of_weights_is_refused(changes, said):
    with pytest.raises(ValueError, match=said):
        read_bot(f"learned:weights={saved('bad.npz', **changes)}", Options())


@pytest.mark.parametrize("size", [0, 100, 500_000])
def test_so_is_one_that_is_cut_short(size):
    Path("cut.npz").write_bytes(encode(WEIGHTS)[:size])
    with pytest.raises(ValueError, match="is damaged"):
        read_bot("master:weights=cut.npz", Options())


@pytest.mark.parametrize("deck", DECKS.values())
def test_the_shipped_files_are_small_and_are_for_their_deck(deck):
    assert shipped_weights(deck).about["rules"]["deck"] == deck.name
    assert len(encode(shipped_weights(deck))) < 4_000_000
