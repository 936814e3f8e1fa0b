"""The commands and programs in the README and the manual, run as written."""

import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

import pinochle_sim as ps
from pinochle_sim._advice import adviser

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def run_commands(page, pinsim):
    """Give what each printed."""
    printed = {}
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program == "make":
            assert f"\n{arguments[0]}:" in (ROOT / "Makefile").read_text()
            continue
        assert program == "pinsim"
        code, printed[line], err = pinsim(*arguments[: -2 if ">" in arguments else None])
        assert code == 0, f"{line}\n{err}"
    return printed


def run_programs(page):
    """Give the names that each left."""
    for program in blocks(page, "python"):
        exec(program, names := {})
        yield names


def test_the_readme(pinsim, monkeypatch):
    shutil.copytree(ROOT / "examples", "examples")
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    monkeypatch.setitem(adviser.WORLDS, "normal", 64)  # No figure is checked here.
    for command in ("compare", "sweep", "tournament"):
        monkeypatch.setattr(f"pinochle_sim._lab.{command}.DEFAULT_DEALS", 10_000)
    monkeypatch.setattr("pinochle_sim._lab.tune.USUAL_MATCHES", 200)
    monkeypatch.setattr("pinochle_sim._advice.export.offer._USUAL_CHOICES", {})
    printed = run_commands("README.md", pinsim)
    assert len(printed) > 5
    assert all(printed.values())
    assert [names["run"].hand_count for names in run_programs("README.md")] == [1_000_000]


def test_getting_started(pinsim):
    printed = run_commands("docs/getting-started.md", pinsim)
    listed, replayed = (out for line, out in printed.items() if re.search("--list|replay", line))
    assert listed.splitlines()[-1].removeprefix("To see the first: ") in "".join(printed)
    assert "took no trick" in replayed
    assert "is set" in replayed
    (names,) = run_programs("docs/getting-started.md")
    assert names["advice"].best in names["advice"].view.legal


def test_experiments(pinsim):
    assert len(run_commands("docs/experiments.md", pinsim)) > 10
    sets = ps.load_run("runs/a").set_rates.filter(by="trump_length")
    readers = list(run_programs("docs/experiments.md"))
    assert len(readers) == 3
    for names in readers:
        assert list(names["rates"]["made"]) == pytest.approx(list(1 - sets["set_rate"]))


def test_the_advice_that_is_shown_is_what_is_printed(pinsim):
    printed = " ".join(" ".join(run_commands("docs/advice.md", pinsim).values()).split())
    for shown in blocks("docs/advice.md", "text")[::2]:
        assert " ".join(shown.split()) in printed


@pytest.mark.parametrize("page", ["bots", "online-table"])
def test_other_pages(pinsim, page):
    assert all(run_commands(f"docs/{page}.md", pinsim).values())


@pytest.mark.parametrize("image", sorted(ROOT.glob("docs/images/*.svg")), ids=lambda p: p.name)
def test_a_picture_loads_nothing(image):
    assert not re.search(r"@font-face|@import|https?://(?!www\.w3\.org/)", image.read_text("utf-8"))


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
