"""What pinsim tells its user when something is wrong, or merely worth knowing."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher

_LOG = logging.getLogger("pinochle_sim")


class PinsimError(Exception):
    """A failure whose message names the cause and the remedy."""


class InputError(PinsimError, ValueError):
    """Bad input, such as a malformed hand, an unknown bot or an option out of range."""


def note(message: str) -> None:
    """Tell the user something that is not a result. It goes to stderr unless logging is set up."""
    _LOG.warning(message)


def note_stop(stop: BaseException, message: str = "Stopped.") -> None:
    """Say what is kept after Ctrl-C, unless work that was further in has said so already."""
    if not hasattr(stop, "is_noted"):
        vars(stop)["is_noted"] = True
        if message:
            note(message)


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
    found = likely_meant(typed, names)
    return f" Did you mean {found!r}?" if found else ""


def likely_meant(typed: str, names: Iterable[str]) -> str | None:
    """The name that was mistyped or shortened. To share a few letters with one is not enough."""
    word = typed[:100].lower()
    close = [name for name in names if _is_typo(word, name) or _has_same_words(word, name)]

    def closeness(name: str) -> tuple[bool, float]:
        return name.startswith(word), SequenceMatcher(None, word, name).ratio()

    return max(close, key=closeness, default=None)


def _is_typo(typed: str, name: str) -> bool:
    """One slip, or two in a long word. Two make `max_bid` of `min_bid`, which is another thing."""
    most = 2 if len(name) >= 8 and "_" not in name else int(max(len(typed), len(name)) >= 3)
    shared = max(
        sum(block.size for block in SequenceMatcher(None, *pair).get_matching_blocks())
        for pair in ((typed, name), (name, typed))  # It is greedy, so the order matters.
    )
    return max(len(typed), len(name)) - shared <= most or _stem(typed) == _stem(name)


def _stem(word: str) -> str:
    return re.sub("(s|ed|ing)$", "", word)


def _has_same_words(typed: str, name: str) -> bool:
    """Like `bold` for `boldness`, `pass` for `pass_cards` or `minimum_bid` for `min_bid`."""
    ours, theirs = typed.split("_"), name.split("_")

    def is_among_theirs(word: str) -> bool:
        is_cut_short = len(word) >= 3 and any(each.startswith(word) for each in theirs)
        is_spelt_out = len(ours) > 1 and word.startswith((*(w for w in theirs if len(w) >= 3),))
        return word in theirs or is_cut_short or is_spelt_out

    return len(typed) >= 3 and len(ours) <= len(theirs) and all(map(is_among_theirs, ours))


@contextmanager
def blaming(path: object) -> Iterator[None]:
    """Name the file that any bad input came from."""
    try:
        yield
    except InputError as error:
        raise InputError(f"In '{path}': {error}") from None
