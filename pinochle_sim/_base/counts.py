"""The numbers that size a run, as people type them."""

import hashlib
import math
import os
import secrets
from contextlib import suppress
from pathlib import Path

from pinochle_sim._base.errors import InputError, note, quoted
from pinochle_sim._base.values import whole_number

Count = int | float | str

MAX_COUNT = 100_000_000_000
MAX_SEED = 2**64 - 1
MAX_WORKERS = 4096

_FRESH_SEED_BITS = 53  # So that a seed survives any JSON reader.


def read_count(typed: object, what: str, most: int = MAX_COUNT) -> int:
    """A count such as 2000000, 2_000_000, 2,000,000, 2e6 or 2M."""
    count = whole_number(typed, f"The number of {what}", with_units=True)
    if not 1 <= count <= most:
        raise InputError(f"The number of {what} must be from 1 to {most:,}, not {quoted(typed)}.")
    return count


def read_seed(typed: object) -> int:
    if typed is None:
        return secrets.randbits(_FRESH_SEED_BITS)
    seed = whole_number(typed, "The seed")
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed must be from 0 to {MAX_SEED}, not {quoted(seed)}.")
    return seed


def derived_seed(purpose: str) -> int:
    """A seed whose deals have nothing to do with those of any other purpose."""
    return int.from_bytes(hashlib.sha256(purpose.encode()).digest()[:8])


def read_workers(typed: object) -> int:
    cores = usable_cores()
    workers = cores if typed is None else whole_number(typed, "The number of workers")
    if not 1 <= workers <= max(MAX_WORKERS, cores):
        raise InputError(
            f"The number of workers must be from 1 to {MAX_WORKERS:,}, not {quoted(workers)}."
        )
    if workers > cores:
        note(f"Using one worker a core, {cores} in all: more would only take memory.")
    return min(workers, cores)


def usable_cores() -> int:
    """The cores that this process may run on, within its container's quota if it has one."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # No such file, or the quota is "max".
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text(encoding="ascii").split()
        return min(cores or 1, math.ceil(int(quota) / int(period)))
    return cores or 1
