"""Fitting one of `learned`'s networks to its examples.

Only a tenth of the inputs are on, so the first layer has kernels of its own. With them a step
takes 0.6 of the time that PyTorch 2.13 does, with a dense first layer or with `EmbeddingBag`.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import numpy as np

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._bots.learned.inputs import INPUT_PLANES, INPUTS
from pinochle_sim._bots.learned.network import MAX_SIGNAL, PART, SIGNAL_BITS, list_byte
from pinochle_sim._bots.learned.play_inputs import READ_WHEN_QUICK
from pinochle_sim._bots.learned.weights import LAYERS, MOVE_LAYERS, MOVE_PLANES, QUICK, Layers
from pinochle_sim._jit.bits import as_index, count
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct, Structs
from pinochle_sim._learning.fitter import BATCH, Soap, backpropagate
from pinochle_sim._learning.train.move_layer import MoveLayer
from pinochle_sim._learning.train.trials import Example
from pinochle_sim._rules.cards import ALL_FACES, FACES
from pinochle_sim._search.network import WEIGHT_BITS

_DECAY, _WARMING_STEPS = 0.02, 30
_COST_OF_SIGNAL = np.float32(4e-5)
"""It keeps most units of the first layer off, and in play those take no time in the second."""
_AVERAGED = 10
"""The weights that play are a running mean, over about one in so many of the steps so far."""
SCALES = {
    **dict.fromkeys(("first", "move_first"), 2**SIGNAL_BITS),
    **dict.fromkeys(("second", "third", "move_second"), 2**WEIGHT_BITS),
    **dict.fromkeys(("second_biases", "third_biases"), 2 ** (SIGNAL_BITS + WEIGHT_BITS)),
}
"""What a weight of 1 is, as an integer."""

Gradient = Callable[[Array, Array], Array]
"""That of the loss, from some examples and the outputs for them."""


class Units(Struct):
    """One part of the first layer."""

    values: Annotated[Ints, PART, "float32"]


class ActiveInputs(Struct):
    reads: Annotated[Ints, INPUT_PLANES]
    """The bits of each plane that count."""
    starts: Annotated[Ints, BATCH + 1]
    numbers: Annotated[Ints, (BATCH + 1) * INPUTS, "uint16"]
    """The inputs that are on. Each case's begin at its place in `starts`."""


@inline
def _add(part: Units, to: Units) -> None:
    for unit in range(PART):
        to.values[unit] += part.values[unit]


@kernel
def _list_inputs(examples: Structs[Example], active: ActiveInputs) -> None:
    listed = 0
    for case in range(BATCH):
        for plane in range(INPUT_PLANES):
            bits = examples[case].planes[plane] & active.reads[plane]
            for shift in range(0, FACES, 8):
                list_byte(active.numbers, listed, bits >> shift & 255, plane * FACES + shift)
                listed += count(bits >> shift & 255)
        active.starts[case + 1] = listed


@kernel
def _add_weights(active: ActiveInputs, weights: Structs[Units], sums: Structs[Units]) -> None:
    """A part at a time, so that the weights in use stay in the CPU's cache."""
    parts = len(weights) // INPUTS
    for part in range(parts):
        for case in range(BATCH):
            total = sums[case * parts + part]
            for each in range(active.starts[case], active.starts[case + 1]):
                _add(weights[as_index(active.numbers[as_index(each)] * parts + part)], total)


@kernel
def _spread_errors(active: ActiveInputs, errors: Structs[Units], gradient: Structs[Units]) -> None:
    parts = len(gradient) // INPUTS
    for part in range(parts):
        for case in range(BATCH):
            error = errors[case * parts + part]
            for each in range(active.starts[case], active.starts[case + 1]):
                _add(error, gradient[as_index(active.numbers[as_index(each)] * parts + part)])


def _zeros(rows: int, width: int) -> Array:
    return Units.array(rows * width // PART).view(np.float32).reshape(rows, width)


def _parts(matrix: Array) -> Array:
    return matrix.reshape(-1).view(Units.array(0).dtype)


class Fit:
    def __init__(self, name: str, layers: Layers) -> None:
        self.layers = {**layers, "first": _zeros(*layers["first"].shape)}
        self.layers["first"][:] = layers["first"]
        self.means = {key: each.copy() for key, each in layers.items()}
        self.methods = {key: Soap(each, _DECAY) for key, each in self.layers.items()}
        read = READ_WHEN_QUICK if name in QUICK.values() else range(INPUT_PLANES)
        self._active = ActiveInputs.new(
            reads=[ALL_FACES * (n in read) for n in range(INPUT_PLANES)]
        )
        self._of_first, self._signals = (_zeros(n, len(layers["second"])) for n in (INPUTS, BATCH))
        self._move_layer = None
        if name in MOVE_PLANES:
            self._move_layer = MoveLayer(
                MOVE_PLANES[name], *(self.layers[key] for key in MOVE_LAYERS)
            )

    def in_integers(self) -> dict[str, Array]:
        scaled = {key: np.rint(each * SCALES[key]) for key, each in self.means.items()}
        # An input that never came on would add only noise, if it did under other rules.
        if (is_met := self.methods["first"].state["rows_spread"].diagonal() > 0).any():
            scaled["first"] *= is_met[:, None]
        return {
            key: each.astype(np.int32)
            if "biases" in key
            else each.clip(-32767, 32767).astype(np.int16)
            for key, each in scaled.items()
        }

    def learn(self, examples: Array, gradient_of: Gradient, rate: float, at_once: int) -> None:
        """From each of them once, in the order given. A step takes so many batches `at_once`."""
        batches = [examples[at : at + BATCH] for at in range(0, len(examples) - BATCH + 1, BATCH)]
        for start in range(0, len(batches), at_once):
            check_stop()
            steps = int(self.methods["first"].state["steps"]) + 1
            gradients = self.gradients(batches[start : start + at_once], gradient_of)
            for (key, method), gradient in zip(self.methods.items(), gradients, strict=True):
                method.step(gradient, rate * min(steps / _WARMING_STEPS, 1))
                self.means[key] += (self.layers[key] - self.means[key]) * min(_AVERAGED / steps, 1)

    def gradients(self, batches: list[Array], gradient_of: Gradient) -> list[Array]:
        """For each of the layers, summed over the batches."""
        self._of_first[:] = 0
        of_later = zip(*[self._add_batch(batch, gradient_of) for batch in batches], strict=True)
        return [self._of_first, *(np.sum(each, axis=0) for each in of_later)]

    def _add_batch(self, examples: Array, gradient_of: Gradient) -> list[Array]:
        (weights, *later), most = [self.layers[key] for key in LAYERS], MAX_SIGNAL / 2**SIGNAL_BITS
        signals, loss = self._signals, partial(gradient_of, examples)
        signals[:] = 0
        _list_inputs(examples, self._active)
        _add_weights(self._active, _parts(weights), _parts(signals))
        signals.clip(0, most, out=signals)
        if self._move_layer:
            loss = partial(self._move_layer.backpropagate, examples, loss)
        of_later, errors = backpropagate(signals, later, most, loss)
        errors = errors @ later[0].T
        errors += _COST_OF_SIGNAL / BATCH
        errors *= signals > 0
        _spread_errors(self._active, _parts(errors), _parts(self._of_first))
        return of_later + (self._move_layer.gradients if self._move_layer else [])
