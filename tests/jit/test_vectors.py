"""A loop over lanes that falls out of vectors plays the same, and only the speed would show it."""

from collections import Counter

import pytest
from numba.core.codegen import get_host_cpu_features

from benchmarks import vectors
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.compile import inline, kernel

pytestmark = needs_vectors = pytest.mark.skipif(
    "+avx2" not in get_host_cpu_features(), reason="What is scalar is known for AVX2 and AVX-512."
)


def test_every_loop_over_lanes_is_in_vectors_but_those_known_not_to_be():
    kernels = vectors.kernels()
    assert len(kernels) > 75
    assert vectors.scalar_loops(kernels) - Counter(vectors.KNOWN_SCALAR) == {}


@kernel
def sound(view: View, answers: Answers) -> None:
    for lane in range(LANES):
        answers.choice[lane] = view.bid[lane] + 10


@kernel
def one_bad_among_good(view: View, answers: Answers) -> None:
    for lane in range(LANES):
        answers.choice[lane] = view.bid[lane] + 10
    for lane in range(LANES):
        answers.note[view.seat[lane]] += 1
    for lane in range(LANES):
        answers.cards.once[lane] = view.hand.once[lane] | 1


@kernel
def leaves_early(view: View, answers: Answers) -> None:
    for lane in range(LANES):
        if view.bid[lane] == answers.note[view.seat[lane]]:
            break
        answers.choice[lane] += 1


@inline
def loops_within(view: View, answers: Answers) -> None:
    for lane in range(LANES):
        for turn in range(view.call_count[lane]):
            answers.choice[lane] ^= view.calls[turn, lane] * answers.choice[lane]


@kernel
def by_a_helper(view: View, answers: Answers) -> None:
    loops_within(view, answers)


@kernel
def by_a_kernel(view: View, answers: Answers) -> None:
    for lane in range(LANES):
        if view.asked[lane]:
            one_bad_among_good(view, answers)


@pytest.mark.parametrize(
    ("checked", "scalar"),
    [(sound, 0), (one_bad_among_good, 1), (leaves_early, 1), (by_a_helper, 1), (by_a_kernel, 1)],
)
def test_a_scalar_loop_is_found(checked, scalar):
    assert vectors.scalar_loops([checked]).total() == scalar
