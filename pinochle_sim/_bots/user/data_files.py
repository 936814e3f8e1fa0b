"""The data files that a bot reads as it is set up, such as a network's weights."""

import hashlib
import os
import site
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_opened: ContextVar[list[tuple[Path, int]] | None] = ContextVar("opened", default=None)
_CODE_SUFFIXES = (".py", ".pyc")


class DataChangedError(Exception):
    """A fresh copy of a bot has read a file that is not as it was for the first."""


@contextmanager
def data_read(folder: Path) -> Iterator[dict[Path, str]]:
    """On leaving, the hash of each file that was only read, in `folder` or the working folder."""
    _listen()
    roots, hashes, opened = (folder, Path.cwd()), dict[Path, str](), list[tuple[Path, int]]()
    token = _opened.set(opened)
    try:
        yield hashes
    finally:
        _opened.reset(token)
    written = {file for file, flags in opened if flags & (os.O_WRONLY | os.O_RDWR)}
    for file in sorted({file for file, _ in opened} - written):
        if any(_is_data_in(root, file) for root in roots) and (found := file_hash(file)):
            hashes[file] = found


@cache
def _listen() -> None:
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and (opened := _opened.get()) is not None:
        file, _, flags = arguments
        if not isinstance(file, int):
            opened.append((Path(os.path.abspath(os.fsdecode(file))), flags))  # noqa: PTH100


def _is_data_in(root: Path, file: Path) -> bool:
    """Libraries read files of their own as they are imported, and those are not the bot's."""
    return (
        file.is_relative_to(root)
        and file.suffix not in _CODE_SUFFIXES
        and not any(part.startswith((".", "__pycache__")) for part in file.relative_to(root).parts)
        and not any(map(file.is_relative_to, _libraries()))
    )


@cache
def _libraries() -> list[str | Path]:
    return [sysconfig.get_path("stdlib"), *site.getsitepackages(), Path(__file__).parents[2]]


def changed_files(hashes: Mapping[Path, str]) -> list[Path]:
    return [file for file, known in hashes.items() if file_hash(file) != known]


def file_hash(file: Path) -> str | None:
    """None if it cannot be read, or has no size, as a device has none."""
    try:
        status = file.stat()
        return _hash(file, status.st_size, status.st_ctime_ns, status.st_mtime_ns)
    except (OSError, ValueError):
        return None


@lru_cache(maxsize=1024)
def _hash(file: Path, size: int, *_times: int) -> str | None:
    if not size:
        return None
    with file.open("rb") as data:
        return hashlib.file_digest(data, "sha256").hexdigest()
