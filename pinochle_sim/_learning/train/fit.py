"""Fitting one of `learned`'s networks to its examples.

Only a tenth of the inputs are on, so the first layer has kernels of its own. With them a step
takes 0.6 of the time that PyTorch 2.13 does, with a dense first layer or with `EmbeddingBag`.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import numpy as np

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._bots.learned.inputs import INPUTS, PLANES
from pinochle_sim._bots.learned.network import (
    MAX_SIGNAL,
    PART,
    SIGNAL_BITS,
    ActiveInputs,
    add_active,
)
from pinochle_sim._bots.learned.weights import LAYERS, Layers, shapes_of_layers
from pinochle_sim._jit.bits import as_index
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct, Structs
from pinochle_sim._learning.fitter import BATCH, Adam, backpropagate
from pinochle_sim._learning.train.examples import Example
from pinochle_sim._search.network import WEIGHT_BITS

_DECAY = 0.02
_SCALES = {
    "first": 2**SIGNAL_BITS,
    **dict.fromkeys(("second", "third"), 2**WEIGHT_BITS),
    **dict.fromkeys(("second_biases", "third_biases"), 2 ** (SIGNAL_BITS + WEIGHT_BITS)),
}

Gradient = Callable[[Array, Array], Array]
"""That of the loss, from some examples and the outputs for them."""


class Units(Struct):
    """One part of the first layer."""

    values: Annotated[Ints, PART, "float32"]


@inline
def _add(part: Units, to: Units) -> None:
    for unit in range(PART):
        to.values[unit] += part.values[unit]


@kernel
def _list_inputs(examples: Structs[Example], active: Structs[ActiveInputs]) -> None:
    for case in range(len(examples)):
        active[case].count = 0
        for plane in range(PLANES):
            add_active(active[case], plane, examples[case].planes[plane])


@kernel
def _add_weights(
    active: Structs[ActiveInputs], weights: Structs[Units], sums: Structs[Units]
) -> None:
    """A part at a time, so that the weights in use stay in the CPU's cache."""
    parts = len(weights) // INPUTS
    for part in range(parts):
        for case in range(len(active)):
            inputs, total = active[case], sums[case * parts + part]
            for each in range(inputs.count):
                _add(weights[as_index(inputs.numbers[each] * parts + part)], total)


@kernel
def _spread_errors(
    active: Structs[ActiveInputs], errors: Structs[Units], gradient: Structs[Units]
) -> None:
    parts = len(gradient) // INPUTS
    for part in range(parts):
        for case in range(len(active)):
            inputs, error = active[case], errors[case * parts + part]
            for each in range(inputs.count):
                _add(error, gradient[as_index(inputs.numbers[each] * parts + part)])


def _zeros(rows: int, width: int) -> Array:
    return Units.array(rows * width // PART).view(np.float32).reshape(rows, width)


def _parts(matrix: Array) -> Array:
    return matrix.reshape(-1).view(Units.array(0).dtype)


def new_layers(width: int, chance: np.random.Generator) -> dict[str, Array]:
    """Its outputs are all 0."""
    spreads = {"first": 0.06, "second": (2 / width) ** 0.5}
    each = shapes_of_layers(width).items()
    return {n: chance.normal(0, spreads.get(n, 0), shape).astype(np.float32) for n, shape in each}


def from_integers(layers: Layers) -> dict[str, Array]:
    return {name: (layers[name] / _SCALES[name]).astype(np.float32) for name in LAYERS}


class Fit:
    def __init__(self, layers: Layers) -> None:
        self.layers = {name: layers[name] for name in LAYERS}
        self.layers["first"] = _zeros(*layers["first"].shape)
        self.layers["first"][:] = layers["first"]
        self.adam, self._active = Adam(self.layers, _DECAY), ActiveInputs.array(BATCH)

    def in_integers(self) -> dict[str, Array]:
        scaled = {name: np.rint(self.layers[name] * _SCALES[name]) for name in LAYERS}
        if self.adam.steps:  # Inputs that never came on would only make the file larger.
            scaled["first"] *= self.adam.squares["first"].any(axis=1, keepdims=True)
        return {
            name: each.astype(np.int32)
            if "biases" in name
            else each.clip(-32767, 32767).astype(np.int16)
            for name, each in scaled.items()
        }

    def learn(self, examples: Array, gradient_of: Gradient, rate: float) -> None:
        """From each of them once, in the order given."""
        for start in range(0, len(examples) - BATCH + 1, BATCH):
            check_stop()
            self.adam.step(self._gradients(examples[start : start + BATCH], gradient_of), rate)

    def _gradients(self, examples: Array, gradient_of: Gradient) -> list[Array]:
        (weights, *later), most = self.layers.values(), MAX_SIGNAL / 2**SIGNAL_BITS
        signals, of_first = _zeros(BATCH, weights.shape[1]), _zeros(*weights.shape)
        _list_inputs(examples, self._active)
        _add_weights(self._active, _parts(weights), _parts(signals))
        signals.clip(0, most, out=signals)
        of_later, errors = backpropagate(signals, later, most, partial(gradient_of, examples))
        _spread_errors(self._active, _parts(errors @ later[0].T * (signals > 0)), _parts(of_first))
        return [of_first, *of_later]
