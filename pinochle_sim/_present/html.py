"""A document as HTML that needs no script and no other file: a whole page, or a notebook's cell."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import resources
from importlib.util import find_spec

from pinochle_sim._base.errors import PinsimError
from pinochle_sim._present.chart_process import draw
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
    Verbatim,
    charts_in,
    findings_in,
    in_full,
)

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'"
_MARKED = re.compile(rf"(\(95% interval [^)]*\)|±[\d.]+|{RED_CARDS})")
_MOST_ROWS = 1000

Drawings = Mapping[str, Mapping[str, str]]
"""For each chart's name, its SVG for each class of screen."""


class Markup(str):
    """HTML that is ready. Any other string is text, and is escaped on its way into a tag."""


def tag(name: str, /, *content: str, **attributes: str) -> Markup:
    """An attribute is named as in Python: `class_`, `aria_label`."""
    pairs = ((key.strip("_").replace("_", "-"), value) for key, value in attributes.items())
    opening = name + "".join(f' {key}="{html.escape(value)}"' for key, value in pairs if value)
    inner = "".join(each if isinstance(each, Markup) else html.escape(each) for each in content)
    return Markup(
        f"<{opening}>" if name in ("meta", "link", "input") else f"<{opening}>{inner}</{name}>"
    )


def can_draw() -> bool:
    return all(map(find_spec, ("altair", "vl_convert")))


def page(blocks: Sequence[Block], kind: str, *ending: Markup) -> str:
    """`blocks` are from `in_full`, and `kind` is a word or two to stand over the title."""
    assert isinstance(blocks[0], Heading)
    told = body(blocks, _drawings(blocks) if can_draw() else {})
    return whole_page(blocks[0].title, tag("p", kind, class_="kind"), *told, *ending)


def whole_page(title: str, *content: Markup) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("link", rel="icon", href="data:,"),  # Or a browser asks the server for one.
        tag("title", title),
        _style(),
    )
    main = tag("main", *content, class_="pinsim")
    return tag("html", head, tag("body", main, style="margin: 0"), lang="en")


def for_notebook(document: Document) -> str:
    """Where charts cannot be drawn, their numbers are shown instead."""
    blocks, drawings = list(in_full(document)), {}
    with suppress(PinsimError):
        drawings = _drawings(blocks) if can_draw() else {}
    return tag("div", _style(), *body(blocks, drawings), class_="pinsim")


def _style() -> Markup:
    sheet = resources.files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    return tag("style", Markup(sheet))


def _drawings(blocks: Sequence[Block]) -> dict[str, dict[str, str]]:
    if not (charts := charts_in(blocks)):
        return {}
    from pinochle_sim._present.charts import NARROW, WIDE, on_page

    widths = {"wide": WIDE, "narrow": NARROW}
    images = iter(draw([on_page(chart, width) for chart in charts for width in widths.values()]))
    return {chart.name: {size: next(images).decode() for size in widths} for chart in charts}


def body(blocks: Sequence[Block], drawings: Drawings) -> Iterator[Markup]:
    """All the findings stand together, where the first of them are."""
    findings = findings_in(blocks)
    for index, block in enumerate(blocks):
        match block:
            case str():
                yield tag("p", *marked(block))
            case Heading():
                title = tag("h2" if index else "h1", *marked(block.title))
                yield tag("header", title, *map(note, filter(None, block.lines)))
            case Findings() if findings:
                yield tag("ul", *(tag("li", *marked(sentence)) for sentence in findings))
                findings = []
            case Caution():
                yield tag("p", block.text, class_="warning")
            case Verbatim():
                yield tag("pre", block.text)
            case Chart() if block.name in drawings:
                yield _chart(block, drawings[block.name])
            case Chart():
                yield section(block.title, note(block.caption), _table(block.table()))
            case Grid():
                yield section(block.title, _table(block)) if block.title else _table(block)
            case OnOneSheet():
                yield tag("div", *body(block.blocks, drawings), class_="sheet")


def note(words: str) -> Markup:
    return tag("p", *marked(words), class_="note")


def section(title: str, *content: str, anchor: str = "") -> Markup:
    return tag("section", tag("h2", title), *content, id=anchor)


def marked(words: str) -> Iterator[str]:
    """Red cards are red, and intervals are paler, so that the eye can pass over them."""
    for index, text in enumerate(_MARKED.split(words)):
        yield tag("span", text, class_="pale" if text[0] in "(±" else "red") if index % 2 else text


def _chart(chart: Chart, drawn: Mapping[str, str]) -> Markup:
    label = f"A chart: {chart.title}. Its numbers follow."
    images = (tag("div", Markup(image), class_=screen) for screen, image in drawn.items())
    return section(
        chart.title,
        note(chart.caption),
        tag("div", *images, class_="chart", role="img", aria_label=label),
        tag("details", tag("summary", "The numbers"), _table(chart.table())),
        anchor=chart.name,
    )


def _table(table: Grid) -> Markup:
    def row(name: str, cells: Iterable[Cell]) -> Markup:
        kinds = ((cell, "words" * (index in table.left)) for index, cell in enumerate(cells))
        return tag("tr", *(tag(name, *_cell(cell), class_=kind) for cell, kind in kinds))

    is_diagram, more = not any(table.columns), len(table.rows) - _MOST_ROWS
    head = "" if is_diagram else tag("thead", row("th", table.columns))
    rows = tag("tbody", *(row("td", cells) for cells in table.rows[:_MOST_ROWS]))
    grid = tag("table", head, rows, class_="diagram" * is_diagram)
    rest = note(f"There are {more:,} more rows.") if more > 0 else ""
    return tag("div", grid, rest, class_="scrolls", tabindex="0")


def _cell(cell: Cell) -> Iterable[str]:
    if not isinstance(cell, Bar):
        return marked(cell)
    return [tag("div", cell.label.strip(), class_="bar", style=f"--share: {cell.share:.1%}")]
