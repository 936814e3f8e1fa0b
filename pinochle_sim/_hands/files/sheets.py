"""Tables that users bring: lists, CSV, workbooks, JSON Lines and Parquet, as people save them."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from pinochle_sim._base.errors import InputError, note, quoted
from pinochle_sim._base.files import decoded, read_bytes
from pinochle_sim._base.values import STRAY_MARKS
from pinochle_sim._hands.files.headers import (
    could_be_a_title,
    holds_a_hand,
    plain,
    read_columns,
    speaks_of_cards,
)
from pinochle_sim._hands.files.json_lines import read_object

MAX_BYTES, MAX_ROWS, MAX_JSON_NAMES = 100_000_000, 1_000_000, 100

_DELIMITERS = ",;\t|"
_HEADER_WITHIN, _MOST_LINES_IN_ROW, _ROWS_LOOKED_AT = 50, 20, 50
_COMMENT = re.compile(r"(?:^#\s|(?<=[^#])#).*", re.DOTALL)
"""In a cell. A spreadsheet's `#N/A` or `####` is no comment, and must not pass for a blank."""
_CALLS = re.compile(r"(?!\d\d$)(?:(?:\d{2,4}|p|pass)\b[ ,]*)+", re.IGNORECASE)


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


class _Header(NamedTuple):
    number: int
    delimiter: str
    names: list[str]


