"""The bid model's networks. Each input is clipped to the range that the fit saw, and stretched."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from pinochle_sim._engine.lanes import LANES, Lane
from pinochle_sim._jit.bits import clip
from pinochle_sim._jit.compile import Index, inline, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct
from pinochle_sim._search.network import (
    DEEPEST,
    MAX_WEIGHT,
    WIDEST,
    Layer,
    Network,
    Pairs,
    Signals,
    new_network,
    pair_of,
    run_layers,
)

MAX_SIGNAL = 2**12 - 1


class NumberNetwork(Struct):
    low: Annotated[Ints, WIDEST]
    high: Annotated[Ints, WIDEST]
    stretch: Annotated[Ints, WIDEST]
    layers: Network


@inline
def _input(network: NumberNetwork, signals: Signals, row: Index, lane: Lane) -> int:
    low = network.low[row]
    return (clip(signals.rows[row, lane], low, network.high[row]) - low) * network.stretch[row]


@kernel
def run(network: NumberNetwork, signals: Signals, pairs: Pairs) -> None:
    """Replace the inputs in `signals` with the outputs."""
    for row in range((network.layers.widths[0] + 1) // 2):
        for lane in range(LANES):
            pairs.rows[row, lane] = pair_of(
                _input(network, signals, 2 * row, lane), _input(network, signals, 2 * row + 1, lane)
            )
    run_layers(network.layers, pairs, LANES, signals)


@dataclass(frozen=True, eq=False)
class NetworkWeights:
    """A network as it is fitted and stored."""

    low: Array
    high: Array
    stretch: Array
    layers: tuple[Layer, ...]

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

    def record(self) -> NumberNetwork:
        padding = 0, WIDEST - len(self.low)
        ranges = {name: np.pad(getattr(self, name), padding) for name in ("low", "high", "stretch")}
        return NumberNetwork.new(layers=new_network(self.layers, MAX_SIGNAL), **ranges)
