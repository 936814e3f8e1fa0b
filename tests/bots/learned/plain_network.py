"""`learned`'s networks in plain dense arithmetic."""

import numpy as np

from pinochle_sim._bots.learned.inputs import INPUT_PLANES
from pinochle_sim._bots.learned.weights import MOVE_PLANES


def bits(planes):
    return planes[..., None] >> np.arange(24) & 1


def move_inputs(name, planes, face):
    chosen, (suit, rank) = bits(planes[:, MOVE_PLANES[name].numbers()]), divmod(face, 6)
    by_suit = chosen[:, 32:44, 6 * suit : 6 * suit + 6].reshape(len(planes), -1)
    which = np.tile(np.eye(6, dtype=int)[[rank, suit]].ravel(), (len(planes), 1))
    return np.hstack([by_suit, chosen[:, :30, face], which])


def plain_outputs(name, layers, planes, scaled=lambda sums: sums, most=np.inf):
    first = (bits(planes[:, :INPUT_PLANES]).reshape(len(planes), -1) @ layers["first"]).clip(
        0, most
    )
    second = scaled(first @ layers["second"] + layers["second_biases"]).clip(0, most)
    third = scaled(second @ layers["third"] + layers["third_biases"])
    if name not in MOVE_PLANES:
        return third
    for face in range(24):
        sums = move_inputs(name, planes, face) @ layers["move_first"] + third[:, 24:]
        third[:, face] += scaled(sums.clip(0, most) @ layers["move_second"])
    return third[:, :24]
