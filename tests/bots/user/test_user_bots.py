"""Users' own bots, in both forms."""

import re
import runpy
import sys
from array import array
from collections import Counter
from pathlib import Path

import pytest
from polars.testing import assert_frame_equal

import pinochle_sim as ps

EXAMPLES = Path(__file__).parents[3] / "examples"
COMPILED = "from pinochle_sim.compiled import *\n\n@decision\n"


def hands(bot, count=300, **more):
    return ps.simulate(count, ns=bot, seed=1, detail="full", **more).hands.collect()


def written(code, name="mine.py"):
    Path(name).write_bytes(code if isinstance(code, bytes) else code.encode())
    return f"./{name}"


def test_the_two_examples_play_alike_and_unlike_standard():
    plain = hands(EXAMPLES / "plain_bot.py")
    assert_frame_equal(plain, hands(EXAMPLES / "compiled_bot.py"))
    assert not plain.equals(hands("standard"))


def test_the_example_of_driving_a_game(capsys):
    runpy.run_path(str(EXAMPLES / "drive_a_game.py"))
    assert " bid " in capsys.readouterr().out


class Mimic:
    """Makes all five decisions by asking another bot."""

    def play(self, view):
        return ps.ask("random", view)

    call = name_trump = send = give_back = play


@pytest.mark.parametrize("bot", [Mimic, Mimic()])
def test_a_view_holds_all_that_a_built_in_bot_uses(bot):
    assert_frame_equal(hands(bot, 40), hands("random", 40))


def test_python_bots_play_matches_and_see_the_score():
    class Deferring:
        def call(self, view):
            return ps.ask("standard", view)

    played = [ps.simulate(matches=20, ew=bot, seed=1).hands for bot in (Deferring(), "standard")]
    assert_frame_equal(*played)


def test_the_rest_comes_from_standard_with_its_settings():
    bot = written("def play(view):\n    return NotImplemented\n")
    assert_frame_equal(hands(f"{bot}:boldness=30"), hands("standard:boldness=30"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_hold_a_class_and_import_its_neighbours(encoding):
    written("CALL = 'P'", "my_neighbour.py")
    code = (
        "from my_neighbour import CALL # é\r\nclass Timid:\r\n  def call(self, v): return CALL\r\n"
    )
    played = hands(written(code.encode(encoding)), 50)
    assert played.filter(~played["stuck"])["bidder"].is_in(["E", "W"]).all()


def test_a_bots_own_draws_repeat():
    bot = written("def play(view):\n    return view.random.choice(view.legal)\n")
    assert_frame_equal(hands(bot, 50), hands(bot).head(50))


class Spy:
    """Remembers every view. Copies are listed only so that the test can question them."""

    copies = []  # noqa: RUF012

    def __init__(self):
        self.views = []
        Spy.copies.append(self)

    def __deepcopy__(self, _):
        return Spy()

    def play(self, view):
        self.views.append(view)
        return NotImplemented

    call = name_trump = send = give_back = play


def test_a_bot_that_remembers_everything_is_shown_only_one_seat_of_any_deal():
    Spy.copies.clear()
    ps.compare(Spy(), Spy(), deals=200, seed=1)
    used = [spy for spy in Spy.copies if spy.views]
    assert len(used) >= 8
    for spy in used:
        assert len({view.seat for view in spy.views}) == 1
        # Nor does it meet a deal again, once the play has shown it all the cards.
        openings = Counter(v.hand for v in spy.views if v.phase == "play" and len(v.hand) == 12)
        assert set(openings.values()) == {1}
        assert {type(kept) for view in spy.views for kept in vars(view).values()} == {
            array,
            int,
            type(spy.views[0]._options),
        }


def test_a_view_in_a_run_is_byte_for_byte_that_of_the_hand_played_alone():
    """So nothing of other lanes, earlier deals or other bots' working is left in it."""
    Spy.copies.clear()
    ps.simulate(300, south=Spy(), seed=1)
    remembered = set(Spy.copies[-1].views)
    for hand in (0, 150, 299):
        game = ps.Game(1, hand=hand)
        while not game.over:
            view = game.view()
            assert (view in remembered) == (view.seat == "S")
            game.apply(ps.ask("standard", view))


def test_a_compiled_bot_finds_nothing_of_other_seats_in_its_answers_or_idle_lanes():
    spy = written(
        f"""{COMPILED}def play(view, answers):
    for lane in range(LANES):
        if answers.cards.once[lane] or answers.note[lane]:
            raise ValueError("an earlier answer")
        if not view.asked[lane] and (view.hand.once[lane] or view.sent.once[lane]):
            raise ValueError("another seat's cards")
        answers.cards.once[lane] = answers.note[lane] = view.hand.once[lane]
"""
    )
    assert_frame_equal(hands(spy), hands("standard"))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import nothing_here", r"'mine.py' could not be set up at line 1. ModuleNotFoundError"),
        ("\ndef play(view)\n", r"'mine.py' could not be set up at line 2. SyntaxError"),
        ("raise SystemExit(3)", r"at line 1. SystemExit"),
        ("def play(view, answers): pass", "be marked @decision"),
        ("class A:\n  def play(s, v): pass\nclass B:\n  def call(s, v): pass", "has A and B"),
        ("from subprocess import call", "makes no decision"),
        ("def bid(view): pass", "makes no decision. Define at least one of"),
        (
            f"{COMPILED}def play(view, answers):\n  pass\n  view.hnad[0]\n",
            "mine.py', at line 6.*hnad",
        ),
        (f"{COMPILED}def play(view):\n  pass\n", "Cannot compile play in 'mine.py', at line 3"),
        (f"{COMPILED}def play(view, answers):\n  view.bid[0] = 0\n", "writes to the view"),
    ],
)
def test_a_bot_that_cannot_be_set_up_is_bad_input(code, message):
    with pytest.raises(ValueError, match=message):
        hands(written(code))


