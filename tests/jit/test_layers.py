"""A kernel's cache key must cover every file that the kernel is built from."""

import ast
import inspect
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from benchmarks.vectors import modules
from pinochle_sim._jit.cache import LAYERS

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
(CONTRACT,) = PROJECT["tool"]["importlinter"]["contracts"]
HEIGHTS = {
    name.strip(): height
    for height, line in enumerate(reversed(CONTRACT["layers"]))
    for name in line.split("|")
}
SOURCES = {module.__name__: ast.parse(inspect.getsource(module) or "") for module in modules()}


def layer_of(module):
    return [*module.split("."), ""][1]


def faults(layers, sources=SOURCES):
    if [HEIGHTS[name] for name in layers] != sorted(HEIGHTS[name] for name in layers):
        yield "out of order"
    for module, tree in sources.items():
        homes = {
            name.asname or name.name: layer_of(node.module)
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom) and node.module.startswith("pinochle_sim.")
            for name in node.names
        }
        for function in ast.walk(tree):
            marks = map(ast.unparse, getattr(function, "decorator_list", ()))
            if {"kernel", "inline", "intrinsic"} & set(marks):
                used = (node.id for node in ast.walk(function) if isinstance(node, ast.Name))
                needed = {layer_of(module), *(homes[name] for name in used if name in homes)}
                yield from (f"{layer} is left out" for layer in needed - set(layers))


def test_the_cache_has_the_layers_of_the_import_contract():
    assert list(faults(LAYERS)) == []


@pytest.mark.parametrize("layer", ["_jit", "_rules", "_bots", "_calibration"])
def test_a_layer_that_is_left_out_is_found(layer):
    assert f"{layer} is left out" in faults([each for each in LAYERS if each != layer])


def test_layers_out_of_order_are_found():
    assert "out of order" in faults([LAYERS[1], LAYERS[0], *LAYERS[2:]])


def test_a_constant_from_outside_the_layers_is_found():
    code = "from pinochle_sim._values import MOST\n@kernel\ndef f(): return MOST"
    assert list(faults(LAYERS, {"pinochle_sim._rules.f": ast.parse(code)})) == [
        "_values is left out"
    ]


def test_only_the_tested_minor_version_of_numba_is_allowed():
    """The compiler and its cache use Numba's private classes."""
    needs = map(Requirement, PROJECT["project"]["dependencies"])
    (allowed,) = (each.specifier for each in needs if each.name == "numba")
    major, minor, *_ = map(int, version("numba").split("."))
    assert [f"{major}.{minor + step}.0" in allowed for step in (-1, 0, 1)] == [False, True, False]
