"""A review as a page on which to step through each hand. It needs no script.

It shows one screen at a time: the one whose Back or Next link the address names. Each link leads
to its like on another screen, so the focus follows, and pressing Enter again steps again.
"""

from collections.abc import Iterator, Sequence
from importlib import resources

from pinochle_sim._advice.review import document
from pinochle_sim._advice.review.result import Review
from pinochle_sim._advice.review.screens import StepScreen, key_to_rings, screens_of, with_symbols
from pinochle_sim._present import html
from pinochle_sim._present.document import in_full
from pinochle_sim._present.html import Markup, tag
from pinochle_sim._rules.seats import SEAT_WORDS
from pinochle_sim._rules.text.scale import written_small

_SUMMARY, _BACK = "summary", "-back"


def page_of(review: Review) -> str:
    sheet = resources.files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    with written_small(review._is_small_scale):
        hands = [[*screens_of(hand, f"hand{at + 1}")] for at, hand in enumerate(review._hands)]
        names = [_SUMMARY, *(screen.name for screens in hands for screen in screens)]
        ring = zip(names, [names[-1], *names[:-1]], [*names[1:], names[0]], strict=True)
        summary = tag(
            "div", _bar("Summary", *next(ring)), *_summary(review, hands), class_="screen"
        )
        steps = [
            tag(
                "div",
                _bar(each.title, *next(ring)),
                _strip(screens, each),
                *each.content,
                class_="screen",
            )
            for screens in hands
            for each in screens
        ]
        title = review._title().title
        return html.whole_page(title, tag("style", Markup(sheet)), summary, *steps, key_to_rings())


def _bar(title: str, name: str, before: str, after: str) -> Markup:
    back = tag("a", "Back", id=name + _BACK, href=f"#{before}{_BACK}", class_="go")
    on = tag("a", "Next", id=name, href=f"#{after}", class_="go")
    return tag("nav", back, tag("h3", title), on, class_="bar-of-steps", aria_label="Back and next")


def _strip(screens: Sequence[StepScreen], shown: StepScreen) -> Markup:
    def link(screen: StepScreen) -> Markup:
        is_flagged = any(each.grade for each in screen.decisions)
        return tag(
            "a",
            screen.label,
            href=f"#{screen.name}",
            class_="flagged" * is_flagged,
            aria_label=screen.title + ", with a mistake" * is_flagged,
            aria_current="step" * (screen is shown),
        )

    links = tag("a", "Summary", href=f"#{_SUMMARY}"), *map(link, screens)
    return tag("nav", *links, class_="steps", aria_label="The steps of this hand")


def _summary(review: Review, screens: Sequence[Sequence[StepScreen]]) -> Iterator[Markup]:
    hands, who = review._hands, SEAT_WORDS[review.seat]
    opening = [document.verdict(hands, who), *document.luck_and_choices(hands, who)]
    more = document.of_a_bot(hands) if review._is_of_a_bot else document.habits(hands)
    yield from html.body([*in_full([review._title(), *opening, *more])], {})
    places = {
        id(each): screen.name for one in screens for screen in one for each in screen.decisions
    }
    mistakes = [
        tag(
            "li",
            tag("a", document.when(each, hands), href=f"#{places[id(each)]}"),
            *html.marked(with_symbols(f": {document.mistake_in_words(each)}")),
        )
        for each in review.mistakes
    ]
    if mistakes:
        yield html.section("Every mistake, the worst first", tag("ol", *mistakes))
    links = (
        tag("a", f"Hand {hand.record.number}", href=f"#{first.name}")
        for hand, (first, *_) in zip(hands, screens, strict=True)
    )
    yield html.section("Step through", tag("nav", *links, class_="steps", aria_label="The hands"))
    yield html.note(review._method())
