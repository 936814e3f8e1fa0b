"""Running jobs on threads. Kernels release the GIL, so threads use every core."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from threading import Event
from typing import Self, TypeVar

from pinochle_sim._base.children import ending_children
from pinochle_sim._base.ordered import in_order
from pinochle_sim._base.stopping import stop_on

T = TypeVar("T")
R = TypeVar("R")

# Polars takes over SIGINT in a way that would leave a wait with no timeout deaf to Ctrl-C.
_POLL_SECONDS = 0.05


class Threads:
    """The calling thread only waits, so Ctrl-C reaches it at once, even while kernels compile."""

    def __init__(self, count: int) -> None:
        self._stop = Event()
        self._pool = ThreadPoolExecutor(count, "pinsim", stop_on, (self._stop,))
        self._most_pending = 2 * count + 1

    def __enter__(self) -> Self:
        self._children = ending_children()
        self._children.__enter__()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._stop.set()
        self._children.__exit__(None, None, None)
        self._pool.shutdown(wait=failure is None, cancel_futures=True)

    def run(self, job: Callable[[], R]) -> R:
        return _result(self._pool.submit(copy_context().run, job))

    def map(self, job: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        tasks = (self._pool.submit(copy_context().run, job, item) for item in items)
        return in_order(tasks, _result, lambda: self._most_pending)


def _result(future: Future[R]) -> R:
    while not wait([future], _POLL_SECONDS).done:
        pass
    return future.result()
