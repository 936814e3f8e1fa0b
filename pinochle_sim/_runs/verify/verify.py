"""Checking a run's files against its manifest, and the manifest's counts against the files."""

import re
from collections.abc import Iterator
from typing import Any

import polars as pl
from polars.testing import assert_frame_equal

from pinochle_sim._base.errors import InputError
from pinochle_sim._present.progress import Meter
from pinochle_sim._runs.plan import HANDS, MATCHES, PAIRS
from pinochle_sim._runs.result import RunSource, StoredResult
from pinochle_sim._runs.store.manifest import NAME, SIMULATION, Manifest, Part, chunk_in
from pinochle_sim._runs.store.reader import Folder, open_folder
from pinochle_sim._runs.store.storage import scan_parts
from pinochle_sim._runs.tables.moves import MOVES
from pinochle_sim._runs.tables.pairs import most_lopsided, widest
from pinochle_sim._runs.tables.summaries import (
    TABLES,
    by_match,
    hands_played,
    main_table,
    matches_played,
)
from pinochle_sim._runs.tables.tallies import Tallies
from pinochle_sim._runs.verify import recount_hands
from pinochle_sim._runs.verify import recount_pairs as pairs
from pinochle_sim._runs.verify.result import MISCOUNTED, UNLISTED, Verification


def verify(run: RunSource) -> Verification:
    """Check every file of a run against its manifest, and the manifest's counts against the files.

    Args:
        run: A folder from `simulate`, `compare`, `sweep` or `calibrate`, or a result that has one.
    """
    if isinstance(run, StoredResult) and run.out is None:
        raise InputError("That result was never saved, so it has no files to verify.")
    manifest, folder = open_folder(run.out if isinstance(run, StoredResult) else run)
    counts, faults = _Recount(manifest, folder), dict[str, str]()
    with Meter(len(manifest.parts), "parts") as meter:
        for done, part in enumerate(manifest.parts):
            meter.show(done)
            if damage := folder.damaged([part]):
                faults[part.path] = damage[part]
            else:
                counts.add(part)
    # The last parts of an unfinished run may have been written and not yet recorded.
    strays = [p for p in folder.unlisted(manifest) if manifest.finished or chunk_in(p) is None]
    miscounts = list(counts.differences({path.partition("/")[0] for path in faults}))
    faults |= dict.fromkeys(strays, UNLISTED) | ({NAME: MISCOUNTED} if miscounts else {})
    return Verification(manifest, folder.path, faults, miscounts)


class _Recount:
    def __init__(self, manifest: Manifest, folder: Folder) -> None:
        self._manifest, self._folder, self._options = manifest, folder, manifest.options
        self._tallies, self._faults = Tallies(), list[str]()
        self._standouts: list[dict[str, Any]] = []

    def add(self, part: Part) -> None:
        table = part.path.partition("/")[0].removesuffix(".parquet")
        is_main = self._manifest.kind == SIMULATION and table in TABLES
        if not (is_main or table in self._manifest.row_tables):
            return
        try:
            rows = scan_parts(self._folder, [part]).collect()
            if rows.height != part.rows:
                self._faults.append(f"{part.path} has {rows.height:,} rows, not {part.rows:,}")
            if is_main:
                made = main_table(table, self._manifest.tallies, self._options.deck)
                assert_frame_equal(rows, made.select(rows.columns))
            elif table != MOVES:
                self._tallies.update(dict(self._count(table, rows)))
        except (AssertionError, ValueError, ArithmeticError, pl.exceptions.PolarsError):
            self._faults.append(f"{part.path} is not the table that it describes")

    def _count(self, table: str, rows: pl.DataFrame) -> Iterator[tuple[str, int]]:
        if table != PAIRS:
            count = recount_hands.of_hands if table == HANDS else recount_hands.of_matches
            return count(rows, self._options)
        asked = self._manifest.asked
        top = asked.get("top", 0)
        self._standouts = widest(self._standouts + most_lopsided(rows, top), top)
        by_matches = self._manifest.unit == MATCHES
        if by_matches:
            return pairs.of_matches(
                rows, sum(self._manifest.setup.get("score", {}).values()), self._options
            )
        return pairs.of_deals(rows, asked.get("by", ()), self._options)

    def differences(self, damaged_tables: set[str]) -> Iterator[str]:
        manifest, stored = self._manifest, self._manifest.tallies
        for table in (each for each in manifest.row_tables if each not in {MOVES, *damaged_tables}):
            keys = filter(re.compile(_keys_in(table, manifest)).match, {*stored, *self._tallies})
            for key in sorted(key for key in keys if stored[key] != self._tallies[key]):
                yield f"it gives {key} as {stored[key]:,}, and the rows give {self._tallies[key]:,}"
            if table == PAIRS and self._standouts != manifest.standouts:
                yield "its standouts are not the pairs that differ most"
        if manifest.row_tables or manifest.kind == SIMULATION:
            counted = _units_in(manifest)
            if counted != manifest.done:
                yield f"it claims {manifest.done:,} {manifest.unit}, and tallies {counted:,}"
        yield from self._faults


def _keys_in(table: str, manifest: Manifest) -> str:
    if table == PAIRS:
        return pairs.FROM_MATCHES if manifest.unit == MATCHES else pairs.FROM_DEALS
    if table == HANDS and by_match(manifest.tallies, "margin"):
        return f"{recount_hands.FROM_HANDS}|{recount_hands.BY_MATCH}"
    return recount_hands.FROM_HANDS if table == HANDS else recount_hands.FROM_MATCHES


def _units_in(manifest: Manifest) -> int:
    if manifest.kind != SIMULATION:
        return manifest.tallies["margin/pairs"]
    return (matches_played if manifest.unit == MATCHES else hands_played)(manifest.tallies)
