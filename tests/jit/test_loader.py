import copy

import numpy as np
import pytest

from pinochle_sim._engine.view import Answers
from pinochle_sim._jit.compile import Long, Word, kernel
from pinochle_sim._jit.structs import Struct, Structs
from pinochle_sim._rules.cards import Cards


@kernel
def every_kind(
    answers: Answers, numbers: Structs[int], cards: Cards, big: Long, word: Word, flag: bool
) -> tuple[int, int]:
    answers.note[1] = numbers[len(numbers) - 1] + cards.once - cards.fourfold
    return big >> 40, (word >> 31 if flag else -1)


ROW = np.arange(5, dtype=np.int32)


@pytest.mark.parametrize("record", [Answers.new(), copy.deepcopy(Answers.new())])
def test_each_kind_of_argument_arrives_and_a_record_is_written_in_place(record):
    assert every_kind(record, ROW[1:], Cards(30, 0, 0, 7), -(2**45), 2**32 - 1, np.True_) == (
        -32,
        1,
    )
    assert record.note[1] == 4 + 30 - 7
    assert every_kind(record, ROW, Cards(0), 0, 0, False) == (0, -1)


@pytest.mark.parametrize(
    ("record", "row"),
    [
        (Struct.new(), ROW),
        (Answers.new(), ROW.astype(np.int64)),
        (Answers.new(), ROW[::2]),
        (Answers.new(), ROW.reshape(1, -1)),
    ],
)
def test_memory_of_another_layout_is_refused(record, row):
    with pytest.raises(TypeError, match="a kernel"):
        every_kind(record, row, Cards(0), 0, 0, False)
