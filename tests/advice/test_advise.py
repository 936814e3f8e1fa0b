import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import pinochle_sim as ps
from tests import reference
from tests.engine.test_house_rules import ALL
from tests.search.test_sampler import views_of

HAND = "A9.AATKQ.KQ9.AJ"
DEFENCE = {
    "hand": "AT9.KJ9.TQ9.AK9",
    "trump": "H",
    "bidder": "W",
    "bid": 300,
    "meld": {"W": "AH TH KH QH JH", "N": "KS QS 9H"},
    "plays": "AH 9H QH",
}
FILE = """\
# South is last to the first trick.
hand = AT9.KJ9.TQ9.AK9
trump = hearts
bidder = West
bid = 300
meld_w = AH TH KH QH JH
meld_n = KS QS 9H
plays = AH 9H QH
"""


def typed_from(view):
    """A view's facts, as its player would type them."""
    facts = {"seat": view.seat, "trump": view.trump, "dealer": view.dealer, "rules": view.rules}
    facts |= {"auction": [call for _, call in view.calls], "sent": view.sent}
    if view.phase == "play":
        facts |= {"returned": view.returned, "meld": view.shown}
    return facts | {"plays": [card for _, card in view.plays]}


@pytest.mark.parametrize("rules", [reference.DEFAULT, ALL, reference.Rules(150, 0)])
def test_a_typed_position_gets_the_same_advice_as_the_real_one(rules):
    views = [view for view in views_of(range(3), rules) if view.phase != "call"]
    for view in [view for view in views if len(view.plays) % 9 == 0]:
        typed = ps.advise(view.hand, **typed_from(view), worlds=16, seed=1)
        assert typed.choices == ps.advise(view, worlds=16, seed=1).choices
        assert {choice.move for choice in typed.choices} <= set(view.legal)
        assert len(typed.choices) == min(len(view.legal), 12)


def test_the_last_trick_is_scored_exactly():
    for hand in range(4):
        game = ps.Game(3, hand=hand)
        while not game.over:
            view = game.view()
            game.apply(ps.ask("standard", view))
        row, (only,) = game.result(), ps.advise(view, worlds=8).choices
        lead = (row["score_ns"] - row["score_ew"]) * (1 if view.side == "NS" else -1)
        assert only.net == (lead, lead, lead)
        assert only.score.value == row[f"score_{view.side.lower()}"]
        assert only.make_chance.value == row["made"]


def test_it_sends_trumps_and_returns_none_of_a_big_meld():
    contract = {"trump": "D", "bid": 330, "seed": 1, "worlds": 512}
    assert {"AD", "TD", "JD"} <= set(ps.advise("J9.J9.ATJJ.JT99", bidder="N", **contract).best)
    advice = ps.advise("QQT9.T9.ATKQJJ9.KT9", bidder="S", **contract)
    assert advice.choices[0].meld_lost == 0
    for choice in advice.choices:
        kept = list(advice.view.hand)
        for card in choice.move:
            kept.remove(card)
        assert choice.meld_lost == 460 - reference.meld_total(kept, "D")
    nets = [choice.net.value for choice in advice.choices]
    assert nets == sorted(nets, reverse=True)


def test_the_hand_may_be_typed_before_or_after_what_has_happened_to_it():
    facts = {"trump": "H", "bidder": "S", "bid": 300, "seed": 1, "worlds": 32}
    sent, plays = "JH 9H AD AC", "AH 9H 9H JH"
    whole = ps.advise("A9.AATKQJ9.AKQ9.AAJ", sent=sent, **facts)
    assert ps.advise(HAND, sent=sent, **facts) == whole
    facts |= {"plays": plays, "meld": {"W": "9H", "N": "9H"}}
    assert ps.advise(HAND, **facts) == ps.advise("A9.ATKQ.KQ9.AJ", **facts)


def test_meld_that_is_not_given_may_be_anything():
    facts = {"trump": "H", "bidder": "S", "bid": 340, "seed": 1, "worlds": 512}
    unknown = ps.advise("A9.AATKQ99.KQ.A", **facts)
    none = ps.advise("A9.AATKQ99.KQ.A", meld=dict.fromkeys("NEW", "none"), **facts)
    assert (unknown.view.meld, none.view.meld) == ({"S": 80}, {"N": 0, "E": 0, "S": 80, "W": 0})
    assert ps.advise(unknown.view, seed=1, worlds=512).choices == unknown.choices
    assert unknown.choices[0].make_chance.value > 0 == none.choices[0].make_chance.value


@pytest.mark.slow
def test_intervals_cover_the_answer_of_a_larger_search():
    true = {c.move: c.net.value for c in ps.advise(**DEFENCE, effort="deep").choices}
    choices = [c for seed in range(40) for c in ps.advise(**DEFENCE, worlds=512, seed=seed).choices]
    covered = sum(c.net.low <= true[c.move] <= c.net.high for c in choices)
    assert covered / len(choices) > 0.8


