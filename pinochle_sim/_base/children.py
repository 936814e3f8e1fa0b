"""Other programs that pinsim has started. They last for as long as any work that may use them."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

Process = subprocess.Popen[bytes]
_SECONDS_TO_FINISH, SECONDS_AFTER_FAILURE = 10, 0.5

_lock = threading.Lock()
_running: dict[Process, list[threading.Thread]] = {}
_users = 0


@contextmanager
def ending_children() -> Iterator[None]:
    """These may nest or overlap. As the last one is left, every child is ended."""
    global _users
    with _lock:
        _users += 1
    seconds = SECONDS_AFTER_FAILURE
    try:
        yield
        seconds = _SECONDS_TO_FINISH
    finally:
        with _lock:
            _users -= 1
            unused = [] if _users else [*_running]
        end(unused, seconds)


def start(command: Sequence[str], folder: Path) -> Process:
    """With no shell, and in a group of its own, so that its own children can be ended with it."""
    pipe = subprocess.PIPE
    with _lock:
        if not _users:  # A worker has outlived the work that it was doing.
            raise OSError("pinsim is stopping")
        process = subprocess.Popen(
            command, 0, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, start_new_session=True
        )
        _running[process] = []
    return process


def wait_at_end(process: Process, reader: threading.Thread) -> None:
    """For a thread that passes on what it writes, so that its last words are not lost."""
    with _lock:
        _running.get(process, []).append(reader)


def is_running(process: Process) -> bool:
    """Whether pinsim has yet to end it. Once not, whoever writes its input must close that."""
    return process in _running


def end(processes: Iterable[Process], seconds: float) -> None:
    """They have so long, after their input ends, to save their work and exit."""
    with _lock:
        ending = {process: _running.pop(process) for process in processes if process in _running}
    deadline = time.monotonic() + seconds
    try:
        for process in ending:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(deadline - time.monotonic(), 0))
    finally:
        for process in ending:
            _kill(process)
    for reader in (reader for readers in ending.values() for reader in readers):
        reader.join(SECONDS_AFTER_FAILURE)


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if os.name == "nt":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
