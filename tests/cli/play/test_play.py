"""`pinsim play`, judged by what reaches the screen."""

import re
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._cli.play import match
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.replay.scorecard import scorecard
from tests import reference
from tests.cli.play.matches import CARD, check_match, flat, simulated, souths_moves, souths_turns


@pytest.mark.parametrize(
    ("seed", "rules", "said"),
    [
        (19, {"all_pass": "pass_out", "min_bid": 300}, "passed out, and nobody scores"),
        (14, {"throw_in": True, "min_bid": 350, "pass_cards": 3}, "is thrown in"),
        (1, {"throw_in": True, "min_bid": 300, "pass_cards": 0}, "is thrown in"),
        pytest.param(
            26,
            {"min_bid": 300, "must_beat": "never", "counters": "11/10/4/3/2"},
            "South deals, and is stuck at 300",
            marks=pytest.mark.slow,
        ),
        (44, {}, "East-West took no trick, and lose their meld"),
        (2, {}, "Both sides have reached 500, so the bidding side wins"),
    ],
)
def test_house_rules_are_played_and_told(play, seed, rules, said):
    rules = {"target": 500} | rules
    rows, bold = simulated(seed, good_partner="no", **rules), "standard:good_partner=no"
    code, screen, _ = play(souths_moves(rows, seed, **rules), "--partner", bold, seed=seed, **rules)
    assert code == 0
    assert said in flat(screen)
    check_match(screen, rows, seed, **rules)


def test_meld_lost_for_want_of_a_counter_is_told():
    hands = ps.simulate(100_000, seed=2, ew="random", rules={"keep_meld": "points"}).hands
    rare = hands.filter(pl.col("meld_e") > 0, counters_ew=0, tricks_ns=11).head(1).collect()
    told = scorecard(rare.row(0, named=True), "Hand 1", (0, 0), Options(keep_meld="points"))
    meld = rare["meld_e"][0] + rare["meld_w"][0]
    assert f"East-West took no counter, and lose their meld of {meld}." in list(told)


def test_a_match_stops_at_the_limit(play, monkeypatch):
    outcome = match.outcome_after
    monkeypatch.setattr(match, "outcome_after", lambda hand, hands: outcome(hand, hands + 998))
    screen = play(souths_moves(simulated(3), 3), seed=3).out
    assert "stops at its limit of 2 hands, with no winner" in screen


def test_every_illegal_card_is_refused_with_its_rule(play):
    rows, lines, reasons, marked = simulated(4), [], [], []
    for view, move in souths_turns(rows, 4):
        if view.phase == "play":
            legal = reference.legal(view.hand, list(view.trick), view.trump)
            marked.append(legal)
            suits = {card[1] for card in view.hand}
            for card in sorted(set(view.hand) - set(legal)):
                led = view.trick[0][1]
                due, rule = (led, "follow") if led in suits else (view.trump, "trump")
                lines.append(card)
                reasons.append("beat" if card[1] == due else rule)
        lines.append(move)
    screen = play(lines, seed=4).out
    assert re.findall(r"You must (\w+)", screen) == reasons
    assert set(reasons) == {"follow", "trump", "beat"}
    hands = re.findall(r"Your hand: (.*\[.*)", screen)
    assert [re.findall(rf"\[({CARD})\]", hand) for hand in hands] == marked
    check_match(screen, rows, 4)


# With seed 1, South holds AS JS JS AH 9H AD TD KD 9D KC JC JC, and is sent TH TH AC KC.
TO_LEAD = ["99", "h", "j♠, JS 10d kd"]


@pytest.mark.parametrize(
    ("turn", "slips"),
    [
        (
            0,
            {
                "": "Type a bid",
                "255": "a multiple of 10 from 260",
                "25": "You cannot bid 250",
                "260 270": "is not a call",
                "[/bold] :smile:": "'[/bold] :smile:' is not a call",
                "undo": "none to take back",
                "hnit": "Did you mean hint?",
                "p " * 50_000: "too long",
                b"\xff\xfe": "could not be read",
            },
        ),
        (1, {"q": "is not a suit", "AS": "is not a suit"}),
        (
            2,
            {
                "AS": "Choose 4 cards on one line, not 1",
                "AS AS JS JS": "You hold only one AS",
                "QS AS JS JS": "QS is not in your hand",
                "A A A A": "needs its suit",
            },
        ),
        (
            3,
            {
                "q": "Did you mean quit?",
                "resign": "neither a card nor a command",
                "8s": "not a rank",
                "JS": "not in your hand",
                "AS AH": "one card",
            },
        ),
    ],
)
def test_a_slip_says_why_and_asks_again(play, turn, slips):
    screen = play([*TO_LEAD[:turn], *slips, *TO_LEAD[turn:], "play a♥"]).out
    replies = screen.split("> ")[turn + 1 :]
    for reason, reply in zip(slips.values(), replies, strict=False):
        assert reason in flat(reply)
    assert "Trick 1: South AH" in screen