def test_the_cliff_and_the_match_are_told():
    hopeless = ps.advise(**DEFENCE | {"bid": 600}, worlds=64)
    assert {choice.make_chance.value for choice in hopeless.choices} == {0}
    assert all(c.net.value == c.score.value + 600 for c in hopeless.choices)
    (best, *_) = ps.advise(**DEFENCE, score=(0, 1300), worlds=256).choices
    assert best.loss_chance == best.make_chance
    assert 0 == best.win_chance.value < best.loss_chance.value


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"plays": "AH 9H"}, "It is East's turn"),
        (
            {"plays": "AH 9H QH AS"},
            "The AS by South in trick 1 .* KH JH 9H, and must follow suit",
        ),
        ({"plays": "AH 9H QH TH"}, "South played TH, which it lacks"),
        (
            {"plays": "AH 9H 9H"},
            "The 9H by East .* more copies of the 9H",
        ),
        ({"plays": "JS 9S AS"}, "The 9S by North .* holds KS QS, and must beat the trick"),
        ({"plays": "AH 9H 9D 9H TH QH JH"}, "The JH by East in trick 2 .* earlier trick"),
        ({"plays": "AH QH 9H", "meld": {"E": "none"}}, "The 9H by East .* would have melded 9H"),
        ({"meld": dict.fromkeys("NEW", "")}, "Whoever held the 9H would have had to meld"),
        ({"plays": "AH 9C 9D", "meld": {"W": "KH QH"}}, "The 9D by East .* held the 9H"),
        ({"meld": {"W": "AH TH KH QH"}}, "West cannot have shown AH TH, which is in no meld"),
        ({"meld": {"S": "KS QS"}}, "South cannot have shown KS QS"),
        ({"meld": {"N": "KC QC", "E": "KC QC"}}, "more copies of the KC"),
        ({"meld": {"X": "9H"}}, "'X' is not a seat"),
        ({"meld": "KS QS"}, "meld gives each seat's cards"),
        ({"hand": "AT9.KJ9.TQ9.AK"}, "South's hand has 12 cards, but this one has 11"),
        ({"sent": "AS AD AC AH"}, "A defender does not see the exchange"),
        ({"sent": "AS AD"}, "passes 4 cards, but sent has 2"),
        ({"plays": "AH 8H"}, "In plays: '8'"),
        ({"plays": "A Q K 9"}, "names no suit"),
        ({"plays": "West AH"}, "with no seats"),
        ({"meld": {"W": 10}}, "No deal .* Check the meld"),
        ({"dealer": "banana"}, "In dealer: 'banana' is not a seat"),
        ({"bidder": "N", "sent": "AS AD AC AH", "meld": {}, "plays": ""}, "has yet to return"),
        ({"trump": None}, "Give the trump"),
        ({"bid": None}, "needs the contract"),
        ({"bid": 305}, "a multiple of 10 from 250"),
        ({"auction": "250 P 260"}, "auction is not over"),
        ({"auction": "250 P P P"}, "goes to W at 250"),
        (
            {"bid": 450, "meld": {"W": "KH QH", "E": ""}, "rules": {"throw_in": True}},
            "the hand is thrown in",
        ),
        ({"worlds": 70_000}, "worlds must be from 1 to 65,536"),
    ],
)
def test_an_impossible_position_is_refused_with_its_fault(change, message):
    with pytest.raises(ValueError, match=message):
        ps.advise(**DEFENCE | change)


def test_a_view_takes_no_other_facts():
    view = ps.Game(1).view()
    with pytest.raises(ValueError, match="holds the whole position"):
        ps.advise(view, trump="H")


def test_flags_a_file_and_python_agree(pinsim):
    Path("p.txt").write_text(FILE.replace("\n", "\r\n"), encoding="utf-16")
    flags = [
        "AT9.KJ9.TQ9.AK9",
        "--trump",
        "h",
        "--bidder",
        "w",
        "--bid",
        "30",
        "--plays",
        "ah 9h qh",
    ]
    flags += ["--meld-w", "AH 10H KH QH JH", "--meld-n", "KS,QS,9H"]
    from_file, from_flags = (
        json.loads(pinsim("advise", *given, "--seed", "1", "--json").out)
        for given in (["--file", "p.txt"], flags)
    )
    best = ps.advise(**DEFENCE, seed=1).choices[0]
    assert from_file == from_flags
    assert (from_file["best"], from_file["choices"][0]["net"]["value"]) == (
        best.move,
        best.net.value,
    )
    code, _, err = pinsim("advise", "--file", "p.txt", "--plays", "AH")
    assert (code, "It is North's turn" in err) == (2, True)


