"""Dense layers in whole numbers, so that every CPU gives the same answer. All networks run here.

Each layer multiplies, adds and shifts, and all but the last clip their sums to a signal's range.
The bid model feeds them numbers, and `learned` feeds them the units of its own sparse layers.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from pinochle_sim._engine.lanes import LANES, Lane
from pinochle_sim._jit.bits import clip, narrow
from pinochle_sim._jit.compile import Index, inline, intrinsic, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct

WIDEST, DEEPEST = 64, 3
WEIGHT_BITS, MAX_WEIGHT = 10, 2**15 - 1
"""A weight of 1 is stored as 2 to the first of these."""
UNITS_AT_ONCE, LANES_AT_ONCE = 4, 16
"""Their sums fill half of AVX2's registers."""

Layer = tuple[Array, Array]
"""The weights, with a row for each unit, and the biases."""


class Signals(Struct):
    rows: Annotated[Ints, (WIDEST, LANES)]


class Pairs(Struct):
    """Two signals of 16 bits to a number, since a CPU multiplies and adds both in one step.

    The rows are padded, or one lane's signals would all compete for a few lines of the cache.
    """

    rows: Annotated[Ints, (WIDEST // 2, LANES + LANES_AT_ONCE)]


class Network(Struct):
    depth: int
    max_signal: int
    widths: Annotated[Ints, DEEPEST + 1]
    biases: Annotated[Ints, (DEEPEST, WIDEST)]
    weights: Annotated[Ints, (DEEPEST * WIDEST * WIDEST // 8, UNITS_AT_ONCE)]
    """In the order of their use. A row has the weights of one pair of signals for four units."""


@intrinsic
def weigh_pairs(
    sums: object, pairs: object, weights: object, unit: int, lane: int, first: int, rows: int
) -> None:
    """Find the sums of four units in sixteen lanes, by so many `rows` of weights from `first`."""
    raise TypeError("weigh_pairs works only inside a kernel")


@inline
def pair_of(first: int, second: int) -> int:
    return first | second << 16


@inline
def _output(network: Network, layer: int, sums: Signals, unit: Index, lane: Lane) -> int:
    return narrow(sums.rows[unit, lane] + network.biases[layer, unit]) >> WEIGHT_BITS


@inline
def _hidden(network: Network, layer: int, sums: Signals, unit: Index, lane: Lane) -> int:
    return clip(_output(network, layer, sums, unit, lane), 0, network.max_signal)


@kernel
def run_layers(network: Network, pairs: Pairs, lanes: int, signals: Signals) -> None:
    """From the inputs in `pairs`, leave the outputs of the first `lanes` lanes in `signals`."""
    first_row = 0
    for layer in range(network.depth):
        rows = (network.widths[layer] + 1) // 2  # An odd signal's partner has no weight.
        for row in range(rows if layer else 0):
            for lane in range(LANES):
                pairs.rows[row, lane] = pair_of(
                    _hidden(network, layer - 1, signals, 2 * row, lane),
                    _hidden(network, layer - 1, signals, 2 * row + 1, lane),
                )
        groups = -(-network.widths[layer + 1] // UNITS_AT_ONCE)
        for lane in range(0, lanes, LANES_AT_ONCE):
            for group in range(groups):
                unit, first = group * UNITS_AT_ONCE, first_row + group * rows
                weigh_pairs(signals.rows, pairs.rows, network.weights, unit, lane, first, rows)
        first_row += groups * rows
    for unit in range(network.widths[network.depth]):
        for lane in range(LANES):
            signals.rows[unit, lane] = _output(network, network.depth - 1, signals, unit, lane)


def new_network(layers: Sequence[Layer], max_signal: int) -> Network:
    network: Any = Network.new(depth=len(layers), max_signal=max_signal)
    network.widths[0] = layers[0][0].shape[1]
    for layer, (_, biases) in enumerate(layers):
        network.widths[layer + 1], network.biases[layer, : len(biases)] = len(biases), biases
    rows = np.concatenate([_in_order_of_use(weights) for weights, _ in layers])
    network.weights[: len(rows)] = rows
    return network  # type: ignore[no-any-return]


def in_pairs(weights: Array) -> Array:
    return np.ascontiguousarray(weights, np.int16).view(np.int32)


def _in_order_of_use(weights: Array) -> Array:
    units, inputs = weights.shape
    pairs = in_pairs(np.pad(weights, ((0, -units % UNITS_AT_ONCE), (0, inputs % 2))))
    by_group = pairs.reshape(-1, UNITS_AT_ONCE, pairs.shape[1])
    return by_group.swapaxes(1, 2).reshape(-1, UNITS_AT_ONCE)
