"""Fixed-layout records, declared as annotated classes and shared by Python and kernels.

A kernel receives a record as one pointer and finds each field at a known offset. That is far
cheaper than passing arrays, and it tells LLVM that two fields never overlap.
"""

import mmap
import typing
from functools import cache
from typing import Annotated, Any, Protocol, Self, TypeVar, cast

import numpy as np

# A cache line, and the widest vector. A load that straddles two lines costs double.
_ALIGNMENT = 64
_LARGE = 2**20

Array = np.ndarray[Any, Any]
R_co = TypeVar("R_co", covariant=True)


class Ints(Protocol):
    """An array field. Declare it as `Annotated[Ints, shape]`, then a dtype unless it is int32."""

    def __getitem__(self, index: int | tuple[int, ...], /) -> int: ...
    def __setitem__(self, index: int | tuple[int, ...], value: int, /) -> None: ...


class Floats(Protocol):
    """An array field of 64-bit floats. Declare it as `Annotated[Floats, shape]`."""

    def __getitem__(self, index: int | tuple[int, ...], /) -> float: ...
    def __setitem__(self, index: int | tuple[int, ...], value: float, /) -> None: ...


class Structs(Protocol[R_co]):
    """An array of records, or of numbers."""

    def __getitem__(self, index: int, /) -> R_co: ...
    def __setitem__(self, index: int, value: Any, /) -> None: ...
    def __len__(self) -> int: ...


class Bytes(Protocol):
    """An array of bytes, of any length."""

    def __setitem__(self, index: int, value: int, /) -> None: ...


class _Fields(np.void):  # type: ignore[misc]
    """Like `np.record`, which is many times as slow to give any attribute, even its dtype."""

    def __getattr__(self, name: str) -> Any:
        if name not in (self.dtype.fields or ()):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class Struct:
    """Subclasses only declare fields. Their instances are really numpy records."""

    @classmethod
    def new(cls, **fields: Any) -> Self:
        """A record that is all zeros, but for the given fields."""
        record = cls.array(1)[0]
        for name, value in fields.items():
            record[name] = value
        return cast(Self, record)

    @classmethod
    def array(cls, length: int) -> Array:
        dtype = dtype_of(cast(Any, cls))
        memory = _zeros(length * dtype.itemsize + _ALIGNMENT)
        start = -memory.ctypes.data % _ALIGNMENT
        return memory[start : start + length * dtype.itemsize].view(dtype)


def _zeros(size: int) -> Array:
    """A large record has room for the worst case. Only the pages that it uses need clearing."""
    if size < _LARGE:
        return np.zeros(size, np.uint8)
    return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), np.uint8)


def as_array(record: Any) -> Array:
    """An array of one, in the record's own memory."""
    return np.asarray(record).reshape(1)


def address_of(record: Struct) -> int:
    """Where a record is. The address is good only while the record is kept alive."""
    return int(np.frombuffer(cast(Any, record), np.uint8).ctypes.data)


@cache
def dtype_of(hint: Any) -> np.dtype[Any]:
    """The numpy type that an annotation stands for."""
    if typing.get_origin(hint) is Annotated:
        base, *details = typing.get_args(hint)
        if base is Ints:
            shape, *element = details
            return np.dtype((element[0] if element else np.int32, shape))
        if base is Floats:
            return np.dtype((np.float64, details[0]))
        return np.dtype(details[0])  # type: ignore[no-any-return]
    if issubclass(hint, Struct):
        return _lay_out(typing.get_type_hints(hint, include_extras=True))
    return np.dtype(np.int32 if hint is int else hint)


def _lay_out(fields: dict[str, Any]) -> np.dtype[Any]:
    if clashes := [name for name in fields if hasattr(np.void, name)]:
        raise TypeError(f"numpy's own attributes would hide the fields {clashes}")
    formats = [dtype_of(hint) for hint in fields.values()]
    offsets, end = [], 0
    for field in formats:
        offsets.append(_round_up(end, field.alignment if field.isbuiltin else _ALIGNMENT))
        end = offsets[-1] + field.itemsize
    size = _round_up(max(end, 1), _ALIGNMENT)
    layout = {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size}
    return np.dtype((_Fields, np.dtype(cast(Any, layout), align=True)))


def _round_up(size: int, step: int) -> int:
    return -(-size // step) * step
