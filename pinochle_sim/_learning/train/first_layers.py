"""The networks that a training starts from."""

import numpy as np

from pinochle_sim._bots.learned.call_inputs import WIDE_MARGIN
from pinochle_sim._bots.learned.decide import OUTPUT_TENTHS
from pinochle_sim._bots.learned.move_inputs import FIRST_BY_FACE
from pinochle_sim._bots.learned.weights import MOVE_PLANES, Layers, shapes_of_layers
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.train.fit import SCALES
from pinochle_sim._rules.cards import FACES

_USUAL_LEADS_BY = {"name_trump": 60, "send": 15, "give_back": 15}
"""In tenths of a counter. With no such start, the first rounds would go on learning it."""
_FOR_A_LEVEL = 24
"""What a bid loses for each level of `WIDE_MARGIN` over `standard`'s limit."""


def new_layers(name: str, width: int, middle: int, chance: np.random.Generator) -> dict[str, Array]:
    """They make `standard`'s moves."""
    layers = _blank_layers(name, width, middle, chance)
    if name in _USUAL_LEADS_BY:
        layers["move_first"][:, 0] = layers["third"][:, FACES] = 0
        layers["move_first"][FIRST_BY_FACE, 0] = 1
        layers["move_second"][0] = _USUAL_LEADS_BY[name] / OUTPUT_TENTHS
    elif name == "call":  # Else it would guess at prices that it has not met, and soon meet them.
        over_limit = np.arange(FACES // 2, 0, -1)
        layers["first"][:, 0] = layers["second"][:, 0] = 0
        layers["first"][WIDE_MARGIN * FACES :][: len(over_limit), 0] = over_limit / 4
        layers["second"][0, 0], layers["third"][0, 0] = 1, 4 * _FOR_A_LEVEL / OUTPUT_TENTHS
    return layers


def from_integers(name: str, layers: Layers, chance: np.random.Generator) -> dict[str, Array]:
    """Whatever it lacks is added, with no effect as yet."""
    width, middle = layers["second"].shape
    whole = _blank_layers(name, width, middle, chance)
    for key, each in layers.items():
        whole[key][..., : each.shape[-1]] = each / SCALES[key]
    return whole


def _blank_layers(
    name: str, width: int, middle: int, chance: np.random.Generator
) -> dict[str, Array]:
    spreads = {
        "first": 0.06,
        "second": (2 / width) ** 0.5,
        "third": 0.5 / middle**0.5,
        "move_first": 0.2,
    }
    shapes = shapes_of_layers(name, width, middle, by_move=True).items()
    layers = {key: chance.normal(0, spreads.get(key, 0), shape) for key, shape in shapes}
    layers["third"][:, : FACES if name in MOVE_PLANES else None] = 0
    return {key: each.astype(np.float32) for key, each in layers.items()}
