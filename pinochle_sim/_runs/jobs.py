"""Carrying out any kind of run: chunks are played on every core, and recorded in order."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import polars as pl

from pinochle_sim._errors import PinsimError
from pinochle_sim._runs.chunks import Chunk, File
from pinochle_sim._runs.manifest import Manifest, Part
from pinochle_sim._runs.plan import Plan
from pinochle_sim._runs.storage import Storage
from pinochle_sim._runs.tallies import Tallies
from pinochle_sim._runs.workers import Workers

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


def carry_out(job: Job, storage: Storage, cores: int, watch: Watcher = lambda _: None) -> Manifest:
    # The manifest is replaced, never changed, so Ctrl-C cannot leave a chunk half recorded.
    manifest, everything = job.manifest(), range(job.plan.count)
    try:
        # Python bots hold the GIL, so more threads would only get in each other's way.
        with Workers(1 if job.plan.in_python else cores) as workers:
            size = workers.run(job.size_chunks)
            manifest = replace(manifest, chunk_size=size)
            watch(manifest)
            ranges = (everything[start : start + size] for start in everything[::size])
            for chunk in workers.map(job.play, ranges):
                manifest = _record(job, chunk, manifest, storage)
                storage.checkpoint(manifest)
                watch(manifest)
                if job.has_enough(manifest):
                    break
        parts = manifest.parts + store_tables(job.tables(manifest.tallies), storage)
        manifest = replace(manifest, count=manifest.done, parts=parts, finished=True)
    except BaseException:
        with suppress(PinsimError):  # The first failure is the one to report.
            storage.close(manifest)
        raise
    storage.close(manifest)
    return manifest


def store_tables(tables: dict[str, pl.DataFrame], storage: Storage) -> tuple[Part, ...]:
    return tuple(store(f"{name}.parquet", File.parquet(t), storage) for name, t in tables.items())


def _record(job: Job, chunk: Chunk, manifest: Manifest, storage: Storage) -> Manifest:
    name = f"part-{manifest.chunks_done:09}.parquet"
    parts = [store(f"{table}/{name}", part, storage) for table, part in chunk.parts.items()]
    tallies = manifest.tallies.copy()
    tallies.update(chunk.tallies)  # Unlike +, this keeps negative sums.
    return replace(
        manifest,
        chunks_done=manifest.chunks_done + 1,
        tallies=tallies,
        standouts=job.best_of(manifest.standouts + chunk.standouts),
        parts=(*manifest.parts, *parts),
    )


def store(name: str, file: File, storage: Storage) -> Part:
    storage.write(name, file.data)
    return Part(name, file.rows, len(file.data), file.sha256)
