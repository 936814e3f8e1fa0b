"""What `pinsim play` does to teach, and to keep a match."""

import re
from pathlib import Path

import pytest

import pinochle_sim as ps
from tests.cli.play.matches import flat, simulated, souths_moves


def test_undo_takes_back_one_move_at_a_time(play):
    moves = souths_moves(simulated(3)[:1], 3)
    play(moves, "--save", "plain.txt", seed=3)
    detour = [line for move in moves[:-1] for line in (move, "undo", move)]
    screen = play([*detour, "undo", "back", *moves[-3:]], "--save", "undone.txt", seed=3).out
    assert Path("undone.txt").read_text() == Path("plain.txt").read_text()
    assert screen.count("You take back your last move") == len(moves) + 1


def test_a_hint_has_a_reason(play):
    moves = souths_moves(simulated(3)[:1], 3)
    screen = flat(play([line for move in moves for line in ("hint", move)], seed=3).out)
    assert len(re.findall(r"Hint: play \w\w\. (?:With the|It is your|No other) ", screen)) == 12
    assert re.search(r"Hint: play (\w\w)\. With the \1, [^.]+ \d+", screen)


def test_a_warning_comes_once_before_a_bad_move(play):
    screen = flat(play(["990", "pass"], "--warn").out)
    assert re.search(r"990 Careful: \w+ looks better, by about \d+ points", screen)
    assert "South bids 990" not in screen
    assert "South bids 990" in play(["990", "990"], "--warn").out
    assert "Careful" not in play(["990"]).out


def test_the_review_at_the_end_of_a_hand_is_that_of_its_record(play):
    lines = ["990", "h", "JS JS TD KD", *12 * [r + s for r in "ATKQJ9" for s in "SHDC"]]
    screen = flat(play(lines, "--review", "--save", "game.txt", "--target", "500").out)
    (worst, *_) = ps.review("game.txt", hand=1, effort="quick").to_dict()["worst"]
    assert "990 was a blunder" in worst
    assert worst in screen


@pytest.mark.parametrize("stop", [0, 20])
def test_a_saved_match_goes_on_as_if_it_had_never_stopped(play, pinsim, stop):
    rows = simulated(3, "easy", target=500)
    moves, options = souths_moves(rows, 3, target=500), ("--level", "easy", "--target", "500")
    play(moves, *options, "--save", "whole.txt", seed=3)
    assert "To go on" in play(moves[:stop], *options, "--save", "game.txt", seed=3).out
    Path("game.txt").write_text("# Mine\n" + Path("game.txt").read_text())
    assert "win the match" in play(moves[stop:], "--save", "game.txt", seed=3).out
    assert Path("game.txt").read_text() == "# Mine\n" + Path("whole.txt").read_text()
    told = ps.replay("game.txt").to_dict()["hands"]
    assert [hand["plays"] for hand in told] == [row["plays"] for row in rows]
    assert "is over" in play([], "--save", "game.txt", seed=3).err


@pytest.mark.parametrize(
    ("change", "options", "said"),
    [
        (('East "standard', 'East "exec:touch ran'), [], "name a bot with --level"),
        (('Seed "1', 'Seed "2'), [], "dealt with seed 2"),
        (("", ""), ["--deck", "double"], "rules of single deck"),
        (("[Deal ", "[Dael "), [], "Line 11"),
    ],
)
def test_a_file_that_does_not_fit_is_left_alone(play, change, options, said):
    play([], "--save", "game.txt")
    Path("game.txt").write_text(text := Path("game.txt").read_text().replace(*change))
    code, _, error = play(["pass"], "--save", "game.txt", *options)
    assert (code, Path("game.txt").read_text()) == (2, text)
    assert said in flat(error)


def test_what_was_typed_in_an_unfinished_hand_is_kept(play):
    Path("game.txt").touch()
    play([], "--save", "game.txt")
    Path("game.txt").write_text(Path("game.txt").read_text() + "Note: remember\nSouth: Me\n")
    for _ in range(2):
        play([], "--save", "game.txt")
        kept = Path("game.txt").read_text()
        assert (kept.count("remember"), kept.count('[South "Me"]')) == (1, 1)


TYPED = "Dealer: W\nDeal: N:AKKQ.AKJJ.TKJ.Q T.TQQ9.J.TTKQJ9 TJJ.TK.AQQ9.AJ9 AQ99.A9.ATK9.AK\n"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"Rules: pass_cards=0, min_bid=200, target=500\n{TYPED}", []),
        (f"{TYPED}Rules: pass_cards=0, min_bid=200\nTarget: 500\n", []),
        (TYPED, ["--pass-cards", "0", "--min-bid", "200", "--target", "500"]),
    ],
)
def test_saving_keeps_the_rules_wherever_they_came_from(play, text, options):
    Path("game.txt").write_text(text)
    for given in (options, [], []):
        assert play(["quit"], "--save", "game.txt", *given).code == 0
        rules = ps.Game.load("game.txt").view().rules
        assert (rules.pass_cards, rules.min_bid, rules.target) == (0, 200, 500)


def test_saving_goes_through_a_link_and_keeps_the_files_mode(play):
    (real := Path("real.txt")).write_text(TYPED)
    real.chmod(0o600)
    Path("link.txt").symlink_to(real)
    play(["pass"], "--save", "link.txt")
    assert Path("link.txt").is_symlink()
    assert "[Auction" in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o600
