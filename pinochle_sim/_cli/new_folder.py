"""Where a command's run goes, if the user does not say."""

import itertools
import os
import time
from pathlib import Path


class _NewFolder(os.PathLike[str]):
    """It is named only when it is taken, so that runs started together get different names."""

    def __fspath__(self) -> str:
        stamp = time.strftime("%Y-%m-%d-%H%M%S")
        names = itertools.chain([stamp], (f"{stamp}-{n}" for n in itertools.count(2)))
        return next(str(path) for name in names if not os.path.lexists(path := Path("runs", name)))


def or_new_folder(out: str | None) -> str | os.PathLike[str]:
    return _NewFolder() if out is None else out