@pytest.mark.parametrize(
    ("code", "did", "line"),
    [
        ("def play(view):\n  pass\n  1 / 0", "raised ZeroDivisionError .* division by zero", 3),
        ("def play(view):\n  raise SystemExit", "raised SystemExit", 2),
        ("\ndef play(view): pass", "returned None .* one card", 2),
        ("def play(view): return 'AS KS'", "returned 'AS KS' .* one card", 1),
        (
            "def play(view): return view.hand[0]",
            r"played \w\w .* illegal: it held .* could play",
            1,
        ),
        ("def call(view): return True", "returned True .* 'P' to pass", 1),
        ("def call(view): return 10**30", "returned 10+ .* 'P' to pass", 1),
        ("def call(view): return 255", "bid 255 .* could pass or bid", 1),
        ("def name_trump(view): return 0", "returned 0 .* not a suit", 1),
        ("def send(view): return ['AS'] * 4", "AS appears 4 times", 1),
        ("def give_back(view): return view.hand[:3]", "could return any 4", 1),
        (f"{COMPILED}def play(view, answers):\n  answers.choice[:] = 0", "not a card", 3),
        (
            f"{COMPILED}def play(view, answers):\n  answers.choice[view.turn + 999] = 0",
            "IndexError",
            3,
        ),
    ],
)
def test_a_fault_names_the_file_the_line_and_the_hand(code, did, line):
    with pytest.raises(ps.PinsimError, match=did) as caught:
        hands(written(code))
    assert caught.match(
        rf"'mine.py' .* seat [NS] in hand \d+ with seed 1\. .*mine.py, line {line}\."
    )


@pytest.mark.parametrize(
    "code",
    [
        "\n\n\ndef call(view):\n  if sum(card[0] == 'A' for card in view.hand) > 5:\n\n"
        "      raise KeyError\n  return NotImplemented",
        f"{COMPILED}def call(view, answers):\n  for lane in range(LANES):\n"
        "    if length(cards_in(view.hand, lane), ACES) > 5:\n      raise KeyError",
    ],
)
def test_the_hand_that_is_named_reproduces_the_fault(code):
    dealt = hands("standard", 3000)
    aces = [dealt[f"dealt_{seat}"].str.count_matches("A") for seat in "ns"]
    first = dealt.filter((aces[0] > 5) | (aces[1] > 5))["hand"][0]
    with pytest.raises(ps.PinsimError, match=rf"KeyError .* in hand {first} with .* line 7"):
        hands(written(code), first + 1)


@pytest.mark.parametrize(
    ("code", "meant"),
    [
        ("def bid(view): return view.bid", "call"),
        ("def Play(view): pass", "play"),
        ("def paly(view): pass", "play"),
        ("def trump(state): pass", "name_trump"),
        ("def chooseCard(state): pass", "play"),
        ("def giveBack(view): pass", "give_back"),
        (f"{COMPILED}def bid(view, answers): pass", "call"),
    ],
)
def test_a_misnamed_decision_is_refused(code, meant):
    bot = written(f"{code}\ndef send(view): return NotImplemented")
    for named in (bot, f"easy:exchange={bot}"):
        with pytest.raises(ValueError, match=f"would never ask. Rename it {meant},"):
            hands(named, 1)


def test_so_is_a_misnamed_method():
    class Mine(Mimic):
        call = None

        def bid(self, view):
            return view.bid

    with pytest.raises(ValueError, match=r"called bid, .* Rename it call,"):
        hands(Mine(), 1)


@pytest.mark.parametrize(
    "code",
    [
        "def trump(view): return view.trump\ndef call(view): return trump(view) or 'P'",
        "def card(text): return text\nACES = [card('AS')]\ndef call(view): return 'P'",
        "def calc(x): pass\nclass Play: pass\ndef bid(a, b): pass\ndef send(v): return v.legal[0]",
        "def bid(view): pass\ndef _play(view): pass\ndef call(view): return 'P'",
        "class A:\n  def card(self, v): return 'P'\n  def call(self, v): return self.card(v)",
    ],
)
def test_a_helper_may_have_any_name(code):
    assert hands(written(code), 1).height == 1


