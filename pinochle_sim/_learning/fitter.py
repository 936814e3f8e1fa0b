"""Fitting dense layers by Adam's method. `calibrate` and `train` both learn through this."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

import numpy as np

from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Array, Structs

BATCH = 1024
_MEAN_RATE, _SQUARE_RATE, _EPSILON, _TINY = np.array([0.1, 0.005, 1e-7, 1e-20], np.float32)
_SIDES = "rows", "columns"
_NOTED_EVERY, _NEW_AXES_EVERY, _SPREAD_RATE, _LEAST_SPREAD = 4, 64, 0.02, 1e-8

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
        bias = _bias(self.steps)
        for (name, array), gradient in zip(self._arrays.items(), gradients, strict=True):
            new, means, squares = map(np.ravel, (gradient, self.means[name], self.squares[name]))
            _update(new, means, squares, array.ravel(), rate / bias, rate * self._weight_decay)


class Soap:
    """Adam's method along the axes in which a matrix's gradients vary independently.

    It is from Vyas and others (2024). Where many inputs go together, as cards do, it learns more
    than `Adam` does from the same examples. It changes the array in place.
    """

    def __init__(self, array: Array, weight_decay: float) -> None:
        self._matrix, self._weight_decay = array.reshape(len(array), -1), weight_decay
        self.state: dict[str, Array] = {"steps": np.zeros((), int)}
        for side, size in zip(_SIDES, self._matrix.shape, strict=True):
            self.state[f"{side}_spread"] = np.zeros((size, size), np.float32)
            self.state[f"{side}_axes"] = np.zeros((size, 0), np.float32)
        self.state["means"] = self.state["squares"] = np.zeros((0, 0), np.float32)

    def step(self, gradient: Array, rate: float) -> None:
        state, gradient = self.state, gradient.reshape(self._matrix.shape)
        state["steps"] += 1
        steps = int(state["steps"])
        if steps % _NOTED_EVERY == 0 or steps < _NEW_AXES_EVERY:
            for side, each in zip(_SIDES, (gradient, gradient.T), strict=True):
                state[f"{side}_spread"] *= 1 - _SPREAD_RATE
                state[f"{side}_spread"] += each @ each.T
        if steps % _NEW_AXES_EVERY == 0 or (steps < _NEW_AXES_EVERY and steps.bit_count() == 1):
            self._find_axes()
        rows, columns = state["rows_axes"], state["columns_axes"]
        turned = rows.T @ gradient @ columns
        change = np.zeros_like(turned)
        means, squares = state["means"].ravel(), state["squares"].ravel()
        _update(turned.ravel(), means, squares, change.ravel(), rate / _bias(steps), 0)
        self._matrix *= np.float32(1 - rate * self._weight_decay)
        self._matrix += rows @ (change @ columns.T)

    def _find_axes(self) -> None:
        """Those in which the gradients do not vary at all are left out, which saves time."""
        state, turns = self.state, []
        for side in _SIDES:
            spreads, axes = np.linalg.eigh(state[f"{side}_spread"])
            axes = axes[:, spreads > _LEAST_SPREAD * spreads[-1]]
            turns.append(axes.T @ state[f"{side}_axes"])
            state[f"{side}_axes"] = axes
        rows, columns = turns
        state["means"] = rows @ state["means"] @ columns.T
        state["squares"] = rows**2 @ state["squares"] @ columns.T**2


def _bias(steps: int) -> Number:
    """The running means start from zero, and so are too small by this."""
    return (1 - (1 - _MEAN_RATE) ** steps) / (1 - (1 - _SQUARE_RATE) ** steps) ** 0.5
