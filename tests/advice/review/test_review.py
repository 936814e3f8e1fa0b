"""`pinsim review`."""

import io
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

import pinochle_sim as ps
from pinochle_sim._advice.review.habits import contrast
from pinochle_sim._engine.positions import copy_position
from pinochle_sim._engine.table import new_table
from pinochle_sim._hands.bid_state import state_in
from pinochle_sim._hands.position import as_block
from tests.hands.records.samples import HAND, ONLY_SOUTH


def reviewed(text, *arguments, **options):
    Path("game.txt").write_text(text)
    return ps.review("game.txt", *arguments, **{"seed": 1, "worlds": 64} | options)


@pytest.mark.parametrize("deck", ["single", "double"])
def test_every_decision_is_listed_with_its_best_and_its_loss(pinsim, deck):
    run = ps.simulate(20, seed=1, south="random", detail="full", deck=deck, out="run")
    row = run.hands.drop_nulls("plays").collect().row(0, named=True)
    command = "review", "run", "--hand", str(row["hand"]), "--worlds", "32", "--seed", "1"
    told = json.loads(pinsim(*command, "--seat", "south", "--json").out)
    game, made = ps.Game(1, hand=row["hand"], deck=deck), []
    moves = [*row["auction"].split(), row["trump"], row["sent"], row["returned"]]
    for move in filter(None, [*moves, *row["plays"].split()]):
        made += [(move, game.view())] * (game.view().seat == "S")
        game.apply(move)
    for decision, (move, view) in zip(told["decisions"], made, strict=True):
        assert (decision["chosen"], decision["forced"]) == (move, len(view.legal) == 1)
        assert decision["best"] in [
            " ".join(m) if isinstance(m, tuple) else str(m) for m in view.legal
        ]
        assert (decision["loss"] > 0) == (decision["best"] != move)
        assert decision["loss"] >= 0
        assert decision["ci_low"] > 0 or not decision["grade"]
    assert told["net"] == row["score_ns"] - row["score_ew"]
    assert told["net"] == pytest.approx(told["skill"] + told["luck"])
    assert told["total_loss"] > 0


def test_it_goes_only_by_what_the_seat_knew():
    whole, own = reviewed(HAND), reviewed(ONLY_SOUTH, workers=1)
    assert whole.to_dict() == own.to_dict()
    cut = reviewed(HAND[: HAND.index("AS 9H TS")]).to_dict()["decisions"]
    assert cut == whole.to_dict()["decisions"][: len(cut)]


def test_a_blunder_is_found_and_put_in_words(capsys):
    review = reviewed("Dealer: E\nDeal: S:AATTKKQQJJ.A.A.\nAuction: P 250 P P")
    (mistake,) = review.mistakes
    assert (mistake.chosen, mistake.best, mistake.grade) == ("P", 250, "blunder")
    assert mistake.loss > 1500  # The double run.
    review.show()
    assert "Opening call: pass was a blunder, and 250 was better" in capsys.readouterr().out


def test_a_hand_that_should_have_been_passed_is_charged_once():
    start = "Dealer: E\nDeal: S:JJ99.JJ9.K99.T9\nAuction: "
    auction = "250 400 P P 410 420 430 440 450 460 470 P"
    _, *raises = reviewed(start + auction, worlds=256).decisions
    last = reviewed(start + "250 460 P P 470 P", worlds=256).decisions[-1]
    assert [each.best for each in raises] == 4 * ["P"]
    assert sum(each.loss for each in raises) == pytest.approx(last.loss, rel=0.3)


def test_a_lead_that_is_only_put_off_is_not_charged():
    start = (
        "Rules: pass_cards=0\nBidder: S\nBid: 400\nTrump: C\n"
        "Deal: S:AK9..9.AATTKQJJ AK9.K.ATQ9.KQ99 TJ.ATKQQJ.ATQJ.\n"
        "Play: AC 9C KH 9H AC 9C TS 9H TC QC TH JS TC KC TD JH JC 9S JS JD JC 9D JH QS QC"
    )
    *_, fifth, sixth, seventh = reviewed(start, worlds=128).decisions
    assert (seventh.best, seventh.grade) == ("9D", "blunder")
    assert fifth.grade != "blunder" != sixth.grade


