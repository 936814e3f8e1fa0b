"""`pinsim replay`."""

import json
import re
from pathlib import Path

import pytest

import pinochle_sim as ps
from pinochle_sim._runs import simulate
from tests.runs.replay.diagrams import auction, compasses

LOWEST = "def play(view):\n    return view.legal[-1]\n"
HIGHEST = "def play(view):\n    return view.legal[0]\n"
FORCED = {"fix": "A9.AATKQ.KQ9.AJ", "bid": 330, "trump": "H", "dealer": "E"}


@pytest.fixture
def replayed(pinsim):
    def replay(*arguments):
        result = pinsim("replay", *map(str, arguments), "--json")
        assert result.code == 0, result.err
        return json.loads(result.out)

    return replay


@pytest.mark.parametrize("detail", ["summary", "hands", "full"])
@pytest.mark.parametrize(
    "plan",
    [
        {"hands": 300, "ew": "easy", "north": "random"},
        {"hands": 300, "pass_cards": 0, **FORCED},
        {"matches": 200, "ns": "standard:boldness=20,partner=easy"},
    ],
)
def test_it_is_the_stored_hand_at_any_detail(replayed, monkeypatch, plan, detail):
    row = ps.simulate(seed=1, detail="full", **plan).hands.last().collect().to_dicts()[0]
    monkeypatch.setattr(simulate, "_HANDS_IN_CHUNK", 128)
    ps.simulate(seed=1, detail=detail, out="run", **plan)
    told = replayed("run", "--hand", row["hand"], "--match", row.get("match", 0))
    assert told == {
        "run": "run",
        "seed": 1,
        "finished": True,
        "as_stored": True,
        "bots_changed": [],
        **row,
    }


def test_it_tells_the_whole_hand(pinsim, replayed):
    ps.simulate(matches=3, seed=2, out="run")
    row = replayed("run", "--match", 1, "--hand", 2)
    told = pinsim("replay", "run", "--match", "1", "--hand", "2").out
    assert told.startswith("Hand 2 of match 1: standard (NS) against standard (EW)")
    dealt, exchanged = compasses(told)
    assert dealt == {seat: row[f"dealt_{seat.lower()}"] for seat in "NESW"}
    bidder = row["bidder"]
    assert sorted(f"{exchanged[bidder]} {row['returned']}".split()) == sorted(
        f"{dealt[bidder]} {row['sent']}".split()
    )
    game = ps.Game(2, match=1, hand=2)
    for (seat, shown), call in zip(auction(told), row["auction"].split(), strict=True):
        assert (seat, shown) == (game.view().seat, call.replace("P", "Pass"))
        game.apply(call)
    tricks = re.findall(r"^Trick \d+: (.*?)\.", told, re.MULTILINE)
    assert re.findall(r" (\w\w)\b", " ".join(tricks)) == row["plays"].split()
    totals = (row[f"match_score_{side}"] + row[f"score_{side}"] for side in ("ns", "ew"))
    assert told.split()[-4:] == ["Match", "score", *map(str, totals)]


@pytest.mark.parametrize(
    ("plan", "wanted", "words"),
    [
        (
            {"ns": "easy", "ew": "easy", "rules": {"all_pass": "pass_out"}},
            "bid is null",
            "passed out",
        ),
        ({"rules": {"throw_in": True}}, "bid > 0 and tricks_ns is null", "thrown in"),
        ({"ns": "easy", "ew": "easy"}, "stuck", "is stuck at 250"),
        ({"pass_cards": 0, **FORCED}, "made", "South makes 330 in hearts"),
    ],
)
def test_it_tells_unusual_hands(pinsim, plan, wanted, words):
    hands = ps.simulate(200, seed=3, out="run", **plan).hands
    number = hands.sql(f"select hand from self where {wanted}").collect()["hand"][0]
    assert words in pinsim("replay", "run", "--hand", str(number)).out


