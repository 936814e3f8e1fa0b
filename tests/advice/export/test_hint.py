import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from pinochle_sim._advice.export import hint_fixture as fixture
from pinochle_sim._advice.export.hint_module import hint_text
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._search.bid_model.model_file import fitted_rules, shipped_model
from tests.node import needs_node, node
from tests.quick import quick_bid

CHECK = Path(__file__).with_name("fixture_check.mjs")


@needs_node
@pytest.mark.parametrize(
    ("passed", "cases"),
    [pytest.param("4", 10_000, marks=pytest.mark.slow), ("4", 200), ("3", 100), ("0", 100)],
)
def test_node_agrees_with_python(pinsim, passed, cases):
    files = json.loads(
        pinsim("export", "--pass-cards", passed, "--cases", str(cases), "--json").out
    )
    assert node(CHECK, files["module"], files["fixture"]) == str(cases)
    module = Path(files["module"]).read_bytes()
    assert len(module) < 100_000
    assert b"import " not in module
    limits = {case["expected"]["limit"] for case in json.loads(Path(files["fixture"]).read_text())}
    assert None in limits
    assert len(limits) > 10


@needs_node
@pytest.mark.parametrize(
    "rules",
    [
        {"spare_cards": True, "double_run": 0, "dix": 0, "jacks": 0, "pinochle": 45},
        {"run": 30, "royal_marriage": 100, "marriage": 0, "double_aces": 3000},
        {"trump_needs_marriage": True, "first_lead": "after_dealer", "misdeal_nines": 5},
        {"match_hands": 8, "small_scale": True, "stuck_bid": 20},
    ],
)
@pytest.mark.slow
def test_node_follows_house_rules(rules):
    options = read_options(rules)
    model = replace(shipped_model(Options()), rules=fitted_rules(options))
    Path("bid.mjs").write_text(hint_text(model, options, None), encoding="utf-8")
    Path("cases.json").write_text(fixture.fixture(model, options, 200, None))
    assert node(CHECK, "bid.mjs", "cases.json") == "200"


@needs_node
def test_the_module_reads_typed_hands_and_names_faults(pinsim):
    assert pinsim("export", "--out", "web/bid.mjs", "--cases", "1").code == 0
    Path("web/try.mjs").write_text(
        """
        import { suggestBid } from "./bid.mjs";
        const hand = "A9.AATKQ.KQ9.AJ";
        const say = (...question) => {
          try { return suggestBid(...question).limit; } catch (error) { return error.message; }
        };
        console.log(JSON.stringify([
          say(hand, { auction: "250 P" }),
          say("a♠ 9♠ A♥ A♥ 10♥ K♥ Q♥ K♦ Q♦ 9♦ A♣ J♣".split(" "), { auction: [25, "pass"] }),
          say("AS AS AS"), say("A9.AATKQ.KQ9.A"), say(hand, { auction: "250 250" }),
          say(hand, { auction: "250 P P P" }), say(hand, { minbid: 200 }),
          say(hand, { score: [1] }),
          say(hand, { auction: [null, 250] }), say(hand, "250 P"),
        ]));
        """,
        encoding="utf-8",
    )
    limit, same, *faults = json.loads(node("web/try.mjs"))
    assert limit == same == quick_bid("A9.AATKQ.KQ9.AJ", "250 P").limit
    causes = ("two of the AS", "has 11", "Call 2", "is over", "minbid", "score", "Call 1", "object")
    assert all(cause in fault for cause, fault in zip(causes, faults, strict=True))


@needs_node
def test_the_module_reads_dashes_and_pbn_as_python_does():
    same = ["ATKQJ-AK-QJ-A99", "a10kqj \u2013 ak \u2013 qj \u2013 a99", "S:ATKQJ.AK.QJ.A99"]
    hands = [*same, "N:QJ.A99.AK.ATKQJ", "-AATKQJ--AKQJ99", "n:-.AATKQJ.KQ9.A-J-9"]
    Path("bid.mjs").write_text(hint_text(shipped_model(Options()), Options(), None), "utf-8")
    Path("try.mjs").write_text(
        f"""
        import {{ suggestBid }} from "./bid.mjs";
        const totals = (hand) => Object.values(suggestBid(hand).suits).map((suit) => suit.total);
        console.log(JSON.stringify({json.dumps(hands)}.map(totals)));
        """
    )
    expected = [
        [suit.total for suit in quick_bid(hand, table="standard").suits.values()] for hand in hands
    ]
    assert json.loads(node("try.mjs")) == expected


def test_nothing_is_overwritten_or_half_written(pinsim):
    Path("bid.d.ts").write_text("mine")
    result = pinsim("export", "--out", "bid.js")
    assert (result.code, os.listdir()) == (2, ["bid.d.ts"])  # noqa: PTH208
    assert "never overwritten" in result.err


@needs_node
def test_an_export_for_a_table_at_a_confidence(pinsim):
    asked = "--table", "club", "--confidence", "70%"
    files = json.loads(pinsim("export", *asked, "--cases", "200", "--json").out)
    assert node(CHECK, files["module"], files["fixture"]) == "200"
    Path("try.mjs").write_text(
        f"""
        import {{ suggestBid }} from "./{files["module"]}";
        const limit = (options) => suggestBid("A9.AATKQ.KQ9.AJ", options).limit;
        console.log(JSON.stringify([limit({{}}), limit({{ confidence: null }})]));
        """
    )
    each = (quick_bid("A9.AATKQ.KQ9.AJ", table="club", confidence=p) for p in (0.7, None))
    assert json.loads(node("try.mjs")) == [advice.limit for advice in each]


def test_a_formula_cannot_be_exported(pinsim):
    code, _, err = pinsim("export", "--model", "aces")
    assert (code, "Only a model can be exported" in err) == (2, True)


@needs_node
def test_a_stuck_bid_under_100_is_not_read_as_ten_times_as_much():
    options = read_options({"min_bid": 100, "stuck_bid": 90})
    Path("bid.mjs").write_text(hint_text(shipped_model(options), options, None), "utf-8")
    Path("try.mjs").write_text(
        """
        import { suggestBid } from "./bid.mjs";
        console.log(suggestBid("A9.AATKQ.KQ9.AJ", { auction: "P P P" }).makeChance("H", 90));
        """
    )
    assert float(node("try.mjs")) > 0.99
