"""Titles, headers, comments, workbooks and JSON Lines in a file of hands."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from pinochle_sim._hands.files import sheets, workbooks
from tests.hand_files import write_workbook

GOOD, POOR = "A9.AATKQ.KQ9.AJ", "JJ99.JJ9.K99.T9"
READ = [
    ("AS 9S AH AH TH KH QH KD QD 9D AC JC", "250 P", None),
    ("JS JS 9S 9S JH JH 9H KD 9D 9D TC 9C", "", None),
]
TABLE = [("hand", "auction"), (GOOD, "250 P"), (POOR, None)]


@pytest.fixture
def rows(pinsim):
    def read(name, *keys):
        result = pinsim("bid", "--file", name, "--json")
        assert result.out, result.err
        found = json.loads(result.out)["rows"]
        return [tuple(row[key] for key in keys or ("hand", "auction", "error")) for row in found]

    return read


@pytest.fixture
def refusal(pinsim):
    def read(name):
        code, out, err = pinsim("bid", "--file", name)
        assert (code, out) == (2, "")
        return err

    return read


def saved(text):
    Path("hands").write_text(text, "utf-8")
    return "hands"


@pytest.mark.parametrize(
    "text",
    [
        f"Hand #,Cards,Calls\n1,{GOOD},250 P\n2,{POOR},",
        f"Hand;Cards;Calls\n1;{GOOD};250 P\n2;{POOR};",
        f"Friday\nBoard,My hand,Partner's hand,Calls\n1,{GOOD},{POOR},250 P\n2,{POOR},{GOOD},",
        f"My hand,Auction\n{GOOD},250 P\n{POOR},",
        f"Friday night\n\n{GOOD} 250 P\n{POOR}",
        f"Hands from Friday, Dec 5\n{GOOD},250 P\n{POOR}",
        f"Club night, table 2\n{GOOD} 250 P # good, I thought\n{POOR}#poor",
        f"hand,auction\n{GOOD} # mine,250 P # good, I thought\n{POOR},,# poor",
        "A9-AATKQ-KQ9-AJ 250 P\nN:JJ99.JJ9.K99.109",
        f'{{"hand": "{GOOD}", "calls": [250, "P"]}}\n\n{{"Calls": null, "Hand": "{POOR}"}}\n',
        f'// ours\n{{"cards": "{GOOD}", "auction": "250 P"}},\n{{"cards": "{POOR}"}}',
    ],
)
def test_it_reads_the_same_as_a_clean_file(rows, text):
    assert rows(saved(text)) == READ


@pytest.mark.parametrize(
    ("text", "bad"),
    [
        (f"Friday\nA9.AATKQ.KQ9.AX\n{GOOD}", 2),
        (f"{GOOD}\nFriday", 2),
        (f"hand,auction\n{GOOD},#N/A\n{GOOD},", 2),
        (f'{{"hand": "{GOOD}"}}\n{{"hand": "A9', 2),
        (f'{{"hand": "{GOOD}", "hand": "{POOR}"}}\n{{"hand": "{GOOD}"}}', 1),
    ],
)
def test_a_bad_row_is_never_passed_over(rows, text, bad):
    found = rows(saved(text), "line", "error")
    assert (len(found), [line for line, error in found if error]) == (2, [bad])


def test_other_columns_are_kept_whole(rows):
    text = f"Hand #,Cards,Note\n007,{GOOD},table #2"
    assert rows(saved(text), "Hand #", "Note") == [("007", "table #2")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Board,Deal\n1,{GOOD}", "has no column called hand"),
        (f"North hand,South hand\n{GOOD},{POOR}", "Rename the column that you mean"),
        (f'[\n{{"hand": "{GOOD}"}}]', "Save it as JSON Lines"),
        (json.dumps(dict.fromkeys(range(101))), "over 100 names"),
    ],
    ids=["no hand", "two hands", "one document", "wide"],
)
def test_what_would_be_a_guess_is_refused(refusal, text, message):
    assert message in refusal(saved(text))


@pytest.mark.parametrize(
    "sheets",
    [
        {"hands": TABLE},
        {"notes": [("Read me",)], "hidden": TABLE, "hands": [("Friday",), (), *TABLE]},
        {"hands": [("Friday",), *TABLE[1:]]},
        {"hands": [(None, *row, "two\nlines") for row in TABLE]},
    ],
)
def test_a_workbook_reads_the_same(rows, sheets):
    assert rows(write_workbook("hands.xlsx", **sheets)) == READ


def test_a_workbooks_bad_row_has_the_number_that_excel_shows(rows, caplog):
    name = write_workbook("hands.xlsx", hands=[(), TABLE[0], (GOOD, 250.0), (), ("AS", 250)])
    assert rows(name, "line", "auction") == [(3, "250"), (5, "250")]
    assert "Row 5: " in caplog.text


def test_hands_on_two_sheets_are_refused(refusal):
    assert "'May' and 'June'" in refusal(write_workbook("hands.xlsx", May=TABLE, June=TABLE))


def test_a_small_workbook_that_is_huge_inside_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED", 100_000)
    monkeypatch.setattr(workbooks, "MAX_CELLS", 1000)
    with zipfile.ZipFile("packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 100_001)
    wide = write_workbook("wide.xlsx", hands=[*TABLE, {"XFD": 1}])
    assert all("limit for a workbook" in refusal(name) for name in ("packed.xlsx", wide))


def test_only_a_workbook_needs_its_library():
    code = "import sys, pinochle_sim._hands.files.sheets; sys.exit('openpyxl' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("header", ["", "hand,auction\n"])
def test_the_limit_counts_hands_with_or_without_a_header(pinsim, monkeypatch, header):
    monkeypatch.setattr(sheets, "MAX_ROWS", 3)
    for count, said in ((3, ""), (4, "has 4 rows, and the limit is 3")):
        Path("hands.txt").write_text(header + f"{GOOD}{',' * bool(header)}\n" * count)
        code, _, error = pinsim("bid", "--file", "hands.txt")
        assert (bool(code), said in error) == (bool(said), True)
