import csv
import json
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._hands.files import sheets
from tests.quick import quick_bid

GOOD, POOR, VOID = "A9.AATKQ.KQ9.AJ", "JJ99.JJ9.K99.T9", "-.AATKQJ.KQ9.AJ9"


def test_it_shows_the_limit_the_chances_and_the_reasons(pinsim):
    result, advice = pinsim("bid", GOOD, "--auction", "250 P"), ps.suggest_bid(GOOD, "250 P")
    assert f"go up to {advice.limit} in hearts" in result.out
    assert advice.cards in result.out
    assert all(reason in result.out for reason in advice.reasons)
    (row,) = (line for line in result.out.splitlines() if line.rstrip().endswith(" limit in H"))
    assert f"{advice.make_chance('H', advice.limit):.0%} █" in row


@pytest.mark.parametrize("auction", ["P P P", "250"])
def test_the_chart_of_a_big_meld_is_short(pinsim, auction):
    assert len(pinsim("bid", ".AATTKKQQJJ99..", "--auction", auction).out.splitlines()) < 40


def test_json(pinsim):
    said = json.loads(pinsim("bid", VOID, "--score", "1,200-900", "--json").out)
    advice = ps.suggest_bid(VOID, score=(1200, 900))
    assert (said["trump"], said["limit"]) == ("H", advice.limit)
    assert said["suits"]["D"]["make_chance"]["300"] == advice.make_chance("D", 300)
    assert json.loads(pinsim("bid", POOR, "--auction", "250 P", "--json").out)["limit"] is None


@pytest.mark.parametrize("auction", ["", "P 250", "250 P 300", "P P"])
@pytest.mark.slow
def test_simulation_bears_the_model_out(pinsim, auction):
    command = "bid", GOOD, "--auction", auction, "--simulate", "20k", "--seed", "1", "--json"
    said = json.loads(pinsim(*command).out)
    assert said == json.loads(pinsim(*command, "--workers", "1").out)
    hearts = said["suits"]["H"]
    assert hearts["simulated"]["total"] == pytest.approx(hearts["total"], abs=15)
    rows = [row for row in hearts["simulated"]["bids"] if row["deals"] > 1000]
    assert len(rows) > 5
    gaps = [abs(row["make_rate"] - hearts["make_chance"][str(row["bid"])]) for row in rows]
    assert sum(gaps) / len(gaps) < 0.025


def test_only_deals_that_fit_the_calls_are_played(pinsim):
    def total(auction):
        out = pinsim(
            "bid", GOOD, "--auction", auction, "--simulate", "20k", "--seed=1", "--json"
        ).out
        return json.loads(out)["suits"]["H"]["simulated"]

    assert total("P 250")["ci_high"] < total("250 P")["ci_low"]


def test_a_file_at_the_normal_effort_gets_what_one_hand_does():
    Path("hands.txt").write_text(f"{GOOD} 250 P")
    (row,) = ps.suggest_bids("hands.txt", effort="normal").table.to_dicts()
    advice = ps.suggest_bid(GOOD, "250 P")
    assert (row["limit"], row["make_chance"]) == (
        advice.limit,
        advice.make_chance("H", advice.limit),
    )


def test_calls_that_few_deals_fit_or_none(pinsim, caplog):
    few = pinsim("bid", GOOD, "--auction", "250 700", "--simulate", "50k", "--json")
    assert 0 < json.loads(few.out)["deals"] < 50_000
    assert "fit the calls" in caplog.text
    none = pinsim("bid", GOOD, "--auction", "250 2900", "--simulate", "100")
    assert (none.code, none.out) == (2, "")


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        [GOOD, "--file", "hands.txt"],
        [GOOD, "--out", "a.csv"],
        [GOOD, "--simulate", "1B"],
        [GOOD, "--score", "lots"],
        [GOOD, "--acution", "250"],
        ["--file", "missing.txt"],
    ],
)
def test_bad_arguments(pinsim, arguments):
    result = pinsim("bid", *arguments)
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith("Error: ")


def rows_of(pinsim, text, *arguments, encoding="utf-8"):
    Path("hands.csv").write_bytes(text.encode(encoding))
    return json.loads(pinsim("bid", "--file", "hands.csv", "--json", *arguments).out)["rows"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        f"hand,auction\n{GOOD},250 P\n{POOR},\n",
        f'sep=;\r\nMy hands\r\n\r\n"Calls" ; "Cards";;\r\n"250, P";{GOOD};;\r\n;;;\r\n;{POOR}\r\n',
        f"| Hand | Auction |\n|---|---|\n| {GOOD} | 25 pass |\n| {POOR} | |\n",
        f'hand\tnote\tauction\n{GOOD}\t"two\nlines"\t250 P\nhand\tnote\tauction\n{POOR}',
        f"Hands,,\nhand,bidding,\n{GOOD},250 P,\n{POOR},,\n",
        f"board,hand,auction,note\n#1,{GOOD},250 P\n# a comment\n#2,{POOR}\n",
        f'hand,auction,note\n{GOOD},250 P,"oops\n{POOR},,5"\n',
        f"Hand\n{GOOD} 250 P\n{POOR}",
        f"# hands\n{GOOD} 250 P\n\n{POOR}\n",
        f'"as, 9s, ah, ah, 10h, kh, qh, kd, qd, 9d, ac, jc","250,P"\n{POOR},\n',
        f"S: A 9  H: A A 10 K Q  D: K Q 9  C: A J | 250 P\r{POOR}",
    ],
)
def test_files_as_people_save_them(pinsim, text, encoding):
    expected = quick_bid(GOOD, "250 P"), quick_bid(POOR)
    assert [
        (row["hand"], row["auction"], row["trump"], row["limit"], row["safe_bid"])
        for row in rows_of(pinsim, text, encoding=encoding)
    ] == [(each.cards, each.auction, each.trump, each.limit, each.safe_bid) for each in expected]