def test_commands_show_the_table_and_change_nothing(play):
    commands = ["help", "HINT", "meld", "hand", "score", "last"]
    moves = [*TO_LEAD, "AH"]
    plain = play(moves).out
    code, screen, _ = play([line for move in [*moves, "quit"] for line in (*commands, move)])
    *_, helped, hint, meld, hand, score, last, farewell = screen.split("> ")
    assert code == 0
    assert all(command.lower() in helped for command in commands)
    assert f"[{re.search(f'Hint: play ({CARD})', hint)[1]}]" in hand
    assert "East" in meld
    assert all(text.split("\n", 1)[1].rsplit("\n", 1)[0] in plain for text in (meld, hand, last))
    assert "Trick 1: South AH" in last
    assert "Contract: 990 in hearts, by South." in score
    assert farewell == "quit\nYou leave after 0 hands: North-South 0, East-West 0.\n"


def test_the_hint_for_a_call_is_the_suggested_bid(play):
    lines = []
    for view, move in souths_turns(simulated(3), 3):
        if view.phase == "call":
            lines.append("hint")
        lines.append(move)
    screen = play(lines, seed=3).out
    assert re.findall("Hint: (.*)", screen) == re.findall("Suggested: (.*)", screen) != []
    advice = ps.suggest_bid(reference.deal(1, 0, 0)[2], "250", table="standard")
    said = f"Suggested: bid 260 for diamonds, and go up to {advice.limit}."
    said = said if advice.limit else "Suggested: pass."
    assert said in play([], "--partner", "standard:good_partner=no", "--effort", "normal").out


def test_the_end_of_input_leaves_with_the_score(play):
    first = simulated(3)[0]
    code, screen, _ = play(souths_moves([first], 3), seed=3)
    assert code == 0
    assert screen.endswith(
        f"after 1 hand: North-South {first['score_ns']}, East-West {first['score_ew']}.\n"
    )


def test_a_level_is_a_skill_of_club_and_the_partner_may_differ(play):
    screen = flat(play(["hint"], "--level", "2", "--partner", "5").out)
    assert "partner is North (club:skill=5)" in screen
    assert "East (club:skill=2) and West (club:skill=2)" in screen
    assert "North (standard:good_partner=yes)" in flat(play([]).out)
    assert "skill must be from 1 to 5" in play([], "--level", "9").err


def test_the_suggestion_is_at_the_confidence(play):
    rows = simulated(3)
    view, _ = next(souths_turns(rows, 3))
    calls = [call for _, call in view.calls]
    limits = [ps.suggest_bid(view.hand, calls, confidence=p).limit for p in (0.1, 0.2)]
    assert limits[0] > limits[1]
    assert f"go up to {limits[0]}." in flat(play([], "--confidence", "0.1", seed=3).out)


@pytest.mark.slow
def test_a_match_under_the_newer_rules_and_on_the_small_scale(play):
    rules = {"trump_needs_marriage": True, "misdeal_nines": 5, "set_to_defenders": True}
    rules |= {"first_lead": "after_dealer", "match_hands": 12}
    rows = simulated(1, "easy", **rules)
    assert {row["bid"] is None for row in rows if row["trump"] is None} == {True, False}
    moves = [str(int(m) // 10) if m.isdigit() else m for m in souths_moves(rows, 1, **rules)]
    code, screen, _ = play(moves, "--level", "easy", seed=1, small_scale=True, **rules)
    ns, ew = (sum(row[score] for row in rows) // 10 for score in reference.SCORES)
    assert code == 0
    assert screen.endswith(f"after 12 hands.\nFinal score: North-South {ns}, East-West {ew}.\n")
    assert "Bid 25 or pass" in screen
    assert not re.search(r"\b2[56]0\b", screen)


def test_each_seat_keeps_its_own_bot_for_the_match(play):
    Path("counting.py").write_text(
        "seen = []\n"
        "def play(view):\n"
        "  seen.append(view)\n"
        "  print(f'{view.seat}{len(seen)}')\n"
        "  return NotImplemented"
    )
    moves = souths_moves(simulated(3)[:2], 3)
    printed = play(moves, "--level", "counting.py", "--partner", "standard", seed=3).err.split()
    assert sorted(printed) == sorted(f"{seat}{n}" for seat in "EW" for n in range(1, 25))


@pytest.mark.parametrize(
    ("body", "said"), [("return 7", "chose 7 at seat E"), ("1 / 0", "raised ZeroDivisionError")]
)
def test_a_bots_fault_ends_the_match_with_a_sentence(play, body, said):
    Path("bad.py").write_text(f"def call(view):\n  {body}")
    code, _, error = play([], "--level", "bad.py")
    assert code == 1
    assert f"The bot 'bad.py' {said}" in error
