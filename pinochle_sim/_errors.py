"""What pinsim tells its user when something is wrong, or merely worth knowing."""

import difflib
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_LOG = logging.getLogger("pinochle_sim")


class PinsimError(Exception):
    """A failure whose message names the cause and the remedy."""


class InputError(PinsimError, ValueError):
    """Bad input, such as a malformed hand, an unknown bot or an option out of range."""


def note(message: str) -> None:
    """Tell the user something that is not a result. It goes to stderr unless logging is set up."""
    _LOG.warning(message)


@contextmanager
def each_note_once() -> Iterator[None]:
    """For work that may have the same thing to say of every row."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        count = len(said)
        said.add(record.getMessage())
        return len(said) > count

    _LOG.addFilter(is_new)
    try:
        yield
    finally:
        _LOG.removeFilter(is_new)


def quoted(value: object) -> str:
    """A user's input as a message should show it: escaped, and cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that long"
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:56]}..."


def listed(words: Iterable[object], conjunction: str = "or") -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def nearest(typed: str, names: Iterable[str]) -> str:
    """A sentence to add to an error, if one of the names is close to what was typed."""
    found = difflib.get_close_matches(typed[:100], list(names), n=1, cutoff=0.5)
    return f" Did you mean {found[0]!r}?" if found else ""


@contextmanager
def blaming(path: object) -> Iterator[None]:
    """Name the file that any bad input came from."""
    try:
        yield
    except InputError as error:
        raise InputError(f"In '{path}': {error}") from None
