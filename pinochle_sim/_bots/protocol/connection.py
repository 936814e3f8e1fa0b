"""The pipes to one running program. Whatever it does, none of them can block pinsim or fill it."""

import codecs
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue, SimpleQueue
from typing import IO

from pinochle_sim._base import children as _children
from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.stopping import check_stop
from pinochle_sim._base.values import exact_number

_PATIENCE, _USUAL_SECONDS = "PINSIM_BOT_SECONDS", 30
_LONGEST_ANSWER = 2**16
_MOST_SHOWN = 1_000_000
"""How many bytes of what a program writes to stderr are passed on."""
_PIECE, _PIECES_KEPT = 2**16, 16
_POLL_SECONDS, _LONGEST_POLL, _SECONDS_TO_EXIT = 0.05, 0.1, 1


class ProgramError(Exception):
    """What a program did, and a sentence on what to do about it."""


def seconds_allowed() -> float:
    typed = os.environ.get(_PATIENCE) or _USUAL_SECONDS
    if not 0 < (seconds := exact_number(typed) or 0) < 10**9:
        raise InputError(f"{_PATIENCE} must be a number of seconds above 0, not {quoted(typed)}.")
    return float(seconds)


class Connection:
    """Each pipe has a thread, since on Windows there is no other way to wait on several."""

    def __init__(self, command: Sequence[str], folder: Path) -> None:
        self._seconds, self._unfinished = seconds_allowed(), b""
        try:
            self._process = process = _children.start(command, folder)
        except OSError as error:
            raise ProgramError("could not be started", f"{error.strerror or error}.") from None
        self._requests, self._answers = SimpleQueue[bytes](), Queue[bytes](_PIECES_KEPT)
        _serve(process.stdin, self._write)
        _serve(process.stdout, self._read)
        self._remarks = _serve(process.stderr, _pass_on)
        _children.wait_at_end(process, self._remarks)

    @property
    def is_open(self) -> bool:
        return _children.is_running(self._process)

    @staticmethod
    def close_all(connections: Iterable["Connection"]) -> None:
        _children.end([each._process for each in connections], _children.SECONDS_AFTER_FAILURE)

    def send(self, lines: bytes) -> None:
        self._requests.put(lines)

    def lines(self) -> list[bytes]:
        """Wait for at least one whole line that is not blank."""
        waited, last = 0.0, time.monotonic()
        while waited < self._seconds:
            check_stop()
            try:
                piece: bytes | None = self._answers.get(timeout=_POLL_SECONDS)
            except Empty:
                # A child of its own may hold the pipe open after it has gone.
                piece = None if self._process.poll() is None else self._last_piece()
            if piece == b"":
                raise self._why_it_ended()
            *whole, self._unfinished = (self._unfinished + (piece or b"")).split(b"\n")
            if found := [line for line in whole if line.strip()]:
                return found
            # A longer gap means that pinsim was suspended, which is no fault of the program's.
            waited, last = waited + min(time.monotonic() - last, _LONGEST_POLL), time.monotonic()
            if len(self._unfinished) > _LONGEST_ANSWER:
                raise ProgramError(
                    f"wrote a line of over {_LONGEST_ANSWER:,} bytes",
                    "An answer is one short line.",
                )
        raise ProgramError(
            f"gave no answer in {self._seconds:g} seconds",
            "It must end each answer with a newline, and flush its output. "
            f"If it needs longer, set {_PATIENCE}.",
        )

    def _last_piece(self) -> bytes:
        with suppress(Empty):
            return self._answers.get(timeout=_SECONDS_TO_EXIT)
        return b""

    def _why_it_ended(self) -> ProgramError:
        remedy = "It must go on answering until its input ends."
        try:
            status = self._process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return ProgramError("closed its output", remedy)
        self._remarks.join(_SECONDS_TO_EXIT)  # Its last words say why.
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        return ProgramError(how, remedy)

    def _write(self, pipe: IO[bytes]) -> None:
        while self.is_open:
            with suppress(Empty):
                left = memoryview(self._requests.get(timeout=_POLL_SECONDS))
                while left:
                    left = left[pipe.write(left) :]

    def _read(self, pipe: IO[bytes]) -> None:
        piece = None
        while piece != b"":
            piece = pipe.read(_PIECE)
            while self.is_open:
                with suppress(Full):
                    self._answers.put(piece, timeout=_POLL_SECONDS)
                    break


def _serve(pipe: IO[bytes] | None, work: Callable[[IO[bytes]], None]) -> threading.Thread:
    def run() -> None:
        assert pipe is not None
        with suppress(OSError), pipe:  # If the program has gone, `lines` says so.
            work(pipe)

    thread = threading.Thread(target=run, name="pinsim-pipe", daemon=True)
    thread.start()
    return thread


def _pass_on(pipe: IO[bytes]) -> None:
    room, decoder = _MOST_SHOWN, codecs.getincrementaldecoder("utf-8")(errors="replace")
    while piece := pipe.read(_PIECE):
        if room > 0:
            room -= len(piece)
            ending = "\n(The rest of what this program writes is not shown.)\n" * (room <= 0)
            with suppress(OSError, ValueError):
                print(decoder.decode(piece), end=ending, file=sys.stderr, flush=True)
