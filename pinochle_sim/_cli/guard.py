"""What is in force while any command runs."""

import signal
from collections.abc import Callable
from functools import wraps
from typing import Any

from pinochle_sim._base.children import ending_children
from pinochle_sim._base.errors import note_stop
from pinochle_sim._cli.streams import stdout_for_results
from pinochle_sim._jit.cache import watcher
from pinochle_sim._present.progress import show_compiling, showing_progress


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which stops a run just as Ctrl-C does."""


def _terminate(*_: object) -> None:
    raise _Terminated


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        usual = signal.signal(signal.SIGTERM, _terminate)
        watcher.set(show_compiling)
        try:
            with stdout_for_results(), showing_progress(), ending_children():
                command(*args, **kwargs)
        except KeyboardInterrupt as stop:
            note_stop(stop)
            if isinstance(stop, _Terminated):  # Its sender expects to see it in the exit status.
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                signal.raise_signal(signal.SIGTERM)
            raise
        finally:
            signal.signal(signal.SIGTERM, usual)

    return run
