"""A hand's meld, under one trump or under all four."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from pinochle_sim._present.document import Document, Grid, Heading
from pinochle_sim._present.result import Result
from pinochle_sim._rules.options import PASS_CARDS
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import (
    SUIT_LETTERS,
    SUIT_WORDS,
    format_cards,
    gather,
    meld_title,
)
from pinochle_sim._rules.text.parsing import check_hand, read_cards
from pinochle_sim._rules.text.queries import MeldCount, count_meld, melds_in
from pinochle_sim._rules.text.scale import points


def meld(
    hand: str | Iterable[str],
    trump: str | None = None,
    *,
    rules: RulesSource = None,
    deck: str | None = None,
) -> "HandMeld":
    """Count the meld in a whole hand. With no trump, count it under each suit."""
    options = read_options(rules, deck=deck)
    faces, dealt = read_cards(hand, options.deck), options.deck.hand_size
    check_hand(faces, sorted(dealt + passed for passed in PASS_CARDS), "A hand", options.deck)
    cards = format_cards(gather(faces))
    suits = SUIT_LETTERS if trump is None else [trump]
    counts = tuple(count_meld(cards, suit, rules=options.by_name()) for suit in suits)
    return HandMeld(counts, options.small_scale)


@dataclass(frozen=True)
class HandMeld(Result):
    """The results of `meld`."""

    counts: tuple[MeldCount, ...]
    """What `count_meld` gives for each trump."""
    _in_tenths: bool = field(default=False, repr=False, compare=False)

    def _json(self) -> dict[str, Any]:
        best = max(self.counts, key=lambda count: count.total)
        preview = {"suits": {count.trump: asdict(count) for count in self.counts}}
        return asdict(best) | (preview if len(self.counts) > 1 else {})

    @property
    def _is_small_scale(self) -> bool:
        return self._in_tenths

    def _document(self) -> Document:
        count, *others = self.counts
        if others:
            yield from (Heading(count.cards), by_trump(self.counts))
            return
        yield Heading(count.cards, [f"Trump: {SUIT_WORDS[count.trump]}"])
        if rows := [
            (i.meld_class, meld_title(i.name), i.cards, points(i.points)) for i in count.items
        ]:
            yield Grid(("Class", "Meld", "Cards", "Points"), rows, left=(0, 1, 2))
        yield Heading(f"Total: {points(count.total)}", [f"Shown: {count.shown or 'nothing'}"])


def by_trump(counts: Sequence[MeldCount]) -> Grid:
    rows = [(SUIT_WORDS[c.trump].capitalize(), points(c.total), melds_in(c)) for c in counts]
    return Grid(("Trump", "Meld", "For"), rows, left=(0, 2))
