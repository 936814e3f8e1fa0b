"""Carrying out any kind of run: chunks are played by a crew of workers, and recorded in order."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import polars as pl

from pinochle_sim._errors import PinsimError, note
from pinochle_sim._runs.chunks import Chunk, File
from pinochle_sim._runs.crews import Crew, Hire, crew_for
from pinochle_sim._runs.manifest import Manifest, Part, chunk_in, part_path
from pinochle_sim._runs.plan import Plan
from pinochle_sim._runs.storage import Storage
from pinochle_sim._runs.tallies import Tallies
from pinochle_sim._runs.words import plural

Watcher = Callable[[Manifest], None]
"""Sees the manifest when play starts, and after each chunk."""


class Job(ABC):
    plan: Plan

    @abstractmethod
    def manifest(self) -> Manifest:
        """The manifest before anything is played."""

    @abstractmethod
    def size_chunks(self) -> int:
        """It plays a trial block, and so also compiles whatever the job needs."""

    @abstractmethod
    def play(self, numbers: range) -> Chunk:
        """A pure function of the job and the numbers."""

    def tables(self, tallies: Tallies) -> dict[str, pl.DataFrame]:
        return {}

    def best_of(self, standouts: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return standouts

    def has_enough(self, manifest: Manifest) -> bool:
        """Whether to finish before the plan's count."""
        return False

    def expected_count(self, manifest: Manifest) -> int:
        return manifest.count


def carry_out(job: Job, storage: Storage, hire: Hire, watch: Watcher = lambda _: None) -> Manifest:
    # The manifest is replaced, never changed, so Ctrl-C cannot leave a chunk half recorded.
    manifest = storage.resumed or job.manifest()
    try:
        with crew_for(job.plan, hire) as crew:
            manifest = _mended(job, manifest, storage, crew)
            if not manifest.finished:
                size = crew.run(job.size_chunks)
                manifest = replace(manifest, chunk_size=manifest.chunk_size or size)
            watch(manifest)
            start = manifest.done
            has_enough = manifest.finished or (start and job.has_enough(manifest))
            for chunk in () if has_enough else crew.map(job.play, manifest.chunks_left()):
                if manifest.done == start:
                    storage.expect(_size_of_the_rest(job, manifest, chunk))
                manifest = _record(job, chunk, manifest, storage)
                storage.checkpoint(manifest)
                watch(manifest)
                if job.has_enough(manifest):
                    break
        if not manifest.finished:
            parts = manifest.parts + store_tables(job.tables(manifest.tallies), storage)
            manifest = replace(manifest, count=manifest.done, parts=parts, finished=True)
    except BaseException:
        with suppress(PinsimError):  # The first failure is the one to report.
            storage.close(manifest)
        raise
    storage.close(manifest)
    return manifest


def _size_of_the_rest(job: Job, manifest: Manifest, next_chunk: Chunk) -> int:
    size = sum(len(file.data) for file in next_chunk.parts.values())
    left = job.expected_count(manifest) - manifest.done
    return size * left // len(manifest.chunk(manifest.chunks_done))


def _record(job: Job, chunk: Chunk, manifest: Manifest, storage: Storage) -> Manifest:
    files = {part_path(table, manifest.chunks_done): file for table, file in chunk.parts.items()}
    tallies = manifest.tallies.copy()
    tallies.update(chunk.tallies)  # Unlike +, this keeps negative sums.
    return replace(
        manifest,
        chunks_done=manifest.chunks_done + 1,
        tallies=tallies,
        standouts=job.best_of(manifest.standouts + chunk.standouts),
        parts=(*manifest.parts, *(store(path, file, storage) for path, file in files.items())),
    )


def _mended(job: Job, manifest: Manifest, storage: Storage, crew: Crew) -> Manifest:
    """Make each damaged part again. Its hands are in the tallies already."""
    damaged = {part.path: part for part in storage.damaged(manifest.parts)}
    if not damaged:
        return manifest
    note(f"Making {plural(len(damaged), 'damaged part')} again.")
    mended = {}
    numbers = sorted({at for at in map(chunk_in, damaged) if at is not None})
    for number, chunk in zip(
        numbers, crew.map(job.play, map(manifest.chunk, numbers)), strict=True
    ):
        for table, file in chunk.parts.items():
            if old := damaged.get(part_path(table, number)):
                _check_repeated(job.plan, old, file)
                mended[old.path] = store(old.path, file, storage)
    tables = job.tables(manifest.tallies).items()
    lost = {name: table for name, table in tables if f"{name}.parquet" in damaged}
    mended |= {part.path: part for part in store_tables(lost, storage)}
    return replace(manifest, parts=tuple(mended.get(part.path, part) for part in manifest.parts))


def _check_repeated(plan: Plan, old: Part, new: File) -> None:
    """Another polars may pack rows otherwise, but only built-in bots are sure to repeat them."""
    is_sure = new.rows == old.rows and not any(bot.has_own_code for bot in plan.bots)
    if new.sha256 != old.sha256 and not is_sure:
        raise PinsimError(
            f"{old.path} came out differently this time, so a bot does not repeat its play, or "
            "polars has been upgraded. Restore that part from a copy, or play the run anew."
        )


def store_tables(tables: dict[str, pl.DataFrame], storage: Storage) -> tuple[Part, ...]:
    return tuple(store(f"{name}.parquet", File.parquet(t), storage) for name, t in tables.items())


def store(name: str, file: File, storage: Storage) -> Part:
    storage.write(name, file.data)
    return Part(name, file.rows, len(file.data), file.sha256)
