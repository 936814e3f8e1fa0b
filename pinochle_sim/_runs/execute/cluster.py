"""Running jobs on a Dask cluster, just as `Threads` runs them on threads.

Each task carries all that it needs and sends its result back, so no disk is shared, and Dask can
give a lost worker's tasks to another.
"""

import asyncio
import logging
import pickle
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from pkgutil import resolve_name
from typing import Any, Self, TypeVar

from distributed import Client, KilledWorker, Security
from distributed.comm import connect

from pinochle_sim._base.errors import InputError, PinsimError, listed, note
from pinochle_sim._base.ordered import in_order
from pinochle_sim._base.threads import Threads
from pinochle_sim._runs.execute import remote

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 5
EMPTY_SECONDS = 60
"""How long to wait for a worker, while the cluster has none."""
SILENT_SECONDS = 30
"""How long the scheduler may take over one answer, such as a chunk's rows."""
_POLL_SECONDS, _COUNT_SECONDS = 0.1, 1.0
_TASKS_A_THREAD = 3
_DASK_LOG = logging.getLogger("distributed.client")


class Cluster:
    def __init__(self, address: str, *, one_at_a_time: bool) -> None:
        self._address, self._one_at_a_time = address, one_at_a_time
        self._threads, self._next_count, self._last_staffed = 0, 0.0, time.monotonic()
        self._said_empty = False
        self._client: Any = None

    def __enter__(self) -> Self:
        with ExitStack() as stack, self._losses_explained():
            # Dask logs a traceback on losing its scheduler, which is told as an error anyway.
            stack.callback(_DASK_LOG.setLevel, _DASK_LOG.level)
            _DASK_LOG.setLevel(logging.CRITICAL)
            self._client = Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
            stack.callback(self._close)
            self._check_workers()
            self._closing = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    def _close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=1)  # It cancels whatever is under way.

    def _check_workers(self) -> None:
        """Those that are there now. An adaptive cluster starts none until it has work."""
        for name, fault in (
            ("SOURCE_HASH", "different pinsim code, or none"),
            ("PYTHON", f"another version of Python than {remote.PYTHON}"),
        ):
            found = self._answer(
                self._client.run, resolve_name, f"{remote.__name__}:{name}", on_error="return"
            )
            # A worker that has just died gives an OSError, and is no longer the cluster's.
            others = [
                at
                for at, value in found.items()
                if value != getattr(remote, name) and not isinstance(value, OSError)
            ]
            if others:
                raise PinsimError(
                    f"These workers have {fault}: {listed(others, 'and')}. "
                    "Install the same everywhere, and start them again."
                )

    def _answer(self, ask: Callable[..., Any], *arguments: object, **options: object) -> Any:
        """Dask would wait for ever on a scheduler that is connected but frozen."""
        return self._client.sync(ask, *arguments, callback_timeout=SILENT_SECONDS, **options)

    def _count_threads(self) -> int:
        """Workers come and go, so this asks again now and then."""
        now = time.monotonic()
        if now >= self._next_count:
            self._threads = sum(self._answer(self._client.nthreads).values())
            self._next_count = now + _COUNT_SECONDS
        if self._threads:
            self._last_staffed, self._said_empty = now, False
        elif now - self._last_staffed > EMPTY_SECONDS:
            raise PinsimError(
                f"The cluster at {self._address} has had no worker for {EMPTY_SECONDS} seconds. "
                f"Start some with: dask worker {self._address}"
            )
        elif not self._said_empty:
            self._said_empty = True
            note(f"The cluster has no worker. Waiting up to {EMPTY_SECONDS} seconds for one.")
        return self._threads

    def run(self, job: Callable[[], R]) -> R:
        with self._losses_explained():
            return self._result(self._submit(pickle.dumps(job)))  # type: ignore[no-any-return]

    def map(self, job: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        packed = pickle.dumps(job)
        tasks = (self._submit(packed, item) for item in items)
        with self._losses_explained():
            yield from in_order(tasks, self._result, self._most_pending)

    def _most_pending(self) -> int:
        """The tasks beyond its threads are what tells an adaptive cluster to grow."""
        return _TASKS_A_THREAD * max(self._count_threads(), 1)

    def _submit(self, job: bytes, *arguments: object) -> Any:
        call = pickle.dumps(remote.Call(job, self._one_at_a_time, *arguments))
        return self._client.submit(pickle.loads, call, key=f"pinsim-{uuid.uuid4().hex}")

    def _result(self, future: Any) -> Any:
        while not future.done():
            with suppress(TimeoutError):
                future.exception(timeout=_POLL_SECONDS)
            self._count_threads()
        return future.result(timeout=SILENT_SECONDS)

    @contextmanager
    def _losses_explained(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker:
            raise PinsimError(
                "One chunk killed every worker that tried it. Their logs should say why: a bot "
                "may have crashed, or run out of memory."
            ) from None
        except ImportError as error:
            raise PinsimError(f"A worker lacks something: {error}. Install it there.") from None
        except TimeoutError:
            raise PinsimError(
                f"The cluster at {self._address} has not answered for {SILENT_SECONDS} seconds. "
                "Start it again, and then go on with --resume."
            ) from None
        except (OSError, CancelledError, AttributeError) as error:
            is_lost = getattr(self._client, "scheduler", True) is None
            if isinstance(error, AttributeError) and not is_lost:
                raise
            raise PinsimError(
                f"Lost the scheduler at {self._address}. When it is back, go on with --resume."
            ) from None


def check_reachable(address: str) -> None:
    """A client would wait for ever on a port that is open but silent."""
    with Threads(1) as waiter:  # The caller's thread may have an event loop of its own.
        waiter.run(lambda: asyncio.run(_knock(address)))


async def _knock(address: str) -> None:
    security = _security_for(address)
    try:
        comm = await asyncio.wait_for(
            connect(address, 2 * CONNECT_SECONDS, **security), CONNECT_SECONDS
        )
        await comm.close()
    except (OSError, ValueError) as error:
        silent = isinstance(error, TimeoutError)
        why = f"nothing answered in {CONNECT_SECONDS} seconds" if silent else str(error).rstrip(".")
        raise PinsimError(
            f"Cannot reach a Dask scheduler at {address}: {why}. Check the address, and that "
            "`dask scheduler` is running there."
        ) from None


def _security_for(address: str) -> Any:
    try:
        security = Security().get_connection_args("client")
        if security["ssl_context"] is not None or not address.startswith("tls://"):
            return security
        why = "Dask has none set"
    except OSError as error:
        why = f"Dask cannot load them: {error.strerror}"
    raise InputError(
        f"TLS needs certificates, and {why}. Name their files in "
        "DASK_DISTRIBUTED__COMM__TLS__CA_FILE, and the same ending in CLIENT__CERT and CLIENT__KEY."
    )
