"""Reads the assembly of the hot kernels, to check that their loops over lanes are vectorised.

LLVM may keep a scalar twin of a vector loop, in case rows overlap, so only an excess of scalar
loops is a fault. A loop that was unrolled whole is not counted, and nor is its twin.
"""

import re

from benchmarks.report import table, target
from pinochle_sim._bots import standard
from pinochle_sim._bots.expert import hearing
from pinochle_sim._bots.standard import calibrated
from pinochle_sim._engine import deal, exchange, scoresheet, steps, tricks
from pinochle_sim._estimator import calls, inputs, network, spots
from pinochle_sim._jit import backend

KERNELS = (
    deal.deal,
    steps.observe,
    steps.accept,
    tricks.find_legal_faces,
    tricks.play_cards,
    exchange.give_cards,
    exchange.show_meld,
    steps.apply,
    scoresheet.score_hands,
    *standard.DECISIONS,
    spots.read_spots,
    inputs.describe_hands,
    inputs.describe_auctions,
    inputs.describe_calls,
    network.run,
    calls.choose_trump,
    calls.weigh_calls,
    calibrated.call,
    hearing.find_misfits,
)
VECTOR_REGISTER = re.compile(r"%[xyz]mm\d|\bv\d+\.\d+[bhsd]\b|\b[qz]\d+\b")


def assembly(kernel):
    # Numba keeps no assembly for cached code, so compile afresh. The rest is Python's wrapper.
    (text,) = backend.compile_kernel(kernel.function, None).inspect_asm().values()
    return text.partition(".Lfunc_end0")[0]


def innermost_loops(text):
    """The stretches from a label to a conditional jump back to it that hold no other such."""
    spans = [
        (label.start(), label.end() + jump.end())
        for label in re.finditer(r"^(\.?LBB\w+):", text, re.MULTILINE)
        if (jump := re.search(rf"\t(?!jmp|b\t)\S+\t.*{label[1]}\n", text[label.end() :]))
    ]
    return [text[a:b] for a, b in spans if not any(a < c and d <= b for c, d in spans)]


def is_jumped_over(loop, text):
    """Whether it is the scalar twin of a vector loop that was unrolled whole, just above it."""
    above = text[: text.index(loop)].splitlines()[-5:]
    unrolled = VECTOR_REGISTER.search(above[0]) and above[1].startswith("\tjmp")
    return bool(unrolled) and not VECTOR_REGISTER.search(loop)


def main():
    rows = []
    for kernel in KERNELS:
        name, text = kernel.function.__name__, assembly(kernel)
        loops = innermost_loops(text)
        vector = sum(bool(VECTOR_REGISTER.search(loop)) for loop in loops)
        scalar = len(loops) - vector - sum(is_jumped_over(loop, text) for loop in loops)
        bits = 512 if "%zmm" in text else 256 if "%ymm" in text else 128
        met = scalar <= vector and bool(VECTOR_REGISTER.search(text))
        rows.append((f"`{name}`", vector, scalar, bits, target(f"{name} in vectors", "yes", met)))
    table("Vectors", ("Kernel", "Vector loops", "Scalar loops", "Bits", "Vectorised"), rows)
