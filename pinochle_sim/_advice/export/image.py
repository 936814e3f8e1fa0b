"""Laying records out in the module's memory, with the addresses in them changed to suit."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from pinochle_sim._engine.lineup import Decider, Player
from pinochle_sim._jit.compile import Kernel
from pinochle_sim._jit.structs import Array, address_of, as_array

START = 2**21
"""Below this are the module's constants, from 0 up, and its stack, from here down."""
_WORD = 4


class MemoryImage:
    def __init__(self, players: Iterable[Player]) -> None:
        """It starts with the players' settings. Their kernels get places in a table, from 1."""
        deciders = list(dict.fromkeys(_deciders_in(list(players))))
        found = (each.decide for each in deciders if isinstance(each.decide, Kernel))
        self.kernels: list[Kernel[..., Any]] = list(dict.fromkeys(found))
        self._moved = {each.address: at for at, each in enumerate(self.kernels, start=1)}
        self._records: list[Any] = []
        self.end = START
        # A record and its first field have one address, and the larger must then be copied.
        for settings in sorted((each.settings for each in deciders), key=lambda s: -s.nbytes):
            if address_of(settings) not in self._moved:
                self.add(settings)

    def add(self, record: Any) -> dict[str, Any]:
        """Give its `address` in bytes, and the place of each field in words."""
        start = self._moved[address_of(record)] = self.end
        self._records.append(record)
        self.end += record.nbytes
        return _places(record.dtype, start)

    def to_bytes(self) -> bytes:
        copies = [np.frombuffer(bytearray(as_array(each)), each.dtype) for each in self._records]
        for field in (field for copy in copies for field in _long_fields(copy)):
            for old, new in self._moved.items():
                field[field == old] = new
        return b"".join(copy.data for copy in copies)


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
