"""Other programs that pinsim has started. They last for as long as any work that may use them."""

import os
import signal
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

Process = subprocess.Popen[bytes]

_lock = threading.Lock()
_running: set[Process] = set()
_users = 0


@contextmanager
def ending_children() -> Iterator[None]:
    """These may nest or overlap. As the last one is left, every child is ended."""
    global _users
    with _lock:
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            unused = [] if _users else [*_running]
        for process in unused:
            end(process)


def start(command: Sequence[str], folder: Path) -> Process:
    """With no shell, and in a group of its own, so that its own children can be ended with it."""
    pipe = subprocess.PIPE
    with _lock:
        if not _users:  # A worker has outlived the work that it was doing.
            raise OSError("pinsim is stopping")
        process = subprocess.Popen(
            command, 0, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, start_new_session=True
        )
        _running.add(process)
    return process


def is_running(process: Process) -> bool:
    """Whether pinsim has yet to end it. It may have stopped by itself."""
    return process in _running


def end(process: Process) -> None:
    with _lock:
        if process not in _running:
            return
        _running.remove(process)
    with suppress(ProcessLookupError, PermissionError):
        if os.name == "nt":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
