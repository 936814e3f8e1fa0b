"""`pinsim strategy`, and the bot that follows its card."""

import json
import re
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from tests.browser import needs_chromium, offline_page

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return ps.strategy(tmp_path_factory.mktemp("card") / "out", hands=5000, seed=1, table="club")


def test_the_bot_files_do_what_the_page_says(made):
    told = {(row["bot"], row["against"], row["unit"]): row for row in made.to_dict()["comparisons"]}
    count = ps.compare(made.out / "count.toml", "club", deals=20_000, seed=2)
    card = ps.compare(made.out / "card.toml", "club", matches=4000, seed=2)
    assert 60 < count.margin == pytest.approx(told["count", "club", "deals"]["value"], abs=12)
    assert 0.7 < card.win_rate == pytest.approx(told["card", "club", "matches"]["value"], abs=0.04)
    assert told["count", "best", "deals"]["value"] < 0 < told["count", "aces", "deals"]["value"]
    assert ps.compare(made.card, made.out / "card.toml", deals=200).margin == 0


def test_the_printed_count_is_the_one_that_the_bot_bids_by(made):
    rows = made.tables["count"].filter(part="hand")
    assert len(rows) + 1 <= 8
    assert (made.tables["count"]["points"] % 5 == 0).all()
    times = {"start": 1, "each_trump": 6, "each_ace": 3, "trump_ace": 2, "trump_ten": 1}
    times |= {"top_trump": 3, "run_card": 4, "run_but_one": 1, "tied_card": 2, "void": 1}
    limit = 70 + sum(n * times.get(term, 0) for term, n in rows.select("term", "points").rows())
    view = {"phase": "call", "seat": "S", "dealer": "W", "hand": "AJ.AATKQ9.KQT9."}
    for bid, call in ((limit // 10 * 10 - 10, limit // 10 * 10), (limit // 10 * 10, "P")):
        calls = [["N", "P"], ["E", 250], ["S", 260], ["W", "P"], ["E", bid]]
        assert ps.ask(made.count, view | {"calls": calls}) == call


def test_the_match_table_comes_true(made):
    table = pl.read_parquet(made.out / "match_chances.parquet")
    chance = {
        (us, them): p for us, them, p in table.select("score_us", "score_them", "win_chance").rows()
    }
    assert all(chance[a, b] + chance[b, a] == pytest.approx(1) for a, b in chance)
    run = ps.simulate(matches=1000, ns="learned", ew="learned", score=(1200, 900), seed=3)
    won = (run.matches.collect()["winner"] == "NS").mean()
    assert won == pytest.approx(chance[1200, 900], abs=0.06)


def test_every_table_has_counts_and_intervals(made):
    for name, table in made.tables.items():
        assert table.equals(pl.read_parquet(made.out / f"{name}.parquet"))
        assert {"hands", "calls", "contracts", "played"} & {*table.columns}
        assert (table["ci_low"] <= table["ci_high"]).all()
    seats = made.tables["strong_play"].filter(measure="contracts")
    assert seats["value"].sum() == pytest.approx(1)
    assert made.tables["strong_play"].filter(measure="exchange_meld")["ci_low"].item() > 50


@needs_chromium
def test_the_card_fits_a_phone_and_one_sheet_of_paper(browser, made):
    with offline_page(browser, made.out / "strategy.html", 390) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.evaluate("document.querySelectorAll('.sheet ~ *').forEach(each => each.remove())")
        assert "Lead, as a defender" in page.inner_text("main")
        for paper in ("A4", "Letter"):
            margins = dict.fromkeys(("top", "bottom", "left", "right"), "1cm")
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margins))) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", ["deck = double", "pass_cards = 0\nmatch_hands = 4\nall_pass = pass_out", "run = 250"]
)
def test_other_rules(pinsim, rules):
    Path("rules.toml").write_text(rules)
    told = pinsim("strategy", "--rules", "rules.toml", "--hands", "10k", "--seed", "1", "--json")
    found = json.loads(told.out)
    assert bool(found["match_chances"]) != ("match_hands" in rules)
    assert ps.compare("strategy/card.toml", "club", rules="rules.toml", deals=9000).ci_low > 0


def test_nothing_is_played_if_a_file_is_in_the_way(made, pinsim):
    assert "never overwritten" in pinsim("strategy", "--out", str(made.out)).err
    assert "at least 2,000 hands" in pinsim("strategy", "--hands", "100").err


@pytest.mark.parametrize(
    ("order", "sent"),
    [
        ("run_card+side_ace", "AS AH KH QH"),
        ("new_ace+trump", "AS AH KH AC"),
        ("marriage+dix", "9H KD QD 9C"),
        ("lowest", "JS AS JC 9C"),
    ],
)
def test_each_card_is_sent_by_the_first_rule_that_applies(order, sent):
    view = {"phase": "send", "seat": "S", "dealer": "W", "bid": 300, "bidder": "N", "trump": "H"}
    view["hand"] = "AJ.AKKQ9.KQ.AJ9"
    assert sorted(ps.ask(f"card:send_order={order}", view)) == sorted(sent.split())


def test_with_no_lists_it_plays_as_club_does():
    assert ps.compare("card:bidding=club", "club", deals=2000).margin == 0


@pytest.mark.parametrize(("order", "said"), [("ace", "must be run_card"), ("dix+" * 7, "1 to 6")])
def test_a_bad_list_is_refused(order, said):
    with pytest.raises(ValueError, match=said):
        ps.compare(f"card:send_order={order}", "club")
