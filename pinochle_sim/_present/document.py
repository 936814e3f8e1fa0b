"""What a result says, as plain text and numbers. `terminal` and `html` give it a form.

A document is a list of blocks, of which the first is its heading. A plain string is a paragraph,
and an empty one is left out.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pinochle_sim._base.intervals import Estimate
from pinochle_sim._present.formats import number, percent, stated

INTERVAL = "95% interval"
FEWEST_TO_TELL = 30
"""No sentence draws a conclusion from fewer hands than this, and no chart draws them."""
RED_CARDS = r"\b[ATKQJ9][HD]\b|(?:\b(?:10|[AKQJ9]))?[♥♦]\ufe0e?"


@dataclass(frozen=True)
class Heading:
    title: str
    lines: Sequence[str] = ()


@dataclass(frozen=True)
class Findings:
    """The main things to know, a sentence or two each."""

    sentences: Sequence[str]


@dataclass(frozen=True)
class Caution:
    text: str


@dataclass(frozen=True)
class Verbatim:
    """Text to be copied or piped, such as a command. It is never wrapped or changed."""

    text: str


class Bar(NamedTuple):
    share: float
    label: str = ""


Cell = str | Bar


@dataclass(frozen=True)
class Grid:
    columns: Sequence[str]
    """If all are empty, it is a diagram with no header."""
    rows: Sequence[Sequence[Cell]]
    left: Sequence[int] = (0,)
    """The columns of words. The rest are numbers, and are aligned to the right."""
    title: str = ""
    breaks: Sequence[int] = ()
    """Where a narrow screen may start another table. The columns before the first are repeated."""


class Measure(NamedTuple):
    title: str
    rate: bool = False
    even: float | None = None
    """The value that means no difference, if there is one."""

    def words(self, estimate: Estimate) -> tuple[str, str]:
        if self.rate:
            return percent(estimate)
        return number(estimate, "+" if self.even == 0 else "")

    def stated(self, estimate: Estimate, unit: str = "") -> str:
        return stated(*self.words(estimate), unit)


class Point(NamedTuple):
    """A dot and its interval on a chart, and a row of the table under it."""

    level: str
    estimate: Estimate
    counts: Mapping[str, int | str]
    """What it rests on, by the title of each column."""
    x: float | None = None
    """Its place, if the levels are numbers. Levels that are words get a row each."""
    series: str = ""
    exact: float | None = None
    """What the estimate ought to be."""
    drawn: bool = True


@dataclass(frozen=True)
class Chart:
    name: str
    """Its file's name and its anchor, so never a user's words."""
    title: str
    note: str
    by: str
    """What the levels are."""
    measure: Measure
    points: Sequence[Point]
    series: str = ""
    """What the series are, if there are any."""
    scale: Literal["fitted", "from zero", "log", "diagonal"] = "fitted"
    """On a diagonal chart, the estimate ought to equal x."""
    by_chance: bool = False
    """Whether x is a chance, and not a whole number."""
    brief: Grid | None = None
    """What a terminal shows, if all its numbers would be too many."""

    @property
    def drawn(self) -> list[Point]:
        return [p for p in self.points if p.drawn and not math.isnan(p.estimate.value)]

    @property
    def caption(self) -> str:
        return f"{self.note} Intervals are 95%."

    def table(self) -> Grid:
        keys = [self.series, self.by] if self.series else [self.by]
        rows = [
            (
                *((point.series, point.level) if self.series else (point.level,)),
                *self.measure.words(point.estimate),
                *(f"{n:,}" if isinstance(n, int) else n for n in point.counts.values()),
            )
            for point in self.points
        ]
        columns = (*keys, self.measure.title, INTERVAL, *self.points[0].counts)
        return Grid(columns, rows, range(len(keys)), self.title)


@dataclass(frozen=True)
class OnPage:
    """More blocks for a page or a notebook. They are not even worked out for a terminal."""

    blocks: Callable[[], Iterable["Block"]]


@dataclass(frozen=True)
class OnOneSheet:
    """Tables and their notes, which a page sets in columns and prints on one sheet of paper."""

    blocks: Sequence["Block"]


Block = str | Heading | Findings | Caution | Verbatim | Grid | Chart | OnPage | OnOneSheet
Document = Iterable[Block]


def in_full(document: Document) -> Iterator[Block]:
    """The blocks of a page. A chart with nothing to draw gives way to its numbers."""
    for block in filter(None, document):
        if isinstance(block, OnPage):
            yield from in_full(block.blocks())
        elif not isinstance(block, Chart) or block.drawn:
            yield block
        elif block.points:
            yield block.table()


def findings_in(document: Document) -> list[str]:
    return [said for block in document if isinstance(block, Findings) for said in block.sentences]


def charts_in(document: Document) -> list[Chart]:
    return [block for block in document if isinstance(block, Chart)]
