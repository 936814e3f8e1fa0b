"""`pinsim stats`, against plain Python on the rows."""

import csv
import io
import json
import shutil
import statistics
from collections import defaultdict

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._base import intervals
from pinochle_sim._runs import simulate
from pinochle_sim._runs.stats.columns import OF_SWAP, listed_columns
from pinochle_sim._runs.stats.topics import MAIN_TABLES, TOPICS

ODD_RULES = {"all_pass": "pass_out", "throw_in": True, "keep_meld": "points"}
RUNS = {
    "a": {"hands": 3000, "seed": 1},
    "shorter": {"hands": 1000, "seed": 1},
    "other_seed": {"hands": 2000, "seed": 2},
    "easy": {"hands": 3000, "seed": 1, "ew": "easy"},
    "summary": {"hands": 3000, "seed": 1, "detail": "summary"},
    "matches": {"matches": 400, "seed": 3},
    "odd": {
        "matches": 60,
        "seed": 4,
        "ns": "easy",
        "ew": "random",
        "detail": "full",
        "rules": ODD_RULES,
    },
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    with pytest.MonkeyPatch.context() as patch:  # So that there are several batches of parts.
        patch.setattr(simulate, "_HANDS_IN_CHUNK", 128)
        patch.setattr(simulate, "_HANDS_IN_FULL_CHUNK", 128)
        for name, plan in RUNS.items():
            ps.simulate(out=folder / name, **plan)
    return folder


@pytest.fixture(autouse=True)
def _beside_the_runs(folder, monkeypatch):
    monkeypatch.chdir(folder)


@pytest.fixture
def stats(pinsim):
    def rows(*arguments, table="rows"):
        result = pinsim("stats", *arguments, "--json")
        assert result.code == 0, result.err
        return json.loads(result.out)[table]

    return rows


def hands_of(run):
    return ps.load_run(run).hands.collect().to_dicts()


def worked_out(row, match):
    """Every derived column of a hand under `ODD_RULES`."""
    found = {"passed_out": row["bid"] is None, "match_hands": match["hands"]}
    found |= {"winner": match["winner"] or "none", "ns_wins": match["winner"] == "NS"}
    if row["bid"] is None:
        return found
    seat = "NESW".index(row["bidder"])
    us, them = ("ns", "ew") if seat % 2 == 0 else ("ew", "ns")
    own, left, partner, right = (row["meld_" + "nesw"[(seat + n) % 4]] for n in range(4))
    dealt, needed = row["bidder_meld_dealt"] + row["partner_meld_dealt"], row["bid"] - own - partner
    found |= {
        "side": us.upper(),
        "position": (seat - "NESW".index(row["dealer"]) - 1) % 4 + 1,
        "has_run": row["run_cards_after"] == 5,
        "run_arrives": row["run_cards_after"] == 5 if row["run_cards"] == 4 else None,
        **{"bidder_meld": own, "partner_meld": partner, "defender_meld": left},
        **{"side_meld": own + partner, f"meld_{us}": own + partner},
        **{"defenders_meld": left + right, f"meld_{them}": left + right},
        **{"side_meld_dealt": dealt, "exchange_gain": own + partner - dealt},
        **{"counters_needed": 260 if needed > 250 else max(needed, 0), "dead": needed > 250},
        **{"set": not row["made"], "thrown_in": row["plays"] is None},
        **{"points": row[f"score_{us}"], "defenders_points": row[f"score_{them}"]},
        "total": own + partner,
        **{"on_board": True, "defenders_on_board": True},
        "match_score": row[f"match_score_{us}"],
        "defenders_match_score": row[f"match_score_{them}"],
        "match_lead": row[f"match_score_{us}"] - row[f"match_score_{them}"],
        "bidders_win": match["winner"] == us.upper(),
    }
    if row["plays"] is None:
        return found
    counters, tricks = (
        row[f"counters_{us}"],
        row["tricks_ns"] if us == "ns" else 12 - row["tricks_ns"],
    )
    return found | {
        **{"counters": counters, "tricks": tricks, "all_tricks": tricks == 12},
        **{"saved": True, "defenders_saved": True},
        "total": counters and counters + own + partner,
        "meld_lost": own + partner > 0 and counters == 0,
        "defenders_meld_lost": left + right > 0 and counters == 250,
    }


def test_every_column_is_what_it_says(stats):
    names = [name for name in listed_columns("hands") if name not in OF_SWAP]
    names += [f"dealt_{seat}" for seat in "nesw"]
    matches = ps.load_run("odd").matches.collect().to_dicts()
    expected = [
        dict.fromkeys(names) | row | worked_out(row, matches[row["match"]])
        for row in hands_of("odd")
    ]
    assert set(expected[0]) == set(names)
    for flag in ("passed_out", "thrown_in", "all_tricks", "defenders_meld_lost", "run_arrives"):
        assert {True, False} <= {row[flag] for row in expected}, flag
    for start in range(0, len(names), 20):
        some = names[start : start + 20]
        listed = stats("odd", "--list", "--show", ",".join(some))
        assert [[row[n] for n in some] for row in listed] == [
            [r[n] for n in some] for r in expected
        ]


def test_a_cut_has_each_rate_and_mean_with_its_count_and_interval(stats):
    groups = defaultdict(list)
    for row in hands_of("a"):
        if row["bid"] >= 350 and row["trump"] in "HS":
            groups[row["partner_bid"], min(row["aces"] // 2 * 2, 4)].append(row)
    found = stats(
        *("a", "--by", "partner_bid,aces:2:..4", "--where", "bid >= 350"),
        *("--where", "trump in ('H', 'S')", "--show", "share,at_least,made,bid,bid > 400"),
    )
    assert [(row["partner_bid"], row["aces"]) for row in found] == sorted(groups)
    for row, (partner_bid, aces) in zip(found, sorted(groups), strict=True):
        rows = groups[partner_bid, aces]
        alike = {level: len(each) for (bid, level), each in groups.items() if bid == partner_bid}
        assert (row["hands"], row["share_of"]) == (len(rows), sum(alike.values()))
        assert row["at_least_count"] == sum(n for level, n in alike.items() if level >= aces)
        made, bids = sum(each["made"] for each in rows), [each["bid"] for each in rows]
        assert (row["made_count"], row["made_of"]) == (made, len(rows))
        assert (row["made_rate"], row["made_ci_low"], row["made_ci_high"]) == pytest.approx(
            intervals.rate(made, len(rows))
        )
        assert row["bid > 400_count"] == sum(bid > 400 for bid in bids)
        reach = intervals.student_t(len(bids) - 1) * statistics.stdev(bids) / len(bids) ** 0.5
        assert row["bid_ci_high"] == pytest.approx(statistics.mean(bids) + reach)


@pytest.mark.parametrize("table", MAIN_TABLES)
def test_the_main_tables_are_the_runs_own(stats, table):
    stored = pl.read_parquet(f"a/{table}.parquet").to_dicts()
    assert stats("summary", table=table) == [{"run": "summary", **row} for row in stored]


@pytest.mark.parametrize(
    "by",
    ["bid:50", "side", "stuck", "position", "trump", "trump_length", "aces", "counters_needed"],
)
def test_a_summary_is_cut_by_its_tallies_just_as_rows_are(stats, by):
    rows = stats("a", "--by", by, "--show", "share,made")
    assert stats("summary", "--by", by) == [row | {"run": "summary"} for row in rows]


def test_a_summary_has_its_set_rate(stats):
    assert stats("summary", "--show", "set")[0]["set_rate"] == ps.load_run("a").set_rate


def test_the_hands_of_one_match_count_as_one_for_its_winner(stats):
    (by_hand,) = stats("matches", "--show", "ns_wins")
    (by_match,) = stats("matches", "--matches")
    (at_the_start,) = stats("matches", "--where", "hand = 0", "--show", "ns_wins")

    def width(row):
        return row["ns_wins_ci_high"] - row["ns_wins_ci_low"]

    assert by_hand["hands"] > 5 * by_match["matches"]
    assert width(by_match) < width(by_hand) < 1.3 * width(by_match)
    assert at_the_start["ns_wins_count"] == by_match["ns_wins_count"]
    assert width(at_the_start) == pytest.approx(width(by_match), rel=0.01)


@pytest.mark.parametrize(
    ("runs", "groups", "said"),
    [
        (["a", "other_seed"], [("a + other_seed", 5000)], ""),
        (["shorter", "a", "./a"], [("a", 3000)], "Only a is counted"),
        (["summary", "shorter"], [("shorter", 1000)], "Only shorter is counted"),
        (["a", "easy"], [("a", 3000), ("easy", 3000)], "share the deals of seed 1"),
    ],
)
def test_only_one_experiment_on_different_deals_is_pooled(stats, caplog, runs, groups, said):
    assert [(row["run"], row["hands"]) for row in stats(*runs, "--show", "made")] == groups
    assert said in caplog.text
    assert bool(said) == bool(caplog.text)


def test_other_rules_and_fixed_hands_stand_side_by_side(stats, tmp_path):
    ps.simulate(100, seed=8, min_bid=200, out=tmp_path / "rules")
    ps.simulate(100, seed=9, dealer="N", out=tmp_path / "fixed")
    rows = stats("a", str(tmp_path / "rules"), str(tmp_path / "fixed"), table="set_rates")
    assert [row["contracts"] for row in rows if row["by"] == "all"] == [3000, 100, 100]


@pytest.mark.parametrize(
    "typed",
    [
        'TRUMP == "h" && !Made',
        "(trump = hearts) & ~made",
        "trump=\u2018\u2665\ufe0f\u2019 AND made = 'false'",
        "trump not in (S, D, clubs) and set",
    ],
)
def test_a_filter_reads_the_same_however_it_is_typed(stats, typed):
    expected = [row["hand"] for row in hands_of("a") if row["trump"] == "H" and not row["made"]]
    assert [row["hand"] for row in stats("a", "--where", typed, "--list")] == expected


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "bid between 33 and 36 or bid in (25, 40)",
            "bid between 330 and 360 or bid in (250, 400)",
        ),
        ("total - bid > 50 and bid < 20 * 20", "total > bid + 50 and bid < 400"),
        ("sent not like '%a\u2660%' and stuck = no", "sent not like '%AS%' and not stuck"),
        ("dealt_n like '%10h 10h%'", "dealt_n like '%TH TH%'"),
        ("auction like 'pass pass%'", "auction like 'P P%'"),
    ],
)
def test_a_value_is_read_as_what_it_is_compared_with(stats, typed, meant):
    found, expected = (stats("odd", "--where", each, "--show", "made") for each in (typed, meant))
    assert found == expected
    assert found != stats("odd", "--show", "made")


