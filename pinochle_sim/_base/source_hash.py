"""What tells one state of pinsim's code from another, where the version number may not."""

import hashlib
import re
from pathlib import Path

# Editors and file systems leave others, such as .#deal.py and ._deal.py.
_SOURCE_PATH = re.compile(r"([\w-]+/)*[\w-]+\.(py|json)")


def _hash_of(folder: Path) -> str:
    """Of the code and the shipped models of the package, the same on every platform."""
    digest = hashlib.sha256()
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    for path in sorted(filter(_SOURCE_PATH.fullmatch, paths)):
        source = (folder / path).read_bytes().replace(b"\r\n", b"\n")
        digest.update(b"%s\0%s\0" % (path.encode(), source))
    return digest.hexdigest()


SOURCE_HASH = _hash_of(Path(__file__).parents[1])[:12]
