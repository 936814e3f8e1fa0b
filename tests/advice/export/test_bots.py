"""`pinsim export --bot`: the module must do just what Python does."""

import json
import random
from pathlib import Path

import pytest

import pinochle_sim as ps
from tests.node import needs_node, node

pytestmark = needs_node
CHECK = Path(__file__).with_name("check_moves.mjs")
BOT = "club:skill=2,partner=standard,exchange=easy"
HOUSE = {"pass_cards": 2, "must_beat": "trump", "spare_cards": True, "all_pass": "pass_out"}
HOUSE |= {"throw_in": True, "trump_needs_marriage": True, "min_bid": 280}


@pytest.fixture(scope="module", params=[HOUSE, {"deck": "double"}], ids=["single", "double"])
def exported(request, tmp_path_factory):
    rules = request.param
    return ps.export(bot=BOT, out=tmp_path_factory.mktemp("web"), cases=600, rules=rules), rules


def run(made, code, given=None):
    Path("given.json").write_text(json.dumps(given))
    Path("try.mjs").write_text(
        f"""import {{ load }} from "{made.module.resolve().as_uri()}";
        import {{ readFileSync }} from "node:fs";
        const bot = await load(), given = JSON.parse(readFileSync("given.json"));
        const said = (f) => {{ try {{ return f(); }} catch (e) {{ return `${{e}}`; }} }};
        console.log(JSON.stringify((() => {{ {code} }})()));"""
    )
    return json.loads(node("try.mjs"))


def test_it_makes_the_same_moves(exported):
    made, _ = exported
    found = json.loads(node(CHECK, made.module, made.fixture)).values()
    assert sum(len(kind["times"]) for kind in found) == 600
    assert not any(kind["differ"] for kind in found)
    assert made.module.stat().st_size < 1_000_000
    assert "\nimport " not in made.module.read_text()


@pytest.mark.parametrize("deck", ["single", pytest.param("double", marks=pytest.mark.slow)])
def test_so_do_the_bots_that_search_and_learn(pinsim, deck):
    bot = "master:worlds=32,late_tricks=4,partner=expert"
    assert (
        pinsim(
            "export",
            "--bot",
            bot,
            "--deck",
            deck,
            "--pass-cards",
            "4" if deck == "single" else "0",
            "--out",
            "web/top.js",
        ).code
        == 0
    )
    assert sorted(path.name for path in Path("web").iterdir()) == [
        *("top.d.ts", "top.fixture.json", "top.html", "top.js")
    ]
    assert 'from "./top.js"' in Path("web/top.html").read_text()
    Path("web/package.json").write_text('{"type": "module"}')
    found = json.loads(node(CHECK, "web/top.js", "web/top.fixture.json"))
    assert not any(kind["differ"] for kind in found.values())
    assert len(found["play"]["times"]) > 100


def test_its_games_are_those_of_python_even_when_they_take_turns(exported):
    made, rules = exported
    told = run(
        made,
        """const games = [0, 1, 2, 3, 4, 5].map((hand) =>
             ({ game: bot.newGame({ ...given, hand }), steps: [] }));
           while (games.some(({ game }) => !game.over)) {
             for (const { game, steps } of games.filter(({ game }) => !game.over)) {
               const view = game.view(), move = bot.decide(view);
               game.apply(move);
               steps.push([view, move]);
             }
           }
           return games.map(({ game, steps }) => [steps, game.result()]);""",
        {"seed": 2**40 + 1, "match": 3, "score": {"NS": 120, "EW": -50}},
    )
    for hand, (steps, result) in enumerate(told):
        game = ps.Game(2**40 + 1, hand=hand, match=3, score=(120, -50), rules=rules)
        for view, move in steps:
            assert view == game.view().to_dict()
            game.apply(move)
        row = game.result()
        assert all(result[name] == row[name] for name in ("bidder", "bid", "trump", "made"))
        assert result["totals"] == {"NS": 120 + row["score_ns"], "EW": row["score_ew"] - 50}
        assert (result["meld"] or {}).get("E") == row["meld_e"]
        assert (result["counters"] or {}).get("EW") == row["counters_ew"]