def test_a_topic_gives_way_to_other_bands(stats):
    rows = stats("a", "--topic", "meld", "--by", "side_meld:100:..200", table="side_meld")
    assert [row["side_meld"] for row in rows] == [0, 100, 200]


def test_a_list_gives_its_extent_and_a_command_that_works(pinsim):
    printed = pinsim("stats", "matches", "--where", "all_tricks", "--list", "--limit", "2").out
    assert "the first 2 of " in printed
    replayed = pinsim(*printed.rpartition("pinsim ")[2].split())
    assert "took no trick" in replayed.out


@pytest.mark.parametrize("topic", TOPICS)
def test_each_topic_prints_its_tables(pinsim, topic):
    result = pinsim("stats", "matches", "odd", "--topic", topic)
    assert result.code == 0
    assert all(table.title in result.out for table in TOPICS[topic])


def test_every_format_holds_the_same_table(pinsim, stats, tmp_path):
    question = "a", "--by", "trump"
    rows = stats(*question)
    for name in ("t.csv", "t.PARQUET", "t.json"):
        saved = pinsim("stats", *question, "--out", str(tmp_path / name))
        assert saved == (0, f"Saved {len(rows)} rows in {tmp_path / name}\n", "")
    assert pl.read_csv(tmp_path / "t.csv").to_dicts() == rows
    assert pl.read_parquet(tmp_path / "t.PARQUET").to_dicts() == rows
    assert json.loads((tmp_path / "t.json").read_text())["rows"] == rows
    assert pinsim("stats", *question, "--format", "csv").out == (tmp_path / "t.csv").read_text()


