"""The sheet of hands in an Excel workbook, as lines of cells with tabs between."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl

from pinochle_sim._base.errors import InputError, listed, quoted
from pinochle_sim._hands.files.headers import holds_a_hand

MAX_UNPACKED, MAX_CELLS = 50_000_000, 5_000_000

_HANDS_WITHIN = 100


def read_workbook(data: bytes, path: Path) -> list[str]:
    """There is a line for every row from the first, so they have the numbers that Excel shows."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Python unpacks no more of a member than this, even if the archive lies.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise _too_large(path)
        # It warns of styles and extensions that it drops, and only the values matter here.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            return list(_lines(_sheet_of_hands(book.worksheets, path), path))
    except InputError:
        raise
    except Exception:  # Damage surfaces as any error of the zip, XML or cell readers.
        raise InputError(
            f"'{path}' is damaged, or is not an .xlsx workbook. Save the sheet as CSV or as .xlsx."
        ) from None


def _sheet_of_hands(sheets: Iterable[Any], path: Path) -> Any:
    shown = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    found = [s for s in shown if any(map(holds_a_hand, islice(_lines(s, path), _HANDS_WITHIN)))]
    if len(found) > 1:
        raise InputError(
            f"'{path}' has hands on the sheets {listed((quoted(s.title) for s in found), 'and')}. "
            "Save the one that you mean as a file of its own, or hide the others."
        )
    return (found or shown)[0]


def _lines(sheet: Any, path: Path) -> Iterator[str]:
    sheet.reset_dimensions()  # Some programs record too few rows, and the rest would be lost.
    cells = size = 0
    for row in sheet.iter_rows(values_only=True):
        # A small file can put a cell very far away, or use one long text many times.
        texts = ["" if value is None else _as_text(value) for value in row]
        cells, size = cells + max(len(row), 1), size + sum(map(len, texts))
        if cells > MAX_CELLS or size > MAX_UNPACKED:
            raise _too_large(path)
        yield _joined(texts) if any(texts) else ""


def _joined(texts: list[str]) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter="\t").writerow(texts)
    return line.getvalue().removesuffix("\r\n")


def _as_text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _too_large(path: Path) -> InputError:
    return InputError(
        f"'{path}' is over the limit for a workbook, which is {MAX_UNPACKED:,} bytes once unpacked "
        f"and {MAX_CELLS:,} cells. Save the sheet as CSV."
    )
