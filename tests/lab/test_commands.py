import json
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._lab.runner import Runner


@pytest.fixture
def result(pinsim):
    def run(command):
        code, out, err = pinsim(*command.split(), "--json")
        assert code == 0, err
        return json.loads(out)

    return run


def test_compare_json(result):
    printed = result("compare standard easy --deals 2k --seed 1 --min-bid 200")
    expected = ps.compare("standard", "easy", deals=2000, seed=1, min_bid=200)
    for key in ("deals", "margin", "ci_low", "ci_high"):
        assert printed[key] == getattr(expected, key)
    printed = result("compare standard standard:boldness=-30 --matches 500 --seed 1")
    assert printed["ci_low"] < printed["win_rate"] < printed["ci_high"] < 1


def test_one_deal_has_no_interval(result):
    assert result("compare standard easy --deals 1 --seed 1")["ci_low"] is None


@pytest.mark.parametrize("size", ["--deals 3k --by aces --by meld", "--matches 50", "--deals 1"])
def test_compare_in_words(pinsim, size):
    code, out, _ = pinsim(*f"compare easy standard --seed 1 --top 2 --out c {size}".split())
    stored = ps.load_comparison("c")
    assert code == 0
    assert stored.verdict in out
    assert all(
        words in out for words in ("Points a hand defended", "Contracts set", "With A as EW")
    )
    assert ("The most aces" in out) == ("aces" in size)


def test_what_a_bot_prints_stays_out_of_the_result(pinsim):
    Path("loud.py").write_text("print('hello')\ndef call(view):\n  print('hm')\n  return 'P'")
    _, out, err = pinsim("compare", "./loud.py", "easy", "--deals", "5", "--json")
    assert json.loads(out)["deals"] == 5
    assert "hello" in err


def test_a_tournament_is_its_comparisons(pinsim, result):
    ranking = result("tournament easy random standard --deals 2k --seed 1")["ranking"]
    assert [each["bot"] for each in ranking] == ["standard", "easy", "random"]
    for each in ranking:
        duels = [ps.compare(each["bot"], other, deals=2000, seed=1) for other in each["against"]]
        assert [e["ci_low"] for e in each["against"].values()] == [d.ci_low for d in duels]
        assert each["margin"] == pytest.approx(sum(duel.margin for duel in duels) / 2)
    lines = pinsim("tournament", "easy", "standard", "--matches", "50").out.splitlines()
    assert lines[3] == "- standard is the best: it clearly beats every other bot."
    assert lines[6].split()[:2] == ["1", "standard"]


def test_a_sweep_is_its_comparisons(result):
    printed = result("sweep boldness=20:-20:20 pass-cards=3,0 --deals 2k --seed 1 --out s")
    rows = pl.read_parquet("s/sweep.parquet").to_dicts()
    assert rows == printed["rows"]
    assert [(r["boldness"], r["pass_cards"]) for r in rows] == [
        (b, p) for b in (20, 0, -20) for p in (3, 0)
    ]
    for row in rows:
        bot, rules = f"standard:boldness={row['boldness']}", {"pass_cards": row["pass_cards"]}
        duel = ps.compare(bot, "standard", deals=2000, seed=1, rules=rules)
        assert (row["margin"], row["margin_low"]) == (duel.margin, duel.ci_low)
    assert rows[2]["set_rate"] == ps.simulate(2000, seed=1, pass_cards=3).set_rate


@pytest.mark.parametrize(
    ("arguments", "column"),
    [("throw_in=no,yes --matches 20", "Hands a match"), ("play=easy,random --deals 50", "Lead")],
)
def test_a_sweep_in_words(pinsim, arguments, column):
    code, out, _ = pinsim("sweep", *arguments.split())
    assert code == 0
    assert column in out


def test_tune_mends_a_spoilt_bot_and_any_command_takes_the_file(result):
    spoilt = "standard:drive_with=ten,any_hand=40"
    printed = result(f"tune {spoilt} --settings drive_with,any_hand --deals 2M --seed 1")
    assert printed["confirmed"]
    assert printed["settings"]["drive_with"] == "queen"
    assert printed["settings"]["any_hand"] > 80
    assert (
        result(f"compare tuned.toml {spoilt} --deals 100k --seed 1")["margin"] == printed["margin"]
    )


def test_tune_keeps_the_start_when_nothing_is_better(pinsim):
    out = pinsim("tune", "--settings", "drive_with", "--deals", "1M", "--out", "a/b.toml").out
    assert "No change won" in out
    assert ps.compare("a/b.toml", "standard", deals=5000).margin == 0


def test_bots_lists_settings_that_a_bot_takes(pinsim, result):
    settings = result("bots --pass-cards 0")["bots"]["standard"]["settings"]
    spelt_out = ",".join(f"{name}={setting['default']}" for name, setting in settings.items())
    assert ps.compare(f"standard:{spelt_out}", "standard", deals=5000, pass_cards=0).margin == 0
    listing = pinsim("bots").out
    assert all(setting["meaning"] in listing for setting in settings.values())


