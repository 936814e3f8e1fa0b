"""What `pinsim meld` prints, from a hand's count under one trump or under all four."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from rich.console import RenderableType

from pinochle_sim._cli.display import heading, table
from pinochle_sim._rules.text.notation import SUIT_WORDS, meld_title
from pinochle_sim._rules.text.queries import MeldCount, melds_in


def as_json(counts: Sequence[MeldCount]) -> dict[str, Any]:
    best = max(counts, key=lambda count: count.total)
    preview = {"suits": {count.trump: asdict(count) for count in counts}}
    return asdict(best) | (preview if len(counts) > 1 else {})


def sections(counts: Sequence[MeldCount]) -> Iterator[RenderableType]:
    count, *others = counts
    if others:
        yield from (heading(count.cards), by_trump(counts))
        return
    yield heading(count.cards, f"Trump: {SUIT_WORDS[count.trump]}")
    if rows := [(i.meld_class, meld_title(i.name), i.cards, str(i.points)) for i in count.items]:
        yield table(("Class", "Meld", "Cards", "Points"), rows, left=(0, 1, 2))
    yield heading(f"Total: {count.total}", f"Shown: {count.shown or 'nothing'}")


def by_trump(counts: Sequence[MeldCount]) -> RenderableType:
    rows = [(SUIT_WORDS[c.trump].capitalize(), str(c.total), melds_in(c)) for c in counts]
    return table(("Trump", "Meld", "For"), rows, left=(0, 2))
