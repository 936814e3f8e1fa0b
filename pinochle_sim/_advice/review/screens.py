"""A reviewed hand as a series of screens: the auction, the exchange, each trick and the result."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from pinochle_sim._advice.review import document
from pinochle_sim._advice.review.decision import Decision
from pinochle_sim._advice.review.reviewed import ReviewedHand
from pinochle_sim._engine.view import CARD, RETURN, SEND, TRUMP
from pinochle_sim._hands.moves import spoken
from pinochle_sim._hands.records.hand import HandRecord, Step
from pinochle_sim._hands.records.views import cards_at
from pinochle_sim._present import html
from pinochle_sim._present.document import Block, Grid, Heading, in_full
from pinochle_sim._present.html import Markup, tag
from pinochle_sim._rules.cards import NO_CARDS, Cards
from pinochle_sim._rules.seats import SEAT_NAMES, SEATS, WHO, seat_after
from pinochle_sim._rules.text.notation import (
    FACE_NAMES,
    SUIT_SYMBOLS,
    SUIT_WORDS,
    card_names,
    suit_letter,
)
from pinochle_sim._rules.text.scale import points
from pinochle_sim._runs.replay.scorecard import standing
from pinochle_sim._runs.replay.story import Story

_PLACES = ("near", "left", "far", "right")
"""The reviewed seat is always nearest to the reader."""
_RINGS = {"chosen": "was chosen", "better": "was better", "wins": "takes the trick"}
_AS_TEXT = "\ufe0e"
"""After a suit's symbol, it keeps a phone from drawing an emoji."""


class StepScreen(NamedTuple):
    name: str
    title: str
    label: str
    """On the link to it."""
    decisions: Sequence[Decision]
    content: Sequence[Markup]


def screens_of(hand: ReviewedHand, name: str) -> Iterator[StepScreen]:
    record, story = hand.record, Story(hand.record)

    def screen(label: str, title: str, own: Sequence[Decision], *content: Markup) -> StepScreen:
        return StepScreen(
            f"{name}-{label.lower()}", f"Hand {record.number}: {title}", label, own, content
        )

    calls = [each for each in hand.decisions if each.view._phase <= TRUMP]
    own_hand, *others = _hands(hand, record.dealt, None)
    start = tag("p", f"{WHO[record.dealer]} deals. The score is {standing(record.score)}.")
    told = *map(_comment, calls), *_blocks(story.auction())
    yield screen("Deal", "the auction", calls, start, own_hand, *told, *others)

    gifts = [each for each in hand.decisions if each.view._phase in (SEND, RETURN)]
    shown = [
        part for each in gifts for part in (_drawn(hand, each.view.hand, each), _comment(each))
    ]
    if shown := [*shown, *_blocks(story.exchange_and_meld())]:
        yield screen("Meld", "the exchange" if gifts else "the meld", gifts, *shown)

    cards = {each.view.turn // SEATS: each for each in hand.decisions if each.view._phase == CARD}
    for trick, turn in enumerate(range(0, len(record.plays), SEATS)):
        left = [cards_at(record, Step(CARD, turn, seat, None)) for seat in range(SEATS)]
        own_hand, *others = _hands(hand, left, cards.get(trick))
        own = [cards[trick]] if trick in cards else []
        told = *map(_comment, own), html.note(with_symbols(story.trick(trick).partition(": ")[2]))
        title = f"trick {trick + 1}"
        yield screen(str(trick + 1), title, own, _table(hand, turn), own_hand, *told, *others)
    yield screen("End", "the result", [], *_blocks(story.ending(in_match=any(record.score))))


def key_to_rings() -> Markup:
    rings = (
        tag("span", tag("span", class_=f"card {ring}"), words) for ring, words in _RINGS.items()
    )
    return tag("p", "A card with this ring", *rings, class_="key")


def with_symbols(words: str) -> str:
    """Cards are written as they are drawn."""
    return re.sub(r"\b[ATKQJ9][SHDC]\b", lambda card: "".join(_face(card[0])), words)


def _face(card: str) -> tuple[str, str]:
    return card[0].replace("T", "10"), SUIT_SYMBOLS[card[1]] + _AS_TEXT


def _blocks(blocks: Iterable[Block]) -> Iterator[Markup]:
    def written(block: Block) -> Block:
        if isinstance(block, Grid):
            return replace(block, rows=[[with_symbols(str(c)) for c in row] for row in block.rows])
        return with_symbols(block.title if isinstance(block, Heading) else str(block))

    return html.body([*map(written, in_full(blocks))], {})


def _card(name: str, ring: str) -> Markup:
    rank, symbol = _face(name)
    kind = " ".join(filter(None, ["card", "red" * (name[1] in "HD"), ring]))
    words = f"{rank} of {SUIT_WORDS[name[1]]}" + (f", which {_RINGS[ring]}" if ring else "")
    return tag("span", tag("b", rank), tag("i", symbol), class_=kind, role="img", aria_label=words)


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
    hand: ReviewedHand, held: Sequence[Cards | None], decision: Decision | None
) -> Iterator[Markup]:
    """The seat's own comes first."""
    yield _drawn(hand, card_names(*(held[hand.seat] or NO_CARDS)), decision)
    for seat in (seat_after(hand.seat, steps) for steps in range(1, SEATS)):
        if cards := held[seat]:
            suits = _suits(card_names(*cards), {})
            yield tag("div", tag("span", SEAT_NAMES[seat], class_="who"), *suits, class_="hand")


def _drawn(hand: ReviewedHand, cards: Sequence[str], decision: Decision | None) -> Markup:
    """A better move's cards are ringed only where they differ from the chosen ones."""
    moves = (decision.chosen, decision.best) if decision else ((), ())
    chosen, best = (Counter(move if isinstance(move, tuple) else [str(move)]) for move in moves)
    rings = {card: ["chosen"] * chosen[card] + ["better"] * (best - chosen)[card] for card in cards}
    name = tag("span", WHO[hand.seat], class_="who")
    return tag("div", name, *_suits(cards, rings), class_="hand own")


def _suits(cards: Sequence[str], rings: Mapping[str, list[str]]) -> Iterator[Markup]:
    for _, suit in groupby(cards, key=lambda card: card[1]):
        drawn = (_card(card, rings[card].pop(0) if rings.get(card) else "") for card in suit)
        yield tag("span", *drawn, class_="suit")


def _comment(decision: Decision) -> Markup:
    chosen, best = spoken(decision.chosen), spoken(decision.best)
    if decision.grade:
        said = document.mistake_in_words(decision)
    elif decision.best != decision.chosen:
        lost = f"by {document.with_interval(decision)} points"
        lost = lost if decision.loss else "but that loss is already counted"
        said = f"{chosen} was no clear mistake. {best} may be better, {lost}. {decision.reason}"
    else:
        said = f"{chosen} was {'forced' if decision.forced else 'best'}."
    when, kind = (
        tag("b", f"{document.occasion(decision)}: "),
        "comment" + " warning" * bool(decision.grade),
    )
    return tag("p", when, *html.marked(with_symbols(said.rstrip())), class_=kind)