def test_a_run_that_a_misnamed_bot_has_played_can_go_on(monkeypatch):
    bot = written("def bid(view): pass\ndef play(view): return view.legal[0]")
    with monkeypatch.context() as patch:
        patch.setattr("pinochle_sim._bots.user.bot.UserBot.refuse_misnamed", lambda _: None)
        ps.simulate(2, ns=bot, out="run")
    assert ps.simulate(4, out="run", resume=True).hand_count == 4
    assert ps.simulate(6, ns=bot, out="run", resume=True).hand_count == 6


def test_two_bots_each_get_their_own_neighbour_of_one_name():
    for folder, call in (("v1", "NotImplemented"), ("v2", "'P'")):
        Path(folder).mkdir()
        written(f"CALL = {call}", f"{folder}/brain.py")
        written("import brain\ndef call(view): return brain.CALL", f"{folder}/bot.py")
    result = ps.compare("v1/bot.py", "v2/bot.py", deals=200, seed=1)
    assert result.margin == ps.compare("standard", "v2/bot.py", deals=200, seed=1).margin > 100
    assert len({bot["fingerprint"] for bot in result._manifest.bots.values()}) == 2


@pytest.mark.parametrize(
    "code",
    [
        "import wits.calls\ndef call(view): return wits.calls.CALL",
        "def call(view):\n  from wits import calls\n  return calls.CALL",
    ],
)
def test_an_edit_to_any_module_of_a_bots_counts_at_once(code):
    Path("wits").mkdir()
    written("from .habit import CALL", "wits/calls.py")
    bot, runs = written(code), []
    for call in ("'P'", "NotImplemented", "'P'"):
        written(f"CALL = {call:20}", "wits/habit.py")
        runs.append(ps.simulate(40, ns=bot, seed=1, out=f"run{len(runs)}"))
    first, edited, restored = (run.hands.collect()["bid"].to_list() for run in runs)
    assert first == restored != edited
    ps.simulate(80, out="run0", resume=True)
    with pytest.raises(ValueError, match="has changed since"):
        ps.simulate(80, out="run1", resume=True)


def test_a_fingerprint_ignores_the_other_bots_in_its_folder():
    written("CALL = 'P'", "shy.py")
    written("import shy\ndef call(view): return shy.CALL", "one.py")
    Path("alone").mkdir()
    for name in ("two.py", "alone/two.py"):
        written("def call(view): return 'P'", name)
    bots = ps.simulate(1, north="one.py", east="two.py", west="alone/two.py")._manifest.bots
    assert bots["E"]["fingerprint"] == bots["W"]["fingerprint"]


def test_two_objects_of_one_class_are_told_apart():
    class Fixed:
        def __init__(self, move):
            self.move = move

        def call(self, view):
            return self.move

    assert ps.compare(Fixed("P"), Fixed(NotImplemented), deals=200).verdict == "B is better."
    verdict = ps.compare(Fixed(NotImplemented), "standard", deals=300).verdict
    assert verdict.endswith("so they differ on fewer than 1 in 100.")
    bots = ps.simulate(1, ns=Fixed("P"), ew=Fixed("pass"))._manifest.bots
    assert bots["N"]["fingerprint"] != bots["E"]["fingerprint"]


def test_a_fault_in_a_match_names_all_that_a_game_needs_to_reproduce_it():
    bot = written("def call(view):\n  assert view.score['NS'] < 900\n  return NotImplemented")
    with pytest.raises(ps.PinsimError) as caught:
        ps.simulate(matches=20, ns=bot, seed=1)
    found = re.search(r"hand (\d+) of match (\d+), at the score \((.+), (.+)\)", str(caught.value))
    hand, match, ns, ew = map(int, found.groups())
    earlier = ps.simulate(matches=20, seed=1).hands.filter(match=match).head(hand).collect()
    assert (earlier["score_ns"].sum(), earlier["score_ew"].sum()) == (ns, ew)
    assert ns >= 900


def test_editing_a_bot_changes_its_fingerprint_and_its_play():
    def run(body):
        bot = written(f"{COMPILED}def call(view, answers):\n  {body}\n")
        return ps.simulate(100, ns=bot, seed=1)

    before, after = run("pass"), run("answers.choice[:] = PASS")
    assert before._manifest.bots["N"]["fingerprint"] != after._manifest.bots["N"]["fingerprint"]
    assert before.mean_bid > after.mean_bid


@pytest.mark.parametrize(
    "code", ["x = 1" + " + 1" * 20_000, "x = " + "-" * 20_000 + "1"], ids=["long", "nested"]
)
def test_a_file_too_deep_to_parse_is_bad_input(code):
    is_parsed = "+" in code and sys.version_info >= (3, 15)
    with pytest.raises(ValueError, match="no decision" if is_parsed else "could not be set up"):
        hands(written(code), 1)
