"""What a page says, as plain text and numbers. `drawing` and `markup` give it a form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pinochle_sim._data.formats import number, percent, stated
from pinochle_sim._data.intervals import Estimate

INTERVAL = "95% interval"
FEWEST_TO_TELL = 30
"""No sentence draws a conclusion from fewer hands, or contracts, than this."""


class TextTable(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: Sequence[int] = (0,)
    """The columns of words. The rest are numbers, and are aligned to the right."""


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

    @property
    def caption(self) -> str:
        return f"{self.note} Intervals are 95%."

    def table(self) -> TextTable:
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
        return TextTable(columns, rows, range(len(keys)))


@dataclass(frozen=True)
class Page:
    heading: Sequence[str]
    """The title, and then lines on what was played."""
    findings: Sequence[str]
    charts: Sequence[Chart]
    tables: Mapping[str, Sequence[TextTable]]
    """Figures that have no chart, by title."""


def apart(one: Estimate, other: Estimate) -> bool:
    """Whether the intervals have no value in common, as a sentence needs to rank the two."""
    return one.low > other.high or other.low > one.high


RULES_FILE = "house-rules.toml"


class Recipe(NamedTuple):
    phrases: list[str]
    """The command, quoted for a POSIX shell, in pieces that a line may break between."""
    rules: str
    """The text of `RULES_FILE`, if the command needs one."""
    notes: list[str]

    @property
    def command(self) -> str:
        return " ".join(self.phrases)
