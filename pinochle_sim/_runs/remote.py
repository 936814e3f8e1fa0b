"""What a cluster's worker runs."""

import hashlib
import pickle
import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any

from pinochle_sim._errors import InputError, PinsimError

_PACKAGE = Path(__file__).parents[1]
_python_bots = threading.Lock()


def _digest() -> str:
    """Of all the code and the shipped models, the same on every platform."""
    files = (file for file in _PACKAGE.rglob("*") if file.suffix in (".py", ".json"))
    texts = {file.relative_to(_PACKAGE).as_posix(): file.read_text("utf-8") for file in files}
    return hashlib.sha256(repr(sorted(texts.items())).encode()).hexdigest()[:12]


CODE = _digest()


def call(code: str, job: bytes, one_at_a_time: bool, *arguments: object) -> Any:
    """Workers may join at any time, so every call checks the code."""
    if code != CODE:
        raise PinsimError(
            "A worker that has joined the cluster has different pinsim code. Install the same on "
            "it, or stop it, and then go on with --resume."
        )
    with _python_bots:  # Loading a bot's file borrows `sys.path`.
        function = _loaded(job)
    with _python_bots if one_at_a_time else nullcontext():
        return function(*arguments)


@lru_cache(maxsize=8)
def _loaded(job: bytes) -> Callable[..., Any]:
    try:
        return pickle.loads(job)  # type: ignore[no-any-return]
    except InputError as error:
        raise InputError(
            f"On a cluster's worker: {error}. "
            "It is sent a bot's code, but no data files and no packages."
        ) from None
