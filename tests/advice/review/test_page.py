"""The review's page in a real browser, with no network, on a desktop and on a phone."""

import re
from pathlib import Path

import pytest

import pinochle_sim as ps
from tests.browser import needs_chromium, offline_page
from tests.hands.records.samples import ONLY_SOUTH

pytestmark = needs_chromium
LABELS = "cards => cards.map(card => card.ariaLabel.split(',')[0])"
SCREEN = ".screen:visible"


def in_words(card):
    suits = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
    return f"{card[0].replace('T', '10')} of {suits[card[1]]}"


def drawn(page, selector):
    return page.locator(f"{selector}:visible").evaluate_all(LABELS)


@pytest.mark.parametrize(
    ("deck", "width"), [pytest.param("single", 1200, marks=pytest.mark.slow), ("double", 390)]
)
def test_one_steps_through_every_trick_by_keyboard(browser, deck, width):
    Path("<b>.toml").write_text("bot = random")
    run = ps.simulate(20, seed=1, south="<b>.toml", detail="full", deck=deck)
    row = run.hands.drop_nulls("plays").collect().row(0, named=True)
    review = ps.review(run, hand=row["hand"], worlds=32, seed=1, out="page.html")
    plays, cards = row["plays"].split(), [d for d in review.decisions if d.view.phase == "play"]
    with offline_page(browser, "page.html", width) as page:
        assert "South (<b>.toml)" in page.inner_text("h1")
        on = page.get_by_role("link", name="Next", exact=True)
        place = on.bounding_box()
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        assert "deals. The score is North-South 0, East-West 0." in page.inner_text(SCREEN)
        page.keyboard.press("Enter")
        for trick, decision in enumerate(cards):
            page.keyboard.press("Enter")
            assert page.inner_text("h3:visible").endswith(f": trick {trick + 1}")
            assert drawn(page, ".baize .card") == [*map(in_words, plays[4 * trick :][:4])]
            assert drawn(page, ".own .card") == [*map(in_words, decision.view.hand)]
            better = [in_words(decision.best)] * (decision.best != decision.chosen)
            assert drawn(page, ".own .better") == better
            assert (" was best." in page.inner_text(SCREEN)) == (not better and not decision.forced)
            assert on.bounding_box() == place
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert "was better" in page.inner_text(".key:visible")
        for key in ("Shift+Tab", "Enter", "Enter"):
            page.keyboard.press(key)
        assert page.inner_text("h3:visible").endswith(f": trick {len(cards) - 2}")
        page.emulate_media(media="print")
        assert page.locator(".comment:visible").count() == len(review.decisions)
        assert not re.search(r"\b[ATKQJ9][SHDC]\b", page.inner_text("main"))


def test_every_mistake_of_a_run_has_a_link_that_outlasts_a_reload(browser):
    run = ps.simulate(3, seed=2, south="random", bidder="S", bid=300)
    review = ps.review(run, hands=3, worlds=64, seed=1, out="page.html")
    returning = next(at for at, d in enumerate(review.mistakes) if d.view.phase == "give_back")
    mistake = review.mistakes[returning]
    with offline_page(browser, "page.html", 390) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert page.locator("ol a").count() == len(review.mistakes) > 3
        page.locator("ol a").nth(returning).click()
        page.reload()
        assert page.inner_text("h3:visible") == f"Hand {mistake.hand}: the exchange"
        assert len(drawn(page, ".own .card")) == 16
        assert drawn(page, ".own .chosen") == [*map(in_words, mistake.chosen)]
        assert {*drawn(page, ".own .better")} <= {*map(in_words, mistake.best)}


def test_a_part_record_ends_where_it_stops(browser):
    Path("game.txt").write_text(ONLY_SOUTH[: ONLY_SOUTH.index("TH KH")])
    ps.review("game.txt", worlds=16, out="page.html")
    with offline_page(browser, "page.html", 390) as page:
        page.get_by_role("link", name="Back", exact=True).click()
        assert "The record stops here." in page.inner_text(SCREEN)
        page.keyboard.press("Enter")
        assert drawn(page, ".baize .card") == [in_words("AH"), in_words("JH")]
