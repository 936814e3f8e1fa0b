"""Running a kernel's machine code. It needs only LLVM, since Numba takes long to import."""

import ctypes
import os
import typing
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import llvmlite.binding as llvm
import numpy as np

from pinochle_sim._jit import key
from pinochle_sim._jit.cache import Slot
from pinochle_sim._jit.structs import Bytes, Structs, dtype_of

_POINTER, _SIZE = ctypes.c_void_p, ctypes.c_ssize_t
_RETURNED = 0, -2
"""Numba's statuses for a function that gave a value, and for one that gave None."""


def slot_for(function: Callable[..., Any], code_key: str) -> Slot:
    name = f"{function.__module__.removeprefix('pinochle_sim.')}.{function.__name__}"
    return Slot(name, code_key, _toolchain())


@cache
def _toolchain() -> str:
    versions = version("numba"), llvmlite.__version__, np.__version__
    cpu = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    variables = sorted(each for each in os.environ.items() if each[0].startswith("NUMBA_"))
    files = [path.read_bytes() for path in Path().glob(".numba_config.yaml")]
    return repr((versions, cpu, variables, files, key.COMPILER))


@cache
def _engine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)


def load(object_file: bytes, symbol: str) -> int:
    """Where its function starts. Any kernels that it calls must have been loaded."""
    _engine().add_object_file(llvm.ObjectFileRef.from_data(object_file))
    _engine().finalize_object()
    return int(_engine().get_function_address(symbol))


class _Parameter(NamedTuple):
    """How Numba's calling convention spreads one argument over several of C's."""

    kinds: Sequence[Any]
    spread: Callable[[Any], Sequence[Any]]


def caller(function: Callable[..., Any], address: int) -> Callable[..., Any]:
    """It checks the arguments against the function's annotations, and releases the GIL."""
    hints = typing.get_type_hints(function, include_extras=True)
    result_kind = _result_kind(hints.pop("return"))
    kinds, spread = _joined(list(hints.values()))
    # The first two are where to put the result, and any exception.
    call = ctypes.CFUNCTYPE(ctypes.c_int32, _POINTER, _POINTER, *kinds)(address)

    def run(*arguments: Any) -> Any:
        result, exception = result_kind(), _POINTER()
        status = call(ctypes.byref(result), ctypes.byref(exception), *spread(arguments))
        if status not in _RETURNED:
            from pinochle_sim._jit.intrinsics import raise_again

            raise_again(status, exception.value or 0)
        return tuple(result) if isinstance(result, ctypes.Array) else result.value

    return run


def _result_kind(hint: Any) -> Any:
    if hint is type(None):
        return _POINTER
    if typing.get_origin(hint) is tuple:
        (element,) = set(elements := typing.get_args(hint))
        return _result_kind(element) * len(elements)
    return np.ctypeslib.as_ctypes_type(dtype_of(hint))


def _parameter(hint: Any) -> _Parameter:
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if hint is Bytes or origin is Structs:
        return _array(dtype_of(inner[0]) if inner else np.dtype(np.uint8))
    if origin is tuple:
        return _joined(inner)
    if isinstance(hint, type) and issubclass(hint, tuple):
        return _joined(list(typing.get_type_hints(hint, include_extras=True).values()))
    dtype = dtype_of(hint)
    if dtype.names is not None:
        return _record(dtype)
    number = float if dtype.kind == "f" else int
    return _Parameter([np.ctypeslib.as_ctypes_type(dtype)], lambda value: [number(value)])


def _joined(hints: Sequence[Any]) -> _Parameter:
    parts = [_parameter(hint) for hint in hints]

    def spread(values: Sequence[Any]) -> list[Any]:
        found: list[Any] = []
        for part, value in zip(parts, values, strict=True):
            found += part.spread(value)
        return found

    return _Parameter([kind for part in parts for kind in part.kinds], spread)


def _record(dtype: np.dtype[Any]) -> _Parameter:
    def spread(record: Any) -> Sequence[Any]:
        if record.dtype != dtype or record.ndim:
            raise TypeError(f"a kernel that takes {dtype.names} was given {record.dtype.names}")
        return (_start(np.frombuffer(record, np.uint8)),)

    return _Parameter([_POINTER], spread)


def _array(dtype: np.dtype[Any]) -> _Parameter:
    """Its two owners, which a kernel does without; its size, item size, start, shape and stride."""
    step = _SIZE(dtype.itemsize)

    def spread(array: Any) -> Sequence[Any]:
        if array.dtype != dtype or array.ndim != 1 or not array.flags.c_contiguous:
            raise TypeError(f"a kernel takes one unbroken row of {dtype.names or dtype}")
        size = _SIZE(len(array))
        return None, None, size, step, _start(array), size, step

    return _Parameter([_POINTER, _POINTER, _SIZE, _SIZE, _POINTER, _SIZE, _SIZE], spread)


def _start(array: Any) -> int | None:
    """It is the first field of an array in numpy's C API. `array.ctypes` is ten times as slow."""
    return _POINTER.from_address(id(array) + object.__basicsize__).value
