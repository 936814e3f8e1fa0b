"""The networks of `learned`, whose inputs are planes of bits.

Few of the inputs are on, and few units of the first layer. So the first two layers take a lane at
a time, and read only the rows of weights that it needs, with the vectors running along the units.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from pinochle_sim._bots.learned.inputs import INPUT_PLANES, INPUTS, LEGAL, Inputs
from pinochle_sim._bots.learned.move_inputs import (
    CHOSEN_PLANES,
    GROUP_BITS,
    GROUPS,
    MoveInputs,
    MovePlanes,
    describe_move,
)
from pinochle_sim._engine.lanes import LANES, Row
from pinochle_sim._jit.bits import as_index, bit, clip, count, lowest_bit, narrow, only_if
from pinochle_sim._jit.compile import Index, inline, interleaved, intrinsic, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct
from pinochle_sim._rules.cards import FACES
from pinochle_sim._search.network import (
    WEIGHT_BITS,
    WIDEST,
    Layer,
    Network,
    Pairs,
    Signals,
    in_pairs,
    new_network,
    pair_of,
    run_layers,
)

PART, MOST_UNITS = 64, 384
"""The first layer's units come in parts. All lanes do one part, while the cache holds its rows."""
PAIRS_IN_PART = PART // 2
SIGNAL_BITS = 8
"""A signal of 1 is 2 to this power, and so is a weight of 1 in the first layer."""
MAX_SIGNAL = 2**13 - 1
MOVE_UNITS = 32
"""In the layer that looks at each move. The outputs after the moves' own are added to them."""
_BYTE, _HALF = 8, PAIRS_IN_PART // 2


