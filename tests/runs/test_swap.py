"""What a card is worth, by playing each deal with a swap and without it."""

import json
from collections import Counter

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._base import intervals
from pinochle_sim._bots.bot import built_in
from pinochle_sim._hands.card_swap import read_swap
from pinochle_sim._hands.deal_setup import read_setup
from pinochle_sim._present.document import findings_in
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._runs.plan import Plan
from pinochle_sim._runs.report.report import page_of
from pinochle_sim._runs.result import open_run
from pinochle_sim._runs.simulate import Simulation
from tests import reference


def both_plays(swap, hands, deck="single"):
    """The rows as dealt, and those of the swapped deals."""
    run, options = (
        ps.simulate(hands, seed=4, swap=swap, deck=deck, detail="full"),
        read_options(deck=deck),
    )
    bots, setup = (built_in("standard", options),) * 4, read_setup(options, swap=swap)
    again = Simulation(Plan("hands", hands, 4, options, bots, setup, swapped=True), "full")
    return run, run.hands.collect(), pl.read_parquet(again.play(range(hands)).parts["hands"].data)


def held(row, seat):
    return Counter(row[f"dealt_{seat}"].split())


def has_run(hand):
    return any(all(rank + suit in hand for rank in "ATKQJ") for suit in "SHDC")


@pytest.mark.parametrize(
    ("swap", "deck", "seat", "is_right"),
    [
        ("S:9H=AH", "single", "s", lambda gave, took, hand: (gave, took) == ("9H", "AH")),
        ("east: j = ace", "double", "e", lambda gave, took, hand: gave[0] + took[0] == "JA"),
        ("N:clubs=♥10", "single", "n", lambda gave, took, hand: (gave[1], took) == ("C", "TH")),
        ("an ace", "single", "s", lambda gave, took, hand: gave[0] != "A" == took[0]),
        ("W:run", "double", "w", lambda gave, took, hand: has_run(hand) and hand[took] == 1),
        ("S:aces_ns = 5", "single", "s", lambda gave, took, hand: "A" in gave[0] + took[0]),
    ],
)
def test_the_second_play_differs_by_that_one_card(swap, deck, seat, is_right):
    run, before, after = both_plays(swap, 150, deck)
    for one, two in zip(before.to_dicts(), after.to_dicts(), strict=True):
        (other,) = [at for at in "nesw" if at != seat and held(one, at) != held(two, at)]
        (gave,) = (held(one, seat) - held(two, seat)).elements()
        (took,) = (held(two, seat) - held(one, seat)).elements()
        assert is_right(gave, took, held(two, seat))
        assert held(two, other) == held(one, other) + Counter([gave]) - Counter([took])
        assert one["swapped_with_partner"] == ({seat, other} in ({"n", "s"}, {"e", "w"}))
    leads = [
        (rows["score_ns"] - rows["score_ew"]) * (1 if seat in "ns" else -1)
        for rows in (before, after)
    ]
    assert before["gain"].equals(leads[1] - leads[0])
    told = run.to_dict()
    mean, low, high = intervals.mean_of(before["gain"].to_numpy())
    assert told["gain"] == pytest.approx(mean)
    # Only the deals that differ count towards Student's degrees of freedom.
    assert 1 <= (told["ci_high"] - told["ci_low"]) / (high - low) < 1.05


def test_each_deal_that_allows_it_is_played_and_either_copy_may_come():
    _, before, after = both_plays("S:9H=AH", 2000)
    for row in before.head(20).to_dicts():
        deals = (reference.deal(4, match, row["hand"]) for match in range(0, 400, 4))
        first = next(each[2] for each in deals if "9H" in each[2] and each[2].count("AH") < 2)
        assert row["dealt_s"].split() == first
    gave = [int((before[f"dealt_{at}"] != after[f"dealt_{at}"]).sum()) for at in "new"]
    assert all(600 < each < 735 for each in gave)


@pytest.mark.parametrize("bot", ["standard", "club", "random"])
def test_a_card_for_itself_is_worth_exactly_nothing(pinsim, bot):
    options = "--swap", "S:AH=AH", "--hands", "300", "--ns", bot, "--ew", bot
    told = json.loads(pinsim("simulate", *options, "--json").out)
    assert (told["gain"], told["ci_low"], told["ci_high"], told["hands"]) == (0, 0, 0, 300)


def test_it_resumes_verifies_replays_and_can_be_cut(pinsim):
    whole = ps.simulate(3000, seed=1, swap="S:9H=AH", workers=1)
    ps.simulate(1000, seed=1, swap="9h=ah", out="a")
    again = ps.simulate(3000, out="a", resume=True)
    assert again.gain == whole.gain > 0
    assert again.hands.collect().equals(whole.hands.collect())
    assert ps.verify("a").ok
    assert ps.replay("a", hand=2999).as_stored
    by_holder = ps.stats("a", by="swapped_with_partner", show="gain").table["gain_mean"]
    assert by_holder[0] > by_holder[1]
    assert (
        "When South swaps the 9H for the AH, South's side gains +"
        in findings_in(page_of(open_run("a")))[0]
    )
    assert (
        "its --swap is S:9H=AH" in pinsim("simulate", "--out", "a", "--resume", "--swap", "run").err
    )


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("S:AH", "South swaps any card for the AH"),
        ("n:nine=H", "North swaps a nine for a heart"),
        ("ace", "South swaps one card to gain an ace"),
        ("aces_around", "South swaps one card to gain aces around"),
        ("longest", "South swaps one card so that longest goes up"),
        ("not run", "South swaps one card so that not run comes true"),
    ],
)
def test_a_swap_is_told_in_words(typed, said):
    assert read_swap(read_swap(typed).name).in_words == said


def test_a_forced_trump_keeps_its_marriage():
    contract = {"fix": "S=KH QH", "bid": 50, "trump": "H", "deck": "double"}
    assert all(
        ps.simulate(500, seed=1, swap=swap, **contract).gain for swap in ("S:H=S", "W:any=H")
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--swap S:", "A swap is a seat and a change"),
        ("--swap X:9H=AH", "'X' is not a seat"),
        ("--swap S:8H=AH", "each side of the = must be a card"),
        ("--swap S:9H=", "each side of the = must be a card"),
        ("--swap S:9H=AH --deck double", "double deck has no nines"),
        ("--swap S:acse", "no column 'acse'"),
        ("--swap S:dealt", "is not a number, nor true or false"),
        ("--swap S:trumps", "no column 'trumps'"),
        ("--swap S:9H=AH --fix N=9H,9H", "--swap 'S:9H=AH' is impossible"),
        ("--swap KH=JH --fix KH,QH --bid 60 --trump H --deck double", "break the marriage"),
        ("--swap S:dix", "known only after the auction"),
        ("--swap S:run --matches 5", "not for matches"),
    ],
)
def test_a_bad_swap_is_refused_before_anything_is_written(pinsim, tmp_path, options, message):
    code, _, err = pinsim("simulate", *options.split())
    assert (code, message in " ".join(err.split()), [*tmp_path.iterdir()]) == (2, True, [])
