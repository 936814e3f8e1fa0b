"""What a cluster's worker runs."""

import pickle
import platform
import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

from pinochle_sim._base.children import ending_children
from pinochle_sim._base.errors import InputError, PinsimError
from pinochle_sim._base.source_hash import SOURCE_HASH

PYTHON = ".".join(platform.python_version_tuple()[:2])

_python_bots = threading.Lock()


class Call:
    """Unpickling one makes the call.

    So a task is only bytes and `pickle.loads`. The scheduler needs no pinsim, and no bytecode is
    sent, which would crash another version of Python before it could be refused.
    """

    def __init__(self, job: bytes, one_at_a_time: bool, *arguments: object) -> None:
        self._arguments = SOURCE_HASH, PYTHON, job, one_at_a_time, *arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return call, self._arguments


def call(code: str, *given: Any) -> Any:
    """Workers may join at any time, so every call checks them.

    The code comes first, since another release may send anything after it.
    """
    if code != SOURCE_HASH or given[0] != PYTHON:
        has = "different pinsim code" if code != SOURCE_HASH else f"Python {PYTHON}, not {given[0]}"
        raise PinsimError(
            f"A worker that has joined the cluster has {has}. Install the same on it, or stop it, "
            "and then go on with --resume."
        )
    _, job, one_at_a_time, *arguments = given
    with _python_bots:  # Each thread would otherwise load a copy of its own.
        function = _loaded(job)
    with _python_bots if one_at_a_time else nullcontext(), ending_children():
        return function(*arguments)


@lru_cache(maxsize=8)
def _loaded(job: bytes) -> Callable[..., Any]:
    try:
        return pickle.loads(job)  # type: ignore[no-any-return]
    except InputError as error:
        raise InputError(
            f"On a cluster's worker: {str(error).rstrip('.')}. "
            "It is sent a bot's code, but no data files and no packages."
        ) from None