def test_what_it_prints_fits_a_terminal(pinsim):
    contract = ["--trump", "H", "--bidder", "S", "--bid", "330", "--sent", "JH 9H AD AC"]
    code, out, _ = pinsim("advise", HAND, *contract, "--top", "3", "--seed", "1")
    lines = out.splitlines()
    assert code == 0
    assert lines[0] == "South holds AS 9S AH AH TH KH QH JH 9H AD KD QD 9D AC AC JC"
    assert sum(line.startswith("Return") for line in lines) == 2
    assert sum(bool(re.search(r"\d% (±|\+/-)", line)) for line in lines) == 3
    assert "Meld lost" in out
    assert max(map(len, lines)) <= 80


def test_a_misspelt_fact_is_named(pinsim):
    Path("p.txt").write_text(FILE.replace("plays", "played"))
    code, _, err = pinsim("advise", "--file", "p.txt")
    assert (code, "Did you mean 'plays'?" in err) == (2, True)


def test_meld_that_few_deals_fit_still_gets_every_world():
    meld = {"W": "AH TH KH QH JH 9H", "N": "KS QS", "E": "none"}
    assert ps.advise(**DEFENCE | {"meld": meld, "plays": "AH QH TH"}, seed=1).worlds == 2048


@pytest.mark.parametrize(
    "contract", [{"bid": 25}, {"bid": 25, "auction": "P P P"}, {"auction": "25 P P P"}]
)
def test_a_score_is_on_the_scale_of_the_bid(contract):
    advice = ps.advise(HAND, bidder="S", score=(120, 90), worlds=8, **contract)
    assert advice.view.score == {"NS": 1200, "EW": 900}


def test_the_manuals_examples_are_possible(pinsim):
    page = (Path(__file__).parents[2] / "docs" / "advice.md").read_text(encoding="utf-8")
    Path("p.txt").write_text(re.search(r"```ini\n(.*?)```", page, re.DOTALL)[1])
    commands = [*re.findall(r"^pinsim (advise .*)", page, re.MULTILINE), "advise --file p.txt"]
    assert [pinsim(*shlex.split(each), "--worlds", "8").code for each in commands] == [0] * len(
        commands
    )


def said_of(*edges, made=0.5):
    """What is said of choices that are so many points behind the best."""
    advice = ps.advise(HAND, trump="H", bidder="S", bid=330, sent="JH 9H AD AC", worlds=32, seed=1)
    estimate = type(advice.choices[0].net)
    choices = [
        replace(
            choice,
            against_best=estimate(-edge, -1.1 * edge, -0.9 * edge),
            make_chance=estimate(made, 0, 1),
        )
        for choice, edge in zip(advice.choices, (0, *edges), strict=False)
    ]
    return " ".join(list(replace(advice, choices=tuple(choices))._document())[1].lines).strip()


def test_it_says_how_much_a_choice_matters():
    assert said_of(24, 30).startswith("It is clearly the best, by about 24 points over ")
    assert said_of(30, 3).startswith("It is the best by only 3.0 points, so ")
    lost = said_of(24, made=0)
    assert lost.startswith("The contract is already lost, whatever you choose. It scores about 24")
    assert said_of(24, made=0.99).startswith("The contract is all but safe")


def test_a_table_of_club_players_is_assumed(pinsim):
    hand = "J9.J9.AJ.ATKJ99"
    position = {"trump": "D", "dealer": "W", "auction": "250 P P P", "worlds": 1024, "seed": 1}
    usual, club = (ps.advise(hand, table=table, you=table, **position) for table in (None, "club"))
    run = ps.simulate("200k", seed=1, ns="club", ew="club", fix=hand, dealer="W", detail="full")
    played = run.hands.filter(auction="250 P P P", trump="D").collect()
    (as_played,) = (each for each in club.choices if " ".join(each.move) == played["sent"][0])
    assert as_played.make_chance.value == pytest.approx(played["made"].mean(), abs=0.04)
    assert club.choices != usual.choices
    assert "the others are like club" in club.to_dict()["assumes"]


def test_the_seat_after_the_dealer_may_lead():
    position = {"trump": "H", "bidder": "N", "bid": 250, "plays": "AS", "worlds": 16}
    rules = {"first_lead": "after_dealer", "pass_cards": 0, "trump_needs_marriage": True}
    advice = ps.advise("J9.J9.ATJJ.JT99", dealer="N", rules=rules, **position)
    assert advice.view.plays == (("E", "AS"),)
    with pytest.raises(ValueError, match="give the dealer"):
        ps.advise("J9.J9.ATJJ.JT99", rules=rules, **position)
    naming = ps.advise("A9.AATKQ.KQ9.AJ", bidder="S", bid=250, dealer="N", rules=rules, worlds=16)
    assert {choice.move for choice in naming.choices} == {"H", "D"}
