"""`pinsim cache`."""

import time
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from pinochle_sim._cli.options import Json
from pinochle_sim._errors import PinsimError
from pinochle_sim._files import in_bytes

if TYPE_CHECKING:
    from pinochle_sim._jit.cache import Build


def cache(
    clear: Annotated[
        bool, Option("--clear", help="Remove the compiled code. The next run compiles again.")
    ] = False,
    json: Json = False,
) -> None:
    """Show where compiled code is kept and how much there is, or clear it."""
    from pinochle_sim._cli.display import show, show_json, table
    from pinochle_sim._jit import cache as store

    root, freed = store.root(), 0
    if clear:
        freed = _bytes(store.builds())
        store.clear()
    builds = store.builds()
    if clear and builds:
        raise PinsimError(
            f"Cannot remove '{builds[0].path}'. Check that you may write there, and that no run "
            "is compiling."
        )

    if json:
        show_json(
            {
                "folder": str(root) if root else None,
                "bytes": _bytes(builds),
                "freed_bytes": freed,
                "builds": list(map(_as_json, builds)),
            }
        )
    elif root is None:
        show("There is no home folder, so nothing is kept. Set PINSIM_CACHE_DIR to a folder.")
    elif freed:
        show(f"Removed {in_bytes(freed)} of compiled code from {root}")
    elif builds:
        columns = ("Folder", "Part", "Kernels", "Size", "Last used")
        show(
            f"{in_bytes(_bytes(builds))} of compiled code is kept in {root}",
            table(columns, map(_row, builds), left=(0, 1, 4)),
            "To remove it: pinsim cache --clear",
        )
    else:
        show(f"There is no compiled code in {root}")


def _as_json(build: "Build") -> dict[str, Any]:
    return {
        "name": build.path.name,
        "part": _part(build),
        "kernels": build.kernels,
        "bytes": build.bytes,
        "last_used": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(build.last_used)),
    }


def _row(build: "Build") -> list[str]:
    used = time.strftime("%Y-%m-%d %H:%M", time.localtime(build.last_used))
    return [build.path.name, _part(build) or "-", str(build.kernels), in_bytes(build.bytes), used]


def _part(build: "Build") -> str | None:
    return build.layer and build.layer.lstrip("_")


def _bytes(builds: "list[Build]") -> int:
    return sum(build.bytes for build in builds)