@pytest.mark.parametrize("size", [{"deals": 20}, {"matches": 2}])
def test_a_comparison_is_told_from_both_sides(pinsim, replayed, size):
    ps.compare("standard", "easy", seed=4, out="run", **size)
    where = "--match", int("matches" in size), "--hand", 1
    told = replayed("run", *where)
    for seating, (ns, ew) in {"a_ns": ("standard", "easy"), "a_ew": ("easy", "standard")}.items():
        run = ps.simulate(
            size.get("deals"), matches=size.get("matches"), ns=ns, ew=ew, seed=4, detail="full"
        )
        assert told[seating]["as_stored"]
        rows = run.hands.filter(hand=1).collect()
        assert told[seating]["plays"] == rows["plays"][-1]
    assert "B, easy (NS) against A, standard (EW)" in pinsim("replay", "run", *map(str, where)).out


@pytest.mark.parametrize("detail", ["summary", "hands"])
def test_a_changed_bot_is_never_passed_off_as_the_stored_one(pinsim, replayed, detail):
    Path("mine.py").write_text(LOWEST)
    ps.simulate(5, ns="mine.py", seed=5, detail=detail, out="run")
    then = replayed("run", "--hand", 3)
    Path("mine.py").write_text(HIGHEST)
    assert pinsim("replay", "run", "--hand", "3").err.endswith("add: --bot mine.py\n")
    asked = "run", "--hand", "3", "--bot", "mine.py"
    now, told = replayed(*asked), pinsim("replay", *asked).out
    assert (then["as_stored"], now["as_stored"], now["bots_changed"]) == (True, False, ["mine.py"])
    assert now["plays"] != then["plays"]
    assert "The bots have changed since the run: mine.py." in told
    assert told.endswith("This is not the stored hand.\n")
    assert (f"North-South {then['score_ns']}, East-West" in told) == (detail == "hands")


def test_stored_cards_outlive_their_bot(pinsim, replayed):
    Path("mine.py").write_text(LOWEST)
    plays = ps.simulate(5, ns="mine.py", seed=5, detail="full", out="run").hands.collect()["plays"]
    ps.simulate(5, ns="mine.py", seed=5, out="short")
    Path("mine.py").write_text(HIGHEST)
    assert "as it was played then" in pinsim("replay", "run", "--hand", "3").out
    Path("mine.py").unlink()
    assert replayed("run", "--hand", 3)["plays"] == plays[3]
    code, _, err = pinsim("replay", "short", "--hand", "3")
    assert (code, "The run's bot 'mine.py' cannot be loaded" in err) == (2, True)


def test_a_bot_that_does_not_repeat_itself_is_found_out(pinsim, monkeypatch):
    Path("moody.py").write_text("import os\ndef name_trump(view):\n    return os.environ['MOOD']\n")
    monkeypatch.setenv("MOOD", "S")
    ps.simulate(2, ns="moody.py", ew="moody.py", seed=6, out="run")
    monkeypatch.setenv("MOOD", "C")
    told = pinsim("replay", "run", "--hand", "1").out
    assert "This is not the stored hand.\nThe same bots played it differently" in told


@pytest.mark.parametrize(
    ("plan", "arguments", "cause"),
    [
        ({"hands": 10}, "--hand 10", "has no hand 10. Choose one from 0 to 9."),
        ({"hands": 10}, "--hand=-1", "has no hand -1"),
        ({"hands": 10}, "--hand ten", "must be a whole number"),
        ({"hands": 10}, "--hand 1 --match 1", "Leave out --match"),
        ({"matches": 2}, "--hand 1", "Say which with --match"),
        ({"matches": 2}, "--hand 1 --match 2", "has no match 2"),
        ({"matches": 2, "detail": "summary"}, "--hand 999 --match 1", "Match 1 has no hand 999"),
    ],
)
def test_a_number_out_of_range_names_the_range(pinsim, plan, arguments, cause):
    ps.simulate(seed=7, out="run", **plan)
    code, out, err = pinsim("replay", "run", *arguments.split())
    assert (code, out) == (2, "")
    assert cause in err
