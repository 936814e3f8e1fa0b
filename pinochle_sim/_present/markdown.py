"""A document as Markdown, with tables as GitHub and most other sites read them."""

import re
from collections.abc import Iterator

from pinochle_sim._present.document import (
    Bar,
    Block,
    Caution,
    Chart,
    Document,
    Findings,
    Grid,
    Heading,
    OnOneSheet,
    Verbatim,
)

_MARKS = re.compile(r"[\\`*\[\]<>|#&~$@]|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.|:(?=//)")
"""What could make a user's words into markup or a link. Inside a word, an underscore cannot."""


def as_markdown(document: Document) -> str:
    return "\n\n".join(part for block in document for part in _parts(block) if part) + "\n"


def _parts(block: Block) -> Iterator[str]:
    match block:
        case str():
            yield _text(block)
        case Heading():
            yield f"## {_text(block.title)}"
            yield from map(_text, block.lines)
        case Findings():
            yield "\n".join(f"- {_text(each)}" for each in block.sentences)
        case Caution():
            yield f"**{_text(block.text)}**"
        case Verbatim():
            yield "\n".join(f"    {line}" for line in block.text.splitlines())
        case Chart():
            yield from _parts(block.brief or block.table())
        case Grid():
            yield from (f"**{_text(line)}**" for line in block.title.splitlines())
            yield _table(block)
        case OnOneSheet():
            yield as_markdown(block.blocks).rstrip()


def _table(grid: Grid) -> str:
    """Bars are left out, since the numbers beside them say the same."""
    kept = [
        at
        for at in range(len(grid.columns))
        if not any(isinstance(row[at], Bar) for row in grid.rows)
    ]
    header, *rows = ([_text(str(row[at])) for at in kept] for row in (grid.columns, *grid.rows))
    sides = [":--" if at in grid.left else "--:" for at in kept]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, sides, *rows))


def _text(words: str) -> str:
    return _MARKS.sub(r"\\\g<0>", " ".join(words.split()))
