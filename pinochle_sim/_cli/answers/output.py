"""Where the tables of `pinsim stats` go: the terminal, stdout or a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from pinochle_sim._cli import display
from pinochle_sim._cli.answers.tables import Shown, about, describe
from pinochle_sim._data.formats import plural
from pinochle_sim._data.table_files import encoded, new_table_file
from pinochle_sim._errors import InputError
from pinochle_sim._files import write_new
from pinochle_sim._stats.columns import GROUPS, meanings_of
from pinochle_sim._stats.pooling import Pool
from pinochle_sim._values import choose

FORMATS = TABLE, JSON, CSV, PARQUET = "table", "json", "csv", "parquet"


@dataclass(frozen=True)
class Output:
    format: str
    path: Path | None
    json: bool
    """Whether stdout must be one JSON object."""

    def write(self, pools: Sequence[Pool], shown: Sequence[Shown]) -> None:
        if self.format == TABLE:
            sections = (section for each in shown for section in each.sections())
            display.show(*map(about, pools), *sections)
        elif self.path is None:
            display.show_text(self._content(pools, shown).decode("utf-8-sig").rstrip("\n"))
        else:
            write_new(self.path, self._content(pools, shown))
            rows = sum(each.data.height for each in shown)
            if self.json:
                display.show_json({"out": str(self.path), "rows": rows})
            else:
                display.show(f"Saved {plural(rows, 'row')} in {self.path}")

    def _content(self, pools: Sequence[Pool], shown: Sequence[Shown]) -> bytes:
        if self.format == JSON:
            tables = {each.name: each.data.to_dicts() for each in shown}
            return f"{display.as_json({'runs': [*map(describe, pools)], **tables})}\n".encode()
        if len(shown) == 1:
            return encoded(shown[0].data, f".{self.format}")
        named = (each.data.select(pl.lit(each.name).alias("table"), pl.all()) for each in shown)
        return encoded(pl.concat(named, how="diagonal_relaxed"), f".{self.format}")


def read_output(format: str | None, out: str | None, *, json: bool) -> Output:
    chosen = None if format is None else choose("format", format, FORMATS)
    if out is not None:
        if chosen == TABLE:
            raise InputError("A file is JSON, CSV or Parquet. Leave out --format table.")
        kinds = [chosen] if chosen else FORMATS[1:]
        path = new_table_file(out, [f".{kind}" for kind in kinds])
        return Output(path.suffix.lower()[1:], path, json)
    if json and chosen not in (None, JSON):
        raise InputError(f"Choose either --json or --format {chosen}.")
    if chosen == PARQUET:
        raise InputError("Parquet is not text, so it needs a file. Add --out NAME.parquet.")
    return Output(JSON if json else chosen or TABLE, None, json)


def show_columns(*, json: bool) -> None:
    if json:
        display.show_json({rows: meanings_of(rows) for rows in GROUPS})
        return
    groups = (group for groups in GROUPS.values() for group in groups.items())
    display.show(*(display.table((title, ""), each.items(), left=(0, 1)) for title, each in groups))
