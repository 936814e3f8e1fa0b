"""Tables that users bring: Parquet, or CSV as people and spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from pinochle_sim._errors import InputError, listed, quoted
from pinochle_sim._files import decoded, read_bytes

MAX_BYTES, MAX_ROWS = 100_000_000, 1_000_000

_DELIMITERS = ",;\t|"
_HEADER_WITHIN, _MOST_LINES_IN_ROW = 50, 20
_OTHER_NAMES = {
    "cards": "hand",
    "hands": "hand",
    "calls": "auction",
    "bids": "auction",
    "bidding": "auction",
    "trumps": "trump",
    "trump_suit": "trump",
    "contract": "bid",
}
_DOZEN_RANKS = re.compile(r"(?:(?:[ATKQJ9]|10)(?:[SHDC]|\W){0,8}){12}")
_LONGEST_LINE = 2000
_NOISE = str.maketrans("", "", "\ufeff\u200b\x1a")


class Line(NamedTuple):
    number: int
    cells: Mapping[str, str]
    fault: str = ""


class Sheet(NamedTuple):
    columns: Mapping[str, str]
    """Each column's plain name, and its name as typed. There are none if no header was found."""
    lines: Sequence[Line]
    """All but the blank ones. With no header, a line has the one cell `text`."""
    unit: str = "Line"


def read_sheet(path: Path) -> Sheet:
    """A header is a line with a column called `hand`, and at least one other."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(b"PAR1"):
        return _from_parquet(data, path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"'{path}' is a workbook or an archive. Save the sheet as CSV.")
    lines = decoded(data, path).translate(_NOISE).removesuffix("\n").split("\n")
    _check_length(len(lines) - 1, path)
    start, delimiter, names = _header(lines[:_HEADER_WITHIN])
    if _has_columns(names):
        columns = _columns(names, path)
        return Sheet(columns, list(_rows(lines, start, delimiter, list(columns))))
    numbered = enumerate(map(str.strip, lines[start:]), start=start + 1)
    return Sheet(
        {}, [Line(number, {"text": text}) for number, text in numbered if not _is_idle(text)]
    )


def _header(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    """Its line number, delimiter and names. A title may say "Hands" too, so the last one counts."""
    header: tuple[int, str, list[str]] = 0, "", []
    for number, line in enumerate(lines, start=1):
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            names = _cells_in(line.lstrip("#"), delimiter)
            if "hand" in map(_plain, names) and not _holds_a_hand(line):
                if not (_is_idle(line) and _has_columns(header[2])):
                    header = number, delimiter, names
                break
        else:
            if not _is_idle(line) and (_holds_a_hand(line) or _has_columns(header[2])):
                break
    return header


def _has_columns(names: Sequence[str]) -> bool:
    return sum(map(bool, names)) > 1


def _holds_a_hand(text: str) -> bool:
    """Roughly: a dozen ranks in a row, with only suits and punctuation among them."""
    return bool(_DOZEN_RANKS.search(text[:_LONGEST_LINE].upper()))


def _cells_in(line: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(_reader([line], delimiter), [])]
    except csv.Error:
        return [line]


def _reader(lines: Sequence[str], delimiter: str, *, strict: bool = False) -> Any:
    ended = (f"{line}\n" for line in lines)
    return csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _is_idle(line: str) -> bool:
    """Blank, a comment, or the mere frame of a table."""
    return bool(re.fullmatch(r"[\s,;|:\"+=-]*|(#|```|sep=).*", line, re.DOTALL))


def _plain(name: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).lower())
    return _OTHER_NAMES.get("_".join(words), "_".join(words))


def _columns(names: Sequence[str], path: Path) -> dict[str, str]:
    columns: dict[str, str] = {}
    for number, name in enumerate(names, start=1):
        plain = _plain(name) or f"column_{number}"
        if plain in columns:
            raise InputError(
                f"'{path}' has the columns {listed(map(quoted, (columns[plain], name)), 'and')}, "
                "which mean the same. Rename one."
            )
        columns[plain] = name
    return columns


def _rows(lines: Sequence[str], start: int, delimiter: str, names: list[str]) -> Iterator[Line]:
    at = start
    while at < len(lines):
        span = _span(lines, at, delimiter)
        number, text, at = at + 1, "\n".join(lines[at : at + span]), at + span
        cells, fault = _cells_in(text, delimiter), ""
        is_numbered = text.startswith("#") and len(cells) > names.index("hand") > 0  # As in #1.
        if _is_idle(text) and not is_numbered:
            continue
        if any(cells[len(names) :]):
            fault = (
                f"It has {len(cells)} cells and the header has {len(names)}. "
                f"Put quotes round a cell that holds {delimiter!r}."
            )
        # Files that were joined end to end repeat the header.
        if _plain(cells[0]) != names[0] or list(map(_plain, cells)) != names:
            yield Line(number, dict(zip_longest(names, cells[: len(names)], fillvalue="")), fault)


def _span(lines: Sequence[str], at: int, delimiter: str) -> int:
    """A quoted cell may hold line breaks, but a stray quote must not swallow the rows below."""
    if lines[at].count('"') % 2 == 0:
        return 1
    reader = _reader(lines[at : at + _MOST_LINES_IN_ROW], delimiter, strict=True)
    try:
        next(reader)
    except csv.Error:
        return 1
    return (
        1 if any(map(_holds_a_hand, lines[at + 1 : at + reader.line_num])) else int(reader.line_num)
    )


def _from_parquet(data: bytes, path: Path) -> Sheet:
    import polars as pl

    try:
        _check_length(pl.scan_parquet(io.BytesIO(data)).select(pl.len()).collect().item(), path)
        table = pl.read_parquet(io.BytesIO(data))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise InputError(f"'{path}' is a damaged Parquet file. Save it again.") from None
    columns = _columns(table.columns, path)
    if "hand" not in columns:
        raise InputError(f"'{path}' has no column called hand. Give the cards that name.")
    lines = [
        Line(number, dict(zip(columns, map(_as_text, row), strict=True)))
        for number, row in enumerate(table.iter_rows(), start=1)
    ]
    return Sheet(columns, lines, "Row")


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_as_text, value))
    return "" if value is None else str(value)


def _check_length(rows: int, path: Path) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"'{path}' has {rows:,} rows, and the limit is {MAX_ROWS:,}. Split it.")
