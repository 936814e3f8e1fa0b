"""Keeping stdout for results. While a command runs, what a user's bot prints goes to stderr."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import wraps
from typing import Any, TextIO

_set_aside: list[TextIO] = []


def results() -> TextIO:
    return _set_aside[-1] if _set_aside else sys.stdout


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        _set_aside.append(sys.stdout)
        try:
            with redirect_stdout(sys.stderr):
                command(*args, **kwargs)
        finally:
            _set_aside.pop()

    return run
