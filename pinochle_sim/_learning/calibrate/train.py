"""Fitting one of the bid model's networks in floating point, and rounding it to whole numbers."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.fitter import BATCH, Adam, backpropagate
from pinochle_sim._search.bid_model.network import MAX_SIGNAL, NetworkWeights
from pinochle_sim._search.bid_model.predict import ONE
from pinochle_sim._search.network import MAX_WEIGHT, WEIGHT_BITS

_SAMPLE = 200_000
_RARE = 0.0005
"""The share of cases at each end that an input's range leaves out."""


class TrainingSet(NamedTuple):
    inputs: Array
    """A row for each case, in no order."""
    gradient: Callable[[slice, Array], Array]
    """That of the loss, given some of the cases and the outputs for them."""


class Trainer:
    """A network that can go on learning from new cases. Outputs are in units of `ONE`."""

    def __init__(self, inputs: Array, widths: Sequence[int], random: np.random.Generator) -> None:
        """`inputs` has a row for each case, and fixes the range and scale of each input."""
        sample = inputs[:_SAMPLE]
        low, high = np.quantile(sample, [_RARE, 1 - _RARE], axis=0, method="nearest").astype(int)
        few_values = np.ptp(sample, axis=0) < 16  # A rare count or flag is never an outlier.
        self._low = np.where(few_values, sample.min(axis=0), low)
        self._high = np.minimum(
            np.where(few_values, sample.max(axis=0), high), self._low + MAX_SIGNAL
        )
        self._stretch = np.maximum(4 * ONE // np.maximum(self._high - self._low, 1), 1)
        clipped = np.clip(sample, self._low, self._high)
        self._mean = clipped.mean(axis=0)
        self._spread = np.maximum(clipped.std(axis=0), ONE / 2 / self._stretch)

        self._layers = [
            (
                random.normal(0, ins**-0.5, (ins, outs)).astype(np.float32),
                np.zeros(outs, np.float32),
            )
            for ins, outs in pairwise([inputs.shape[1], *widths])
        ]
        self._random = random

    def start_from(self, network: NetworkWeights) -> None:
        """The reverse of `_in_whole_numbers`, for a network with the same widths."""
        half = 1 << WEIGHT_BITS - 1
        for depth, ((weights, biases), (own_weights, own_biases)) in enumerate(
            zip(network.layers, self._layers, strict=True)
        ):
            own_weights[:] = weights.T / (1 << WEIGHT_BITS)
            own_biases[:] = (biases - half) / (ONE << WEIGHT_BITS)
            if depth == 0:
                own_biases += (self._mean - network.low) * network.stretch @ own_weights / ONE
                own_weights *= (self._spread * network.stretch / ONE)[:, None]

    def learn(self, training_set: TrainingSet, cases: int, rate: float) -> NetworkWeights:
        """See so many cases in all, at a rate that fades to nothing."""
        inputs, gradient = training_set
        low, high = self._low.astype(inputs.dtype), self._high.astype(inputs.dtype)
        mean, scale = self._mean.astype(np.float32), (1 / self._spread).astype(np.float32)
        arrays = list(chain(*self._layers))
        adam = Adam({str(place): array for place, array in enumerate(arrays)})
        steps = -(-cases // BATCH)
        for step, start in enumerate(self._starts(len(inputs), steps), start=1):
            check_stop()
            batch = slice(start, start + BATCH)
            signals = np.minimum(np.maximum(inputs[batch], low), high).astype(np.float32)
            signals -= mean
            signals *= scale
            loss = partial(gradient, batch)
            share = min(step / 100, 1) * (1 + math.cos(math.pi * step / steps)) / 2
            adam.step(backpropagate(signals, arrays, MAX_SIGNAL / ONE, loss)[0], rate * share)
        return self._in_whole_numbers()

    def _starts(self, cases: int, steps: int) -> list[int]:
        starts = np.arange(0, max(cases - BATCH, 0) + 1, BATCH)
        passes = [self._random.permutation(starts) for _ in range(-(-steps // len(starts)))]
        return np.concatenate(passes)[:steps].tolist()  # type: ignore[no-any-return]

    def _in_whole_numbers(self) -> NetworkWeights:
        layers = [
            (weights.T.astype(float), biases.astype(float)) for weights, biases in self._layers
        ]
        weights, biases = layers[0]
        # The first layer takes over the centring and scaling of the inputs.
        weights = _rounded(weights * ONE / (self._spread * self._stretch))
        centre = (self._mean - self._low) * self._stretch
        whole = [(weights, biases * (ONE << WEIGHT_BITS) - weights @ centre)]
        whole += [(_rounded(w), b * (ONE << WEIGHT_BITS)) for w, b in layers[1:]]
        half = 1 << WEIGHT_BITS - 1  # So that the shift rounds to the nearest.
        rounded = tuple((w, np.rint(b).astype(np.int64) + half) for w, b in whole)
        return NetworkWeights(
            self._low.astype(np.int64), self._high.astype(np.int64), self._stretch, rounded
        )


def _rounded(weights: Array) -> Array:
    return np.rint(weights * (1 << WEIGHT_BITS)).clip(-MAX_WEIGHT, MAX_WEIGHT).astype(np.int64)  # type: ignore[no-any-return]
