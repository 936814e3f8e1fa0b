"""A document as text, for a screen or a pipe. Users' words are never read as markup."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pinochle_sim._present.document import (
    RED_CARDS,
    Bar,
    Block,
    Caution,
    Cell,
    Chart,
    Document,
    Findings,
    Grid,
    Heading,
    OnOneSheet,
    OnPage,
    Verbatim,
)

NARROW = 80
_PROSE_WIDTH, _PIPED_WIDTH = 100, 200
_LONGEST_BAR, _GAP = 20, 2
_MOST_STYLED_ROWS = 2000
"""Rich takes a second for every few thousand rows."""
_CONTROLS = {code: "?" for code in (*range(32), *range(127, 160)) if chr(code) != "\n"}
_IN_ASCII = str.maketrans({"±": "+/-", "█": "#", "♠": "S", "♥": "H", "♦": "D", "♣": "C"})


def console_for(file: TextIO) -> Console:
    width = None if file.isatty() else _PIPED_WIDTH  # Rich would squeeze a pipe into 80 columns.
    return Console(
        file=file, width=width, markup=False, emoji=False, highlight=False, force_jupyter=False
    )


class Terminal:
    """Sentences are wrapped on a screen, or to a `width`. In a pipe each stays on one line."""

    def __init__(self, file: TextIO, width: int | None = None) -> None:
        self._console = console = console_for(file)
        console.width = min(console.width, width or console.width)
        self._prose_width = min(console.width, _PROSE_WIDTH) if width or file.isatty() else None
        self._stand_ins = _CONTROLS | ({} if console.encoding.startswith("utf") else _IN_ASCII)

    def show(self, document: Document) -> None:
        """With a blank line between the blocks."""
        shown = (block for block in document if block and not isinstance(block, OnPage))
        for index, block in enumerate(shown):
            self.write(*[""] * (index > 0), block)

    def write(self, *blocks: Block) -> None:
        for block in blocks:
            match block:
                case str():
                    self._prose(block)
                case Heading():
                    self._prose(block.title, style="bold")
                    self.write(*filter(None, block.lines))
                case Findings():
                    for sentence in block.sentences:
                        self._prose(f"- {sentence}", indent="  ")
                case Caution():
                    self._prose(block.text, style="bold yellow")
                case Verbatim():
                    print(block.text, file=self._console.file, flush=True)
                case Chart():
                    self._table(block.brief or block.table())
                case Grid():
                    self._table(block)
                case OnOneSheet():
                    self.show(block.blocks)

    def prompt(self, words: str) -> None:
        self._console.print(Text(words, style="bold"), end="")

    def _text(self, words: str, style: str = "") -> Text:
        text = Text(words.translate(self._stand_ins), style)
        text.highlight_regex(RED_CARDS, "red")
        return text

    def _prose(self, words: str, style: str = "", indent: str = "") -> None:
        for line in words.translate(self._stand_ins).split("\n"):
            if self._prose_width:
                # A path or an option stays whole, so that it can be copied.
                line = textwrap.fill(
                    line,
                    self._prose_width,
                    subsequent_indent=indent,
                    break_long_words=False,
                    break_on_hyphens=False,
                )
            self._console.print(self._text(line, style), soft_wrap=True)

    def _table(self, table: Grid) -> None:
        if table.title:
            self._prose(table.title, style="bold")
        for index, part in enumerate(_parts(table, self._console.width)):
            self.write(*[""] * (index > 0))
            rows = _with_bars_drawn(part, min(self._console.width, NARROW))
            if len(rows) > _MOST_STYLED_ROWS:
                self.write(Verbatim(_unstyled(part, rows).translate(self._stand_ins)))
                continue
            grid = Table(
                box=None, pad_edge=False, header_style="bold cyan", show_header=any(part.columns)
            )
            for at, name in enumerate(part.columns):
                is_words = at in part.left
                grid.add_column(
                    self._text(name), justify="left" if is_words else "right", overflow="fold"
                )
            for row in rows:
                grid.add_row(*map(self._text, row))
            self._console.print(grid)


def _widths(table: Grid) -> list[int]:
    """Of each column, with the gap after it and without its bars."""
    widths = list(map(cell_len, table.columns))
    for row in table.rows:
        for at, cell in enumerate(row):
            widths[at] = max(widths[at], cell_len(cell if isinstance(cell, str) else cell.label))
    return [width + _GAP for width in widths]


def _parts(table: Grid, room: int) -> Iterator[Grid]:
    if not table.breaks:
        yield table
        return
    widths, front = _widths(table), range(table.breaks[0])
    chosen = [*front]
    for start, stop in pairwise([*table.breaks, len(table.columns)]):
        is_full = sum(widths[at] for at in (*chosen, *range(start, stop))) - _GAP > room
        if is_full and len(chosen) > len(front):
            yield _only(table, chosen)
            chosen = [*front]
        chosen += range(start, stop)
    yield _only(table, chosen)


def _only(table: Grid, chosen: Sequence[int]) -> Grid:
    return replace(
        table,
        columns=[table.columns[at] for at in chosen],
        rows=[[row[at] for at in chosen] for row in table.rows],
        left=[place for place, at in enumerate(chosen) if at in table.left],
    )


def _with_bars_drawn(table: Grid, room: int) -> list[list[str]]:
    """The bars share whatever room the other columns leave."""
    bars = [cell for row in table.rows[:1] for cell in row if isinstance(cell, Bar)]
    length = max(min((room - sum(_widths(table))) // len(bars), _LONGEST_BAR), 0) if bars else 0

    def drawn(cell: Cell) -> str:
        if isinstance(cell, str):
            return cell
        return f"{cell.label}{' ' * bool(cell.label)}{'█' * round(cell.share * length)}"

    return [list(map(drawn, row)) for row in table.rows]


def _unstyled(table: Grid, rows: Sequence[Sequence[str]]) -> str:
    lines = [table.columns, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    forms = (f"{{:{'<' if at in table.left else '>'}{width}}}" for at, width in enumerate(widths))
    form = (" " * _GAP).join(forms)
    return "\n".join(form.format(*line).replace("\n", "?") for line in lines)
