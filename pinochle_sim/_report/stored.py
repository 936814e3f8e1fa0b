"""Opening a folder of any kind, and trusting no more of it than has been checked."""

import hashlib
from typing import Any

import polars as pl

from pinochle_sim._errors import InputError, blaming, quoted
from pinochle_sim._files import read_bytes, read_path
from pinochle_sim._rules import house
from pinochle_sim._rules.seats import SEAT_NAMES
from pinochle_sim._runs.manifest import (
    CALIBRATION,
    COMPARISON,
    NAME,
    SIMULATION,
    SWEEP,
    Manifest,
    read_manifest,
)
from pinochle_sim._runs.storage import Folder, open_folder

_ROLES = {SIMULATION: SEAT_NAMES, COMPARISON: "AB", SWEEP: "AB", CALIBRATION: ["table"]}
_RESTORE = "Restore it from a copy, or play it again."


def open_any(typed: object) -> tuple[Manifest, Folder]:
    path = read_path(typed, "folder")
    try:
        kind = read_manifest(path).kind
    except InputError as error:
        remedy = "Name a folder that simulate, compare, sweep or calibrate wrote."
        raise InputError(str(error) if (path / NAME).exists() else f"{error} {remedy}") from None
    if kind not in _ROLES:
        raise InputError(
            f"'{path}' holds a {quoted(kind)}, which this release cannot report. "
            "Upgrade pinochle-sim."
        )
    manifest, folder = open_folder(path, kind)
    if not manifest.done:
        raise InputError(f"The {kind} in '{path}' has no results yet. Wait, or play it again.")
    if not _is_whole(manifest):
        raise InputError(f"'{path / NAME}' is damaged: it lacks a bot or a rule. {_RESTORE}")
    with blaming(path / NAME):
        house.read_options(manifest.rules)
    try:
        folder.sources(manifest.parts)
    except InputError as error:
        raise InputError(f"{error} {_RESTORE}") from None
    return manifest, folder


def _is_whole(manifest: Manifest) -> bool:
    bots = [manifest.bots.get(role) for role in _ROLES[manifest.kind]]
    described = (isinstance(bot, dict) and {"name", "settings"} <= bot.keys() for bot in bots)
    return all(described) and manifest.rules.keys() >= set(house.NAMES)


def read_table(manifest: Manifest, folder: Folder, name: str) -> pl.DataFrame:
    """One of the small tables, which can be checked to the last byte."""
    file = f"{name}.parquet"
    for part in manifest.parts:
        if part.path == file:
            data = read_bytes(folder.path / file, part.bytes)
            if hashlib.sha256(data).hexdigest() == part.sha256:
                return pl.read_parquet(data)
    raise InputError(
        f"The run in '{folder.path}' is damaged: {file} is not as it was written. {_RESTORE}"
    )


def swept_values(manifest: Manifest, table: pl.DataFrame) -> dict[str, list[Any]]:
    """Each name of a sweep with its values, in the order played. They are its first columns."""
    names = table.columns[: table.columns.index(manifest.unit)]
    return {name: table[name].unique(maintain_order=True).to_list() for name in names}
