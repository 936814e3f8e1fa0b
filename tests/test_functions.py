"""Every command that prints a result is one Python function, and shows one document."""

import inspect
import json
import re
import shlex
import sys
from collections import Counter
from pathlib import Path

import polars as pl
import pytest
from typer.main import get_command

import pinochle_sim as ps
from pinochle_sim._cli.app import app

HAND = "A9.AATKQ.KQ9.AJ"
CALLS = {
    "simulate --hands 200 --seed 1 --out new": lambda: ps.simulate(200, seed=1, out="new"),
    "compare standard easy --deals 50 --seed 1": lambda: ps.compare(
        "standard", "easy", deals=50, seed=1
    ),
    "sweep feed=king,ten --deals 50 --seed 1 --out new": lambda: ps.sweep(
        {"feed": ["king", "ten"]}, deals=50, seed=1, out="new"
    ),
    "tournament easy random --deals 50 --seed 1": lambda: ps.tournament(
        ["easy", "random"], deals=50, seed=1
    ),
    "tune --settings feed --deals 900 --seed 1 --out new/a.toml": lambda: ps.tune(
        settings="feed", deals=900, seed=1, out="new/a.toml"
    ),
    "stats run": lambda: ps.stats("run"),
    "stats run --by aces --where 'bid > 300' --show set": lambda: ps.stats(
        "run", by="aces", where="bid > 300", show=["set"]
    ),
    "stats run --list --where set": lambda: ps.stats(Path("run"), list=True, where="set"),
    "stats --columns": lambda: ps.stats(columns=True),
    "replay run --hand 3": lambda: ps.replay("run", hand=3),
    "review run --hand 3 --worlds 8 --seed 1": lambda: ps.review("run", hand=3, worlds=8, seed=1),
    "verify run": lambda: ps.verify(ps.load_run("run")),
    "report run --out new/a.html": lambda: ps.report("run", out="new/a.html"),
    f"bid {HAND} --auction '250 P'": lambda: ps.suggest_bid(HAND, "250 P"),
    "bid --file hands.txt": lambda: ps.suggest_bids("hands.txt"),
    "calibrate --audit simple --hands 500 --seed 1 --out new": lambda: ps.calibrate(
        audit="simple", hands=500, seed=1, out="new"
    ),
    "export --cases 2 --out new": lambda: ps.export(cases=2, out="new"),
    f"advise {HAND} --bidder S --bid 300 --worlds 64 --seed 1 --top 2": lambda: ps.advise(
        HAND, bidder="S", bid=300, worlds=64, seed=1, top=2
    ),
    f"meld {HAND}": lambda: ps.meld(HAND),
    f"odds {HAND} --cards 'JH AD'": lambda: ps.odds(HAND, cards="JH AD"),
    "bots": lambda: ps.bots(),
    "rules --min-bid 300": lambda: ps.rules(min_bid=300),
}


@pytest.fixture
def run():
    Path("hands.txt").write_text(f"{HAND}\n")
    return ps.simulate(400, seed=1, out="run")


@pytest.mark.parametrize("command", CALLS)
def test_a_function_gives_what_its_command_prints(pinsim, capsys, run, command):
    def afresh():
        if Path("new").exists():
            Path("new").rename(f"old-{len([*Path().iterdir()])}")

    def without_times(text):
        return re.sub(r"Played in .* a second", "", text)

    as_json = pinsim(*shlex.split(command), "--json").out
    afresh()
    as_text = pinsim(*shlex.split(command)).out
    afresh()
    result = CALLS[command]()
    assert result.to_dict() == json.loads(as_json)
    result.show()
    assert without_times(capsys.readouterr().out) == without_times(as_text) != ""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "altair", None)  # Drawing takes seconds.
        assert re.search("<(table|pre|h1)", result._repr_html_())
    assert " object at " not in repr(result)


def test_every_option_is_an_argument_of_the_same_name():
    for name, command in get_command(app).commands.items():
        if name != "play":
            functions = [ps.suggest_bid, ps.suggest_bids] if name == "bid" else [getattr(ps, name)]
            taken = {
                each for function in functions for each in inspect.signature(function).parameters
            }
            flags = {each.opts[0][2:] for each in command.params if each.opts[0].startswith("--")}
            names = {re.sub("meld-.", "meld", flag).replace("-", "_") for flag in flags}
            assert names - taken == ({"json"} if name != "serve" else set()), name


def test_a_result_with_no_folder_can_be_asked_about(run):
    kept = ps.simulate(400, seed=1)
    asked = [ps.stats(each, by="trump").table.drop("run") for each in (kept, run)]
    assert asked[0].equals(asked[1])
    assert ps.replay(kept, 5).to_dict()["plays"] == ps.replay(run, 5).to_dict()["plays"]
    assert ps.report(kept, "page.html").findings == ps.report(run).findings
    for refused, message in ((ps.report, "name a file"), (ps.verify, "never saved")):
        with pytest.raises(ValueError, match=message):
            refused(kept)
    with pytest.raises(ValueError, match="That is a comparison"):
        ps.stats(ps.compare("easy", "easy", deals=1))


@pytest.mark.parametrize("name", ["total", "set", "side_meld", "position", "bid"])
def test_a_column_is_a_polars_expression(name):
    run = ps.simulate(500, seed=1, rules={"keep_meld": "always"})
    listed = ps.stats(run, list=True, show=name).table[name]
    assert run.hands.select(ps.column(name, rules=run)).collect()[name].equals(listed)
    with pytest.raises(ValueError, match="Did you mean 'side_meld'"):
        ps.column("side_melds")
    with pytest.raises(ValueError, match="written as text"):
        ps.stats(run, where=pl.col("bid") > 300)


def test_the_rules_in_force_can_be_given_as_rules():
    assert ps.simulate(100, rules=ps.rules(min_bid=400)).bid_success["bid"].min() == 400


def test_a_notebook_gets_charts_and_users_words_stay_text():
    Path("<b>.toml").write_text("bot = easy")
    shown = ps.compare("<b>.toml", "standard", deals=100, seed=1)._repr_html_()
    assert "<svg" in shown
    assert "&lt;b&gt;.toml" in shown
    assert "<b>" not in shown
    selectors = re.findall(r"^\s*([^@\s/][^{\n]*)\{", shown.partition("</style>")[0], re.MULTILINE)
    assert selectors
    assert all(".pinsim" in selector for selector in selectors)


def test_no_two_classes_share_a_name():
    sources = (file.read_text("utf-8") for file in Path(ps.__file__).parent.rglob("*.py"))
    names = Counter(
        name for text in sources for name in re.findall(r"^class ([A-Z]\w*)", text, re.M)
    )
    assert [name for name in names if names[name] > 1] == []