def test_rules_prints_a_file_that_every_command_takes(pinsim, result):
    Path("t.toml").write_text(
        pinsim("rules", "--target", "1,000").out.replace("dix = 10", "dix = 15")
    )
    assert result("rules --rules t.toml") == result("rules") | {"target": 1000, "dix": 15}
    assert result("meld T9.ATKQJ9.T9.T9 --trump H --rules t.toml")["total"] == 165
    assert (
        "matches to 1000, dix=15" in pinsim("simulate", "--matches", "5", "--rules", "t.toml").out
    )


def test_a_run_in_which_nobody_bids(pinsim, result):
    Path("t.toml").write_text("all_pass = pass_out")
    shy = "standard:boldness=-3000"
    command = f"simulate --hands 50 --ns {shy} --ew {shy} --rules t.toml"
    assert result(command)["set_rate"] is None
    assert "Hands passed out" in pinsim(*command.split()).out
    assert pinsim("compare", shy, shy, "--deals", "50", "--rules", "t.toml").code == 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("compare standard mine", "no bot 'mine'"),
        ("compare standard ./mine.py", "Cannot read 'mine.py'"),
        ("compare standard ./mine.txt", "must end in .py or .toml"),
        ("tournament easy", "2 to 26 bots"),
        ("tournament easy Easy", "entered twice"),
        ("sweep boldnes=1,2", "Did you mean 'boldness'"),
        ("sweep boldness", "a list, as in"),
        ("sweep boldness=0:10:0", "a list, as in"),
        ("sweep boldness=0:999999999999999999999999:1", "at most 1,000 points"),
        ("sweep boldness=0:25:10", "miss 25"),
        ("sweep pass_cards=0:5", "1 or 0, not 5"),
        ("sweep target=500,1000", "number of matches"),
        ("sweep feed=king,ace", "must be king or ten"),
        ("sweep min_bid=150,155", "multiple of 10"),
        ("sweep feed=king feed=ten", "swept twice"),
        ("tune easy", "no settings to tune"),
        ("tune --settings fed", "Did you mean 'feed'"),
        ("tune --out taken.toml", "never overwritten"),
        ("tune --out bot.json", "must end in .toml"),
    ],
)
def test_bad_input_writes_nothing(pinsim, command, message):
    Path("taken.toml").write_text("mine")
    code, out, err = pinsim(*command.split())
    assert (code, out) == (2, "")
    assert message in err
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("simulate --hands 20 --west BOT", "fell back to standard"),
        ("compare BOT standard --matches 2 --out c", "fell back to standard"),
        ("tournament easy BOT --deals 10", "expert:worlds=4"),
        ("sweep worlds=2,4 --bot expert --deals 10", "worlds"),
        ("tune BOT --deals 200 --seed 1", "Saved"),
        ("bid A9.AATKQ.KQ9.AJ --simulate 20 --bot BOT", "20 deals"),
        ("bid A9.AATKQ.KQ9.AJ --model BOT", "earts"),
        ("bots", "search_return"),
    ],
)
def test_every_command_takes_expert(pinsim, command, said):
    code, out, err = pinsim(*command.replace("BOT", "expert:worlds=4").split())
    assert (code, err) == (0, "")
    assert said in out


def test_expert_is_saved_whole_and_its_searches_are_stored(pinsim, result):
    pinsim("tune", "expert:worlds=4,infer=no", "--deals", "20", "--seed", "1")
    printed = result("compare tuned.toml expert:worlds=4,infer=no --deals 10 --out c")
    assert printed["verdict"] == "No difference: they are the same bot."
    assert printed["searches"] == ps.load_comparison("c").searches > 0
    assert printed["fallbacks"] == 0


def test_a_stopped_tournament_gives_the_pairings_that_it_finished(caplog, monkeypatch):
    play, played = Runner.play, []

    def stop_at_the_second(*arguments):
        if played:
            raise KeyboardInterrupt
        played.append(play(*arguments))
        return played[0]

    monkeypatch.setattr(Runner, "play", stop_at_the_second)
    with pytest.raises(KeyboardInterrupt):
        ps.tournament("standard", "easy", "club", deals=99, seed=1)
    assert "Stopped after 1 of 3 pairings, with seed 1.\nstandard against easy: +" in caplog.text


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("simulate --min-bid 250,200", "reads as a list"),
        ("simulate --seed 1,2", "reads as a list"),
        ("sweep target=1,000,1,500", "Write a thousand as 1000"),
        ("review missing.txt", "no game record or run called 'missing.txt'"),
    ],
)
def test_a_slip_is_named_for_what_it_is(pinsim, command, said):
    code, _, error = pinsim(*command.split())
    assert code == 2
    assert said in " ".join(error.split())
