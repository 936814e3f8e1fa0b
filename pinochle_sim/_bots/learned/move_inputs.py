"""What a network is told about each move: its bit in some planes, and its suit's six in others.

One small layer looks at every move in this way. So what it learns of one card holds for the rest,
such as that nothing can beat it, and it learns more from the same examples.
"""

from typing import Annotated, NamedTuple

from pinochle_sim._bots.learned.inputs import EMPTY
from pinochle_sim._jit.bits import as_index, bit, has_bit, narrow, only_if
from pinochle_sim._jit.compile import inline, interleaved
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import RANKS, SPADES

GROUP_BITS = len(RANKS)
"""The inputs come in groups, so that a table can hold the sum of the weights for each group."""
_BY_FACE, _BY_SUIT = 32, 16
"""Each fills whole vectors, so the last few planes go unused."""
_FACE_GROUPS, _SUIT_GROUPS = 5, 12
GROUPS = _SUIT_GROUPS + _FACE_GROUPS + 2
FIRST_BY_FACE = _SUIT_GROUPS * GROUP_BITS
MOVE_INPUTS, CHOSEN_PLANES = GROUPS * GROUP_BITS, _BY_FACE + _BY_SUIT


class MovePlanes(NamedTuple):
    by_face: tuple[int, ...]
    by_suit: tuple[int, ...]

    def numbers(self) -> list[int]:
        """As `MoveInputs.planes` lists them."""
        spare = [EMPTY] * CHOSEN_PLANES
        return [*[*self.by_face, *spare][:_BY_FACE], *[*self.by_suit, *spare][:_BY_SUIT]]


class MoveInputs(Struct):
    planes: Annotated[Ints, CHOSEN_PLANES]
    rows: Annotated[Ints, GROUPS, "uint16"]
    """For each group, its number and then its six bits."""


@inline
def _set_group(inputs: MoveInputs, group: int, bits: int) -> None:
    inputs.rows[as_index(group)] = group << GROUP_BITS | bits & SPADES


@inline
@interleaved
def _look_at(inputs: MoveInputs, number: int, start: int) -> int:
    """Set the suit's groups, and give the face's bits."""
    bits = narrow(0)
    for plane in range(_BY_SUIT):
        _set_group(inputs, plane, inputs.planes[_BY_FACE + plane] >> (start & 31))
    for plane in range(_BY_FACE):
        bits = narrow(bits | only_if(has_bit(inputs.planes[plane], number), bit(plane)))
    return bits


@inline
def describe_move(inputs: MoveInputs, number: int) -> None:
    suit = narrow(as_index(number) // as_index(GROUP_BITS))
    start = narrow(suit * GROUP_BITS)
    bits = _look_at(inputs, number, start)
    for group in range(_FACE_GROUPS):
        _set_group(inputs, _SUIT_GROUPS + group, bits >> group * GROUP_BITS)
    _set_group(inputs, GROUPS - 2, bit(number - start))
    _set_group(inputs, GROUPS - 1, bit(suit))
