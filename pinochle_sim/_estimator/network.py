"""A small neural network in whole numbers, run on a block of lanes at once.

Each input is clipped to the range that the fit saw, and stretched. Each layer then multiplies,
adds and shifts, and all but the last clip their sums to a signal's range.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from pinochle_sim._engine.lanes import LANES, Lane
from pinochle_sim._estimator.spots import Array
from pinochle_sim._jit.bits import clip, narrow, pick
from pinochle_sim._jit.compile import Index, inline, kernel
from pinochle_sim._jit.records import Ints, Record

WIDEST, DEEPEST = 64, 3
WEIGHT_BITS = 10
"""A weight of 1 is stored as 2 to this power."""
MAX_SIGNAL, MAX_WEIGHT = 2**12 - 1, 2**15 - 1
_GROUP = 8  # Inputs to a pass over the lanes: their weights fit in registers.


class Signals(Record):
    rows: Annotated[Ints, (WIDEST, LANES)]


class Network(Record):
    depth: int
    widths: Annotated[Ints, DEEPEST + 1]
    low: Annotated[Ints, WIDEST]
    high: Annotated[Ints, WIDEST]
    stretch: Annotated[Ints, WIDEST]
    weights: Annotated[Ints, (DEEPEST, WIDEST, WIDEST), "int16"]
    biases: Annotated[Ints, (DEEPEST, WIDEST)]


@inline
def _nth(first: Index, steps: Index) -> Index:
    return first + steps


@inline
def _weigh(
    network: Network, layer: int, unit: Index, inputs: Signals, at: Index, lane: Lane
) -> int:
    total = narrow(0)
    for step in range(_GROUP):
        # The mask changes nothing, but it lets LLVM use the CPU's fast 16-bit products.
        signal = inputs.rows[_nth(at, step), lane] & MAX_SIGNAL
        total = narrow(total + network.weights[layer, unit, _nth(at, step)] * signal)
    return total


@kernel
def _sum_layer(network: Network, layer: int, inputs: Signals, sums: Signals) -> None:
    """Two units at a time, to load each signal half as often. Spare weights are all zero."""
    for first in range(0, network.widths[layer + 1], 2):
        one, two = _nth(first, 0), _nth(first, 1)
        for lane in range(LANES):
            sums.rows[one, lane] = network.biases[layer, one]
            sums.rows[two, lane] = network.biases[layer, two]
        for at in range(0, network.widths[layer], _GROUP):
            for lane in range(LANES):
                sums.rows[one, lane] += _weigh(network, layer, one, inputs, at, lane)
                sums.rows[two, lane] += _weigh(network, layer, two, inputs, at, lane)


@kernel
def run(network: Network, signals: Signals, sums: Signals) -> None:
    """Replace the inputs in `signals` with the outputs."""
    for row in range(network.widths[0]):
        low, high, stretch = network.low[row], network.high[row], network.stretch[row]
        for lane in range(LANES):
            signals.rows[row, lane] = (clip(signals.rows[row, lane], low, high) - low) * stretch
    for layer in range(network.depth):
        _sum_layer(network, layer, signals, sums)
        hidden = layer < network.depth - 1
        for row in range(network.widths[layer + 1]):
            for lane in range(LANES):
                signal = narrow(sums.rows[row, lane] >> WEIGHT_BITS)
                signals.rows[row, lane] = pick(hidden, clip(signal, 0, MAX_SIGNAL), signal)


@dataclass(frozen=True, eq=False)
class Weights:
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
