"""What `pinsim report` writes, and what it refuses."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pinochle_sim as ps
from tests.runs.report.folders import amend, odd_bots


@pytest.fixture
def duel():
    return ps.compare("standard", "easy", deals=100, seed=1, out="duel").out


@pytest.fixture
def refusal(pinsim):
    def message(*arguments):
        code, out, err = pinsim("report", *map(str, arguments))
        assert (code, out) == (2, "")
        return err

    return message


def test_it_prints_the_findings_and_saves_the_page(pinsim, run):
    code, out, _ = pinsim("report", "run")
    assert code == 0
    assert "- Bidders made " in out
    assert out.endswith(f"Saved the page as {run / 'report.html'}\n")
    assert 10_000 < (run / "report.html").stat().st_size < 3_000_000
    assert ps.load_run(run).finished


@pytest.mark.parametrize(("form", "start"), [("png", b"\x89PNG"), ("SVG", b"<!--")])
def test_it_replaces_its_own_files(report, duel, form, start):
    options = "--out", "site/page.html", "--charts", "site", "--format", form
    made = report(duel, *options)
    assert report(duel, *options) == made
    assert sorted(map(str, Path("site").iterdir())) == sorted([made["out"], *made["charts"]])
    assert [Path(chart).read_bytes()[:4] for chart in made["charts"]] == [start, start]


def test_names_stay_text_in_pictures(pinsim, report):
    one, other = odd_bots()
    pinsim("sweep", f"bidding={one},{other}", "--against", other, "--deals", "50", "--out", "a")
    picture = ElementTree.parse(report("a", "--charts", ".", "--format", "svg")["charts"][0])
    assert {one, other} <= set(picture.getroot().itertext())
    assert not picture.findall(".//{*}script")


def test_a_name_that_cannot_be_printed(report, duel):
    bots = {role: {"name": "a\x07\udce9.py", "fingerprint": "", "settings": {}} for role in "AB"}
    amend(duel, bots=bots)
    assert len(report(duel, "--charts", ".")["charts"]) == 2


@pytest.mark.parametrize("name", ["duel/report.html", "lead.png"])
def test_it_never_replaces_a_users_file(refusal, duel, name):
    Path(name).write_text("mine")
    before = set(Path().rglob("*"))
    assert "is not overwritten" in refusal(duel, "--charts", ".")
    assert Path(name).read_text() == "mine"
    assert set(Path().rglob("*")) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nowhere", "no such folder. Name a folder that simulate"),
        ("duel/pairs", "it has no manifest.json"),
        ("duel --out duel", "is a folder. Name a file"),
        ("duel --out duel/manifest.json", "is not overwritten"),
        ("duel --out duel/manifest.json/page.html", "Cannot write"),
        ("duel --charts duel/manifest.json", "Cannot write"),
        ("duel --format svg", "--charts DIR"),
        ("duel --charts a --format jpg", "must be png or svg"),
    ],
)
def test_bad_arguments(refusal, duel, arguments, message):
    assert message in refusal(*arguments.split())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"kind": "league"}, "Upgrade"),
        ({"chunks_done": 0, "parts": [], "finished": False}, "has no results yet"),
        ({"bots": {}}, "is damaged"),
        ({"rules": {"min_bid": 7}}, "is damaged"),
    ],
)
def test_a_manifest_that_cannot_be_reported(refusal, duel, changes, message):
    amend(duel, **changes)
    assert message in refusal(duel)


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: data[::-1]])
def test_a_damaged_table(pinsim, refusal, damage):
    pinsim("sweep", "feed=ten", "--deals", "10", "--out", "a")
    table = Path("a/sweep.parquet")
    table.write_bytes(damage(table.read_bytes()))
    message = refusal("a")
    assert "is damaged: sweep.parquet" in message
    assert "pinsim verify" in message


@pytest.mark.parametrize("module", ["altair", "vl_convert"])
def test_without_the_extra(refusal, duel, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert 'pip install ".[plots]"' in refusal(duel)


@pytest.mark.slow
def test_the_charts_are_the_same_from_a_process_of_their_own(duel):
    ps.report(duel)
    here = (duel / "report.html").read_text(encoding="utf-8")
    subprocess.run([sys.executable, "-m", "pinochle_sim", "report", duel], check=True)
    assert (
        here.count("<svg") == (duel / "report.html").read_text(encoding="utf-8").count("<svg") > 0
    )


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the limit is not enforced.")
def test_a_chart_engine_that_aborts_does_not_take_its_host_with_it(duel):
    host = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (12_000_000 * 1024,) * 2)\n"
        "import pinochle_sim as ps\n"
        "try: ps.report('duel')\n"
        "except Exception as error: print(type(error).__name__, error)"
    )
    said = subprocess.check_output([sys.executable, "-c", host], text=True)
    assert said.startswith("PinsimError The charts could not be drawn.")
    assert said.endswith("limited to 12.3 GB. Run the report without ulimit -v.\n")
    assert not (duel / "report.html").exists()
