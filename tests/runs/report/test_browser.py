"""Each kind of page in a real browser, with no network, on a desktop and on a phone."""

import pytest

import pinochle_sim as ps
from tests.browser import needs_chromium, offline_page
from tests.runs.report.folders import odd_bots

pytestmark = needs_chromium

# The text of the charts on show that is cut off at an edge, or is too small to read.
UNREADABLE = """[...document.querySelectorAll("svg text")].filter(text => {
    const box = text.getBoundingClientRect(), frame = text.closest("svg").getBoundingClientRect();
    const outside = Math.max(
        frame.left - box.left, box.right - frame.right,
        frame.top - box.top, box.bottom - frame.bottom);
    return box.width && (outside > 2 || Math.max(box.width, box.height) < 11);
}).map(text => text.textContent)"""


@pytest.fixture
def opened(browser, report):
    """Check a folder's page at both widths, and give the text that a reader sees."""

    def check(folder):
        made = report(folder, "--out", "page.html")
        with offline_page(browser, made["out"], 1200) as page:
            page.evaluate("document.querySelectorAll('summary').forEach(each => each.click())")
            for width in (1200, 390):
                page.set_viewport_size({"width": width, "height": 800})
                assert page.evaluate("document.documentElement.scrollWidth") <= width
                drawn = page.locator("svg:visible").count()
                assert drawn == page.locator("details table:visible").count() > 0
                assert page.evaluate(UNREADABLE) == []
            assert page.locator("script").count() == 0
            assert page.locator("li").all_inner_texts() == made["findings"]
            page.click("#command")
            assert page.evaluate("getSelection().toString()").strip() == made["command"]
            return page.inner_text("main")

    return check


def test_a_run(opened):
    one, other = odd_bots()
    ps.simulate(5000, ns=one, ew=other, rules={"run": 250}, seed=1, out="<b>run")
    text = opened("<b>run")
    assert f"{one} (NS) against {other} (EW)" in text
    assert "run = 250" in text


def test_a_comparison(opened):
    one, other = odd_bots()
    ps.compare(one, other, deals=500, by="meld", top=3, seed=1, out="duel")
    assert f"A is {one}, and B is {other}" in opened("duel")


def test_a_sweep(opened, pinsim):
    one, other = odd_bots()
    axes = f"bidding={one},{other}", f"play={one},{other}"
    pinsim("sweep", *axes, "--deals", "200", "--seed", "1", "--out", "sweep")
    assert f"play={other}\t{one}" in opened("sweep")


def test_a_calibration(opened, calibration):
    assert "Reliability, before and after" in opened(calibration)
