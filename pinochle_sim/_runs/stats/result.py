"""The answer to a question, as users read it, and the files that it can be saved as."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from pinochle_sim._base.errors import InputError, listed
from pinochle_sim._base.files import write_new
from pinochle_sim._base.values import choose, plain_name
from pinochle_sim._present.document import (
    FEWEST_TO_TELL,
    Document,
    Grid,
    Heading,
    Verbatim,
    charts_in,
    in_full,
)
from pinochle_sim._present.formats import plural
from pinochle_sim._present.markdown import as_markdown
from pinochle_sim._present.pictures import PNG, SVG, check_can_draw, pictures
from pinochle_sim._present.result import Result, as_in_json
from pinochle_sim._present.table_files import encoded, new_table_file
from pinochle_sim._runs.deals.facts import MEANINGS, OWNERS
from pinochle_sim._runs.stats.charts import MOST_ROWS
from pinochle_sim._runs.stats.columns import GROUPS, meanings_of
from pinochle_sim._runs.stats.document import Shown, describe, headings
from pinochle_sim._runs.stats.pooling import Pool

TABLE, JSON, CSV, MARKDOWN, PARQUET = "table", "json", "csv", "markdown", "parquet"
_SUFFIXES = {
    JSON: ".json",
    CSV: ".csv",
    MARKDOWN: ".md",
    PARQUET: ".parquet",
    PNG: ".png",
    SVG: ".svg",
}


class Output(NamedTuple):
    format: str | None = None
    path: Path | None = None


def read_output(format: str | None, out: object) -> Output:
    typed = MARKDOWN if plain_name(format) == "md" else format
    chosen = None if typed is None else choose("format", typed, [TABLE, *_SUFFIXES])
    if out is None:
        if chosen in (PARQUET, PNG, SVG):
            what = "Parquet" if chosen == PARQUET else "A chart"
            raise InputError(f"{what} is not text, so it needs a file. Add --out NAME.{chosen}.")
        return Output(chosen)
    if chosen == TABLE:
        raise InputError("A file is data, Markdown or a chart. Leave out --format table.")
    kinds = {suffix: kind for kind, suffix in _SUFFIXES.items() if chosen in (None, kind)}
    path = new_table_file(out, [*kinds])
    if (kind := kinds[path.suffix.lower()]) in (PNG, SVG):
        check_can_draw("A chart")
    return Output(kind, path)


class Statistics(Result):
    """The results of `stats`."""

    def __init__(self, pools: Sequence[Pool], shown: Sequence[Shown], output: Output) -> None:
        self._pools, self._shown, self._output = pools, shown, output

    def __repr__(self) -> str:
        return f"<Statistics: {listed(self.tables, 'and')}>"

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        """Each table by its name. A question of your own has one, called `rows`."""
        return {each.name: each.data for each in self._shown}

    @property
    def table(self) -> pl.DataFrame:
        """The one table. If there are several, they are stacked, with their names in `table`."""
        if len(self._shown) == 1:
            return self._shown[0].data
        named = (
            each.data.select(pl.lit(each.name).alias("table"), pl.all()) for each in self._shown
        )
        return pl.concat(named, how="diagonal_relaxed")

    @property
    def _rows(self) -> int:
        return sum(each.data.height for each in self._shown)

    def _json(self) -> dict[str, Any]:
        path = self._output.path
        return {"out": path, "rows": self._rows} if path else self._everything()

    def _everything(self) -> dict[str, Any]:
        tables = {name: table.to_dicts() for name, table in self.tables.items()}
        return {"runs": list(map(describe, self._pools)), **tables}

    def _document(self) -> Document:
        format, path = self._output
        if path:
            saved = "the chart" if format in (PNG, SVG) else plural(self._rows, "row")
            yield f"Saved {saved} in {path}"
        elif format in (JSON, CSV, MARKDOWN):
            yield Verbatim(self._encoded().decode("utf-8-sig").rstrip("\n"))
        else:
            yield from self._content()

    def _content(self) -> Document:
        yield from headings(self._pools)
        yield from (block for each in self._shown for block in each.document())

    def _encoded(self) -> bytes:
        format = self._output.format
        if format == JSON:
            return f"{json.dumps(as_in_json(self._everything()))}\n".encode()
        if format == MARKDOWN:
            return as_markdown(self._content()).encode(errors="backslashreplace")
        return self._picture(format) if format in (PNG, SVG) else encoded(self.table, f".{format}")

    def _picture(self, format: str) -> bytes:
        if not (charts := charts_in(in_full(self._content()))):
            raise InputError(
                f"That table cannot be drawn. A chart needs groups of {FEWEST_TO_TELL} hands or "
                f"more, and has room for {MOST_ROWS} rows. Cut by fewer columns, and use no --list."
            )
        first, *others = headings(self._pools)
        lines = [*first.lines, *(line for each in others for line in (each.title, *each.lines))]
        return pictures([charts], [Heading(first.title, lines)], format)[0]

    def _save(self) -> None:
        if self._output.path:
            write_new(self._output.path, self._encoded())


class ColumnList(Statistics):
    """Every column that a question may use, with its meaning."""

    def __init__(self) -> None:
        rows = [(of, *column) for of in GROUPS for column in meanings_of(of).items()]
        table = pl.DataFrame(rows, ["of", "column", "meaning"], orient="row")
        super().__init__([], [Shown("columns", table, _columns_by_group)], Output())

    def _json(self) -> dict[str, Any]:
        return {rows: dict(meanings_of(rows)) for rows in GROUPS}


def _columns_by_group() -> Document:
    for groups in GROUPS.values():
        yield from (Grid((title, ""), [*groups[title].items()], (0, 1)) for title in groups)
    facts = [(", ".join(names), meaning) for names, meaning in MEANINGS.items()]
    yield Grid(("Facts of the deal", ""), facts, (0, 1))
    owners = [(pattern.format("aces"), f"Of {owner}") for pattern, (owner, _) in OWNERS.items()]
    yield Grid(
        ("Whose cards", ""),
        [*owners, ("aces_around", "With no owner, a fact is the bidder's")],
        (0, 1),
    )
