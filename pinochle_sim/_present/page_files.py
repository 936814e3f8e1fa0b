"""Pages and pictures. Each is signed, so that a later one can replace it and nothing else."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import check_new

_SIGNATURE = b"Made by pinsim report, which may replace this file."
_COMMENT = b"<!-- %s -->\n" % _SIGNATURE
_SIGNED_WITHIN = 128
_PNG_HEADER = 33


def signed_html(document: str) -> bytes:
    # A file's name need not be valid Unicode.
    return b"<!doctype html>\n" + _COMMENT + document.encode(errors="backslashreplace")


def signed_svg(image: bytes) -> bytes:
    return _COMMENT + image


def signed_png(image: bytes) -> bytes:
    text = b"Comment\0" + _SIGNATURE
    chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return image[:_PNG_HEADER] + chunk + image[_PNG_HEADER:]


def check_free(path: Path) -> None:
    """Check, before any file is written, that this one is new or an earlier report's."""
    if not os.path.lexists(path):
        check_new(path)
    elif path.is_dir():
        raise InputError(f"'{path}' is a folder. Name a file, such as '{path / 'report.html'}'.")
    elif not _is_signed(path):
        raise InputError(
            f"'{path}' is not a page or a picture that pinsim made, so it is not overwritten. "
            "Move it, or choose another name."
        )


def _is_signed(path: Path) -> bool:
    if path.is_file() and not path.is_symlink():
        with suppress(OSError), path.open("rb") as file:
            return _SIGNATURE in file.read(_SIGNED_WITHIN)
    return False
