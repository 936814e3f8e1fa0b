"""The networks of `learned`, whose inputs are planes of bits.

Few of the inputs are on, so the first layer only adds up their rows of weights. That is done a
lane at a time, with the vectors running along the units.
"""

from typing import Annotated

from pinochle_sim._bots.learned.inputs import INPUTS, PLANES, Inputs
from pinochle_sim._engine.lanes import Lane
from pinochle_sim._jit.bits import as_index, clip, count, lowest_bit, narrow
from pinochle_sim._jit.compile import inline, intrinsic, kernel
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import FACES, Faces
from pinochle_sim._search.network import MOST_INPUTS, Network, Pairs, Signals, pair_of, run_layers

PART = 128
"""The first layer's units come in parts, whose sums just fill half of AVX2's registers."""
MIDDLE, OUTPUTS = 64, 64
SIGNAL_BITS = 8
"""A signal of 1 is 2 to this power, and so is a weight of 1 in the first layer."""
MAX_SIGNAL = 2**13 - 1


class BitNetwork(Struct):
    first: Annotated[Ints, (MOST_INPUTS // PART, INPUTS, PART), "int16"]
    later: Network


class ActiveInputs(Struct):
    count: int
    numbers: Annotated[Ints, INPUTS]


class Working(Struct):
    active: ActiveInputs
    units: Annotated[Ints, PART // 2]
    """One part of the first layer, with two units to a number."""
    waiting: int
    pairs: Pairs
    outputs: Signals


@intrinsic
def add_rows(sums: object, matrices: object, rows: object, which: int, count: int) -> None:
    """Set `sums` to the sum of so many `rows` of one of the matrices, in 16 bits."""
    raise TypeError("add_rows works only inside a kernel")


@inline
def add_active(active: ActiveInputs, plane: int, bits: Faces) -> None:
    listed = active.count
    while bits:
        active.numbers[as_index(listed)] = plane * FACES + count(lowest_bit(bits) - 1)
        bits, listed = narrow(bits & bits - 1), narrow(listed + 1)
    active.count = listed


@inline
def _clipped(unit: Annotated[int, "int16"]) -> int:
    return clip(unit, 0, MAX_SIGNAL)


@kernel
def take_lane(network: BitNetwork, inputs: Inputs, lane: Lane, working: Working) -> None:
    """Run a lane's first layer, and put it after those that wait for `finish_lanes`."""
    active, units, column = working.active, working.units, as_index(working.waiting)
    active.count = 0
    for plane in range(PLANES):
        add_active(active, plane, inputs.planes[plane, lane])
    for part in range(network.later.widths[0] // PART):
        add_rows(units, network.first, active.numbers, part, active.count)
        for pair in range(PART // 2):
            units[pair] = pair_of(_clipped(units[pair]), _clipped(units[pair] >> 16))
        for pair in range(PART // 2):
            working.pairs.rows[as_index(part * PART // 2 + pair), column] = units[pair]
    working.waiting += 1


@inline
def finish_lanes(network: BitNetwork, working: Working) -> None:
    """Leave the outputs of the lanes that wait, in the order that they were taken."""
    run_layers(network.later, working.pairs, working.waiting, working.outputs)
    working.waiting = 0
