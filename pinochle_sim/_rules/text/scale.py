"""Writing points on the scale where a run is 150, or on the small one where it is 15.

Every figure is held at full size. Only its text depends on the scale, so the scale is set around
the code that writes text, and is not passed down to each sentence.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

DIVISOR = 10
"""Some tables divide every score by this."""

_DIVISOR = ContextVar("divisor", default=1)


@contextmanager
def written_small(is_small: object) -> Iterator[None]:
    token = _DIVISOR.set(DIVISOR if is_small else 1)
    try:
        yield
    finally:
        _DIVISOR.reset(token)


def on_scale(value: float) -> float:
    """So many points, as the table in force would count them."""
    return value / _DIVISOR.get()


def points(value: float, sign: str = "", *, digits: int = 0) -> str:
    """As text. The small scale has one more decimal place, where that is not just a zero."""
    if _DIVISOR.get() == 1:
        return f"{value:{sign}z.{digits}f}"
    text = f"{on_scale(value):{sign}z.{digits + 1}f}"
    return text if digits else text.removesuffix(".0")
