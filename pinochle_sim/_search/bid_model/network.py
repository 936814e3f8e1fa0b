"""A small neural network in whole numbers, run on a block of lanes at once.

Each input is clipped to the range that the fit saw, and stretched. Each layer then multiplies,
adds and shifts, and all but the last clip their sums to a signal's range.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from pinochle_sim._engine.lanes import LANES, Lane
from pinochle_sim._jit.bits import clip, narrow
from pinochle_sim._jit.compile import Index, inline, intrinsic, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct

WIDEST, DEEPEST = 64, 3
WEIGHT_BITS = 10
"""A weight of 1 is stored as 2 to this power."""
MAX_SIGNAL, MAX_WEIGHT = 2**12 - 1, 2**15 - 1


class Signals(Struct):
    rows: Annotated[Ints, (WIDEST, LANES)]


class Pairs(Struct):
    """Two signals of 16 bits to a number, since a CPU multiplies and adds both in one step."""

    rows: Annotated[Ints, (WIDEST // 2, LANES)]


class Network(Struct):
    depth: int
    widths: Annotated[Ints, DEEPEST + 1]
    low: Annotated[Ints, WIDEST]
    high: Annotated[Ints, WIDEST]
    stretch: Annotated[Ints, WIDEST]
    weights: Annotated[Ints, (DEEPEST, WIDEST, WIDEST), "int16"]
    biases: Annotated[Ints, (DEEPEST, WIDEST)]


@intrinsic
def weigh_pairs(sums: object, pairs: object, weights: object, rows: int) -> None:
    """Set each lane of `sums` to its weighted sum of both signals in so many `rows` of `pairs`."""
    raise TypeError("weigh_pairs works only inside a kernel")


@inline
def _pair(first: int, second: int) -> int:
    return first | second << 16


@inline
def _input(network: Network, signals: Signals, row: Index, lane: Lane) -> int:
    low = network.low[row]
    return (clip(signals.rows[row, lane], low, network.high[row]) - low) * network.stretch[row]


@inline
def _output(network: Network, layer: int, sums: Signals, unit: Index, lane: Lane) -> int:
    return narrow(sums.rows[unit, lane] + network.biases[layer, unit]) >> WEIGHT_BITS


@inline
def _hidden(network: Network, layer: int, sums: Signals, unit: Index, lane: Lane) -> int:
    return clip(_output(network, layer, sums, unit, lane), 0, MAX_SIGNAL)


@kernel
def run(network: Network, signals: Signals, pairs: Pairs) -> None:
    """Replace the inputs in `signals` with the outputs. An odd row's partner has no weight."""
    for layer in range(network.depth):
        rows = (network.widths[layer] + 1) // 2
        for row in range(rows):
            if layer == 0:
                for lane in range(LANES):
                    pairs.rows[row, lane] = _pair(
                        _input(network, signals, 2 * row, lane),
                        _input(network, signals, 2 * row + 1, lane),
                    )
            else:
                for lane in range(LANES):
                    pairs.rows[row, lane] = _pair(
                        _hidden(network, layer - 1, signals, 2 * row, lane),
                        _hidden(network, layer - 1, signals, 2 * row + 1, lane),
                    )
        for unit in range(network.widths[layer + 1]):
            weigh_pairs(signals.rows[unit], pairs.rows, network.weights[layer, unit], rows)
    for unit in range(network.widths[network.depth]):
        for lane in range(LANES):
            signals.rows[unit, lane] = _output(network, network.depth - 1, signals, unit, lane)


@dataclass(frozen=True, eq=False)
class NetworkWeights:
    """A network as it is fitted and stored."""

    low: Array
    high: Array
    stretch: Array
    layers: tuple[tuple[Array, Array], ...]
    """Each layer's weights, with a row for each unit, and its biases."""

    @property
    def widths(self) -> list[int]:
        return [len(self.low), *(len(biases) for _, biases in self.layers)]

    def is_sound(self) -> bool:
        """Whether the shapes agree, and no input can make a sum overflow."""
        widths, spans = self.widths, (self.high - self.low) * self.stretch
        return (
            0 < len(self.layers) <= DEEPEST
            and max(widths) <= WIDEST
            and self.low.shape == self.high.shape == self.stretch.shape == (widths[0],)
            and bool(np.all((self.stretch > 0) & (spans >= 0) & (spans <= MAX_SIGNAL)))
            and all(
                weights.shape == (*biases.shape, inputs)
                and np.abs(weights).max() <= MAX_WEIGHT
                and (np.abs(weights).sum(axis=1) * MAX_SIGNAL + np.abs(biases)).max() < 2**31
                for (weights, biases), inputs in zip(self.layers, widths, strict=False)
            )
        )

    def record(self) -> Network:
        network = Network.array(1)
        inputs = len(self.low)
        network["depth"], network["widths"][0, : len(self.widths)] = len(self.layers), self.widths
        for name in ("low", "high", "stretch"):
            network[name][0, :inputs] = getattr(self, name)
        for layer, (weights, biases) in enumerate(self.layers):
            network["weights"][0, layer, : len(biases), : weights.shape[1]] = weights
            network["biases"][0, layer, : len(biases)] = biases
        return network[0]  # type: ignore[no-any-return]
