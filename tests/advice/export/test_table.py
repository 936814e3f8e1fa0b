"""One export of several levels, and the table that comes with it, in a real browser."""

import gzip
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import pinochle_sim as ps
from pinochle_sim._advice.export.bot_fixture import bare_facts
from tests.browser import needs_chromium
from tests.node import needs_node, node

pytestmark = needs_node
CHECK = Path(__file__).with_name("check_moves.mjs")
LEVELS = {"easy": "dial:strength=10", "<b>fair</b>": "dial:strength=70", "top": "master:worlds=32"}
HOUSE = {"all_pass": "pass_out", "throw_in": True, "misdeal_nines": 5, "target": 500}
PLACES = "['#hand', '#choices'].map(id => document.querySelector(id).offsetTop)"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    return ps.export(bot=LEVELS, out=folder, cases=600, rules=[None, HOUSE], min_bid=(250, 200))


def run(made, code):
    Path("try.mjs").write_text(
        f"""import {{ load, levels, ruleSets }} from "{made.module.as_uri()}";
        const said = (promise) => promise.catch(String);
        console.log(JSON.stringify(await (async () => {{ {code} }})()));"""
    )
    return json.loads(node("try.mjs"))


def test_every_level_moves_as_in_python_under_every_set_of_rules(made):
    cases = json.loads(made.fixture.read_text())
    assert len({json.dumps([each["level"], each["rules"]]) for each in cases}) == 3 * (12 + 6)
    assert not any(
        kind["differ"] for kind in json.loads(node(CHECK, made.module, made.fixture)).values()
    )
    assert len(gzip.compress(made.module.read_bytes(), 1)) < 2_500_000  # The networks are 1.4 MB.


def test_its_hints_and_bids_are_the_quick_advice(made):
    rules, cases = {"min_bid": 200, "pass_cards": 3, "target": 1000}, []
    for hand in range(3):
        game = ps.Game(5, hand=hand, rules=rules, score=(700, 400))
        while not game.over and len((view := game.view()).plays) < 3:
            hint = ps.advise(view, effort="quick", worlds=1).best
            cases.append({"rules": rules, "view": bare_facts(view), "hint": hint})
            game.apply(ps.ask("club", view))
    Path("hints.json").write_text(json.dumps(cases))
    found = json.loads(node(CHECK, made.module, "hints.json"))
    assert [kind["differ"] for kind in found.values()] == [0] * 5
    advice = ps.suggest_bid("A9.AATKQ.KQ9.AJ", "200 P", effort="quick", rules=rules)
    assert [advice.limit, advice.make_chance("H", 300)] == run(
        made,
        f"""const {{ suggestBid }} = await load({{ rules: {rules} }});
        const advice = suggestBid("A9.AATKQ.KQ9.AJ", {{ auction: "200 P" }});
        return [advice.limit, advice.makeChance("H", 300)];""",
    )


def test_a_level_or_a_rule_that_it_lacks_is_named(made):
    level, value, name, choice, usual = run(
        made,
        """return [await said(load({ level: "hard" })),
             await said(load({ rules: { min_bid: 300 } })),
             await said(load({ rules: { minBid: 200 } })), await said(load("easy")),
             (await load({ rules: { pass_cards: "0" } })).rules];""",
    )
    assert "use easy, <b>fair</b>, top" in level
    assert "only 250, 200." in value
    assert "like min_bid" in name
    assert choice.startswith("RangeError")
    assert usual == dict(ps.rules(pass_cards=0))


def test_a_record_keeps_the_small_scale():
    made = ps.export(bot="club", rules={"small_scale": True}, pass_cards=4, cases=1, out=Path.cwd())
    text, totals = run(
        made,
        """const bot = await load(), game = bot.newGame({ seed: 1, score: { NS: 430, EW: -250 } });
        while (!game.over) game.apply(bot.decide(game.view()));
        return [game.record(), game.result().totals];""",
    )
    Path("small.txt").write_text(text)
    assert '[Score "NS 43 EW -25"]' in text
    assert ps.Game.load("small.txt").result()["score_ns"] == totals["NS"] - 430


def test_a_sites_games_come_back_as_a_log(made):
    text, scores = run(
        made,
        f"""const bot = await load({{ rules: {json.dumps(HOUSE)} }}), records = [], scores = [];
        for (let hand = 0; hand < 220; hand++) {{
          const game = bot.newGame({{ seed: 1, hand }});
          while (!game.over) game.apply(bot.decide(game.view()));
          records.push(game.record({{ S: 'Jo "Ace"' }}));
          scores.push(game.result().score.NS);
        }}
        return [records.join(""), scores];""",
    )
    Path("site.txt").write_text(text)
    assert [ps.Game.load("site.txt", hand).result()["score_ns"] for hand in (1, 220)] == scores[
        ::219
    ]
    assert (
        ps.calibrate(log="site.txt", audit="calibrated", rules=HOUSE).to_dict()["contracts"] > 100
    )


