"""Carrying out a plan."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pinochle_sim._errors import InputError, PinsimError
from pinochle_sim._rules.options import read_options
from pinochle_sim._runs.chunks import Chunk, Parquet, play_chunk, size_chunks
from pinochle_sim._runs.counts import read_workers
from pinochle_sim._runs.manifest import Manifest, Part
from pinochle_sim._runs.plan import FULL, HANDS, SUMMARY, Plan, read_plan
from pinochle_sim._runs.run import Run
from pinochle_sim._runs.storage import Folder, Memory, Storage, read_path
from pinochle_sim._runs.tables import TABLES
from pinochle_sim._runs.workers import Workers

# What a run with no folder may hold: each limit is some hundreds of megabytes.
_MOST_IN_MEMORY = {
    ("hands", HANDS): 50_000_000,
    ("hands", FULL): 5_000_000,
    ("matches", SUMMARY): 50_000_000,
    ("matches", HANDS): 5_000_000,
    ("matches", FULL): 500_000,
}


def simulate(
    hands: int | float | str | None = None,
    *,
    matches: int | float | str | None = None,
    ns: str = "standard",
    ew: str = "standard",
    seed: int | None = None,
    workers: int | None = None,
    out: str | os.PathLike[str] | None = None,
    detail: str = HANDS,
    min_bid: int | None = None,
    pass_cards: int | None = None,
    target: int | None = None,
) -> Run:
    """Play separate hands, a million unless told otherwise, or whole matches.

    Args:
        hands, matches: How many to play, as a number or as text such as "2M". Give only one.
        ns, ew: Each side's bot, as `NAME[:key=value,...]`.
        seed: Fixes every deal and decision. Without one, a fresh one is drawn.
        workers: How many cores to use; all of them by default. It changes no result.
        out: A new or empty folder for the run. Without one, the run stays in memory.
        detail: "summary" for the three main tables alone, "hands" for a row per hand too, or
            "full" to add every card and call.
        min_bid, pass_cards, target: The table's rules; 250, 4 and 1500 by default.
    """
    options = read_options(min_bid, pass_cards, target)
    plan = read_plan(hands, matches, ns, ew, seed, detail, options)
    cores = read_workers(workers)
    storage = _memory_for(plan) if out is None else folder_for(plan, out)
    return Run(carry_out(plan, storage, cores), storage)


def folder_for(plan: Plan, out: object) -> Folder:
    folder = Folder(read_path(out))
    folder.claim(Manifest.of(plan))
    return folder


def _memory_for(plan: Plan) -> Memory:
    most = _MOST_IN_MEMORY.get((plan.unit, plan.detail), plan.count)
    if plan.count > most:
        less = "" if plan.detail == SUMMARY else ", or ask for detail='summary'"
        raise InputError(
            f"At this detail, memory holds {most:,} {plan.unit}. Give a folder as `out`{less}."
        )
    return Memory()


def carry_out(
    plan: Plan, storage: Storage, cores: int, watch: Callable[[Manifest], None] = lambda _: None
) -> Manifest:
    """Play and store a run. `watch` sees the manifest when play starts, and after each chunk."""
    # The manifest is replaced, never changed, so Ctrl-C cannot leave a chunk half recorded.
    manifest = Manifest.of(plan)
    try:
        with Workers(cores) as workers:
            size = workers.run(lambda: size_chunks(plan, workers.stop))
            manifest = replace(manifest, chunk_size=size)
            watch(manifest)
            chunks = (range(plan.count)[at : at + size] for at in range(0, plan.count, size))
            for chunk in workers.map(lambda each: play_chunk(plan, each, workers.stop), chunks):
                manifest = _record(chunk, manifest, storage)
                storage.checkpoint(manifest)
                watch(manifest)
        tables = {f"{name}.parquet": make(manifest.tallies) for name, make in TABLES.items()}
        parts = [_store(name, Parquet.of(table), storage) for name, table in tables.items()]
        manifest = replace(manifest, parts=(*manifest.parts, *parts), finished=True)
    except BaseException:
        with suppress(PinsimError):  # The first failure is the one to report.
            storage.close(manifest)
        raise
    storage.close(manifest)
    return manifest


def _record(chunk: Chunk, manifest: Manifest, storage: Storage) -> Manifest:
    name = f"part-{manifest.chunks_done:09}.parquet"
    parts = [_store(f"{table}/{name}", part, storage) for table, part in chunk.parts.items()]
    tallies = manifest.tallies.copy()
    tallies.update(chunk.tallies)  # Unlike +, this keeps negative sums.
    done = manifest.chunks_done + 1
    return replace(manifest, chunks_done=done, tallies=tallies, parts=(*manifest.parts, *parts))


def _store(name: str, parquet: Parquet, storage: Storage) -> Part:
    storage.write(name, parquet.data)
    return Part(name, parquet.rows, len(parquet.data), parquet.sha256)
