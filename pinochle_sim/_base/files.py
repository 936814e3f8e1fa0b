"""Users' files, as editors on any system save them."""

import errno
import json
import math
import os
import re
import shutil
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from pinochle_sim._base.errors import InputError, PinsimError, quoted
from pinochle_sim._base.values import PLAIN_QUOTES, STRAY_MARKS, plain_name

MAX_FILE_BYTES = 1_000_000
BOT_MODULE_PREFIX = "pinsim_bot_"
"""A bot's file is run as a module with this before its name."""
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_ENCODINGS = ["ascii", "utf_8", "cp1252", "latin_1", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ASSIGNMENT = re.compile(r"(?P<key>[\w -]+)=(?P<value>[^#]*)(?P<comment>#.*)?")


def read_path(typed: object, what: str) -> Path:
    text = os.fspath(typed) if isinstance(typed, os.PathLike) else typed
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise InputError(f"{quoted(typed)} is not the name of a {what}.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for an unknown user.


@contextmanager
def working_folder_kept(*, needed: bool = True) -> Iterator[None]:
    """For running a user's bot, which may move to a folder of its own."""
    folder = Path.cwd() if needed else None
    try:
        yield
    finally:
        if folder and Path.cwd() != folder:
            os.chdir(folder)


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"Cannot read '{path}': {error.strerror}.") from None
    if len(data) > most:
        raise InputError(f"'{path}' is over the limit of {most:,} bytes.")
    return data


def read_text(path: Path, most: int = MAX_FILE_BYTES) -> str:
    return decoded(read_bytes(path, most), path)


def decoded(data: bytes, path: Path) -> str:
    from charset_normalizer import from_bytes

    # It ranks readings by how like prose they are, which cards are not. So it is told to give
    # them all, and we take the one that has most ASCII, as our names and numbers are.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    readings_in_order = sorted(readings, key=lambda reading: _ENCODINGS.index(reading.encoding))
    texts = [text for text in map(str, readings_in_order) if "\0" not in text]
    if not texts:
        raise InputError(f"'{path}' is not a text file. Save it as UTF-8.")
    text = max(texts, key=lambda text: len(text.encode("ascii", "ignore")))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_new(path: Path) -> None:
    """Check, before the work that will fill it, that a file can be written."""
    write_new(path, "")
    path.unlink()


def write_new(path: Path, content: str | bytes) -> None:
    """Whole or not at all, and never over another file."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)  # Nobody else can take the name now.
    except OSError as error:
        if os.path.lexists(path):
            error.strerror = "it exists, and is never overwritten"
        raise _cannot_write(path, error) from None
    with ExitStack() as undo:
        undo.callback(path.unlink, missing_ok=True)
        write_over(path, data)
        undo.pop_all()


def write_all_new(contents: Mapping[Path, str | bytes]) -> None:
    """Every file or none, so that nothing is in the way of another try."""
    with ExitStack() as undo:
        for path, content in contents.items():
            write_new(path, content)
            undo.callback(path.unlink, missing_ok=True)
        undo.pop_all()


def write_over(path: Path, data: bytes) -> None:
    """As an editor would save it: through any link, and not if it is read-only."""
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        write_whole(path.resolve(), data, by_way_of=f".pinsim-{os.getpid()}.tmp")
    except OSError as error:
        raise _cannot_write(path, error) from None


def write_whole(path: Path, data: bytes, *, by_way_of: str) -> None:
    """By way of another file in its folder, so that a full disk leaves what was there before."""
    unfinished = path.with_name(by_way_of)
    try:
        unfinished.unlink(missing_ok=True)  # It may be a link, which must not be written through.
        with unfinished.open("xb") as file:
            with suppress(OSError):  # It is new, or its disk has no permissions.
                shutil.copymode(path, unfinished)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _cannot_write(path: Path, error: OSError) -> PinsimError:
    """A full disk is a failure, and anything else is a bad choice of name."""
    cause = f"Cannot write '{path}': {error.strerror}."
    if error.errno in NO_ROOM:
        return PinsimError(f"{cause} Make room, and try again.")
    return InputError(f"{cause} Choose another name.")


def read_toml(path: Path) -> dict[str, Any]:
    """A file of `name = value` lines, which need not be as strict as TOML about case or quotes."""
    lines = read_text(path).translate(STRAY_MARKS | PLAIN_QUOTES).split("\n")
    try:
        return tomllib.loads("\n".join(map(_strict, lines)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        number = int(found[1]) if found else len(lines)
        twice = "overwrite" in str(error)
        fault = "sets a name that is already set" if twice else "is not of the form name = value"
        raise InputError(
            f"Line {number} of '{path}' {fault}: {quoted(lines[number - 1])}"
        ) from None


def _strict(line: str) -> str:
    found = _ASSIGNMENT.fullmatch(line)
    if not found:
        return "" if line.startswith("```") else line  # It was pasted from a page of Markdown.
    key, value = plain_name(found["key"]), found["value"].strip()
    if value.startswith(('"', "'", "[", "{")):
        return f'"{key}" ={line.partition("=")[2]}'
    return f'"{key}" = {json.dumps(value, ensure_ascii=False)}'


def entries(document: Mapping[Any, Any], *headings: str) -> Iterator[tuple[str, Any]]:
    """Names and values. A line means the same under a `[heading]`, so it can be added anywhere."""
    seen = set()
    for key, value in document.items():
        nested = plain_name(key) in headings and isinstance(value, Mapping)
        for typed, each in value.items() if nested else [(key, value)]:
            if plain_name(typed) in seen:
                raise InputError(f"{plain_name(typed)} is set twice.")
            seen.add(plain_name(typed))
            yield str(typed), each


def as_text(path: str | Path) -> str:
    """A file's name need not be valid Unicode, and text in a table must be."""
    return str(path).encode(errors="surrogateescape").decode(errors="backslashreplace")


def in_bytes(size: int) -> str:
    unit = min(max((len(str(size)) - 1) // 3, 1), 4)
    return f"{size / 1000**unit:,.1f} {' kMGT'[unit]}B"