class BitNetwork(Struct):
    parts: int
    plane_count: int
    planes: Annotated[Ints, INPUT_PLANES]
    """Those that it reads."""
    first: Annotated[Ints, (MOST_UNITS // PART, INPUTS, PART), "int16"]
    second: Annotated[Ints, (WIDEST // PAIRS_IN_PART, MOST_UNITS // 2, PAIRS_IN_PART)]
    """A row has the weights of one pair of signals, for 32 units: the even ones, then the odd."""
    second_biases: Annotated[Ints, WIDEST]
    later: Network
    move_planes: Annotated[Ints, CHOSEN_PLANES]
    move_sums: Annotated[Ints, (1, GROUPS << GROUP_BITS, MOVE_UNITS), "int16"]
    move_weights: Annotated[Ints, MOVE_UNITS]
    looks_at_moves: int


class Working(Struct):
    count: int
    lanes: Row
    """Those to run. Their outputs are left in this order."""
    starts: Annotated[Ints, LANES + 1]
    active: Annotated[Ints, LANES * INPUTS + _BYTE, "uint16"]
    """The inputs that are on. Each lane's begin at its place in `starts`."""
    first_sums: Annotated[Ints, LANES * MOST_UNITS // 2]
    """Two to a number, as are one lane's `signals`."""
    signals: Annotated[Ints, MOST_UNITS // 2]
    firing: Annotated[Ints, MOST_UNITS // 2 + _BYTE, "uint16"]
    """Which of those are not zero."""
    second_sums: Annotated[Ints, PAIRS_IN_PART]
    pairs: Pairs
    outputs: Signals
    move: MoveInputs
    from_outputs: Annotated[Ints, MOVE_UNITS]
    from_move: Annotated[Ints, MOVE_UNITS, "int16"]


@intrinsic
def list_byte(numbers: object, at: int, byte: int, first: int) -> None:
    """Write eight `numbers`. They begin with those of the byte's set bits, counted from `first`."""
    raise TypeError("list_byte works only inside a kernel")


@intrinsic
def add_rows(
    sums: object, at: int, matrices: object, which: int, rows: object, start: int, stop: int
) -> None:
    """Put in `sums` the sum of a span of `rows` of one of the matrices, in 16 bits."""
    raise TypeError("add_rows works only inside a kernel")


@intrinsic
def weigh_rows(
    sums: object, matrices: object, which: int, pairs: object, rows: object, count: int
) -> None:
    """Set `sums` to the sum of so many `rows` of one of the matrices, each times its pair."""
    raise TypeError("weigh_rows works only inside a kernel")


@inline
def _list_inputs(network: BitNetwork, inputs: Inputs, working: Working) -> None:
    """A byte at a time, since the CPU could not foresee where a loop over the bits would end."""
    listed = 0
    for column in range(working.count):
        lane = as_index(working.lanes[column])
        for each in range(network.plane_count):
            plane = network.planes[each]
            bits = inputs.planes[as_index(plane), lane]
            for shift in range(0, FACES, _BYTE):
                list_byte(working.active, listed, bits >> shift & 255, plane * FACES + shift)
                listed += count(bits >> shift & 255)
        working.starts[column + 1] = listed


@inline
def _clipped(unit: Annotated[int, "int16"]) -> int:
    return clip(unit, 0, MAX_SIGNAL)


@inline
def _list_signals(parts: int, column: Index, working: Working) -> int:
    listed = 0
    for part in range(parts):
        bits, first = narrow(0), as_index(part * PAIRS_IN_PART)
        start = as_index(narrow(column * parts + part) * PAIRS_IN_PART)
        for pair in range(PAIRS_IN_PART):
            sums = working.first_sums[as_index(start + pair)]
            signals = pair_of(_clipped(sums), _clipped(sums >> 16))
            working.signals[as_index(first + pair)] = signals
            bits = narrow(bits | only_if(signals != 0, bit(pair)))
        for shift in range(0, PAIRS_IN_PART, _BYTE):
            list_byte(working.firing, listed, bits >> shift & 255, narrow(first + shift))
            listed += count(bits >> shift & 255)
    return listed


@inline
def _second_signal(total: int, bias: int) -> int:
    return clip(narrow(total + bias) >> WEIGHT_BITS, 0, MAX_SIGNAL)


@inline
@interleaved
def _pair_up(network: BitNetwork, first: Index, working: Working) -> None:
    sums, biases = working.second_sums, network.second_biases
    for pair in range(_HALF):
        sums[pair] = pair_of(
            _second_signal(sums[pair], biases[as_index(first + pair)]),
            _second_signal(sums[pair + _HALF], biases[as_index(first + pair + _HALF)]),
        )


@inline
def _run_second_layer(network: BitNetwork, column: Index, working: Working) -> None:
    firing, sums = _list_signals(network.parts, column, working), working.second_sums
    for part in range(network.later.widths[0] // PAIRS_IN_PART):
        weigh_rows(sums, network.second, part, working.signals, working.firing, firing)
        _pair_up(network, part * PAIRS_IN_PART, working)
        for pair in range(_HALF):
            working.pairs.rows[as_index(part * _HALF + pair), column] = sums[pair]


@inline
@interleaved
def _move_adds(network: BitNetwork, working: Working) -> int:
    total = narrow(0)
    for unit in range(MOVE_UNITS):
        signal = clip(working.from_move[unit] + working.from_outputs[unit], 0, MAX_SIGNAL)
        total = narrow(total + narrow(signal * network.move_weights[unit]))
    return total >> WEIGHT_BITS


@inline
def _look_at_moves(network: BitNetwork, inputs: Inputs, column: Index, working: Working) -> None:
    lane, move, outputs = as_index(working.lanes[column]), working.move, working.outputs.rows
    for each in range(CHOSEN_PLANES):
        move.planes[each] = inputs.planes[as_index(network.move_planes[each]), lane]
    for unit in range(MOVE_UNITS):
        working.from_outputs[unit] = outputs[FACES + unit, column]
    moves = inputs.planes[LEGAL, lane]
    while moves:
        number = count(lowest_bit(moves) - 1)
        describe_move(move, number)
        add_rows(working.from_move, 0, network.move_sums, 0, move.rows, 0, GROUPS)
        outputs[as_index(number), column] += _move_adds(network, working)
        moves = narrow(moves & moves - 1)


@kernel
def run_network(network: BitNetwork, inputs: Inputs, working: Working) -> None:
    """For the lanes that `working` lists."""
    starts, parts = working.starts, network.parts
    _list_inputs(network, inputs, working)
    for part in range(parts):
        for column in range(working.count):
            at, start, stop = (
                (column * parts + part) * PAIRS_IN_PART,
                starts[column],
                starts[column + 1],
            )
            add_rows(working.first_sums, at, network.first, part, working.active, start, stop)
    for column in range(working.count):
        _run_second_layer(network, column, working)
    run_layers(network.later, working.pairs, working.count, working.outputs)
    for column in range(only_if(network.looks_at_moves != 0, working.count)):
        _look_at_moves(network, inputs, column, working)


def new_bit_network(first: Array, later: Sequence[Layer]) -> BitNetwork:
    (second, biases), *rest = later
    read = np.flatnonzero(first.reshape(INPUT_PLANES, -1).any(axis=1))
    network: Any = BitNetwork.new(
        parts=first.shape[1] // PART,
        plane_count=len(read),
        later=new_network(rest, MAX_SIGNAL),
    )
    network.planes[: len(read)] = read
    network.first[: network.parts] = first.reshape(INPUTS, -1, PART).swapaxes(0, 1)
    units = np.arange(len(second)).reshape(-1, _HALF, 2).swapaxes(1, 2).reshape(-1, PAIRS_IN_PART)
    rows = in_pairs(second)[units].swapaxes(1, 2)
    network.second[: len(rows), : rows.shape[1]] = rows
    network.second_biases[: len(biases)] = biases[units.ravel()]
    return network  # type: ignore[no-any-return]


def add_move_layer(network: Any, planes: MovePlanes, first: Array, weights: Array) -> None:
    every_group = np.arange(2**GROUP_BITS)[:, None] >> np.arange(GROUP_BITS) & 1
    sums = every_group @ first.reshape(GROUPS, GROUP_BITS, MOVE_UNITS)
    network.move_sums, network.move_weights = sums.reshape(-1, MOVE_UNITS), weights
    network.move_planes, network.looks_at_moves = planes.numbers(), True
