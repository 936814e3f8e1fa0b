"""A network over planes of bits, in whole numbers, so that every CPU gives the same answer.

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
from pinochle_sim._search.bid_model.network import weigh_pairs

PART, MOST_PARTS = 128, 3
"""The first layer's units come in parts, whose sums just fill half of AVX2's registers."""
WIDEST, MIDDLE, OUTPUTS = PART * MOST_PARTS, 64, 64
SIGNAL_BITS, WEIGHT_BITS = 8, 10
"""A signal of 1 is 2 to the first power, and so is a weight of 1 in the first layer."""
MAX_SIGNAL = 2**13 - 1


class BitNetwork(Struct):
    """The later layers hold the weights of two signals to a number, as `weigh_pairs` takes them."""

    parts: int
    first: Annotated[Ints, (MOST_PARTS, INPUTS, PART), "int16"]
    second: Annotated[Ints, (WIDEST // 2, MIDDLE)]
    second_biases: Annotated[Ints, MIDDLE]
    third: Annotated[Ints, (MIDDLE // 2, OUTPUTS)]
    third_biases: Annotated[Ints, OUTPUTS]


class ActiveInputs(Struct):
    count: int
    numbers: Annotated[Ints, INPUTS]


class Working(Struct):
    active: ActiveInputs
    signals: Annotated[Ints, (MOST_PARTS, PART), "int16"]
    sums: Annotated[Ints, MIDDLE]
    outputs: Annotated[Ints, OUTPUTS]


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


@kernel
def evaluate(network: BitNetwork, inputs: Inputs, lane: Lane, working: Working) -> None:
    """Leave one lane's outputs in `working`."""
    active, signals = working.active, working.signals
    active.count = 0
    for plane in range(PLANES):
        add_active(active, plane, inputs.planes[plane, lane])
    for part in range(network.parts):
        add_rows(signals[part], network.first, active.numbers, part, active.count)
        for unit in range(PART):
            signals[part, unit] = clip(signals[part, unit], 0, MAX_SIGNAL)
    weigh_pairs(working.sums, network.second, signals, network.parts * PART // 2)
    for unit in range(MIDDLE):
        total = narrow(working.sums[unit] + network.second_biases[unit])
        signals[0, unit] = clip(total >> WEIGHT_BITS, 0, MAX_SIGNAL)
    weigh_pairs(working.outputs, network.third, signals, MIDDLE // 2)
    for unit in range(OUTPUTS):
        working.outputs[unit] = (
            narrow(working.outputs[unit] + network.third_biases[unit]) >> WEIGHT_BITS
        )
