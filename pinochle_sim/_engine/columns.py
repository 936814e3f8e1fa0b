"""A view as a matrix, in which a column is all that one lane's seat knows."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np

from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.view import View
from pinochle_sim._jit.structs import Array, dtype_of
from pinochle_sim._rules.options import Rules


def _offsets(record: Any, prefix: str = "", start: int = 0) -> Iterator[tuple[str, int]]:
    for name, (dtype, offset) in record.fields.items():
        yield prefix + name, start + offset
        if dtype.names:
            yield from _offsets(dtype, f"{prefix}{name}.", start + offset)


_OFFSETS = dict(_offsets(dtype_of(cast(Any, View))))
_FIRST = _OFFSETS["asked"]
ROW = {name: (at - _FIRST) // (4 * LANES) for name, at in _OFFSETS.items() if at >= _FIRST}
"""The first row of each field, by names such as `trump` and `hand.once`."""


def matrix_of(view: View) -> Array:
    """The view's own memory, as far as the longest auction in it."""
    rows = np.frombuffer(cast(Any, view), np.int32, offset=_FIRST).reshape(-1, LANES)
    return rows[: ROW["calls"] + rows[ROW["call_count"]].max()]


def view_from(column: Array, rules: Rules, phase: int, turn: int) -> View:
    """A view with the same column in every lane, which asks about the first."""
    block = View.array(1)
    block.view(np.uint8)[_FIRST:].view(np.int32).reshape(-1, LANES)[: len(column)] = column[:, None]
    block["asked"][:, 1:] = 0
    view = cast(View, block[0])
    view.rules, view.phase, view.turn = rules, phase, turn
    return view
