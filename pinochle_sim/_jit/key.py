"""Describing all that a function's machine code is made from, for the key of the compile cache.

That is its bytecode and its types, and the same for each constant and helper that it names. So an
edit to anything else in the file, such as a message, compiles nothing again.
"""

import dis
import hashlib
import inspect
import typing
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from pinochle_sim._jit.structs import Struct, dtype_of

_LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]
# Read at import, so that a file that is edited later does not lend its key to the old code.
_COMPILER = b"".join(
    Path(__file__).with_name(f"{name}.py").read_bytes() for name in ("backend", "intrinsics")
)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


COMPILER = digest(_COMPILER)


def globals_used(function: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
    """By name. `dis` would do, but it takes longer than loading the kernels does."""
    code, names = function.__code__.co_code, function.__code__.co_names
    assert len(names) < 128, "a name's number must fit in one instruction"
    for operation, argument in zip(code[::2], code[1::2], strict=True):
        if operation == _LOAD_GLOBAL and names[argument >> 1] in function.__globals__:
            yield names[argument >> 1], function.__globals__[names[argument >> 1]]


def of_signature(function: Callable[..., Any]) -> str:
    hints = map(_described, function.__annotations__.values())
    return digest(function.__module__, function.__qualname__, *hints)


def of_function(function: Callable[..., Any]) -> str:
    code = function.__code__
    constants = [each for each in code.co_consts if each is not function.__doc__]
    named = [_described(value) for _, value in globals_used(function)]
    # The lines count, since each loop is labelled with its line within the function.
    body = code.co_code, code.co_names, code.co_linetable
    return digest(of_signature(function), body, constants, named, vars(function))


def _described(value: Any) -> object:
    if isinstance(value, int | float | str | bytes | None):
        return value
    if isinstance(value, tuple):
        return type(value).__name__, *map(_described, value)
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.str, value.shape, value.tobytes()
    if isinstance(value, type):
        return _of_class(value)
    if isinstance(value, ModuleType) and value.__name__ in ("math", "numpy"):
        return value.__name__
    if origin := typing.get_origin(value):
        return repr(origin), *map(_described, typing.get_args(value))
    if hasattr(value, "key_for_callers"):
        return value.key_for_callers
    raise TypeError(f"the compile cache cannot tell when {value!r} changes")


@cache
def _of_class(kind: Any) -> str:
    if Struct in kind.__mro__:
        return digest(dtype_of(kind).descr)
    fields = inspect.get_annotations(kind).items() if issubclass(kind, tuple) else ()
    return digest(
        kind.__module__, kind.__qualname__, [(name, _described(hint)) for name, hint in fields]
    )
