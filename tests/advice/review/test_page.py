"""The review's page in a real browser, with no network, on a desktop and on a phone."""

from pathlib import Path

import pytest

import pinochle_sim as ps
from tests.browser import needs_chromium, offline_page

pytestmark = needs_chromium
LABELS = "cards => cards.map(card => card.ariaLabel)"


def in_words(card):
    suits = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
    return f"{card[0].replace('T', '10')} of {suits[card[1]]}"


@pytest.mark.parametrize(("deck", "width"), [("single", 1200), ("double", 390)])
def test_one_steps_through_every_trick(browser, deck, width):
    Path("<b>.toml").write_text("bot = random")
    run = ps.simulate(20, seed=1, south="<b>.toml", detail="full", deck=deck)
    row = run.hands.drop_nulls("plays").collect().row(0, named=True)
    review = ps.review(run, hand=row["hand"], worlds=32, seed=1, out="page.html")
    plays, warnings = row["plays"].split(), 0
    with offline_page(browser, "page.html", width) as page:
        assert "South (<b>.toml)" in page.inner_text("h1")
        for start in range(0, len(plays), 4):
            warnings += page.locator(".warning:visible").count()
            page.locator(".go:visible", has_text="Next").click()
            assert page.inner_text("h3:visible") == f"Trick {start // 4 + 1}"
            drawn = page.locator(".baize .card:visible").evaluate_all(LABELS)
            assert drawn == [*map(in_words, plays[start : start + 4])]
            assert page.locator(".own .card:visible").count() == (len(plays) - start) // 4
            assert page.locator(".chosen:visible").count() == 1
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert warnings == len(review.mistakes) >= (deck == "single")
        page.keyboard.press("ArrowRight")
        assert "Won or lost" in page.inner_text(".screen:visible")
