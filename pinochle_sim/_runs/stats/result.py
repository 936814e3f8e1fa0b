"""The answer to a question, as users read it, and the files that it can be saved as."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from pinochle_sim._base.errors import InputError, listed
from pinochle_sim._base.files import write_new
from pinochle_sim._base.values import choose
from pinochle_sim._present.document import Document, Grid, Verbatim
from pinochle_sim._present.formats import plural
from pinochle_sim._present.result import Result, as_in_json
from pinochle_sim._present.table_files import encoded, new_table_file
from pinochle_sim._runs.stats.columns import GROUPS, meanings_of
from pinochle_sim._runs.stats.document import Shown, about, describe
from pinochle_sim._runs.stats.pooling import Pool

FORMATS = TABLE, JSON, CSV, PARQUET = "table", "json", "csv", "parquet"


class Output(NamedTuple):
    format: str | None = None
    path: Path | None = None


def read_output(format: str | None, out: object) -> Output:
    chosen = None if format is None else choose("format", format, FORMATS)
    if out is None:
        if chosen == PARQUET:
            raise InputError("Parquet is not text, so it needs a file. Add --out NAME.parquet.")
        return Output(chosen)
    if chosen == TABLE:
        raise InputError("A file is JSON, CSV or Parquet. Leave out --format table.")
    path = new_table_file(out, [f".{kind}" for kind in ([chosen] if chosen else FORMATS[1:])])
    return Output(path.suffix.lower()[1:], path)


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
            yield f"Saved {plural(self._rows, 'row')} in {path}"
        elif format in (JSON, CSV):
            yield Verbatim(self._encoded().decode("utf-8-sig").rstrip("\n"))
        else:
            yield from map(about, self._pools)
            yield from (block for each in self._shown for block in each.document())

    def _encoded(self) -> bytes:
        if self._output.format == JSON:
            return f"{json.dumps(as_in_json(self._everything()))}\n".encode()
        return encoded(self.table, f".{self._output.format}")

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
        return {rows: meanings_of(rows) for rows in GROUPS}


def _columns_by_group() -> Document:
    for groups in GROUPS.values():
        yield from (Grid((title, ""), [*groups[title].items()], (0, 1)) for title in groups)
