"""What each network is fitted to, as the gradient of its loss."""

import numpy as np

from pinochle_sim._bots.learned.decide import OUTPUT_TENTHS, USUAL_BONUS
from pinochle_sim._bots.learned.inputs import LEGAL, USUAL
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.train.examples import HOLDER_BITS
from pinochle_sim._rules.cards import FACES

_NEVER = np.float32(-1e4)
_LEAST = 0.01
"""Every move counts for so much, or one that was written off could never be found good."""


def _bits(examples: Array, plane: int) -> Array:
    planes = np.ascontiguousarray(examples["planes"][:, plane]).astype("<u4").view(np.uint8)
    return np.unpackbits(planes.reshape(-1, 4), axis=1, count=FACES, bitorder="little")


def _softmax(logits: Array, axis: int) -> Array:
    odds = np.exp(np.maximum(logits - logits.max(axis, keepdims=True), -30))
    return np.asarray(odds / odds.sum(axis, keepdims=True))


def of_moves(examples: Array, outputs: Array, *, focus: float, by_score: float) -> Array:
    """Squared errors in the moves' worths, as they differ from one another.

    Args:
        focus: A move's error counts for less by a factor of e for each so many tenths of a counter
            that it is thought to trail the best. How bad a bad move is does not matter.
        by_score: How much of a move's worth is the score. The rest is the meld and counters,
            which leave out the contract, but have far less luck in them.
    """
    legal = _bits(examples, LEGAL).astype(np.float32)
    worths = outputs[:, :FACES] + _bits(examples, USUAL) * np.float32(USUAL_BONUS / OUTPUT_TENTHS)
    found = (
        np.float32(by_score) * examples["scores"] + np.float32(1 - by_score) * examples["totals"]
    )
    errors = worths - found / OUTPUT_TENTHS
    counts = _softmax(worths * np.float32(OUTPUT_TENTHS / focus) + _NEVER * (1 - legal), 1) * legal
    counts += _LEAST * legal
    errors -= (counts * errors).sum(1, keepdims=True) / counts.sum(1, keepdims=True)
    gradient = np.zeros_like(outputs)
    gradient[:, :FACES] = counts * errors
    return gradient


def of_places(examples: Array, outputs: Array) -> Array:
    """Log loss for who holds each card. The outputs are for left and partner, against right."""
    shifts = HOLDER_BITS * np.arange(3, dtype=np.int16)[:, None]
    held = (examples["scores"][:, None] >> shifts & 2**HOLDER_BITS - 1).astype(np.float32)
    logits = np.zeros_like(held)
    logits[:, :2] = outputs[:, : 2 * FACES].reshape(-1, 2, FACES)
    errors = _softmax(logits, 1) * held.sum(1, keepdims=True) - held
    gradient = np.zeros_like(outputs)
    gradient[:, : 2 * FACES] = errors[:, :2].reshape(len(outputs), -1)
    return gradient
