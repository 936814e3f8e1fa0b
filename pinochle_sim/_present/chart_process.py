"""Turning charts' specifications into pictures, in a process of its own.

The engine is a JavaScript runtime. When it cannot have the memory that it wants, it aborts the
process, which must not be the user's. This file is also that process's program.
"""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

Spec = dict[str, Any]
"""In Vega-Lite."""

_PNG_SCALE = 2


def draw(specs: Sequence[Spec], *, as_png: bool = False) -> list[bytes]:
    """Each as SVG, or as PNG."""
    return _drawn_apart(specs, as_png) if specs else []


def _drawn_apart(specs: Sequence[Spec], as_png: bool) -> list[bytes]:
    from pinochle_sim._base.errors import PinsimError

    command, request = [sys.executable, "-P", __file__], pickle.dumps((sys.path, specs, as_png))
    try:
        done = subprocess.run(command, input=request, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise PinsimError(f"The charts could not be drawn. {_cause(error)}") from None
    return pickle.loads(done.stdout)  # type: ignore[no-any-return]


def _cause(error: Exception) -> str:
    if sys.platform != "win32":
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_AS)
        if limit != resource.RLIM_INFINITY:
            return (
                "The chart engine reserves far more address space than it uses, and this process "
                f"is limited to {limit / 1e9:,.1f} GB. Run the report without ulimit -v."
            )
    said = getattr(error, "stderr", b"").decode(errors="replace").strip().rpartition("\n")[2]
    return f"The chart engine stopped: {said[:200] or error}"


def _drawn_here(specs: Sequence[Spec], as_png: bool) -> list[bytes]:
    import vl_convert

    images = [vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]) for spec in specs]
    return [vl_convert.svg_to_png(svg, _PNG_SCALE) if as_png else svg.encode() for svg in images]


if __name__ == "__main__":
    sys.path, *request = pickle.load(sys.stdin.buffer)
    pickle.dump(_drawn_here(*request), sys.stdout.buffer)
