"""Tables, saved in the formats that users bring."""

import json
from pathlib import Path

import openpyxl
import polars as pl


def write_workbook(name, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(name)
    return name


def write_log(rows, name="log.csv"):
    table = pl.DataFrame(rows)
    if name.endswith("xlsx"):
        return write_workbook(name, log=[table.columns, *table.rows()])
    if name.endswith("jsonl"):
        Path(name).write_text("\n".join(map(json.dumps, table.to_dicts())))
    else:
        table.write_parquet(name) if name.endswith("parquet") else table.write_csv(name)
    return name
