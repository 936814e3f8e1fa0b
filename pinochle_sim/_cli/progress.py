"""A progress bar with the rate and the time left, on a terminal only."""

import sys
import time
from typing import Self

from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from pinochle_sim._cli.display import console


class Meter:
    """The clock starts at the first `show`, so that compiling counts in no rate."""

    def __init__(self, total: int, unit: str, *, rate: bool = True) -> None:
        self._has_rate = rate
        self._start: float | None = None
        self._done_before = 0
        self._bar = Progress(
            BarColumn(bar_width=None),
            TextColumn(f"{{task.completed:,}} of {{task.total:,}} {unit}"),
            TextColumn("{task.description}"),
            TimeRemainingColumn(compact=True),
            TextColumn("left"),
            console=console(stderr=True),
            transient=True,
        )
        self._task = self._bar.add_task("", total=total, start=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar.live.is_started:
            self._bar.stop()

    @property
    def seconds(self) -> float:
        return 0.0 if self._start is None else time.perf_counter() - self._start

    def show(self, done: int, total: int | None = None) -> None:
        if self._start is None:
            self._start, self._done_before = time.perf_counter(), done
            self._bar.start_task(self._task)
            if sys.stderr.isatty():
                self._bar.start()
        since = done - self._done_before
        rate = f"{short(since / self.seconds)}/s" if since and self._has_rate else ""
        self._bar.update(self._task, completed=done, total=total, description=rate)


def short(count: float) -> str:
    """A count as it may be typed: 2.5M, 40k."""
    for size, unit in ((1e6, "M"), (1e3, "k")):
        if count >= 0.9995 * size:
            return f"{count / size:.3g}{unit}"
    return f"{count:.3g}"
