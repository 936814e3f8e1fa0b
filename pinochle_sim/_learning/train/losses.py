"""What each network is fitted to, as the gradient of its loss."""

import numpy as np

from pinochle_sim._bots.learned.decide import OUTPUT_TENTHS, USUAL_BONUS
from pinochle_sim._bots.learned.inputs import USUAL
from pinochle_sim._bots.learned.network import SIGNAL_BITS
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.train.examples import HOLDER_BITS
from pinochle_sim._rules.cards import FACES

_NEVER = np.float32(-1e4)
_PER_UNIT = np.float32(2**-SIGNAL_BITS)
_SHARPNESS = np.float32(OUTPUT_TENTHS / 4)
"""A move that trails by four tenths of a counter is imitated e times less often."""


def _bits(sets: Array) -> Array:
    planes = np.ascontiguousarray(sets).astype("<u4").view(np.uint8).reshape(-1, 4)
    return np.unpackbits(planes, axis=1, count=FACES, bitorder="little").astype(np.float32)


def _softmax(logits: Array, axis: int) -> Array:
    odds = np.exp(np.maximum(logits - logits.max(axis, keepdims=True), -30))
    return np.asarray(odds / odds.sum(axis, keepdims=True))


def _worths(examples: Array, outputs: Array) -> Array:
    bonus = _bits(examples["planes"][:, USUAL]) * np.float32(USUAL_BONUS / OUTPUT_TENTHS)
    return np.asarray(outputs + bonus)


def of_moves(examples: Array, outputs: Array, *, by_score: float) -> Array:
    """Squared errors in the worths of the moves that were tried, as they differ from one another.

    Args:
        by_score: How much of a move's worth is what it does for the score. The rest is the meld
            and counters, which leave out the contract, but have far less luck in them.
    """
    tried = _bits(examples["moves"])
    found = (
        np.float32(by_score) * examples["worths"] + np.float32(1 - by_score) * examples["totals"]
    )
    errors = (_worths(examples, outputs) - found * _PER_UNIT) * tried
    return np.asarray(errors - tried * (errors.sum(1) / tried.sum(1))[:, None])


def of_imitation(examples: Array, outputs: Array) -> Array:
    """Log loss for the moves that a larger network likes."""
    is_open = _bits(examples["moves"])
    own, wanted = (
        _softmax(worths * _SHARPNESS + _NEVER * (1 - is_open), 1)
        for worths in (_worths(examples, outputs), examples["worths"] * _PER_UNIT)
    )
    return np.asarray((own - wanted) * is_open)


def of_places(examples: Array, outputs: Array) -> Array:
    """Log loss for who holds each card. The outputs are for left and partner, against right."""
    shifts = HOLDER_BITS * np.arange(3, dtype=np.int16)[:, None]
    held = (examples["worths"][:, None] >> shifts & 2**HOLDER_BITS - 1).astype(np.float32)
    logits = np.zeros_like(held)
    logits[:, :2] = outputs.reshape(-1, 2, FACES)
    errors = _softmax(logits, 1) * held.sum(1, keepdims=True) - held
    return np.asarray(errors[:, :2].reshape(len(outputs), -1))