@pytest.fixture
def table(browser):
    """Open a page from a server of our own, since a worker cannot start from a file."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    def opened(made, query):
        server.RequestHandlerClass = partial(Quiet, directory=made.page.parent)
        page.goto(f"http://127.0.0.1:{server.server_port}/{made.page.name}?pace=0&{query}")
        page.locator("#hand .card").first.wait_for()
        return page

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Quiet) as server,
        browser.new_context(viewport={"width": 390, "height": 800}) as context,
    ):
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        page, errors = context.new_page(), []
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        yield opened
        server.shutdown()
    assert errors == []


def shown_hand(page):
    return tuple(page.locator("#hand .card").evaluate_all("cards => cards.map(c => c.value)"))


def move_by_keyboard(page, view, move):
    """The focus must already be on the first of the controls."""
    page.wait_for_function("document.activeElement.matches('main button, main select')")
    assert shown_hand(page) == view.hand
    assert page.locator(".illegal").count() == sum(
        card not in view.legal for card in view.hand if view.phase == "play"
    )
    if view.phase == "call":
        assert page.locator("#choices option").count() == len(view.legal) - 1
        keys = ["Tab", "Tab"] if move == "P" else ["Tab"]
    elif isinstance(move, tuple):
        assert page.locator(".received").count() == len(view.sent)
        keys = ["Enter", "Tab"] * len(move) + ["Tab"] * (len(view.hand) - len(move))
    else:
        keys = []
    for key in [*keys, "Enter"]:
        page.keyboard.press(key)


def play_hand(page, game, bot, places):
    """South bids once if it is cheap, and otherwise makes the first move that is offered."""
    while not game.over:
        view = game.view()
        if view.seat != "S":
            move = ps.ask(bot, view)
        else:
            move = view.legal[view.phase == "call" and view.turn < 4 and (view.bid or 0) < 300]
            move_by_keyboard(page, view, move)
            places.add(tuple(page.evaluate(PLACES)))
        game.apply(move)
    row = game.result()
    page.get_by_text(f"Your side scores {row['score_ns']}, and theirs {row['score_ew']}").wait_for()
    return row


@needs_chromium
def test_a_whole_match_by_keyboard_under_house_rules(made, table):
    page, totals, places, rules = table(made, "seed=5"), (0, 0), set(), HOUSE | {"pass_cards": 3}
    page.get_by_role("button", name="New match").click()
    for name, value in (rules | {"level": "<b>fair</b>"}).items():
        page.select_option(f"[name={name}]", json.dumps(value).strip('"'))
    page.get_by_role("button", name="Start").click()
    page.get_by_text("playing to 500. Level: <b>fair</b>.").wait_for()
    for hand in range(20):
        game = ps.Game(5, hand=hand, rules=rules, score=totals)
        row = play_hand(page, game, LEVELS["<b>fair</b>"], places)
        totals = totals[0] + row["score_ns"], totals[1] + row["score_ew"]
        page.reload()
        page.get_by_text(f"We {totals[0]}, they {totals[1]},").wait_for()
        assert len(shown_hand(page)) == (0 if row["plays"] else 12)
        if max(totals) >= 500:
            break
        page.keyboard.press("Enter")
    assert " the match." in page.inner_text("#prompt")
    assert page.locator("#scorecard tr").count() == hand + 2 > 2
    assert len(places) == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    with page.expect_download() as download:
        page.get_by_role("button", name="Save game").click()
    review = ps.review(download.value.path(), effort="quick", worlds=4, table="club").to_dict()
    assert (review["hands"], review["net"]) == (hand + 1, totals[0] - totals[1])


@needs_chromium
def test_a_search_is_made_in_a_worker(made, table):
    case = next(
        c
        for c in json.loads(made.fixture.read_text())
        if c["level"] == "top" and c["view"]["plays"]
    )
    page = table(made, "seed=1")
    move, error = page.evaluate(
        """async ({ level, rules, view }) => {
             const bot = await (await import("./bot.mjs")).load({ level, rules });
             return [await bot.think(view), await bot.think({}).catch(String)];
           }""",
        case,
    )
    assert (move, error, len(page.workers)) == (
        case["move"],
        "RangeError: The view has no phase.",
        1,
    )


@needs_chromium
def test_a_hand_that_is_not_played_has_its_reason(table):
    made = ps.export(bot="club", deck="double", cases=1, out="double")
    page, game = table(made, "seed=25"), ps.Game(25, deck="double")
    while not game.over:
        game.apply("P" if (view := game.view()).seat == "S" else ps.ask("club", view))
    assert game.result()["plays"] is None
    page.get_by_role("button", name="Pass").click()
    page.get_by_text("set without play").wait_for()
    page.get_by_role("button", name="Next hand").dblclick()
    page.get_by_text("It is your call.").wait_for()
    assert "You" not in page.inner_text("#auction")
