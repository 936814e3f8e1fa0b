"""Carrying out any kind of run: chunks are played by an executor, and recorded in order."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import polars as pl

from pinochle_sim._base.errors import PinsimError, note
from pinochle_sim._base.files import working_folder_kept
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.stored import announce
from pinochle_sim._present.formats import plural
from pinochle_sim._runs.execute.chunks import Chunk, File
from pinochle_sim._runs.execute.executor import Executor, Workers, executor_for
from pinochle_sim._runs.plan import Plan
from pinochle_sim._runs.store.manifest import Manifest, Part, chunk_in, part_path
from pinochle_sim._runs.store.same_play import check_every_chunk, plays_as_before, programs_changed
from pinochle_sim._runs.store.storage import Source, Storage
from pinochle_sim._runs.tables.tallies import Tallies

Watcher = Callable[[Manifest], None]
"""Sees the manifest when play starts, and after each chunk."""
Damage = Collection[Part]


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


def execute(
    job: Job, storage: Storage, workers: Workers, watch: Watcher = lambda _: None
) -> Manifest:
    # The manifest is replaced, never changed, so Ctrl-C cannot leave a chunk half recorded.
    manifest = storage.found or job.manifest()
    try:
        wanted = storage.resumed or manifest
        damaged, start = storage.damaged(wanted.parts), wanted.done
        has_enough = wanted.finished or start == wanted.count or (start and job.has_enough(wanted))
        plays = not has_enough or any(chunk_in(part.path) is not None for part in damaged)
        # With nothing to play, no bot's file is run.
        with _executor(job, storage, workers) if plays else Threads(1) as executor:
            if plays and manifest.chunks_done and programs_changed(manifest, now := job.manifest()):
                done = map(manifest.chunk, range(manifest.chunks_done))
                check_every_chunk(manifest, storage, executor.map(job.play, done))
                wanted, repeats = replace(wanted, bots=now.bots), True
            else:
                repeats = not plays or _repeats(job, manifest, storage, damaged, executor)
            if wanted != manifest:  # From now on, the new count is not forgotten.
                storage.save(manifest := wanted)
            manifest = _mended(job, manifest, storage, damaged, executor, repeats=repeats)
            if not has_enough:
                size = executor.run(job.size_chunks)
                manifest = replace(manifest, chunk_size=manifest.chunk_size or size)
            watch(manifest)
            for chunk in () if has_enough else executor.map(job.play, manifest.chunks_left()):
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


@contextmanager
def _executor(job: Job, storage: Storage, workers: Workers) -> Iterator[Executor]:
    if storage.found:
        announce(job.plan.bots)
    with (
        working_folder_kept(needed=job.plan.has_own_code),
        executor_for(job.plan, workers) as executor,
    ):
        yield executor


def _repeats(job: Job, run: Manifest, source: Source, damaged: Damage, executor: Executor) -> bool:
    """Whether the bots are known to play as they did. A built-in one's fingerprint says so."""
    return not (job.plan.has_own_code and run.chunks_done) or plays_as_before(
        run, source, damaged, lambda numbers: executor.run(partial(job.play, numbers))
    )


def _size_of_the_rest(job: Job, manifest: Manifest, next_chunk: Chunk) -> int:
    size = sum(len(file.data) for file in next_chunk.parts.values())
    left = job.expected_count(manifest) - manifest.done
    return size * left // len(manifest.chunk(manifest.chunks_done))


def _record(job: Job, chunk: Chunk, manifest: Manifest, storage: Storage) -> Manifest:
    files = {part_path(t, manifest.chunks_done): chunk.parts[t] for t in manifest.row_tables}
    tallies = manifest.tallies.copy()
    tallies.update(chunk.tallies)  # Unlike +, this keeps negative sums.
    return replace(
        manifest,
        chunks_done=manifest.chunks_done + 1,
        tallies=tallies,
        standouts=job.best_of(manifest.standouts + chunk.standouts),
        sample=_sample(manifest, chunk) if job.plan.has_own_code else {},
        parts=(*manifest.parts, *(store(path, file, storage) for path, file in files.items())),
    )


def _sample(manifest: Manifest, next_chunk: Chunk) -> dict[str, Any]:
    number, sample = manifest.chunks_done, manifest.sample
    if sample and len(manifest.chunk(sample["chunk"])) >= len(manifest.chunk(number)):
        return sample
    return {"chunk": number, "tallies": dict(sorted(next_chunk.tallies.items()))}


def _mended(
    job: Job,
    manifest: Manifest,
    storage: Storage,
    damage: Damage,
    executor: Executor,
    *,
    repeats: bool,
) -> Manifest:
    """Make each damaged part again. Its hands are in the tallies already."""
    damaged = {part.path: part for part in damage}
    if not damaged:
        return manifest
    note(f"Making {plural(len(damaged), 'damaged part')} again.")
    mended = {}
    numbers = sorted({at for at in map(chunk_in, damaged) if at is not None})
    for number, chunk in zip(
        numbers, executor.map(job.play, map(manifest.chunk, numbers)), strict=True
    ):
        for table, file in chunk.parts.items():
            if old := damaged.get(part_path(table, number)):
                _check_repeated(old, file, repeats=repeats)
                mended[old.path] = store(old.path, file, storage)
    tables = job.tables(manifest.tallies).items()
    lost = {name: table for name, table in tables if f"{name}.parquet" in damaged}
    mended |= {part.path: part for part in store_tables(lost, storage)}
    return replace(manifest, parts=tuple(mended.get(part.path, part) for part in manifest.parts))


def _check_repeated(old: Part, new: File, *, repeats: bool) -> None:
    """Another release may pack rows otherwise, so other bytes will do if the bots are the same."""
    if new.sha256 != old.sha256 and not (repeats and new.rows == old.rows):
        raise PinsimError(
            f"{old.path} came out differently this time, so a bot does not repeat its play, or "
            "polars has been upgraded. Restore that part from a copy, or play the run anew."
        )


def store_tables(tables: dict[str, pl.DataFrame], storage: Storage) -> tuple[Part, ...]:
    return tuple(store(f"{name}.parquet", File.parquet(t), storage) for name, t in tables.items())


def store(name: str, file: File, storage: Storage) -> Part:
    storage.write(name, file.data)
    return Part(name, file.rows, len(file.data), file.sha256)
