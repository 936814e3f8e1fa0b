"""What a report reads from a folder of any kind."""

from typing import Any

import polars as pl

from pinochle_sim._errors import InputError
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.reader import Folder, open_folder
from pinochle_sim._runs.store.storage import scan_parts


def open_any(typed: object) -> tuple[Manifest, Folder]:
    manifest, folder = open_folder(typed)
    if not manifest.done:
        raise InputError(
            f"The {manifest.kind} in '{folder.path}' has no results yet. Wait, or play it again."
        )
    folder.check(manifest.parts, by_size=True)  # A report reads only the small tables.
    return manifest, folder


def read_table(manifest: Manifest, folder: Folder, name: str) -> pl.DataFrame:
    parts = [part for part in manifest.parts if part.path == f"{name}.parquet"]
    if not parts:
        raise InputError(f"The manifest in '{folder.path}' lists no {name}.parquet. Play it again.")
    return scan_parts(folder, parts).collect()


def swept_values(manifest: Manifest, table: pl.DataFrame) -> dict[str, list[Any]]:
    """Each name of a sweep with its values, in the order played. They are its first columns."""
    names = table.columns[: table.columns.index(manifest.unit)]
    return {name: table[name].unique(maintain_order=True).to_list() for name in names}
