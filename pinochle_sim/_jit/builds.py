"""Two builds of one source. The general build plays either deck, and the other only the single.

With `FOUR_COPIES` off, LLVM deletes all the work on a face's third and fourth copies, which would
otherwise take a quarter of the single deck's speed. Plain Python always runs the general build.
"""

import operator
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from types import FunctionType
from typing import Any

import numpy as np

from pinochle_sim._jit.structs import Struct, Structs, dtype_of

FOUR_COPIES = True
FLAG = "FOUR_COPIES"
INTERLEAVED = "interleaved"
_FIELD = "copies"
"""The field of the rules that says which build they need."""

Path = tuple[int | str, ...]
"""The way to that field from a kernel's arguments."""


def is_enough_with_two(copies: int) -> bool:
    return bool(copies == 2)


def with_globals(
    function: Callable[..., Any], names: Mapping[str, object], label: str
) -> Callable[..., Any]:
    """A copy that means other things by some of its names."""
    copy = FunctionType(function.__code__, {"__name__": function.__module__, **names})
    copy.__annotations__, copy.__dict__ = function.__annotations__, function.__dict__
    # Under one name, the two builds would get one symbol, and one would run the other's code.
    copy.__qualname__ = f"{function.__qualname__}_{label}"
    return copy


def path_to_copies(function: Callable[..., Any]) -> Path:
    """The shortest, since the rules deep in a spare table may not be filled in. It may be empty."""
    paths = []
    for place, hint in enumerate(function.__annotations__.values()):
        kind = typing.get_args(hint)[0] if typing.get_origin(hint) is Structs else hint
        if isinstance(kind, type) and Struct in kind.__mro__:
            paths += [(place, *path) for path in _paths_in(dtype_of(kind))]
    return min(paths, key=len, default=())


def _paths_in(record: np.dtype[Any]) -> Iterator[Path]:
    for name in record.names or ():
        if name == _FIELD:
            yield (name,)
        yield from ((name, *path) for path in _paths_in(record[name]))


def copies_in(arguments: Sequence[Any], path: Path) -> int:
    field: Any = reduce(operator.getitem, path, arguments)
    return int(field.flat[0])
