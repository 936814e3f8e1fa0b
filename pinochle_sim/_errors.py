"""What pinsim tells its user when something is wrong, or merely worth knowing."""

import difflib
import logging
from collections.abc import Iterable


class PinsimError(Exception):
    """A failure whose message names the cause and the remedy."""


class InputError(PinsimError, ValueError):
    """Bad input, such as a malformed hand, an unknown bot or an option out of range."""


def note(message: str) -> None:
    """Tell the user something that is not a result. It goes to stderr unless logging is set up."""
    logging.getLogger("pinochle_sim").warning(message)


def quoted(value: object) -> str:
    """A user's input as a message should show it: escaped, and cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that long"
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:56]}..."


def listed(words: Iterable[object], conjunction: str = "or") -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def choose(kind: str, typed: object, names: Iterable[str]) -> str:
    """The name that was typed, in any letter case, or an error that suggests the nearest."""
    names = list(names)
    name = str(typed).strip().lower()
    if name in names:
        return name
    nearest = difflib.get_close_matches(name, names, n=1, cutoff=0.5)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    raise InputError(f"There is no {kind} {quoted(typed)}.{hint} Choose {listed(names)}.")
