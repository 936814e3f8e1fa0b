"""Reads what LLVM made of every loop over lanes, in every kernel. The tests do the same.

The compiler labels each loop with its line, and LLVM adds a mark to the label if it vectorises the
loop. It may keep a scalar twin, in case rows overlap, or unroll a short vector loop whole.
"""

import ast
import inspect
import pkgutil
import re
from collections import Counter
from functools import cache
from importlib import import_module

import pinochle_sim
from benchmarks.report import table, target
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._jit.ahead import every_kernel
from pinochle_sim._jit.backend import LOOP_LABEL
from pinochle_sim._jit.wasm import llvm_text

KNOWN_SCALAR = {
    # Each lane reads or writes another place, or does work of its own length.
    "deal_hidden.deal_hidden_hands": 1,
    "search.decide": 1,
    "search.sample": 1,
    "search._play_round": 2,  # One loop, which LLVM makes into two.
    "playouts._bid_to_limit": 1,
    "swaps._keep_or_undo": 1,
    "swap.swap_cards": 1,
    "world.deal_worlds": 1,
    "search._play_block": 3,  # Only on CPUs with slow gathers, such as AMD's Zen 3.
    "schedule._seat_matches": 1,
    "tallies._count_results": 1,
    "tallies.tally": 1,
    "exchange.give_back": 1,
    "transcript.write_hands": 1,
    "positions.copy_lanes": 1,
    # A strategy card's rules are tried in an order that is data, until one applies.
    "exchange.add_to_gifts": 1,
    "play.play": 1,
    # These write a row for just some of the lanes.
    "limits._describe_side": 1,
    "watch.watch_calls": 1,
    "watch.watch_gifts": 1,
    "watch.watch_leads": 1,
    # A network's first layer has its vectors along the units, so it takes one lane at a time.
    "decide._choose": 2,
    "examples._try_moves": 1,
    "examples._explore": 1,
    "trials._make_moves": 1,
    # These weigh a bid by a model, or force an auction, and are no part of a default run.
    "bidders._estimate_by_formula": 1,
    "calibrated.call": 1,
    "predict.find_gains": 1,
    "predict.estimate_block": 1,
    "predict._find_limits": 1,
    "predict._predict_outcomes": 1,
    "targets._describe_calls": 1,
    "forced_auction._force_calls": 1,
    "forced_auction._force_trump": 1,
}
"""The functions that have loops that take one lane at a time, and how many."""

# LLVM drops some outer loops' labels. One over lanes still ends at this count, or so many bytes.
_UNLABELLED = re.compile(
    rf"%exitcond\S* = icmp eq i\d+ \S+, (?:{LANES - 1}|{LANES}|{4 * LANES})\n  br [^!\n]*$", re.M
)


def modules():
    found = pkgutil.walk_packages(pinochle_sim.__path__, f"{pinochle_sim.__name__}.")
    return [import_module(each.name) for each in found if not each.name.endswith("__main__")]


def kernels(copies=2):
    return [each.built_for(copies) for each in every_kernel() if "LANES" not in each.constants]


@cache
def lane_loops(module):
    """Each loop over lanes in a module: its function, and its line within that."""
    tree = ast.parse(inspect.getsource(import_module(module)))
    return {
        (function.name, loop.lineno - function.decorator_list[0].lineno)
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef) and function.decorator_list
        for loop in ast.walk(function)
        if isinstance(loop, ast.For) and ast.unparse(loop.iter).startswith("range(LANES")
    }


def loops_in(code):
    """Each loop that is left: its module, its place there, and whether it works on vectors."""
    nodes = dict(re.findall(r"^(!\d+) = (?:distinct )?!\{(.*)\}$", code, re.MULTILINE))
    for block in code.split("\n\n"):
        if latch := re.search(r"!llvm\.loop (!\d+)", block):
            marks = " ".join(nodes[each] for each in re.findall(r"!\d+", nodes[latch[1]]))
            place = re.search(rf"{LOOP_LABEL} ([\w.]+):(\w+):(\d+)", marks)
            is_twin = "isvectorized" in marks and "unroll.runtime.disable" not in marks
            if place and not is_twin:
                has_vectors = re.search(r"<(?:vscale x )?\d+ x ", block) is not None
                yield place[1], (place[2], int(place[3])), "isvectorized" in marks and has_vectors


def scalar_loops(kernels):
    """How many of each function's loops over lanes are scalar, in any of the kernels."""
    found = set()
    for kernel in kernels:
        code = llvm_text(kernel)
        loops = Counter(loop for loop in loops_in(code) if loop[1] in lane_loops(loop[0]))
        for module, loop, _ in loops:  # A vector loop may leave its last lanes to a scalar one.
            if loops[module, loop, False] > loops[module, loop, True]:
                found.add((module, *loop))
        if _UNLABELLED.search(code):
            found.add((kernel.function.__module__, kernel.function.__name__, None))
    return Counter(f"{module.rpartition('.')[2]}.{name}" for module, name, _ in found)


def main():
    scalar, known = scalar_loops([*kernels(2), *kernels(4)]), Counter(KNOWN_SCALAR)
    every = sum(len(lane_loops(module.__name__)) for module in modules())
    new = ", ".join(scalar - known)
    row = (
        len(kernels()),
        every,
        scalar.total(),
        target("no new scalar loop", new or "none", not new),
    )
    table("Vectors", ("Kernels", "Loops over lanes", "Scalar", "Newly scalar"), [row])