def test_a_row_has_its_own_score_or_the_commands(pinsim):
    rows = rows_of(
        pinsim, f"hand,our score,their score\n{GOOD},1400,0\n{GOOD},,", "--score", "1100,1250"
    )
    limits = [quick_bid(GOOD, score=score).limit for score in ((1400, 0), (1100, 1250))]
    assert [row["limit"] for row in rows] == limits
    assert limits[0] != limits[1]


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("1,100;1 250", (1100, 1250)),
        ("1.1E+03;\uff11\uff12\uff15\uff10", (1100, 1250)),
        ("(250);1250.00", (-250, 1250)),
        ("250-;1250", (-250, 1250)),
        ("1.000;1250", None),
        (";1250", None),
    ],
)
def test_scores_as_spreadsheets_write_them(pinsim, typed, score):
    (row,) = rows_of(pinsim, f"hand;our_score;their_score\n{GOOD};{typed}")
    assert row["limit"] == (score and quick_bid(GOOD, score=score).limit)


def test_columns_are_never_guessed(pinsim, caplog):
    (row,) = rows_of(pinsim, f"{GOOD},250 P,1100,1250")
    assert "With no header" in row["error"]
    (row,) = rows_of(pinsim, f"hand,score,so far\n{GOOD},1100-1250,250")
    assert row["limit"] == quick_bid(GOOD, score=(1100, 1250)).limit
    assert "does not use 'so far'" in caplog.text


def test_bad_rows_are_kept_and_reported_by_line(pinsim, caplog):
    lines = ["hand,auction", "AS,", f'"{GOOD},250', "", f"{GOOD},260", f"{GOOD},250,P", f"{GOOD},"]
    Path("hands.csv").write_text("\n".join(lines))
    result = pinsim("bid", "--file", "hands.csv", "--out", "advice.parquet")
    table = pl.read_parquet("advice.parquet")
    assert result.code == 2
    assert table["line"].to_list() == [2, 3, 5, 6, 7]
    assert table["error"].is_null().to_list() == [False] * 4 + [True]
    assert table["limit"].is_null().to_list() == [True] * 4 + [False]
    assert all(f"Line {number}: " in caplog.text for number in (2, 3, 5, 6))


def test_a_parquet_file_has_rows_and_not_lines(pinsim, caplog):
    pl.DataFrame({"hand": [GOOD, "AS"]}).write_parquet("hands.parquet")
    assert pinsim("bid", "--file", "hands.parquet").code == 2
    assert "Row 2: " in caplog.text


def test_users_text_is_no_formula_in_csv(pinsim):
    Path("hands.csv").write_text(
        f"hand,=name,limit,^.*$\n{GOOD},@me,-50, +A1\n=1+1,-2+3,Zoë,\n", "utf-8"
    )
    pinsim("bid", "--file", "hands.csv", "--out", "advice.csv")
    with Path("advice.csv").open(encoding="utf-8-sig", newline="") as file:
        good, bad = csv.DictReader(file)
    assert (good["'=name"], good["your_limit"], good["^.*$"]) == ("'@me", "-50", "'+A1")
    assert (bad["hand"], bad["'=name"], bad["your_limit"]) == ("'=1+1", "'-2+3", "Zoë")
    advice = quick_bid(GOOD)
    assert float(good["make_chance"]) == advice.make_chance("H", advice.limit)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no hands"),
        (b"hand,Cards\n", "mean the same"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        (b"PAR1 and no more", "damaged Parquet"),
        (b"x\n" * 12, "limit is 10"),
    ],
)
def test_bad_files(pinsim, monkeypatch, content, message):
    monkeypatch.setattr(sheets, "MAX_ROWS", 10)
    Path("hands").write_bytes(content)
    result = pinsim("bid", "--file", "hands")
    assert result.code == 2
    assert message in result.err


def test_an_audit_from_the_command_line(pinsim):
    command = "calibrate", "--audit", "points", "--hands", "20k", "--seed", "1"
    said = json.loads(pinsim(*command, "--json").out)
    assert said["bias"][0]["bias"] < -100  # It was made for a game with no exchange.
    rates = {row["of"]: row["value"] for row in said["scores"] if row["measure"] == "make_rate"}
    assert rates["bid 100 or more over"] > 0.5
    assert f"{said['margins'][0]['margin']:+.1f}" in pinsim(*command).out
    assert pl.read_parquet(Path(said["out"], "scores.parquet")).to_dicts() == said["scores"]
