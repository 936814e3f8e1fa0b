"""The standard streams: safe in any encoding or when closed, and with stdout kept for results."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TextIO

_set_aside: list[TextIO] = []


def prepare() -> None:
    # Either is None if it was closed.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    codecs.register_error("pinsim", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="pinsim")


def _stand_in(error: UnicodeError) -> tuple[str | bytes, int]:
    """What to print for a character that the stream's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    character, rest = error.object[error.start], error.start + 1
    if character == "…":  # Rich ends a cropped cell with it, whatever the encoding.
        return ".", rest
    if "\udc80" <= character <= "\udcff":  # A path's own byte, which the locale could not read.
        return character.encode("ascii", "surrogateescape"), rest
    return character.encode("ascii", "backslashreplace").decode(), rest


def flush(stream: TextIO) -> OSError | None:
    """Give any failure, and drop what is left, or Python would try again and complain at exit."""
    try:
        stream.flush()
    except OSError as error:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123 - It is a device.
            os.dup2(nowhere.fileno(), stream.fileno())
        return error
    return None


def results() -> TextIO:
    return _set_aside[-1] if _set_aside else sys.stdout


@contextmanager
def stdout_for_results() -> Iterator[None]:
    """Meanwhile, what a user's bot prints goes to stderr."""
    _set_aside.append(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _set_aside.pop()