def test_it_gives_the_same_legal_cards_and_meld(exported):
    (made, rules), chance = exported, random.Random(1)
    ranks, copies, size = ("ATKQJ", 4, 20) if "deck" in rules else ("ATKQJ9", 2, 12)
    cases, expected = [], []
    for _ in range(300):
        suits = chance.choice(["SHDC", "SD"])  # Two suits give the large melds.
        cards = chance.sample([r + s for r in ranks for s in suits] * copies, size + 4)
        hand, trick, trump = cards[:size], cards[size:], chance.choice("SHDC")
        so_far, meld = trick[: chance.randrange(4)], ps.count_meld(hand, trump, rules=rules)
        cases.append([hand, so_far, trick, trump])
        items = sorted([item.name, item.cards, item.points] for item in meld.items)
        legal = ps.legal_cards(hand, so_far, trump, rules=rules)
        expected.append([legal, ps.trick_winner(trick, trump), meld.total, meld.shown, items])
    told = run(
        made,
        """return given.map(([hand, soFar, trick, trump]) => {
             const { total, shown, items } = bot.countMeld(hand, trump);
             return [bot.legalCards(hand, soFar, trump), bot.trickWinner(trick, trump), total,
               shown.join(" "), items.map((i) => [i.name, i.cards.join(" "), i.points])];
           });""",
        cases,
    )
    assert [[*most, sorted(items)] for *most, items in told] == expected


def test_bad_input_is_named_and_does_no_harm(exported):
    made, _ = exported
    case = next(c for c in json.loads(made.fixture.read_text()) if len(c["view"]["plays"]) == 6)
    view = case["view"]
    faults = {
        "has no hand": {"hand": None},
        '"8S" is not a card': {"hand": ["8S"]},
        "The pack has only": {"hand": 5 * ["AS"]},
        "too many or too few cards": {"hand": view["hand"][1:]},
        "is not a seat": {"dealer": "constructor"},
        "is not a suit": {"trump": "toString"},
        "is not a phase": {"phase": "bid"},
        "calls is not legal": {"calls": [[None, 7]]},
        "names a seat": {"calls": [[view["dealer"], call] for _, call in view["calls"]]},
        "is not NS or EW": {"score": {"us": 5}},
        "pairs": {"calls": 100_000 * [["N", "P"]]},
        "It was ": {"plays": view["plays"][1:]},
        "Export it again": {"rules": {"min_bid": 100}},
        "is not luck": {"luck": 0.5},
    }
    *errors, illegal, move = run(
        made,
        """return [...given.slice(1).map((view) => said(() => bot.decide(view))),
             said(() => bot.newGame().apply(7)), bot.decide(given[0])];""",
        [view, *(view | change for change in faults.values())],
    )
    for words, error in zip(faults, errors, strict=True):
        assert error.startswith("RangeError: ")
        assert words in error
    assert "7 is not a legal move" in illegal
    assert move == case["move"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--bot", "exec:node mine.mjs"], "only pinsim's bots can be exported"),
        (["--bot", "standard:play=mine.py"], "only pinsim's bots can be exported"),
        (["--bot", "a=club", "--bot", "a=easy"], "a name of its own"),
        (["--bot", "club", "--model", "nowhere/model.json"], "nowhere"),
        (["--min-bid", "250,200"], "Add --bot"),
        (["--bot", "easy", "--out", "."], "never overwritten"),
    ],
)
def test_what_cannot_be_exported(pinsim, options, said):
    Path("mine.py").write_text("def play(view): return view.legal[0]")
    Path("bot.html").touch()
    code, _, error = pinsim("export", *options)
    assert code == 2
    assert said in " ".join(error.split())
    assert not list(Path().rglob("*.mjs"))
