"""A progress bar with the rate and the time left. It shows only for a command, on a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

_is_wanted = ContextVar("is_wanted", default=False)


@contextmanager
def showing_progress(*, wanted: bool = True) -> Iterator[None]:
    token = _is_wanted.set(wanted)
    try:
        yield
    finally:
        _is_wanted.reset(token)


def show_compiling(done: int, total: int) -> None:
    """On one line, which is wiped at the end."""
    if sys.stderr.isatty():
        line = f"{done} of {total} parts are compiled." * (done < total)
        print(f"{line:40}", end="\r", file=sys.stderr, flush=True)


class Meter(ExitStack):
    """The clock starts at the first `show`, so that compiling counts in no rate."""

    def __init__(self, total: int, unit: str, *, rate: bool = True) -> None:
        super().__init__()
        self._has_rate = rate
        self._start: float | None = None
        self._done_before = 0
        self._bar = _new_bar(total, unit) if _is_wanted.get() and sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        self.enter_context(showing_progress(wanted=False))  # A bot may start a run of its own.
        return self

    @property
    def seconds(self) -> float:
        return 0.0 if self._start is None else time.perf_counter() - self._start

    def show(self, done: int, total: int | None = None) -> None:
        if self._start is None:
            self._start, self._done_before = time.perf_counter(), done
            if self._bar is not None:
                self.enter_context(self._bar).start_task(self._bar.task_ids[0])
        if self._bar is not None:
            since = done - self._done_before
            rate = f"{short(since / self.seconds)}/s" if since and self._has_rate else ""
            self._bar.update(self._bar.task_ids[0], completed=done, total=total, description=rate)


def _new_bar(total: int, unit: str) -> "Progress":
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    from pinochle_sim._present.terminal import console_for

    bar = Progress(
        BarColumn(bar_width=None),
        TextColumn(f"{{task.completed:,}} of {{task.total:,}} {unit}"),
        TextColumn("{task.description}"),
        TimeRemainingColumn(compact=True),
        TextColumn("left"),
        console=console_for(sys.stderr),
        transient=True,
    )
    bar.add_task("", total=total, start=False)
    return bar


def short(count: float) -> str:
    """A count as it may be typed: 2.5M, 40k."""
    for size, unit in ((1e6, "M"), (1e3, "k")):
        if count >= 0.9995 * size:
            return f"{count / size:.3g}{unit}"
    return f"{count:.3g}"
