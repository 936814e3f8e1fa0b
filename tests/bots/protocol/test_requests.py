"""A view as JSON: what the kernel writes, what is read back, and what `serve` makes of it."""

import io
import json

import pytest

import pinochle_sim as ps
from pinochle_sim._bots.protocol.requests import LONGEST_REQUEST, new_requests, requests_for
from pinochle_sim._hands.position import as_block
from pinochle_sim._hands.views import read_view
from pinochle_sim._rules.options import Options

FIRST_CALL = {"seat": "E", "dealer": "N", "hand": "A9.AATKQ.KQ9.AJ"}


def views_of(hand, rules=None):
    game = ps.Game(3, hand=hand, score=(120, -40), rules=rules)
    while not game.over:
        yield (view := game.view())
        game.apply(ps.ask("club:skill=2", view))


def served(*lines, bot="standard"):
    requests = b"\n".join(x if isinstance(x, bytes) else json.dumps(x).encode() for x in lines)
    ps.serve(bot, requests=io.BytesIO(requests), answers=(answers := io.StringIO()))
    return [json.loads(line) for line in answers.getvalue().splitlines()]


@pytest.mark.parametrize("rules", [None, {"pass_cards": 0}, {"deck": "double"}], ids=str)
def test_a_request_is_the_view_and_reads_back_as_it(rules):
    for view in (view for hand in range(3) for view in views_of(hand, rules)):
        out, facts = new_requests(view._options), view.to_dict()
        line = b"".join(requests_for(as_block(view), "NESW".index(view.seat), out))
        assert json.loads(line) == {"id": 1, "decision": view.phase, "view": facts}
        assert read_view(facts, Options()).to_dict() == facts


@pytest.mark.parametrize("bot", ["random", "easy", "club:skill=1", "standard"])
def test_a_served_bot_needs_only_the_bare_facts(bot):
    views = list(views_of(4))
    bare = "seat dealer hand calls trump sent returned shown plays score luck"
    requests = [
        {"id": at, "decision": facts["phase"], "view": {key: facts[key] for key in bare.split()}}
        for at, facts in enumerate(view.to_dict() for view in views)
    ]
    expected = [{"id": at, "move": ps.ask(bot, view)} for at, view in enumerate(views)]
    assert served(*requests, bot=bot) == json.loads(json.dumps(expected))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"hello", "not JSON"),
        (b"\xff\xfe{", "not JSON"),
        (b"[1]", "A request is one line"),
        pytest.param(b"1" * 3 * LONGEST_REQUEST, "over the limit", id="long"),
        ({"decision": "call"}, "A view is an object"),
        ({"decision": "dance", "view": FIRST_CALL}, "dance"),
        ({"decision": "call", "view": FIRST_CALL | {"dealer": None}}, "has no dealer"),
        ({"decision": "call", "view": FIRST_CALL | {"seat": "S"}}, "It is East's turn"),
        ({"decision": "call", "view": FIRST_CALL | {"hand": ["AS"]}}, "too few cards"),
        ({"decision": "call", "view": FIRST_CALL | {"calls": [["E", 5]]}}, "not legal"),
        ({"decision": "call", "view": FIRST_CALL | {"seat": "S", "calls": [["W", 250]]}}, "a seat"),
        ({"decision": "call", "view": FIRST_CALL | {"score": {"us": 5}}}, "A side in the score"),
        ({"decision": "call", "view": FIRST_CALL | {"calls": "P"}}, "must be pairs"),
        ({"decision": "play", "view": FIRST_CALL}, "auction should be over"),
    ],
)
def test_a_bad_request_is_told_why_and_the_rest_go_on(line, cause):
    bad, good = served(line, b"", {"id": "b", "decision": "call", "view": FIRST_CALL})
    assert cause in bad["error"]
    assert good == {"id": "b", "move": 250}


@pytest.mark.parametrize("id_typed", [b"1e999", b"-1e999", b"NaN", b"[Infinity]"])
def test_every_answer_is_json(id_typed):
    ps.serve(requests=io.BytesIO(b'{"id":%s}' % id_typed), answers=(answers := io.StringIO()))
    assert "error" in json.loads(answers.getvalue(), parse_constant=pytest.fail)


def test_a_view_gives_only_the_rules_that_differ():
    options = read_view(FIRST_CALL | {"rules": {"target": 500}}, Options(min_bid=150), "call")
    assert (options.rules.min_bid, options.rules.target) == (150, 500)


def test_a_view_with_no_luck_does_not_give_every_hand_the_same():
    views = [ps.Game(1, hand=hand).view().to_dict() for hand in range(20)]
    lucks = {read_view(view | {"luck": None}, Options()).to_dict()["luck"] for view in views}
    assert len(lucks) == len(views)
