"""Who plays a run's chunks: threads on this machine, or a cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from importlib.util import find_spec
from typing import Protocol, TypeVar

from pinochle_sim._base.counts import read_workers
from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.seating import threads_for
from pinochle_sim._runs.plan import Plan

T = TypeVar("T")
R = TypeVar("R")

Workers = int | str
"""A number of cores, or the address of a Dask scheduler."""

_PROTOCOLS = ("tcp", "tls")


class Executor(Protocol):
    def run(self, job: Callable[[], R]) -> R: ...
    def map(self, job: Callable[[T], R], items: Iterable[T]) -> Iterator[R]: ...


def read_workers_or_cluster(workers: object, scheduler: object) -> Workers:
    if scheduler is None:
        return read_workers(workers)
    if workers is not None:
        raise InputError("A cluster uses all its own workers. Give --scheduler or --workers.")
    address = scheduler.strip() if isinstance(scheduler, str) else ""
    protocol, _, place = address.rpartition("://")
    host, _, port = place.rpartition(":")
    is_port = port.isascii() and port.isdecimal() and len(port) < 6 and 0 < int(port) < 2**16
    if not (host and is_port and protocol in ("", *_PROTOCOLS)):
        raise InputError(
            f"{quoted(scheduler)} is not a scheduler's address. Give the one that it printed, "
            "like tcp://HOST:8786."
        )
    if find_spec("distributed") is None:
        raise InputError(
            "A cluster needs Dask, which is not installed. In pinsim's checkout, run: "
            'pip install ".[cluster]"'
        )
    from pinochle_sim._runs.execute.cluster import check_reachable

    check_reachable(address)  # Now, so that a mistyped address changes nothing in a run's folder.
    return address


def executor_for(plan: Plan, workers: Workers) -> AbstractContextManager[Executor]:
    if isinstance(workers, int):
        return Threads(threads_for(plan.bots, workers))
    from pinochle_sim._runs.execute.cluster import Cluster

    return Cluster(workers, one_at_a_time=plan.in_python)
