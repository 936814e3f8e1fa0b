"""Printing: results to stdout, progress to stderr, and users' text never read as markup."""

import json
import math
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from pinochle_sim._cli import streams

if TYPE_CHECKING:
    from pinochle_sim._data.intervals import Estimate

_BAR_WIDTH = 20
_PIPED_WIDTH = 200


def console(*, stderr: bool = False) -> Console:
    # Rich would squeeze piped output into 80 columns.
    file = sys.stderr if stderr else streams.results()
    width = None if file.isatty() else _PIPED_WIDTH
    return Console(file=file, width=width, markup=False, emoji=False, highlight=False)


def show(*sections: RenderableType | None) -> None:
    """Print the sections that there are, with a blank line between."""
    out = console()
    for index, section in enumerate(filter(None, sections)):
        if index:
            out.print()
        # The terminal wraps plain lines, so that a path or a command can still be copied.
        out.print(section, soft_wrap=isinstance(section, str | Text))


def show_json(result: dict[str, Any]) -> None:
    show_text(as_json(result))


def as_json(result: dict[str, Any]) -> str:
    return json.dumps(_finite(result), default=float)  # SQL's decimals.


def show_text(text: str) -> None:
    print(text, file=streams.results(), flush=True)


def _finite(value: Any) -> Any:
    """JSON has no word for an unknown or unbounded number but null."""
    if isinstance(value, dict):
        return {key: _finite(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_finite(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def interval_keys(name: str, estimate: "Estimate") -> dict[str, float]:
    return dict(zip((name, "ci_low", "ci_high"), estimate, strict=True))


def heading(title: str, *lines: str) -> Text:
    return Text("\n").join([Text(title, style="bold"), *map(Text, lines)])


def table(
    columns: Sequence[str], rows: Iterable[Sequence[str | Text]], left: Iterable[int] = (0,)
) -> Table:
    """Columns are aligned to the right, but for those numbered in `left`."""
    grid = Table(box=None, pad_edge=False, header_style="bold cyan")
    for index, name in enumerate(columns):
        grid.add_column(name, justify="left" if index in left else "right", overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def bar(share: float, width: int = _BAR_WIDTH) -> str:
    return ("█" if console().encoding.startswith("utf") else "#") * round(share * width)


def reach(estimate: "Estimate") -> float:
    """How far the interval goes on its longer side."""
    return max(estimate.value - estimate.low, estimate.high - estimate.value)


def plus_or_minus() -> str:
    return "±" if console().encoding.startswith("utf") else "+/-"