def test_users_text_stays_text(pinsim, tmp_path, monkeypatch):
    shutil.copytree("a", tmp_path / "=cmd [red]*")
    monkeypatch.chdir(tmp_path)
    assert "=cmd [red]*: 3,000 hands" in pinsim("stats", "=cmd [red]*", "--by", "stuck").out
    printed = pinsim("stats", "=cmd [red]*", "--show=-bid", "--format", "csv").out
    names, row = csv.reader(io.StringIO(printed))
    assert (row[0], names[2]) == ("'=cmd [red]*", "'-bid_mean")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["."], "not a pinsim run: it has no manifest.json"),
        ([], "Name the folder"),
        (
            ["a", "--by", "trump_lenght"],
            "Did you mean 'trump_length'? The columns are hand, dealer",
        ),
        (["a", "--where", "bid > 3000"], "matches none of the hands"),
        (["a", "--where", "bid > 3000", "--list"], "matches none of the hands"),
        (["a", "--where", "bid"], "is not true or false"),
        (["a", "--where", "250 < bid < 300"], "two comparisons in a row"),
        (["a", "--where", "bid > 300 made"], "cannot be worked out"),
        (["a", "--where", "bid > 'H'"], "cannot be worked out"),
        (["a", "--where", "trump <> 'hart'"], "trump is never 'hart'. It is S, H, D or C"),
        (["a", "--where", "side <> north"], "side is never 'N'"),
        (["a", "--where", "trump = H or S"], "like: trump in (H, S)"),
        (["a", "--by", "aces:2,aces"], "twice"),
        (["a", "--where", "made) or (stuck"], "brackets"),
        (["a", "--where", "bid > avg(bid)"], "no column 'avg'"),
        (["a", "--where", "bid in (select bid from read_csv('x'))"], "no column 'select'"),
        (["a", "--where", "__import__('os')"], "no column '__import__'"),
        (["a", "--where", "made or " * 300], "may take 2,000"),
        (["a", "--where", "sent like '%AS%'"], "--seed 1 --detail full"),
        (["summary", "--where", "stuck"], "--seed 1 --detail hands"),
        (["summary", "--by", "dealer"], "--seed 1 --detail hands"),
        (["a", "--by", "match_lead"], "match_lead needs matches"),
        (["a", "--topic", "match_length"], "needs matches"),
        (["a", "--topic", "set_rates", "--by", "bid"], "takes no --where"),
        (["a", "--show", "trump"], "Give it to --by"),
        (["a", "--show", "share"], "needs --by"),
        (["a", "--by", "trump:2"], "cannot have bands"),
        (["a", "--by", "bid:0"], "width of a band"),
        (["a", "--by", "bid:50:..420"], "multiples of 50"),
        (["a", "--format", "parquet"], "needs a file"),
        (["a", "--out", "a/manifest.json"], "never overwritten"),
        (["a", "--list", "--limit", "2M"], "from 1 to 1,000,000"),
    ],
)
def test_bad_input_names_its_cause(pinsim, arguments, cause):
    code, out, err = pinsim("stats", *arguments)
    assert (code, out) == (2, "")
    assert cause in err


def test_too_many_groups_are_refused(pinsim, monkeypatch):
    monkeypatch.setattr("pinochle_sim._runs.stats.aggregate.MOST_GROUPS", 2000)
    assert "over 2,000 groups" in pinsim("stats", "a", "--by", "hand").err