def read_sheet(path: Path, used: Collection[str]) -> Sheet:
    """A cell in one of the `used` columns may end in a comment. Other cells are kept whole."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(b"PAR1"):
        return _from_parquet(data, path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            f"'{path}' is an old .xls workbook, or has a password. Save the sheet as CSV or as "
            "a plain .xlsx."
        )
    if data.startswith(b"PK\x03\x04"):
        from pinochle_sim._hands.files.workbooks import read_workbook

        lines = [line.translate(STRAY_MARKS) for line in read_workbook(data, path)]
        while lines and _is_idle(lines[-1]):  # Empty rows that only have a colour or a border.
            lines.pop()
        return _from_lines(lines, "\t", used, path)._replace(unit="Row")
    lines = decoded(data, path).translate(STRAY_MARKS).removesuffix("\n").split("\n")
    top = "".join(islice((line.strip() for line in lines if not _is_idle(line)), 2))
    if re.match(r"\[\s*\{", top):
        raise InputError(f"'{path}' is one JSON document. Save it as JSON Lines, an object a line.")
    if top.startswith("{"):
        return _from_json_lines(lines, path)
    return _from_lines(lines, _DELIMITERS, used, path)


def _from_lines(lines: Sequence[str], delimiters: str, used: Collection[str], path: Path) -> Sheet:
    """A header is a line with a column for the hand, and at least one other."""
    top = lines[:_HEADER_WITHIN]
    first = next((at for at, line in enumerate(top) if _is_a_hand(line)), None)
    start, delimiter, names = _header(top, delimiters)
    if not _has_columns(names) and first is not None:
        other = _other_header(top[: first + 1], delimiters, used)
        start, delimiter, names = other or (start, "", [])
    _check_length(len(lines) - start, path)
    if _has_columns(names):
        below = [_cells_in(line, delimiter) for line in lines[start : start + _ROWS_LOOKED_AT]]
        columns = read_columns(names, below, path)
        if "hand" not in columns:
            raise InputError(
                f"Line {start} of '{path}' looks like a header, but has no column called hand. "
                "Give the cards that name, or put # before the line if it is a title."
            )
        return Sheet(columns, list(_rows(lines, start, delimiter, list(columns), used)))
    return Sheet({}, list(_listed(lines, start, first or 0)))


def _header(lines: Sequence[str], delimiters: str) -> _Header:
    """One with a column called `hand`. A title may say "Hands" too, so the last one counts."""
    header = _Header(0, "", [])
    for number, line in enumerate(lines, start=1):
        for delimiter in sorted(delimiters, key=line.count, reverse=True):
            names = _cells_in(line.lstrip("#"), delimiter)
            if "hand" in map(plain, names) and not holds_a_hand(line):
                if not (_is_idle(line) and _has_columns(header.names)):
                    header = _Header(number, delimiter, names)
                break
        else:
            if not _is_idle(line) and (holds_a_hand(line) or _has_columns(header.names)):
                break
    return header


def _other_header(lines: Sequence[str], delimiters: str, used: Collection[str]) -> _Header | None:
    """One whose cells stand over those of the last line, which has the first hand."""
    *above, row = lines
    for number, line in reversed([*enumerate(above, start=1)]):
        for delimiter in sorted(delimiters, key=line.count, reverse=True):
            names, cells = _cells_in(line, delimiter), _cells_in(row, delimiter)
            if _is_list_entry(row, delimiter) and not {*map(plain, names)} & {*used}:
                continue  # It is a title that has a comma in it.
            over = [name for name, cell in zip(names, cells, strict=False) if holds_a_hand(cell)]
            is_named = any(map(speaks_of_cards, over)) and len(cells) > 1
            is_alike = len(names) == len(cells) and any(over) and _has_columns(cells)
            if _has_columns(names) and _is_title(line) and (is_named or is_alike):
                return _Header(number, delimiter, names)
    return None


def _is_list_entry(line: str, delimiter: str) -> bool:
    """A hand, and after it only a comment or what must be calls. A lone 25 may number a board."""
    hand, *rest = _cells_in(_COMMENT.sub("", line), delimiter) or [""]
    return holds_a_hand(hand) and (not rest or bool(_CALLS.fullmatch(" ".join(rest).strip())))


def _listed(lines: Sequence[str], start: int, first_hand: int) -> Iterator[Line]:
    for at, line in enumerate(map(str.strip, lines[start:]), start=start):
        if at < first_hand and _is_title(line):
            note(f"Taking line {at + 1} for a title: {quoted(line)}")
        elif not _is_idle(line):
            yield Line(at + 1, {"text": _COMMENT.sub("", line).rstrip()})


def _is_a_hand(line: str) -> bool:
    return holds_a_hand(line) and not re.match(r"\s*#\D", line)


def _is_title(line: str) -> bool:
    return not _is_idle(line) and could_be_a_title(line)


def _has_columns(names: Sequence[str]) -> bool:
    return sum(map(bool, names)) > 1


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
    return bool(re.fullmatch(r"[\s,;|:\"+=-]*|(\s*#|//\s|```|sep=).*", line, re.DOTALL))


def _rows(
    lines: Sequence[str], start: int, delimiter: str, names: list[str], used: Collection[str]
) -> Iterator[Line]:
    at, header = start, [*map(plain, _cells_in(lines[start - 1].lstrip("#"), delimiter))]
    while at < len(lines):
        span = _span(lines, at, delimiter)
        number, text, at = at + 1, "\n".join(lines[at : at + span]), at + span
        cells, fault = _cells_in(text, delimiter), ""
        is_numbered = text.lstrip().startswith("#") and len(cells) > names.index("hand") > 0
        if _is_idle(text) and not (is_numbered and _is_row(text, cells)):
            continue
        if "#" in text:
            cells = _without_comments(cells, names, used)
        if any(cells[len(names) :]):
            fault = (
                f"It has {len(cells)} cells and the header has {len(names)}. "
                f"Put quotes round a cell that holds {delimiter!r}."
            )
        # Files that were joined end to end repeat the header.
        if plain(cells[0]) != header[0] or [*map(plain, cells)] != header:
            yield Line(number, dict(zip_longest(names, cells[: len(names)], fillvalue="")), fault)


def _is_row(text: str, cells: Sequence[str]) -> bool:
    """A row may start with its number, as in `#1`. A comment may have commas in it."""
    return not re.match(r"\s*#+\s+\D", text) or any(map(holds_a_hand, cells[1:]))


def _without_comments(cells: list[str], names: list[str], used: Collection[str]) -> list[str]:
    """A comment in the last column, or past it, runs to the end of the line."""
    own, extra = cells[: len(names)], [cell for cell in cells[len(names) :] if cell]
    if extra and (extra[0].startswith("#") or (names[-1] in used and _COMMENT.search(own[-1]))):
        cells = own
    return [
        _COMMENT.sub("", cell).rstrip() if name in used else cell
        for name, cell in zip_longest(names[: len(cells)], cells)
    ]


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
        1 if any(map(holds_a_hand, lines[at + 1 : at + reader.line_num])) else int(reader.line_num)
    )


def _from_json_lines(lines: Sequence[str], path: Path) -> Sheet:
    _check_length(len(lines), path)
    names: dict[str, str] = {}
    found = []
    for number, line in enumerate(lines, start=1):
        if _is_idle(line):
            continue
        try:
            pairs = read_object(line)
        except InputError as error:
            found.append(Line(number, {}, str(error)))
            continue
        cells = {name.strip().lower(): value for name, value in pairs}
        found.append(Line(number, cells, "It has a name twice." * (len(cells) < len(pairs))))
        for name, _ in pairs:
            names.setdefault(name.strip().lower(), name)
        if len(names) > MAX_JSON_NAMES:
            raise InputError(f"'{path}' has over {MAX_JSON_NAMES} names, the limit. Keep fewer.")
    if not names:
        raise InputError(f"No line of '{path}' is a whole JSON object. Put one on each line.")

    def row(line: Line) -> list[str]:
        return [line.cells.get(name, "") for name in names]

    columns = _named_columns([*names.values()], [*map(row, found[:_ROWS_LOOKED_AT])], path)
    rows = [line._replace(cells=dict(zip(columns, row(line), strict=True))) for line in found]
    return Sheet(columns, rows)


def _named_columns(names: list[str], top: list[list[str]], path: Path) -> dict[str, str]:
    columns = read_columns(names, top, path)
    if "hand" not in columns:
        raise InputError(f"'{path}' has no column called hand. Give the cards that name.")
    return columns


def _from_parquet(data: bytes, path: Path) -> Sheet:
    import polars as pl

    try:
        _check_length(pl.scan_parquet(io.BytesIO(data)).select(pl.len()).collect().item(), path)
        table = pl.read_parquet(io.BytesIO(data))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise InputError(f"'{path}' is a damaged Parquet file. Save it again.") from None
    top = [[*map(_as_text, row)] for row in table.head(_ROWS_LOOKED_AT).iter_rows()]
    columns = _named_columns(table.columns, top, path)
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
