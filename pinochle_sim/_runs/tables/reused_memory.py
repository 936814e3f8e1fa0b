"""Memory that a worker thread uses again for each chunk.

The system takes longer to hand over fresh pages than pinsim takes to fill them.
"""

import math
import threading

import numpy as np

from pinochle_sim._jit.structs import Array


class ReusedMemory(threading.local):
    def __init__(self) -> None:
        self._kept: dict[str, Array] = {}

    def empty(self, name: str, shape: tuple[int, ...], dtype: type) -> Array:
        """An unfilled array. It is good until this thread next asks for one of the same name."""
        size = math.prod(shape) * np.dtype(dtype).itemsize
        if name not in self._kept or len(self._kept[name]) < size:
            self._kept[name] = np.empty(size, np.uint8)
        return self._kept[name][:size].view(dtype).reshape(shape)
