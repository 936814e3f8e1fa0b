"""A sweep across rules and bots, and reading it or several runs side by side."""

import json
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._present.document import findings_in
from pinochle_sim._runs.report.report import page_of
from pinochle_sim._runs.result import open_run

TABLES = ("bid_success", "set_rates", "meld_frequency")


@pytest.fixture
def swept():
    return ps.sweep("pass_cards=4,0", "bot=club,standard", deals=2000, seed=1, out="sweep")


def test_each_row_keeps_the_main_tables_of_its_own_run(swept):
    read = ps.stats("sweep").tables
    for passed, bot in swept.table.select("pass_cards", "bot").rows():
        run = ps.simulate(2000, seed=1, ns=bot, ew=bot, pass_cards=passed)
        for name in TABLES:
            own = getattr(run, name)
            for table in (
                getattr(swept, name),
                pl.read_parquet(f"sweep/{name}.parquet"),
                read[name],
            ):
                assert table.filter(pass_cards=passed, bot=bot).select(own.columns).equals(own)
        assert (
            read["overview"].filter(pass_cards=passed, bot=bot)["set_rate"].item() == run.set_rate
        )
    assert ps.verify("sweep").ok


def test_the_bot_and_its_opponent_are_axes():
    found = ps.sweep(
        "bot=club:skill=1,jumps=no, standard", {"against": ["easy", "club"]}, deals=300, seed=2
    )
    assert found.table["bot"].to_list() == ["club:skill=1,jumps=no"] * 2 + ["standard"] * 2
    for bot, against, margin in found.table.select("bot", "against", "margin").rows():
        assert margin == ps.compare(bot, against, deals=300, seed=2).margin
        run = ps.simulate(300, seed=2, ns=bot, ew=against)
        assert found.set_rates.filter(bot=bot, against=against)["sets"].equals(
            run.set_rates["sets"]
        )


def test_a_rule_may_have_the_name_of_a_column():
    table = ps.stats(ps.sweep("run=150,250", deals=200, seed=1), by="stuck").table
    assert table.select("run", "swept_run").row(0) == ("run=150", 150)


def test_a_report_says_whether_the_bots_agree():
    found = ps.sweep(
        "min_bid=150,250", "pass_cards=4,0", "bot=club,standard:partner_bid=0", deals=20_000, seed=1
    )
    by_minimum, _, by_exchange, *_ = findings_in(page_of(open_run(found)))
    assert (
        "with pass_cards=4, the set rate rises under club, and shows no clear change under "
        "standard:partner_bid=0. So it depends on who plays."
    ) in by_minimum
    assert "from 4 to 0, with min_bid=250, the set rate rises under every bot" in by_exchange
    rates = found.table.filter(min_bid=250, bot="club")["set_rate"]
    assert f"the change is {100 * (rates[1] - rates[0]):+.1f} " in by_exchange


def test_one_command_makes_the_page(pinsim):
    assert pinsim("sweep", "min_bid=200,250", "--deals", "50", "--out", "a", "--report").code == 0
    assert "When min_bid goes from 200 to 250" in Path("a/report.html").read_text()


def test_a_report_sets_several_runs_side_by_side(pinsim, swept):
    runs = [
        ps.simulate(2000, seed=2, out=f"<{bot}>", ns=bot, ew=bot) for bot in ("easy", "standard")
    ]
    told = json.loads(pinsim("report", "<easy>", "<standard>", "sweep", "--json").out)
    page = Path(told["out"]).read_text()
    assert (told["kind"], len(told["command"].splitlines())) == ("runs", 3)
    assert "6 runs side by side" in page
    assert "<easy>" not in page
    assert all(f"{run.set_rate:.1%}" in page for run in runs)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("stats sweep --where aces_around", "play that row with pinsim simulate --seed 1"),
        ("stats sweep --by bot", "already has a row for each value of bot"),
        ("stats {samples}/sweep", "did not keep each row's main tables"),
        ("sweep bot=club,easy --bot standard", "either --bot or the axis"),
        ("sweep bot=club,clbu", "Did you mean 'club'"),
        ("sweep bot=standard,easy feed=ten", "feed"),
        ("sweep against=,", "Give against a list of bots"),
    ],
)
def test_bad_input_is_named(pinsim, swept, command, message):
    samples = Path(__file__).parents[1] / "formats" / "1"
    code, _, err = pinsim(*(word.format(samples=samples) for word in command.split()))
    assert (code, message in " ".join(err.split())) == (2, True), err
