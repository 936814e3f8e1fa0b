"""`dial`, `tune --win-rate`, and a tournament under several sets of rules."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

import pinochle_sim as ps


@pytest.mark.parametrize(
    ("strength", "mark"), [(25, "club:skill=1"), (40, "club"), (95, "learned")]
)
def test_a_mark_of_the_dial_is_that_bot(strength, mark):
    assert (
        "No difference" in ps.compare(f"dial:strength={strength}", mark, deals=300, seed=1).verdict
    )


@pytest.mark.parametrize("rules", [{}, {"pass_cards": 0}, {"deck": "double"}])
def test_each_turn_of_the_dial_is_stronger(rules):
    bots = [f"dial:strength={strength}" for strength in (0, 12, 33, 65, 85)]
    for weaker, stronger in pairwise(bots):
        assert ps.compare(stronger, weaker, deals=1500, seed=1, rules=rules).ci_low > 0


def test_between_two_marks_it_makes_only_their_moves():
    game, made_by = ps.Game(1), set()
    while not game.over:
        view = game.view()
        move, *marks = (
            ps.ask(bot, view) for bot in ("dial:strength=72", "club:skill=4", "learned")
        )
        made_by |= {marks.index(move)} if marks[0] != marks[1] else set()
        assert move in marks
        game.apply(move)
    assert made_by == {0, 1}


def test_a_file_holds_the_level_for_each_set_of_rules(pinsim, caplog):
    command = "tune club --against club --win-rate 30% --pass-cards 4,0 --target 1,000 --seed 1"
    told = json.loads(
        pinsim(*command.split(), "--matches", "3000", "--out", "easy.toml", "--json").out
    )
    assert told["confirmed"]
    assert len({level["strength"] for level in told["levels"]}) == 2
    for passed in (4, 0):
        won = ps.compare("easy.toml", "club", matches=3000, seed=2, pass_cards=passed, target=1000)
        assert won.win_rate == pytest.approx(0.3, abs=0.035)
    ps.compare("easy.toml", "club", deals=9, pass_cards=3)
    assert "uses that for minimum bid 250, 4 cards passed" in caplog.text


def test_a_win_rate_that_is_out_of_reach_is_not_confirmed(capsys):
    found = ps.tune(win_rate=0.01, against="easy", matches=200, seed=1)
    found.show()
    assert (found.confirmed, found.bot) == (False, "dial:strength=0")
    assert "the end of the dial" in capsys.readouterr().out


def test_a_few_matches_confirm_nothing():
    found = ps.tune(win_rate=0.3, matches=5, seed=1)
    assert (found.table["win_rate"].item(), found.confirmed) == (0.3, False)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--win-rate 1.5", "The win rate is a chance"),
        ("club:jumps=no --win-rate 0.5", "Only the bot dial has a strength"),
        ("--win-rate 0.5 --deals 100", "found by matches"),
        ("--min-bid 250,200", "for finding a --win-rate"),
        ("--win-rate 0.5 --min-bid 250,205", "The nearest is 200"),
        ("--win-rate 0.5 --rules pagat --rules pagat-double", "both decks"),
    ],
)
def test_bad_input_is_refused(pinsim, arguments, said):
    code, _, error = pinsim("tune", *arguments.split())
    assert (code, said in " ".join(error.split()), Path("tuned.toml").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("text", "said"),
    [("under = 5", "with the line"), ("[[under]]\nstrength = 1\n" * 2, "Two blocks are for")],
)
def test_bad_blocks_are_refused(text, said):
    Path("bad.toml").write_text(f"bot = dial\n{text}")
    with pytest.raises(ValueError, match=said):
        ps.compare("bad.toml", "club")


def test_a_tournament_says_where_levels_collapse_or_change_places(capsys):
    blocks = "[[under]]\npass_cards = 4\nstrength = 0\n[[under]]\npass_cards = 0\nstrength = 45"
    Path("uneven.toml").write_text(f"bot = dial\n{blocks}")
    bots = ["uneven.toml", "club:skill=1", "club"]
    found = ps.tournament(bots, matches=2000, pass_cards=[4, 0], seed=1)
    assert found.steps.select("pass_cards", "lower", "fault").rows() == [
        (4, "club:skill=1", None),
        (4, "uneven.toml", None),
        (0, "club:skill=1", "too_close"),
        (0, "uneven.toml", "out_of_order"),
    ]
    found.show()
    assert "uneven.toml are out of order under 1 of the 2 sets" in capsys.readouterr().out
