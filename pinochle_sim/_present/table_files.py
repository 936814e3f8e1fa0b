"""Tables as files for users, in which their text stays text."""

import io
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from pinochle_sim._base.errors import InputError, listed
from pinochle_sim._base.files import check_new, read_path

FORMATS = (".csv", ".parquet")


def new_table_file(typed: object, formats: Sequence[str] = FORMATS) -> Path:
    path = read_path(typed, "file")
    if path.suffix.lower() not in formats:
        raise InputError(f"The table's file must end in {listed(formats)}, and '{path}' does not.")
    check_new(path)
    return path


def encoded(table: pl.DataFrame, suffix: str) -> bytes:
    file = io.BytesIO()
    if suffix == ".parquet":
        table.write_parquet(file)
        return file.getvalue()
    # Users' column names may be anything, even what polars would take for a pattern.
    names = _as_text(pl.Series(table.columns))
    columns = (_as_text(each) if each.dtype == pl.String else each for each in table)
    safe = pl.DataFrame(dict(zip(names, columns, strict=True)))
    safe.write_csv(file, include_bom=not all(map(_is_ascii, [names, *safe])))
    return file.getvalue()


def _is_ascii(column: pl.Series) -> bool:
    """If not, Excel needs a byte-order mark to read the file as UTF-8."""
    return column.dtype != pl.String or not column.str.contains(r"[^\x00-\x7f]").any()


def _as_text(cells: pl.Series) -> pl.Series:
    """A spreadsheet would run a cell that starts like a formula, but not after an apostrophe."""
    formula = cells.str.contains(r"^\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|^[\t\r]")
    number = cells.str.contains(r"^[+-]?[0-9]+([.,][0-9]+)?$")
    return ("'" + cells).zip_with((formula & ~number).fill_null(False), cells)
