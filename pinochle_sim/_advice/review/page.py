"""A review as a page on which to step through each hand. Radio buttons do that, with no script."""

from collections.abc import Iterator, Sequence
from importlib import resources
from itertools import groupby
from typing import NamedTuple

from pinochle_sim._advice.review import document
from pinochle_sim._advice.review.decision import Decision
from pinochle_sim._advice.review.result import Review
from pinochle_sim._advice.review.reviewed import ReviewedHand
from pinochle_sim._engine.view import CARD
from pinochle_sim._hands.moves import spoken
from pinochle_sim._hands.records.hand import HandRecord, Step
from pinochle_sim._hands.records.views import cards_at
from pinochle_sim._present import html
from pinochle_sim._present.document import Block, Heading, in_full
from pinochle_sim._present.html import Markup, tag
from pinochle_sim._rules.seats import SEAT_NAMES, SEATS, WHO, seat_after
from pinochle_sim._rules.text.notation import (
    FACE_NAMES,
    SUIT_SYMBOLS,
    SUIT_WORDS,
    card_names,
    suit_letter,
)
from pinochle_sim._rules.text.scale import points, written_small
from pinochle_sim._runs.replay.story import Story

_PLACES = ("near", "left", "far", "right")
"""The reviewed seat is always nearest to the reader."""


class _Screen(NamedTuple):
    title: str
    label: str
    """On its button."""
    decisions: Sequence[Decision]
    content: Sequence[Markup]


def page_of(review: Review) -> str:
    sheet = resources.files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    with written_small(review._is_small_scale):
        hands = [_stepper(hand, f"hand{index}") for index, hand in enumerate(review._hands)]
        blocks = list(in_full(review._opening()))
        method = html.note(review._method())
        return html.page(blocks, "pinsim review", tag("style", Markup(sheet)), *hands, method)


def _stepper(hand: ReviewedHand, name: str) -> Markup:
    screens = list(_screens(hand))
    ids, parts = [f"{name}-{index}" for index in range(len(screens))], list[Markup]()
    for index, screen in enumerate(screens):
        is_flagged = any(each.grade for each in screen.decisions)
        back, on = ids[index - 1 : index] if index else [], ids[index + 1 : index + 2]
        heading = tag("header", _button("Back", back), tag("h3", screen.title), _button("Next", on))
        parts += [
            tag("input", type="radio", name=name, id=ids[index], checked="checked" * (index == 0)),
            tag("label", screen.label, for_=ids[index], class_="flagged" * is_flagged),
            tag("div", heading, *screen.content, class_="screen"),
        ]
    return html.section(f"Hand {hand.record.number}", tag("div", *parts, class_="stepper"))


def _button(words: str, targets: Sequence[str]) -> Markup:
    return tag("label", words, for_="".join(targets), class_="go" if targets else "go ends")


def _screens(hand: ReviewedHand) -> Iterator[_Screen]:
    record, story = hand.record, Story(hand.record)
    early = [each for each in hand.decisions if each.view.phase != "play"]
    dealt = [cards and card_names(*cards) for cards in record.dealt]
    content = [*_hands(hand, dealt, None), *map(_comment, early), *_blocks(story.before_play())]
    yield _Screen("The auction and the meld", "Deal", early, content)
    for start in range(0, len(record.plays), SEATS):
        trick = start // SEATS
        own = [each for each in hand.decisions[len(early) :] if each.view.turn // SEATS == trick]
        left = (cards_at(record, Step(CARD, start, seat, None)) for seat in range(SEATS))
        own_hand, *others = _hands(
            hand, [c and card_names(*c) for c in left], next(iter(own), None)
        )
        told = html.note(story.trick(trick).partition(": ")[2])
        content = [_table(hand, start), own_hand, *map(_comment, own), told, *others]
        yield _Screen(f"Trick {trick + 1}", str(trick + 1), own, content)
    yield _Screen("The result", "End", [], [*_blocks(story.ending(in_match=any(record.score)))])


def _blocks(blocks: Iterator[Block]) -> Iterator[Markup]:
    plain = (block.title if isinstance(block, Heading) else block for block in in_full(blocks))
    return html.body(list(plain), {})


def _card(name: str, *marks: str) -> Markup:
    rank, suit = name.replace("T", "10")[:-1], name[1]
    kind = " ".join(filter(None, ["card", "red" * (suit in "HD"), *marks]))
    words = f"{rank} of {SUIT_WORDS[suit]}"
    face = tag("b", rank), tag("i", SUIT_SYMBOLS[suit] + "\ufe0e")  # As text, and not as an emoji.
    return tag("span", *face, class_=kind, role="img", aria_label=words)


def _table(hand: ReviewedHand, start: int) -> Markup:
    record, end = hand.record, start + SEATS
    winner, places = record.players[end] if end <= len(record.plays) else None, []
    for seat, card in zip(record.players[start:end], record.plays[start:end], strict=False):
        name = WHO[seat] + " leads" * (seat == record.players[start])
        drawn = _card(FACE_NAMES[card], "wins" * (seat == winner))
        places.append(
            tag("div", drawn, tag("span", name), class_=_PLACES[seat_after(seat, -hand.seat)])
        )
    return tag("div", tag("p", _contract(record)), *places, class_="baize")


def _contract(record: HandRecord) -> str:
    return f"{WHO[record.bidder]}\n{points(record.bid)} in {SUIT_WORDS[suit_letter(record.trump)]}"


def _hands(
    hand: ReviewedHand, held: Sequence[Sequence[str] | None], decision: Decision | None
) -> Iterator[Markup]:
    """The seat's own comes first, with its card and any better one marked."""
    marks = {decision.best: "better", decision.chosen: "chosen"} if decision else {}
    for seat in (seat_after(hand.seat, steps) for steps in range(SEATS)):
        is_own = seat == hand.seat
        if (cards := held[seat]) or is_own:
            suits = (
                tag("span", *(_card(c, marks.pop(c, "")) for c in suit), class_="suit")
                for _, suit in groupby(cards or (), key=lambda card: card[1])
            )
            name = tag("span", WHO[seat] if is_own else SEAT_NAMES[seat], class_="who")
            yield tag("div", name, *suits, class_="hand own" if is_own else "hand")
        marks = {}


def _comment(decision: Decision) -> Markup:
    chosen, best = spoken(decision.chosen), spoken(decision.best)
    if decision.grade:
        said = document.mistake_in_words(decision)
    elif document.is_behind(decision):
        loss = document.loss_in_words(decision)
        said = f"{chosen} was sound. {best} may be better, by about {loss} points."
    else:
        said = f"{chosen} was {'forced' if decision.forced else 'best'}."
    when = tag("b", f"{document.occasion(decision)}: ")
    return tag("p", when, said, class_="comment warning" if decision.grade else "comment")
