"""Whether users' bots still play as they did, found by playing one stored chunk again.

A fingerprint cannot see all that a bot goes by, such as a package, or a file that it opens late.
"""

from collections.abc import Callable, Collection, Iterable

import polars as pl

from pinochle_sim._base.errors import InputError, note
from pinochle_sim._runs.execute.chunks import Chunk
from pinochle_sim._runs.plan import SUMMARY
from pinochle_sim._runs.store.manifest import Manifest, Part, chunk_in
from pinochle_sim._runs.store.storage import Source, scan_parts
from pinochle_sim._runs.tables.tallies import Tallies

_UNCHECKED = "so pinsim cannot check that they play as they did. Going on all the same."

Play = Callable[[range], Chunk]


def programs_changed(stored: Manifest, now: Manifest) -> bool:
    """They may have, if the run does not say what their files were."""
    files = ([bot.get("program_files") for bot in run.bots.values()] for run in (stored, now))
    return next(files) != next(files)


def check_every_chunk(run: Manifest, source: Source, chunks: Iterable[Chunk]) -> None:
    """A mended program may play otherwise in just one hand, so no sample will do."""
    note(f"A program has changed, so its {run.done:,} {run.unit} so far are played again to check.")
    tallies = Tallies()
    for chunk in chunks:
        tallies.update(chunk.tallies)
    if any(tallies[key] != count for key, count in run.tallies.items()):
        raise InputError(
            f"Cannot resume the run in '{source.path}': a program has changed, and does not play "
            f"the first {run.done:,} {run.unit} as it did. Restore it, or choose a new folder."
        )


def plays_as_before(run: Manifest, source: Source, damaged: Collection[Part], play: Play) -> bool:
    """False if that cannot be told. It raises if they now play otherwise."""
    known = _known_chunk(run, source, damaged)
    if known is None:
        note(f"The run kept too little of any one chunk of your bots' play, {_UNCHECKED}")
        return False
    numbers, is_as_stored = known
    chunk = play(numbers)
    if is_as_stored(chunk):
        return True
    if play(numbers) != chunk:
        note(f"Your bots do not repeat their own play, {_UNCHECKED}")
        return False
    raise InputError(
        f"Cannot resume the run in '{source.path}': {run.unit} {numbers[0]:,} to {numbers[-1]:,} "
        "came out differently when they were played again. Something that a bot of yours goes by "
        "has changed, such as a data file or a package. Restore it, or choose a new folder."
    )


def _known_chunk(
    run: Manifest, source: Source, damaged: Collection[Part]
) -> tuple[range, Callable[[Chunk], bool]] | None:
    """The chunk that tells most, and a test of it. Later releases may add columns and tallies."""
    lost = {chunk_in(part.path) for part in damaged}
    sound = [at for at in range(run.chunks_done) if at not in lost and run.detail != SUMMARY]
    if sound:
        number = max(sound, key=lambda at: len(run.chunk(at)))
        table = run.row_tables[0]
        rows = scan_parts(source, [run.parts_of(table)[number]]).collect()
        return run.chunk(number), lambda chunk: rows.equals(
            pl.read_parquet(chunk.parts[table].data, columns=rows.columns)
        )
    sample = run.sample or ({"chunk": 0, "tallies": run.tallies} if run.chunks_done == 1 else None)
    if sample is None:
        return None
    return run.chunk(sample["chunk"]), lambda chunk: all(
        chunk.tallies[key] == count for key, count in sample["tallies"].items()
    )