def test_a_run_gives_the_costliest_kinds_of_mistake(pinsim):
    ps.compare("easy", "standard", deals=30, seed=1, out="duel")
    options = {"hands": 6, "worlds": 16, "seed": 1}
    easy, standard = (ps.review("duel", seat, **options).to_dict() for seat in "SE")
    assert easy["mean_loss"] > 2 * standard["mean_loss"]
    assert easy["skill"] == -easy["total_loss"]
    costs = [kind["points_a_hand"] for kind in easy["kinds"]]
    assert costs == sorted(costs, reverse=True) != []
    told = pinsim("review", "duel", "--hands", "2", "--worlds", "16", "--seed", "1").out
    assert told.startswith("A review of South (easy) in 2 hands of duel")
    assert "Its costliest kinds of mistake" in told


def test_the_printed_figures_add_up_and_a_habit_can_be_practised(pinsim, monkeypatch):
    ps.replay(
        ps.simulate(matches=1, ns="easy", ew="club", seed=3, min_bid=200), match=0, save="match.txt"
    )
    told = pinsim("review", "match.txt", "--worlds", "32").out

    def numbers(pattern):
        return [int(each) for each in re.findall(pattern, told, re.M)]

    (total,), losses = numbers(r"lost about (\d+)"), numbers(r"(\d+) ±\d+  ")
    assert total == sum(losses) == sum(numbers(r"(?:mistakes? cost|the other) (\d+)")) > 0
    (net,), (luck,) = numbers(r"net score was (\S+)\."), numbers(r"Luck gave it (\S+),")
    assert (net, -total) == (luck - total, *numbers(r"South's choices (\S+)\."))
    assert sum(numbers(r"^(?:Luck of|The rest of).* (\S+)$")) == luck

    _, *command = shlex.split(re.search(r"^pinsim play .*", told, re.M)[0])
    assert command[-2:] == ["--min-bid", "200"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit"))
    assert pinsim(*command, "--effort", "quick").code == 0


def test_a_counter_goes_to_whoever_is_likely_to_take_the_trick():
    game = ps.Game(1)
    while not (view := game.view()).trick or len({c[0] in "TK" for c in view.legal}) < 2:
        game.apply(ps.ask("standard", view))
    counter, low = (next(c for c in view.legal if (c[0] in "TK") == each) for each in (1, 0))
    assert contrast(view, low, counter, [0.9, 0.9]).best == "gives partner a counter"
    assert contrast(view, counter, low, [0.1, 0.1]).chosen == "gives the opponents a counter"


def test_a_side_that_is_set_keeps_no_meld(capsys):
    run = ps.simulate(1, seed=1, fix="S:ATKQJ.AKQ.KQ.KQ", bid=900, trump="S")
    ps.replay(run, hand=0).show()
    assert re.search(r"and their meld of \d{3}\..*Meld kept +0 ", capsys.readouterr().out, re.S)


def test_the_table_changes_the_judgement():
    usual, club = reviewed(HAND, worlds=16), reviewed(HAND, worlds=16, table="club")
    assert club.to_dict()["table"] == "club"
    assert club.to_dict()["luck_of_cards"] != usual.to_dict()["luck_of_cards"]


def test_decisions_that_the_record_cannot_show_are_counted():
    told = reviewed(ONLY_SOUTH, "W", worlds=8).to_dict()
    assert (len(told["decisions"]), told["skipped"]) == (12, 3)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("game.txt --seat N", "does not tell North's cards"),
        ("game.txt --seat X", "is not a seat"),
        ("game.txt --hands 5", "--hands is for a whole run"),
        ("game.txt --match 1", "no match numbers"),
        ("game.txt --effort lazy", "The effort"),
        ("game.txt --out game.txt", "is not overwritten"),
        ("gaem.txt", "gaem.txt"),
    ],
)
def test_bad_input_is_refused(pinsim, arguments, said):
    Path("game.txt").write_text(ONLY_SOUTH[: ONLY_SOUTH.index("AH JH")])
    code, _, error = pinsim("review", *arguments.split())
    assert code == 2
    assert said in " ".join(error.split())


def test_a_call_is_played_out_with_the_meld_bids_before_it():
    game = ps.Game(1, deck="double")
    game.apply(54)
    game.apply("P")
    table = new_table(game._options.rules(), seed=0)
    copy_position(as_block(game.view()), 0, table)
    assert state_in(table.views, 5).partners_help == 40
