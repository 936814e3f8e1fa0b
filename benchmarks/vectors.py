"""Reads the assembly of the hot kernels, to check that their loops over lanes are vectorised."""

import re

from benchmarks.report import table, target
from pinochle_sim._bots import standard
from pinochle_sim._engine import deal, exchange, scoresheet, steps, tricks
from pinochle_sim._jit import backend

KERNELS = (
    deal.deal,
    steps.observe,
    steps.accept,
    tricks.play_cards,
    exchange.show_meld,
    steps.apply,
    scoresheet.score_hands,
    *standard.DECISIONS,
)
VECTOR_REGISTER = re.compile(r"%[xyz]mm\d|\bv\d+\.\d+[bhsd]\b|\b[qz]\d+\b")
LEAST_SHARE = 0.6
"""One scalar loop over lanes is enough to put most kernels under this."""


def instructions(kernel):
    # Numba keeps no assembly for cached code, so compile afresh.
    (text,) = backend.compile_kernel(kernel.function, None).inspect_asm().values()
    body = text[: text.index(".Lfunc_end0")] if ".Lfunc_end0" in text else text
    return re.findall(r"^\t([a-z].*)", body, re.MULTILINE)


def main():
    rows = []
    for kernel in KERNELS:
        name, found = kernel.function.__name__, instructions(kernel)
        share = sum(bool(VECTOR_REGISTER.search(line)) for line in found) / len(found)
        widths = [bits for bits, r in ((512, "%zmm"), (256, "%ymm")) if any(r in i for i in found)]
        goal = target(f"{name} vectorised", f"at least {LEAST_SHARE:.0%}", share >= LEAST_SHARE)
        rows.append((f"`{name}`", len(found), f"{share:.0%}", max(widths, default=128), goal))
    table("Vectors", ("Kernel", "Instructions", "On vectors", "Bits", "Target"), rows)
