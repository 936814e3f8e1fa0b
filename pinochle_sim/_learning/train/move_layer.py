"""Fitting the layer that looks at each move. `_bots/learned/move_inputs.py` says what it sees."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from pinochle_sim._bots.learned.move_inputs import (
    CHOSEN_PLANES,
    GROUP_BITS,
    GROUPS,
    MOVE_INPUTS,
    MoveInputs,
    MovePlanes,
    describe_move,
)
from pinochle_sim._bots.learned.network import MOVE_UNITS
from pinochle_sim._jit.bits import as_index, count, lowest_bit, narrow
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Array, Ints, Struct, Structs
from pinochle_sim._learning.fitter import BATCH
from pinochle_sim._learning.train.trials import Example
from pinochle_sim._rules.cards import FACES

_MOST_MOVES = BATCH * FACES


class BatchMoves(Struct):
    """Every move of a batch of examples, a row each."""

    chosen_planes: Annotated[Ints, CHOSEN_PLANES]
    move: MoveInputs
    case: Annotated[Ints, _MOST_MOVES]
    face: Annotated[Ints, _MOST_MOVES]
    inputs: Annotated[Ints, (_MOST_MOVES, MOVE_INPUTS), "float32"]
    errors: Annotated[Ints, (_MOST_MOVES, MOVE_UNITS), "float32"]
    errors_by_case: Annotated[Ints, (BATCH, MOVE_UNITS), "float32"]


@kernel
def _list_moves(examples: Structs[Example], moves: BatchMoves) -> int:
    row, move = as_index(0), moves.move
    for case in range(len(examples)):
        for each in range(CHOSEN_PLANES):
            move.planes[each] = examples[case].planes[as_index(moves.chosen_planes[each])]
        left = examples[case].moves
        while left:
            moves.case[row], moves.face[row] = case, count(lowest_bit(left) - 1)
            describe_move(move, moves.face[row])
            for group in range(GROUPS):
                bits = move.rows[group]
                for place in range(GROUP_BITS):
                    moves.inputs[row, group * GROUP_BITS + place] = narrow(bits >> place & 1)
            row, left = as_index(row + 1), narrow(left & left - 1)
    return row


@kernel
def _sum_by_case(rows: int, moves: BatchMoves) -> None:
    """numpy's `reduceat` takes ten times as long."""
    for row in range(rows):
        case = as_index(moves.case[row])
        for unit in range(MOVE_UNITS):
            moves.errors_by_case[case, unit] += moves.errors[row, unit]


class MoveLayer:
    def __init__(self, planes: MovePlanes, first: Array, second: Array) -> None:
        self._first, self._second = first, second
        self._moves: Any = BatchMoves.new(chosen_planes=planes.numbers())
        self.gradients: list[Array] = []
        """For its two arrays, from the last batch."""

    def backpropagate(
        self, examples: Array, loss: Callable[[Array], Array], outputs: Array
    ) -> Array:
        """From a loss of the moves' worths, the gradient for the outputs of the layers before."""
        moves = self._moves
        rows = _list_moves(examples, moves)
        inputs, at = moves.inputs[:rows], (moves.case[:rows], moves.face[:rows])
        signals = inputs @ self._first
        signals += outputs[:, FACES:].take(at[0], axis=0)
        np.maximum(signals, 0, out=signals)
        worths = outputs[:, :FACES].copy()
        worths[at] += signals @ self._second
        of_worths = loss(worths)
        of_moves, errors = of_worths[at], moves.errors[:rows]
        np.multiply(of_moves[:, None] @ self._second[None], signals > 0, out=errors)
        moves.errors_by_case = 0
        _sum_by_case(rows, moves)
        self.gradients = [inputs.T @ errors / BATCH, of_moves @ signals / BATCH]
        return np.concatenate([of_worths, moves.errors_by_case], axis=1)
