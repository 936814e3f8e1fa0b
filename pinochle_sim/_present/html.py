"""A page as HTML that needs no script and no other file."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from importlib import resources

from pinochle_sim._present.document import RULES_FILE, Chart, Page, Recipe, TextTable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'"
_INTERVAL = re.compile(r"(\(95% interval [^)]*\))")


class Markup(str):
    """HTML that is ready. Any other string is text, and is escaped on its way into a tag."""


def tag(name: str, /, *content: str, **attributes: str) -> Markup:
    """An attribute is named as in Python: `class_`, `aria_label`."""
    pairs = ((key.strip("_").replace("_", "-"), value) for key, value in attributes.items())
    opening = name + "".join(f' {key}="{html.escape(value)}"' for key, value in pairs if value)
    inner = "".join(each if isinstance(each, Markup) else html.escape(each) for each in content)
    return Markup(f"<{opening}>" if name in ("meta", "link") else f"<{opening}>{inner}</{name}>")


Drawings = Mapping[str, Mapping[str, str]]
"""For each chart's name, its SVG for each class of screen."""


def document(page: Page, kind: str, warning: str, drawings: Drawings, recipe: Recipe) -> str:
    title, *context = page.heading
    style = resources.files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("link", rel="icon", href="data:,"),  # Or a browser asks the server for one.
        tag("title", title),
        tag("style", Markup(style)),
    )
    main = tag(
        "main",
        tag("header", tag("p", f"pinsim {kind}", class_="kind"), tag("h1", title), *_each(context)),
        *_each(filter(None, [warning]), class_="warning"),
        _section("Findings", tag("ul", *map(_finding, page.findings))),
        *(_chart(chart, drawings[chart.name]) for chart in page.charts),
        *(_section(name, *map(_table, tables)) for name, tables in page.tables.items()),
        _section("To reproduce it", *_recipe(recipe)),
    )
    return tag("html", head, tag("body", main), lang="en")


def _each(paragraphs: Iterable[str], class_: str = "note") -> list[Markup]:
    return [tag("p", paragraph, class_=class_) for paragraph in paragraphs]


def _section(title: str, *content: str, anchor: str = "") -> Markup:
    return tag("section", tag("h2", title), *content, id=anchor)


def _finding(sentence: str) -> Markup:
    """The intervals are paler, so that the eye can pass over them."""
    pieces = enumerate(_INTERVAL.split(sentence))
    return tag("li", *(tag("span", text) if index % 2 else text for index, text in pieces))


def _chart(chart: Chart, drawn: Mapping[str, str]) -> Markup:
    label = f"A chart: {chart.title}. Its numbers follow."
    images = (tag("div", Markup(image), class_=screen) for screen, image in drawn.items())
    return _section(
        chart.title,
        *_each([chart.caption]),
        tag("div", *images, class_="chart", role="img", aria_label=label),
        tag("details", tag("summary", "The numbers"), _table(chart.table())),
        anchor=chart.name,
    )


def _table(table: TextTable) -> Markup:
    def row(name: str, cells: Iterable[str]) -> Markup:
        kinds = ((cell, "words" * (index in table.left)) for index, cell in enumerate(cells))
        return tag("tr", *(tag(name, cell, class_=kind) for cell, kind in kinds))

    head = tag("thead", row("th", table.columns))
    body = tag("tbody", *(row("td", cells) for cells in table.rows))
    return tag("div", tag("table", head, body), class_="scrolls", tabindex="0")


def _recipe(recipe: Recipe) -> Iterator[Markup]:
    if recipe.rules:
        yield tag("p", "Save these house rules as ", tag("code", RULES_FILE), ":")
        yield tag("pre", recipe.rules, id="rules")
    # A phrase is a box of its own, or a line could break at the hyphens of an option.
    phrases = Markup(" ".join(tag("span", phrase) for phrase in recipe.phrases))
    yield tag("pre", phrases, id="command")
    yield from _each([" ".join(recipe.notes)])
