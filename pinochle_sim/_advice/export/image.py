"""Laying records out in the module's memory, with the addresses in them changed to suit."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from pinochle_sim._engine.lineup import Decider, Player
from pinochle_sim._jit.ahead import AnyKernel
from pinochle_sim._jit.compile import Kernel
from pinochle_sim._jit.structs import Array, address_of, as_array

START = 2**21
"""Below this are the module's constants, from 0 up, and its stack, from here down."""
_WORD, _LONGEST_GAP = 4, 8

Piece = tuple[int, bytes]
"""An address, and what is there."""


class MemoryImage:
    def __init__(self) -> None:
        self._moved: dict[int, int] = {}
        self._records: list[tuple[int, Any]] = []
        self.end = START

    def add(self, record: Any) -> dict[str, Any]:
        """Give its `address` in bytes, and the place of each field in words."""
        start = self._moved[address_of(record)] = self.end
        self._records.append((start, record))
        self.end += record.nbytes
        return _places(record.dtype, start)

    def add_players(self, players: Iterable[Player], kernels: dict[AnyKernel, int]) -> None:
        """Their settings. Any kernel that is new gets the next place in the table of `kernels`."""
        deciders = list(dict.fromkeys(_deciders_in(list(players))))
        for kernel in (each.decide for each in deciders if isinstance(each.decide, Kernel)):
            self._moved[kernel.address] = kernels.setdefault(kernel, len(kernels) + 1)
        # A record and its first field have one address, and the larger must then be copied.
        for settings in sorted((each.settings for each in deciders), key=lambda s: -s.nbytes):
            if address_of(settings) not in self._moved:
                self.add(settings)

    def pieces(self, whole: Collection[np.dtype[Any]] = ()) -> Iterator[Piece]:
        """All that is not zero. A field of a `whole` kind is one piece, wherever it lies."""
        for start, record in self._records:
            copy = np.frombuffer(bytearray(as_array(record)), record.dtype)
            for field in _long_fields(copy):
                field.flat[:] = [self._moved.get(each, each) for each in field.ravel().tolist()]
            content = copy.view(np.uint8)
            for first, stop in _spans_of(record.dtype, whole):
                if content[first:stop].any():
                    yield start + first, content[first:stop].tobytes()
                    content[first:stop] = 0
            used = np.flatnonzero(content.view(np.int32))
            breaks = np.flatnonzero(np.diff(used) > _LONGEST_GAP) + 1
            for one, other in pairwise([0, *breaks, len(used)] if len(used) else []):
                first, stop = _WORD * int(used[one]), _WORD * int(used[other - 1] + 1)
                yield start + first, content[first:stop].tobytes()


def _spans_of(
    dtype: Any, kinds: Collection[np.dtype[Any]], at: int = 0
) -> Iterator[tuple[int, int]]:
    if dtype in kinds:
        yield at, at + dtype.itemsize
    elif dtype.names:
        for kind, offset in dtype.fields.values():
            yield from _spans_of(kind, kinds, at + offset)


def _deciders_in(thing: object) -> Iterator[Decider]:
    if isinstance(thing, Decider):
        yield thing
        yield from _deciders_in(thing.uses)
    elif isinstance(thing, Player):
        yield from _deciders_in(thing.deciders)
    elif isinstance(thing, list | tuple):
        yield from (decider for each in thing for decider in _deciders_in(each))


def _long_fields(records: Array) -> Iterator[Array]:
    """Those of 64 bits, which are the only ones that can hold an address."""
    for name in records.dtype.names or ():
        yield from (
            [records[name]] if records[name].dtype == np.int64 else _long_fields(records[name])
        )


def _places(dtype: Any, start: int) -> dict[str, Any]:
    return {"address": start} | {
        name: _places(kind, start + offset) if kind.names else (start + offset) // _WORD
        for name, (kind, offset) in dtype.fields.items()
    }
