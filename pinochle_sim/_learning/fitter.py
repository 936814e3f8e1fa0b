"""Fitting dense layers by Adam's method. `calibrate` and `train` both learn through this."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

import numpy as np

from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Array, Structs

BATCH = 1024
_MEAN_RATE, _SQUARE_RATE, _EPSILON, _TINY = np.array([0.1, 0.005, 1e-7, 1e-20], np.float32)

Number = Annotated[Any, "float32"]


def backpropagate(
    inputs: Array, layers: Sequence[Array], max_signal: float, loss: Callable[[Array], Array]
) -> tuple[list[Array], Array]:
    """The gradient of the mean loss for each of `layers`, and for the sums of the first.

    Args:
        inputs: A row for each case.
        layers: Each layer's weights, with a row for each input, and then its biases.
        loss: It takes the outputs, and gives the gradient of each case's loss.
    """
    signals, all_weights = [inputs], layers[::2]
    for weights, biases in zip(all_weights, layers[1::2], strict=True):
        sums = signals[-1] @ weights
        sums += biases
        is_hidden = len(signals) < len(all_weights)
        signals.append(sums.clip(0, max_signal, out=sums) if is_hidden else sums)
    errors = loss(signals.pop()) / np.float32(len(inputs))
    gradients, ones = list[Array](), np.ones(len(inputs), np.float32)
    for weights in reversed(all_weights):
        below = signals.pop()
        gradients[:0] = below.T @ errors, ones @ errors
        if signals:
            errors = errors @ weights.T
            errors *= below > 0
    return gradients, errors


@kernel
def _update(
    gradient: Structs[Number],
    means: Structs[Number],
    squares: Structs[Number],
    weights: Structs[Number],
    rate: Number,
    decay: Number,
) -> None:
    """numpy would take a fifth of the whole step over this."""
    for at in range(len(weights)):
        mean = means[at] + _MEAN_RATE * (gradient[at] - means[at])
        square = squares[at] + _SQUARE_RATE * (gradient[at] * gradient[at] - squares[at])
        # Numbers too small for their format would slow the CPU many times over.
        means[at] = mean if abs(mean) > _TINY else 0
        squares[at] = max(square, _TINY) if square else 0
        weights[at] -= rate * mean / (np.sqrt(square) + _EPSILON) + decay * weights[at]


class Adam:
    """It changes the arrays in place, and keeps the running mean and mean square of gradients."""

    def __init__(self, arrays: Mapping[str, Array], weight_decay: float = 0) -> None:
        self._arrays, self._weight_decay, self.steps = arrays, weight_decay, 0
        self.means = {name: np.zeros_like(array) for name, array in arrays.items()}
        self.squares = {name: np.zeros_like(array) for name, array in arrays.items()}

    def step(self, gradients: Sequence[Array], rate: float) -> None:
        """The gradients are in the order of the arrays."""
        self.steps += 1
        bias = (1 - (1 - _MEAN_RATE) ** self.steps) / (1 - (1 - _SQUARE_RATE) ** self.steps) ** 0.5
        for (name, array), gradient in zip(self._arrays.items(), gradients, strict=True):
            new, means, squares = map(np.ravel, (gradient, self.means[name], self.squares[name]))
            _update(new, means, squares, array.ravel(), rate / bias, rate * self._weight_decay)
