"""Printing: results to stdout, progress to stderr, and users' text never read as markup."""

import json
import math
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from pinochle_sim._runs.intervals import Estimate

_BAR_WIDTH = 20
_PIPED_WIDTH = 200


def console(*, stderr: bool = False) -> Console:
    # Rich would squeeze piped output into 80 columns.
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _PIPED_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def show(*sections: RenderableType | None) -> None:
    """Print the sections that there are, with a blank line between."""
    out = console()
    for index, section in enumerate(filter(None, sections)):
        if index:
            out.print()
        # The terminal wraps plain lines, so that a path or a command can still be copied.
        out.print(section, soft_wrap=isinstance(section, str | Text))


def show_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, allow_nan=False), flush=True)


def heading(title: str, *lines: str) -> Text:
    return Text("\n").join([Text(title, style="bold"), *map(Text, lines)])


def table(
    columns: Sequence[str], rows: Iterable[Sequence[str]], left: Iterable[int] = (0,)
) -> Table:
    """Columns are aligned to the right, but for those numbered in `left`."""
    grid = Table(box=None, pad_edge=False, header_style="bold cyan")
    for index, name in enumerate(columns):
        grid.add_column(name, justify="left" if index in left else "right", overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def bar(share: float) -> str:
    return ("█" if console().encoding.startswith("utf") else "#") * round(share * _BAR_WIDTH)


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def percent(estimate: "Estimate") -> tuple[str, str]:
    """A rate and its interval, with the digits that the interval can bear."""
    value, low, high = (100 * share for share in estimate)
    digits = _digits(high - low)
    return f"{value:.{digits}f}%", f"{low:.{digits}f} to {high:.{digits}f}%"


def number(estimate: "Estimate", sign: str = "") -> tuple[str, str]:
    if math.isinf(estimate.high):
        return f"{estimate.value:{sign}.1f}", "too few to say"
    value, low, high = (f"{x:{sign}z.{_digits(estimate.high - estimate.low)}f}" for x in estimate)
    return value, f"{low} to {high}"


def _digits(width: float) -> int:
    return min(max(1, -math.floor(math.log10(width))), 6) if width > 0 else 1
