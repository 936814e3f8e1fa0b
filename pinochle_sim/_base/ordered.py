"""Mapping a job over many items, with results in order and memory flat."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Task = TypeVar("Task")
R = TypeVar("R")


def in_order(
    tasks: Iterable[Task], result_of: Callable[[Task], R], most_pending: Callable[[], int]
) -> Iterator[R]:
    """`tasks` starts each as it is asked for, and is asked only while there is room for one."""
    pending = deque[Task]()
    for task in tasks:
        pending.append(task)
        while len(pending) >= most_pending():
            yield result_of(pending.popleft())
    while pending:
        yield result_of(pending.popleft())
